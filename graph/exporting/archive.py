"""A backup file: the SQL records, then the graph, as gzipped JSON Lines that fit either engine."""

import base64
import gzip
import json
import zlib
from collections.abc import Iterator
from io import BufferedReader
from itertools import chain, groupby, takewhile
from typing import Any, BinaryIO

from pydantic_core import from_json, to_json
from sqlalchemy import Connection, LargeBinary, Table, insert, select
from sqlalchemy.exc import IntegrityError, StatementError

from graph.batching import batches
from graph.errors import ConflictError, FormatError, InvalidRequestError
from graph.exporting import backup
from graph.records.database import Database
from graph.records.tables import metadata
from graph.store import GraphStore

FORMAT = 2
ROWS_PER_INSERT = LINES_PER_WRITE = 1000
BUFFER = 1 << 20
_END_OF_RECORDS = {"records": None}

Line = dict[str, Any]


def write_archive(store: GraphStore, database: Database, output: BinaryIO) -> None:
    """The graph's rows take the faster encoder, which refuses the lone surrogates of records."""
    with gzip.open(output, "wb", compresslevel=2) as packed:
        records = chain([{"segue_backup": FORMAT}], _records(database), [_END_OF_RECORDS])
        lines = chain(map(str.encode, map(json.dumps, records)), map(to_json, backup.dump(store)))
        for batch in batches(lines, LINES_PER_WRITE):
            packed.write(b"\n".join(batch) + b"\n")


def restore_archive(store: GraphStore, database: Database, source: BinaryIO) -> None:
    """Restore all of it into an empty graph, or nothing."""
    try:
        with BufferedReader(gzip.open(source), BUFFER) as packed, database.transaction() as records:
            lines = map(json.loads, packed)
            _check_format(next(lines)["segue_backup"])
            _insert_records(records, takewhile(lambda line: line != _END_OF_RECORDS, lines))
            backup.load(store, map(from_json, packed))
    except IntegrityError:
        raise ConflictError(
            "This data folder or database is not empty, so nothing was restored. "
            "Restore into a new one."
        ) from None
    except _DAMAGE as error:
        raise InvalidRequestError(
            "The file is not a whole Segue backup. Nothing was restored."
        ) from error


_DAMAGE = (
    gzip.BadGzipFile,
    zlib.error,
    EOFError,
    StopIteration,
    LookupError,
    TypeError,
    ValueError,
    StatementError,
)


def _check_format(found: int) -> None:
    if found > FORMAT:
        raise FormatError(
            f"The backup has format {found}; this version of Segue reads {FORMAT} or older."
        )


def _records(database: Database) -> Iterator[Line]:
    with database.snapshot() as connection:
        for table in (t for t in metadata.sorted_tables if not t.info.get("transient")):
            # The restoring database numbers these rows itself, in the same order.
            columns = [column for column in table.c if column is not table.autoincrement_column]
            rows = select(*columns).order_by(*table.primary_key).execution_options(yield_per=1000)
            for row in connection.execute(rows).mappings():
                yield {"records": table.name, "row": {k: _encoded(v) for k, v in row.items()}}


def _insert_records(connection: Connection, lines: Iterator[Line]) -> None:
    for name, its_lines in groupby(lines, lambda line: line["records"]):
        table = metadata.tables[name]
        for batch in batches(its_lines, ROWS_PER_INSERT):
            connection.execute(insert(table), [_decoded(table, line["row"]) for line in batch])


def _encoded(value: object) -> object:
    return base64.b64encode(value).decode() if isinstance(value, bytes) else value


def _decoded(table: Table, row: Line) -> Line:
    return {
        name: base64.b64decode(value) if isinstance(table.c[name].type, LargeBinary) else value
        for name, value in row.items()
    }
