"""Opening the SQL database: SQLite in the data folder, or PostgreSQL for replicas."""

import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout
from sqlalchemy import (
    URL,
    Connection,
    Table,
    create_engine,
    event,
    func,
    inspect,
    make_url,
    select,
    text,
)
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError, DBAPIError, OperationalError

from graph.errors import ConflictError, SegueError, UnavailableError
from graph.records.tables import metadata

MIGRATIONS = Path(__file__).parent / "migrations"
_IN_EVERY_REVISION = {"alembic_version", "turns", "source_cursors"}
SQLITE_PRAGMAS = (
    "journal_mode=WAL",
    "synchronous=NORMAL",  # a killed process loses nothing; a power cut may lose the last turns
    "foreign_keys=ON",
    "secure_delete=ON",
)


class Database:
    def __init__(self, folder: Path, url: str | None = None) -> None:
        self._folder = folder
        self.shared = url is not None
        if url is None:
            address = URL.create("sqlite", database=str(folder / "records.sqlite"))
            self.engine = create_engine(address, connect_args={"timeout": 30}, max_overflow=-1)
            event.listen(self.engine, "connect", _configure_sqlite)
        else:
            self.engine = create_engine(
                _postgres_address(url),
                connect_args={"connect_timeout": 3},
                pool_pre_ping=True,
                pool_size=10,
            )
        self._migrate()

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        try:
            with self.engine.begin() as connection:
                yield connection
        except OperationalError as error:
            raise _unavailable(error) from error

    @contextmanager
    def snapshot(self) -> Iterator[Connection]:
        """For reads that must all see the same moment."""
        with self.transaction() as connection:
            begin = "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ" if self.shared else "BEGIN"
            connection.exec_driver_sql(begin)
            yield connection

    def upsert(self, connection: Connection, table: Table, **row: object) -> None:
        insert = (postgresql.insert if self.shared else sqlite.insert)(table).values(row)
        connection.execute(insert.on_conflict_do_update(index_elements=table.primary_key, set_=row))

    @contextmanager
    def lease(self, name: str, *, wait: bool = False) -> Iterator[None]:
        """Hold `name` against every other thread and process. It ends if this process dies."""
        with (self._advisory_lock if self.shared else self._file_lock)(name, wait) as taken:
            if not taken:
                raise ConflictError(f"Another {name} is running. Try again when it has finished.")
            yield

    def scrub(self) -> None:
        """Empty SQLite's log, in which deleted rows would otherwise linger."""
        if not self.shared:
            with self.transaction() as connection:
                connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        self.engine.dispose()

    @contextmanager
    def _file_lock(self, name: str, wait: bool) -> Iterator[bool]:
        lock = FileLock(self._folder / f"{name}.lock", blocking=wait)
        with suppress(Timeout):
            lock.acquire()
        try:
            yield lock.is_locked
        finally:
            lock.release()

    @contextmanager
    def _advisory_lock(self, name: str, wait: bool) -> Iterator[bool]:
        lock = func.pg_advisory_xact_lock if wait else func.pg_try_advisory_xact_lock
        with self.transaction() as connection:
            yield connection.scalar(select(lock(zlib.crc32(name.encode())))) is not False

    def _migrate(self) -> None:
        known = sorted(path.name[:4] for path in (MIGRATIONS / "versions").glob("*.py"))
        with self.lease("migration", wait=True), self.transaction() as connection:
            stored = None
            present = set(inspect(connection).get_table_names())
            taken = present & {"alembic_version", *metadata.tables}
            if taken and not taken >= _IN_EVERY_REVISION:
                raise ConflictError(
                    "The conversation database has tables that Segue did not write, under names "
                    f"that Segue uses: {', '.join(sorted(taken))}. Nothing was changed. "
                    "Give Segue a database of its own."
                )
            if taken:
                stored = connection.scalar(text("SELECT version_num FROM alembic_version"))
            if stored == known[-1]:
                return
            if stored and stored not in known:
                raise SegueError(
                    f"The conversation database has format {stored}, which is newer than this "
                    "Segue knows. Upgrade Segue."
                )
            from alembic import command, config

            if not self.shared:
                connection.exec_driver_sql("BEGIN")  # sqlite3 would commit each CREATE alone
            settings = config.Config(attributes={"connection": connection})
            settings.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
            command.upgrade(settings, "head")


def _configure_sqlite(connection: sqlite3.Connection, _: object) -> None:
    for pragma in SQLITE_PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")


def _postgres_address(url: str) -> URL:
    with suppress(ArgumentError, ValueError):
        address = make_url(url)
        if address.get_backend_name() in ("postgres", "postgresql"):
            return address.set(drivername="postgresql+psycopg")
    raise SegueError("SEGUE_DATABASE_URL must look like postgresql://user:password@host/name.")


def _unavailable(error: DBAPIError) -> UnavailableError:
    cause = str(error.orig).partition("\n")[0]
    return UnavailableError(f"The conversation database cannot be used just now: {cause}")
