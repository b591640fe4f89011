"""The whole graph, edits included, as plain rows that either engine can load."""

import pickle
import uuid
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import groupby
from operator import methodcaller
from tempfile import TemporaryFile
from typing import Any

from graph.batching import batches
from graph.engines import Row
from graph.errors import ConflictError, FormatError, InvalidRequestError
from graph.store import GraphStore
from graph.storing.changes import read_meta
from graph.storing.schema import FORMAT, META, NODE_TABLES, PAGE, TABLES, Table

ROWS_PER_CHANGE = 10_000
CONTENT = {name: table for name, table in TABLES.items() if table is not META}


def dump(
    store: GraphStore, tables: Collection[Table] = CONTENT.values()
) -> Iterator[dict[str, Any]]:
    """A header, then nodes, then edges, each naming its `table`, all as of one moment.

    Writes wait while the rows are copied to a temporary file, but not for a slow consumer.
    """
    store.engine.refuse_foreign_data()
    with TemporaryFile() as spool:
        with store.changes.begin() as change:
            counts = {table.name: 0 for table in tables}
            meta = {column: change.meta[column] for column in META.columns}
            for table in tables:
                for rows in batches(change.graph.scan(table), 1_000):
                    counts[table.name] += len(rows)
                    pickle.dump((table.name, rows), spool)
        yield {"table": META.name, **meta, "counts": counts}
        spool.seek(0)
        while spool.peek():
            name, rows = pickle.load(spool)
            for row in rows:
                yield {"table": name, **{k: value for k, value in row.items() if value is not None}}


def load(store: GraphStore, rows: Iterable[Mapping[str, Any]]) -> None:
    """Fill an empty graph from a dump. If that fails, the graph is left empty.

    A large graph is still being indexed when this returns.
    """
    remaining = iter(rows)
    header = _checked_header(next(remaining, {}))
    engine = store.engine
    engine.refuse_foreign_data()
    if any(engine.count(table) for table in NODE_TABLES if table not in (META, PAGE)):
        raise ConflictError("The graph is not empty. Restore into a new data folder or database.")
    try:
        _empty(store)
        for name, its_rows in groupby(remaining, methodcaller("get", "table")):
            table = _table_named(str(name))
            engine.load(table, (_checked(table, row) for row in its_rows))
        if any(engine.count(t) != header["counts"].get(name, 0) for name, t in CONTENT.items()):
            raise InvalidRequestError("The backup is incomplete. Nothing was restored.")
    except BaseException:
        _empty(store)
        raise
    with store.changes.begin() as change:
        # A new identity makes every reader and index start again.
        version = max(header["version"], change.version)
        change.new_meta.update(_checked(META, header), identity=uuid.uuid4().hex)
        change.new_meta.update(version=version, format=FORMAT)
    store.index.keep_up(read_meta(engine))


def _checked_header(header: Mapping[str, Any]) -> Mapping[str, Any]:
    if header.get("table") != META.name or not {"format", "version", "counts"} <= header.keys():
        raise InvalidRequestError("This is not a backup of a Segue graph.")
    if header["format"] > FORMAT:
        raise FormatError(
            f"The backup's graph has format {header['format']}; this version of Segue reads "
            f"{FORMAT} or older."
        )
    return header


def _table_named(name: str) -> Table:
    if name not in CONTENT:
        raise InvalidRequestError(f"The backup has a row of an unknown table, {name!r}.")
    return CONTENT[name]


def _checked(table: Table, row: Mapping[str, Any]) -> Row:
    values = {}
    for column, kind in table.columns.items():
        if type(value := row.get(column)) is kind:
            values[column] = value
        elif value is not None or column in ("id", "start", "end"):
            raise InvalidRequestError(
                f"The backup has a damaged {table.name} row. Nothing was restored."
            )
    return values


def _empty(store: GraphStore) -> None:
    for table in NODE_TABLES:
        if table is not META:
            stored = [row["id"] for row in store.engine.scan(table, "id")]
            for ids in batches(stored, ROWS_PER_CHANGE):
                with store.engine.transaction() as transaction:
                    transaction.remove(table, ids)
