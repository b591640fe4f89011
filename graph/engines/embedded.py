"""LadybugDB, with every guard that version 0.22 needs to give right answers.

Reads of existing keys find nothing during a COPY or a checkpoint, so both are made here, with
readers shut out.
"""

import logging
import re
import shutil
import threading
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any, cast

import ladybug
from filelock import FileLock, Timeout

from cypher import query
from graph.batching import batches
from graph.engines import (
    Engine,
    Row,
    Session,
    Transaction,
    Values,
    clean,
    clean_row,
    distinct,
    fill,
    returned,
    with_id,
)
from graph.engines.gate import Gate
from graph.errors import FolderInUseError, FormatError, UnavailableError
from graph.storing.schema import TABLES, Table

MEGABYTE = 1 << 20
BUFFER_POOL = 640 * MEGABYTE
ADDRESS_SPACE = 1 << 38  # the default, 8 TB, runs out when a process opens a dozen graphs
CHECKPOINT_AFTER = 24 * MEGABYTE  # of log
ROOM_TO_WRITE = 128 * MEGABYTE  # so that neither a commit nor its checkpoint runs out
BATCH = 2_000  # rows to a statement, so that none holds the GIL for long
FETCHED_IN_BULK = 20  # nodes; fewer are read faster one by one
SCAN_PAGE = 20_000
COPIED_EDGES = 100_000
HEAVY_READ = 0.02  # seconds of CPU
COMPACT_ABOVE = 32 * MEGABYTE
COMPACT_AT_GROWTH = 2.0  # in bytes per row, since the file was last compact

_TYPES = {str: "STRING", int: "INT64", float: "DOUBLE", bool: "BOOLEAN"}
_ARROW_TYPES = {str: "string", int: "int64", float: "double", bool: "bool"}
_ENDS_WITH_NODE = re.compile(r"\((?P<name>\w+):(?P<table>\w+).*(?:RETURN|,) (?P=name)$", re.DOTALL)
log = logging.getLogger(__name__)


def _execute(connection: ladybug.Connection, text: str, parameters: Row) -> Sequence[Values]:
    given = dict(parameters)
    if "limit" in given:  # as a parameter, it would have the query planned anew each time
        text = text.replace("$limit", f"{given.pop('limit'):d}")
    text, columns = _with_node_spread(text)
    try:
        with cast(ladybug.QueryResult, connection.execute(text, given)) as result:
            found = cast(list[Values], result.get_all())
    except RuntimeError as error:
        raise UnavailableError(f"The embedded graph failed: {error}") from error
    if count := len(columns):
        return [[*row[:-count], dict(zip(columns, row[-count:], strict=True))] for row in found]
    return found


@lru_cache(500)
def _with_node_spread(text: str) -> tuple[str, Sequence[str]]:
    """A node that ends the query, as its columns, which LadybugDB hands over twice as fast."""
    if not (node := _ENDS_WITH_NODE.search(text)):
        return text, ()
    columns = tuple(TABLES[node["table"]].columns)
    spread = ", ".join(f"{node['name']}.`{column}`" for column in columns)
    return text.removesuffix(node["name"]) + spread, columns


def _typed(table: Table, columns: Iterable[str], rows: Sequence[Row]) -> Any:
    """Rows as typed columns. Sent as maps, rows with keys in another order swap values."""
    import pyarrow

    def column(name: str) -> Any:
        values, kind = [row.get(name) for row in rows], _ARROW_TYPES[table.columns[name]]
        try:
            return pyarrow.array(values, kind)
        except UnicodeError:  # rare, and cleaning every value would triple the cost
            return pyarrow.array(map(clean, values), kind)

    return pyarrow.table({name: column(name) for name in columns})


class _Reads(Session):
    def each(self, name: str, rows: Iterable[Row]) -> list[Values]:
        # A hop after UNWIND scans the edge table; a hop from one key does not.
        text = query(name)
        return [found for row in rows for found in self.execute(text, clean_row(row))]

    def fetch(self, table: Table, ids: Iterable[str], *columns: str) -> dict[str, Row]:
        names = with_id(table, columns)
        keys = [{"id": key} for key in dict.fromkeys(ids)]
        if len(keys) < FETCHED_IN_BULK:
            text = fill("embedded.fetch_one", table, columns=returned(names))
            found = [values for key in keys for values in self.execute(text, clean_row(key))]
        else:
            text = fill("embedded.fetch", table, columns=returned(names))
            found = self._in_bulk(text, table, ["id"], keys)
        return {values[0]: dict(zip(names, values, strict=True)) for values in found}

    def scan(self, table: Table, *columns: str) -> Iterator[Row]:
        # A result is built whole in the buffer pool, so a large table is read in pages.
        names = columns or tuple(table.columns)
        template = "embedded.scan_edges" if table.ends else "embedded.scan_nodes"
        paged = table.ends[0] if table.ends else table
        [[last]] = self.execute(fill("embedded.last_offset", paged), {})
        for low in range(0, (last or 0) + 1, SCAN_PAGE):
            # With parameters, the connection would keep the statement, and with it the page.
            bounds = {"low": str(low), "high": str(low + SCAN_PAGE)}
            text = fill(template, table, columns=returned(names), **bounds)
            for values in self.execute(text, {}):
                yield dict(zip(names, values, strict=True))

    def _in_bulk(
        self, text: str, table: Table, columns: Sequence[str], rows: Iterable[Row]
    ) -> list[Values]:
        return [
            values
            for batch in batches(rows, BATCH)
            for values in self.execute(text, {"rows": _typed(table, columns, batch)})
        ]


class _Transaction(_Reads, Transaction):
    def __init__(self, connection: ladybug.Connection) -> None:
        self._connection = connection
        self.failed = False

    def execute(self, text: str, parameters: Row) -> Sequence[Values]:
        # A failed statement ends the transaction, and any later one would commit by itself.
        if self.failed:
            raise UnavailableError("The change was abandoned after an error; nothing was stored.")
        self.failed = True
        found = _execute(self._connection, text, parameters)
        self.failed = False
        return found

    def insert(self, table: Table, rows: Iterable[Row]) -> None:
        template = "embedded.insert_edges" if table.ends else "embedded.insert_nodes"
        values = ", ".join(f"`{name}`: `{name}`" for name in table.properties)
        text = fill(template, table, values=values)
        self._in_bulk(text, table, list(table.columns), distinct(table, rows))

    def update(self, table: Table, rows: Iterable[Row]) -> None:
        if changes := list(distinct(table, rows)):
            columns = list(changes[0])
            assignments = ", ".join(f"n.`{name}` = `{name}`" for name in columns if name != "id")
            text = fill("embedded.update", table, assignments=assignments)
            self._in_bulk(text, table, columns, changes)

    def remove(self, table: Table, ids: Iterable[str]) -> None:
        rows = distinct(table, ({"id": key} for key in ids))
        self._in_bulk(fill("embedded.remove", table), table, ["id"], rows)


class EmbeddedEngine(_Reads, Engine):
    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self._file = folder / "graph.lbdb"
        self._log = folder / "graph.lbdb.wal"
        self._density = folder / "density"
        self._owner = FileLock(folder / "graph.lock", thread_local=False)
        self._writing = threading.Lock()  # a second writer would fail rather than wait
        self._gate = Gate()  # during a checkpoint, reads of existing keys find nothing
        self._idle: list[ladybug.Connection] = []
        self._closed = False
        self._jammed = False  # once a commit has failed, the next would wait for ever
        try:
            self._owner.acquire(blocking=False)
        except Timeout:
            raise FolderInUseError(
                f"Another Segue process is using the graph in {folder}. "
                "Stop it, or give this one its own data folder."
            ) from None
        try:
            self._open()
            self._create_schema()
        except BaseException:
            self._owner.release()
            raise

    def shared(self) -> bool:
        return False

    def execute(self, text: str, parameters: Row) -> Sequence[Values]:
        with self._gate:
            if "rows" in parameters:  # a connection keeps every table that it was given
                with closing(self._connect()) as once:
                    return _execute(once, text, parameters)
            try:
                connection = self._idle.pop()
            except IndexError:
                connection = self._connect()
            began = time.thread_time()
            found = _execute(connection, text, parameters)
            if time.thread_time() - began < HEAVY_READ:
                self._idle.append(connection)
            else:  # it holds a statement's working memory, in the pool, for as long as it is open
                connection.close()
            return found

    @contextmanager
    def transaction(self) -> Iterator[Transaction]:
        with self._writing:
            self._prepare_to_write()
            # Closing the connection rolls back what was not committed, and frees its tables.
            with closing(self._connect()) as connection:
                transaction = _Transaction(connection)
                transaction.run("embedded.begin")
                yield transaction
                self._jammed = not transaction.failed
                transaction.run("embedded.commit")
                self._jammed = False
            if self._log.exists() and self._log.stat().st_size > CHECKPOINT_AFTER:
                self._checkpoint()

    def load(self, table: Table, rows: Iterable[Row]) -> None:
        """By COPY, which is four times as fast as inserts."""
        listed = ", ".join(f"`{name}`" for name in table.properties)
        text = fill("embedded.copy", table, columns=listed and f"({listed})")
        for batch in batches(rows, COPIED_EDGES if table.ends else SCAN_PAGE):
            given = {"rows": _typed(table, table.columns, batch)}
            with self._writing:
                self._prepare_to_write()
                with self._gate.alone(), closing(self._connect()) as connection:
                    _execute(connection, text, given)

    def close(self) -> None:
        with self._writing:
            if not self._closed:
                self._reopen_if_jammed()
                self._checkpoint()
                with self._gate.alone():
                    self._shut()
                self._owner.release()

    def compact_if_worthwhile(self) -> bool:
        """Rebuild the file if churn has doubled it. Reads go on; writes wait."""
        with self._writing:
            if self._file.stat().st_size < COMPACT_ABOVE:
                return False
            if not self._density.exists():
                self._density.write_text(str(self._bytes_per_row()))
            if self._bytes_per_row() < COMPACT_AT_GROWTH * float(self._density.read_text()):
                return False
            self._rebuild()
            self._density.write_text(str(self._bytes_per_row()))
            return True

    def _bytes_per_row(self) -> float:
        self._checkpoint()
        return self._file.stat().st_size / sum(map(self.count, TABLES.values()))

    def _rebuild(self) -> None:
        folder = self._file.with_name("compacting")
        shutil.rmtree(folder, ignore_errors=True)
        try:
            with closing(EmbeddedEngine(folder)) as fresh:
                for table in TABLES.values():
                    fresh.load(table, self.scan(table))
                is_whole = all(fresh.count(each) == self.count(each) for each in TABLES.values())
            if not is_whole or fresh._log.exists() or self._log.exists():
                raise UnavailableError("The graph could not be compacted. Is the disk full?")
            with self._gate.alone():
                self._shut()
                try:
                    fresh._file.replace(self._file)
                finally:
                    self._open()
        finally:
            shutil.rmtree(folder, ignore_errors=True)

    def _open(self) -> None:
        try:
            self._database = ladybug.Database(
                self._file,
                buffer_pool_size=BUFFER_POOL,
                max_db_size=ADDRESS_SPACE,
                max_num_threads=1,
                auto_checkpoint=False,
                throw_on_wal_replay_failure=False,  # a kill can leave half of an unfinished commit
            )
        except RuntimeError as error:
            raise FormatError(
                f"The graph in {self._file} cannot be opened: {error} "
                "Restore a backup into an empty data folder."
            ) from error
        self._closed = False

    def _prepare_to_write(self) -> None:
        self._reopen_if_jammed()
        if shutil.disk_usage(self._file.parent).free < ROOM_TO_WRITE:
            raise UnavailableError(
                f"The disk that holds {self._file.parent} has under "
                f"{ROOM_TO_WRITE // MEGABYTE} MB free, so nothing was stored."
            )

    def _reopen_if_jammed(self) -> None:
        if self._jammed:
            with self._gate.alone():
                if not self._closed:
                    self._shut()
                self._open()
            self._jammed = False

    def _shut(self) -> None:
        self._closed = True
        while self._idle:
            self._idle.pop().close()
        self._database.close()

    def _connect(self) -> ladybug.Connection:
        if self._closed:
            raise UnavailableError("The graph has been closed.")
        return ladybug.Connection(self._database)

    def _checkpoint(self) -> None:
        try:
            with self._gate.alone(), closing(self._connect()) as connection:
                _execute(connection, query("embedded.checkpoint"), {})
        except UnavailableError as error:
            log.warning("%s Every change is still in the graph's log.", error)

    def _create_schema(self) -> None:
        """Add the tables and columns that are missing, all or none."""
        present = {name for (name,) in self.run("embedded.tables")}
        statements: list[str] = []
        for table in TABLES.values():
            columns = {name: f"`{name}` {_TYPES[kind]}" for name, kind in table.properties.items()}
            if table.name in present:
                for (name,) in self.execute(fill("embedded.columns", table), {}):
                    columns.pop(name, None)
                statements += (
                    fill("embedded.add_column", table, column=c) for c in columns.values()
                )
            else:
                ends = [f"FROM {table.ends[0].name} TO {table.ends[1].name}"] if table.ends else []
                template = "embedded.create_edges" if table.ends else "embedded.create_nodes"
                listed = ", ".join([*ends, *columns.values()])
                statements.append(fill(template, table, columns=listed))
        if statements:
            with self.transaction() as transaction:
                for statement in statements:
                    transaction.execute(statement, {})
            self._checkpoint()
