"""Neo4j, through its driver."""

import re
import sys
from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache, partial

import neo4j
from neo4j.exceptions import AuthError, DriverError, Neo4jError, TransientError

from cypher import query
from graph.batching import batches
from graph.engines import (
    Engine,
    Row,
    Session,
    Transaction,
    Values,
    clean_row,
    distinct,
    fill,
    returned,
    with_id,
)
from graph.engines.foreign import foreign_labels
from graph.errors import ConflictError, UnavailableError
from graph.storing.schema import NODE_TABLES, Table

BATCH = 5_000
READ_RETRIES = 5
CHECKED_ON_OPENING = 50_000  # nodes of each label; a backup or restore checks them all
PATIENCE = 3.0  # seconds to wait for a connection


@cache
def _for_each_row(name: str) -> str:
    """A query on one set of parameters, as one on a list of them."""
    text = re.sub(r"\$(\w+)", r"row.\1", query(name))
    _, reads, results = text.rpartition("RETURN ")
    if not reads:
        return query("neo4j.each_write").replace("<query>", text)
    columns = ", ".join(result.split()[-1] for result in results.split(" LIMIT ")[0].split(","))
    return query("neo4j.each_read").replace("<query>", text).replace("<columns>", columns)


def _scanned(
    read: Callable[[str, Row], Iterable[Values]], table: Table, columns: Sequence[str]
) -> Iterator[Row]:
    names = columns or tuple(table.columns)
    template = "neo4j.scan_edges" if table.ends else "neo4j.scan_nodes"
    for values in read(fill(template, table, columns=returned(names)), {}):
        yield dict(zip(names, values, strict=True))


class _Reads(Session):
    @abstractmethod
    def _stream(self, text: str, parameters: Row) -> Iterator[Values]: ...

    def execute(self, text: str, parameters: Row) -> Sequence[Values]:
        return list(self._stream(text, parameters))

    def each(self, name: str, rows: Iterable[Row]) -> list[Values]:
        return self._in_bulk(_for_each_row(name), rows)

    def fetch(self, table: Table, ids: Iterable[str], *columns: str) -> dict[str, Row]:
        names = with_id(table, columns)
        text = fill("neo4j.fetch", table, columns=returned(names))
        found = self._in_bulk(text, ({"id": key} for key in dict.fromkeys(ids)))
        return {values[0]: dict(zip(names, values, strict=True)) for values in found}

    def scan(self, table: Table, *columns: str) -> Iterator[Row]:
        return _scanned(self._stream, table, columns)

    def _in_bulk(self, text: str, rows: Iterable[Row]) -> list[Values]:
        return [
            values
            for batch in batches(map(clean_row, rows), BATCH)
            for values in self._stream(text, {"rows": batch})
        ]


class _Transaction(_Reads, Transaction):
    def __init__(self, transaction: neo4j.Transaction) -> None:
        self._transaction = transaction

    def _stream(self, text: str, parameters: Row) -> Iterator[Values]:
        return map(tuple, self._transaction.run(text, dict(parameters)))

    def insert(self, table: Table, rows: Iterable[Row]) -> None:
        template = "neo4j.insert_edges" if table.ends else "neo4j.insert_nodes"
        values = ", ".join(f"{name}: row.{name}" for name in table.properties)
        self._in_bulk(fill(template, table, values=values), distinct(table, rows))

    def update(self, table: Table, rows: Iterable[Row]) -> None:
        self._in_bulk(fill("neo4j.update", table), distinct(table, rows))

    def remove(self, table: Table, ids: Iterable[str]) -> None:
        self._in_bulk(fill("neo4j.remove", table), distinct(table, ({"id": key} for key in ids)))


class Neo4jEngine(_Reads, Engine):
    def __init__(self, uri: str, user: str, password: str | None, database: str | None) -> None:
        self._address = re.sub(r"//[^/]*@", "//", uri)
        self._database = database
        self._settled: list[str] | None = None  # the latest commit that is known to be complete
        self._bookmarks = neo4j.GraphDatabase.bookmark_manager()  # read our writes in a cluster
        with self._explained():
            self._driver = neo4j.GraphDatabase.driver(
                uri,
                auth=(user, password) if password else None,
                connection_timeout=PATIENCE,
                connection_acquisition_timeout=PATIENCE,
                liveness_check_timeout=1.0,  # a restarted server leaves dead connections
                notifications_min_severity="OFF",
                telemetry_disabled=True,
            )
        try:
            self.refuse_foreign_data(CHECKED_ON_OPENING)
            self._create_schema()
        except BaseException:
            self.close()
            raise

    def glance(self, name: str) -> Sequence[Values]:
        return self._read(query(name), {}, whole=False)

    def scan(self, table: Table, *columns: str) -> Iterator[Row]:
        """Too long to hold up commits for, so it may overlap one."""
        return _scanned(partial(self._read, whole=False), table, columns)

    def refuse_foreign_data(self, looking_at: int = sys.maxsize) -> None:
        with self._plain_transaction() as transaction:
            labels = foreign_labels(transaction, looking_at)
        if labels:
            raise ConflictError(
                f"The Neo4j database at {self._address} has nodes or constraints that "
                f"Segue did not write, under labels that Segue uses: {', '.join(labels)}. "
                "Nothing was changed. Give Segue a database of its own."
            )

    def _stream(self, text: str, parameters: Row) -> Iterator[Values]:
        return iter(self._read(text, parameters, whole=True))

    def _read(self, text: str, parameters: Row, *, whole: bool) -> list[Values]:
        """Neo4j shows a commit to readers piece by piece, so a read that met one is made again.

        Every commit holds the latch, and is announced before it begins. If the latest announcement
        after a read is one that was seen under the latch before it, no commit overlapped the read.
        """
        settled = self._settled
        with self._session(neo4j.READ_ACCESS) as session:
            # A read can also fail on an edge that is being deleted. The driver's own retries sleep.
            for _ in range(READ_RETRIES):
                with suppress(TransientError):
                    rows: list[Values] = [*map(tuple, session.run(text, dict(parameters)))]
                    if (
                        not whole
                        or session.run(query("neo4j.latest_commit"), {}).value() == settled
                    ):
                        return rows
                    break
        with self._plain_transaction() as latched:
            latched.run("neo4j.take_latch")
            self._settled = [mark for (mark,) in latched.run("neo4j.latest_commit")]
            return list(latched.execute(text, parameters))

    @contextmanager
    def transaction(self) -> Iterator[Transaction]:
        with self._plain_transaction() as transaction:
            yield transaction
            transaction.run("neo4j.take_latch")
            with self._plain_transaction() as announcement:
                announcement.run("neo4j.announce_commit")

    @contextmanager
    def _plain_transaction(self) -> Iterator[Transaction]:
        with self._session(neo4j.WRITE_ACCESS) as session, session.begin_transaction() as opened:
            yield _Transaction(opened)

    def close(self) -> None:
        self._driver.close()

    @contextmanager
    def _session(self, access: str) -> Iterator[neo4j.Session]:
        with (
            self._explained(),
            self._driver.session(
                database=self._database,
                default_access_mode=access,
                bookmark_manager=self._bookmarks,
            ) as session,
        ):
            yield session

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except AuthError as error:
            message = f"Neo4j at {self._address} refused the user name or password."
            raise UnavailableError(message) from error
        except DriverError as error:
            raise UnavailableError(
                f"Neo4j at {self._address} cannot be reached: {error}"
            ) from error
        except Neo4jError as error:
            raise UnavailableError(f"Neo4j at {self._address} failed: {error.message}") from error

    def _create_schema(self) -> None:
        present = {name for (name,) in self.glance("neo4j.constraints")}
        if "segue_commit" not in present:
            with self._plain_transaction() as transaction:
                transaction.run("neo4j.create_commit_key")
        for table in NODE_TABLES:
            if (name := f"segue_{table.name.lower()}") not in present:
                with self._plain_transaction() as transaction:
                    transaction.execute(fill("neo4j.create_key", table, name=name), {})
                    for column in table.indexed:
                        transaction.execute(fill("neo4j.create_index", table, column=column), {})
