"""LadybugDB, with every guard that version 0.22 needs to give right answers.

Reads of existing keys find nothing during a COPY or a checkpoint, so both are made here, with
readers shut out.
"""

import logging
import shutil
import threading
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

import ladybug
from filelock import FileLock, Timeout

from cypher import query
from graph.batching import batches
from graph.engines import (
    Engine,
    Row,
    Transaction,
    Values,
    fill,
)
from graph.engines.embedded_session import (
    SCAN_PAGE,
    EmbeddedSession,
    EmbeddedTransaction,
    arrow_table,
    execute_on,
)
from graph.engines.gate import Gate
from graph.errors import FolderInUseError, FormatError, UnavailableError
from graph.storing.schema import TABLES, Table

MEGABYTE = 1 << 20
BUFFER_POOL = 640 * MEGABYTE
ADDRESS_SPACE = 1 << 38  # the default, 8 TB, runs out when a process opens a dozen graphs
CHECKPOINT_AFTER = 24 * MEGABYTE  # of log
ROOM_TO_WRITE = 128 * MEGABYTE  # so that neither a commit nor its checkpoint runs out
COPIED_EDGES = 100_000
HEAVY_READ = 0.02  # seconds of CPU
COMPACT_ABOVE = 32 * MEGABYTE
COMPACT_AT_GROWTH = 2.0  # in bytes per row, since the file was last compact

_TYPES = {str: "STRING", int: "INT64", float: "DOUBLE", bool: "BOOLEAN"}
log = logging.getLogger(__name__)


class EmbeddedEngine(EmbeddedSession, Engine):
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
                    return execute_on(once, text, parameters)
            try:
                connection = self._idle.pop()
            except IndexError:
                connection = self._connect()
            began = time.thread_time()
            found = execute_on(connection, text, parameters)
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
                transaction = EmbeddedTransaction(connection)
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
            given = {"rows": arrow_table(table, table.columns, batch)}
            with self._writing:
                self._prepare_to_write()
                with self._gate.alone(), closing(self._connect()) as connection:
                    execute_on(connection, text, given)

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
                execute_on(connection, query("embedded.checkpoint"), {})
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
