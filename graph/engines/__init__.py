"""What the rest of the graph asks of a database. Only schema and bulk work differ by engine."""

import re
from abc import ABC, abstractmethod
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from typing import Any

from cypher import query
from graph.batching import batches
from graph.storing.schema import Table

Row = Mapping[str, Any]
Values = Sequence[Any]

ROWS_PER_LOAD = 10_000


class Session(ABC):
    """Queries, either inside one transaction or each on its own."""

    @abstractmethod
    def execute(self, text: str, parameters: Row) -> Sequence[Values]: ...

    def run(self, name: str, /, **parameters: Any) -> Sequence[Values]:
        return self.execute(query(name), clean_row(parameters))

    @abstractmethod
    def each(self, name: str, rows: Iterable[Row]) -> list[Values]:
        """Run a query once for each row of parameters, in whatever way is fastest here."""

    @abstractmethod
    def fetch(self, table: Table, ids: Iterable[str], *columns: str) -> dict[str, Row]:
        """The nodes that exist among `ids`, with `id` and the columns named, or all of them."""

    @abstractmethod
    def scan(self, table: Table, *columns: str) -> Iterator[Row]:
        """Stream a whole table, in no stated order."""

    def each_id(self, name: str, ids: Iterable[str]) -> list[Values]:
        return self.each(name, ({"id": key} for key in ids))

    def count(self, table: Table) -> int:
        template = "reading.count_edges" if table.ends else "reading.count_nodes"
        return int(self.execute(fill(template, table), {})[0][0])


class Transaction(Session):
    @abstractmethod
    def insert(self, table: Table, rows: Iterable[Row]) -> None:
        """Add nodes or edges. A column left out is null; an edge lacking an end is skipped."""

    @abstractmethod
    def update(self, table: Table, rows: Iterable[Row]) -> None:
        """Set columns of the nodes with these ids. Every row has the same columns."""

    @abstractmethod
    def remove(self, table: Table, ids: Iterable[str]) -> None:
        """Delete nodes and their edges."""

    def save(self, table: Table, rows: Sequence[Row], stored: Container[str]) -> None:
        """Update the nodes whose ids are among those `stored`, and add the others."""
        self.update(table, (row for row in rows if row["id"] in stored))
        self.insert(table, (row for row in rows if row["id"] not in stored))


class Engine(Session):
    @abstractmethod
    def transaction(self) -> AbstractContextManager[Transaction]:
        """All of its writes are stored, or none."""

    @abstractmethod
    def close(self) -> None: ...

    def load(self, table: Table, rows: Iterable[Row]) -> None:
        """Fill a table of a graph that is not in use. A failure may leave some of the rows."""
        for batch in batches(rows, ROWS_PER_LOAD):
            with self.transaction() as transaction:
                transaction.insert(table, batch)

    def shared(self) -> bool:
        """Whether another process may be writing."""
        return True

    def glance(self, name: str) -> Sequence[Values]:
        """A cheaper `run`, which may see part of a change that is being stored."""
        return self.run(name)

    def refuse_foreign_data(self) -> None:
        """Raise ConflictError if the tables hold anything that another application wrote."""
        return

    def compact_if_worthwhile(self) -> bool:
        return False


def fill(name: str, table: Table, /, **words: str) -> str:
    """A query template, with the names of a table and its columns put in."""
    words["table"] = table.name
    if table.ends:
        words["start"], words["end"] = (end.name for end in table.ends)
    return re.sub(r"<(\w+)>", lambda slot: words[slot[1]], query(name))


def returned(columns: Iterable[str]) -> str:
    ends = {"start": "a.id", "end": "b.id"}
    return ", ".join(ends.get(column, f"n.`{column}`") for column in columns)


def with_id(table: Table, columns: Sequence[str]) -> Sequence[str]:
    return ("id", *columns) if columns else tuple(table.columns)


def clean(value: Any) -> Any:
    """Make text storable: neither engine takes a lone surrogate."""
    if isinstance(value, str):
        return str(value) if value.isascii() else value.encode(errors="replace").decode()
    return value


def clean_row(row: Row) -> dict[str, Any]:
    return {column: clean(value) for column, value in row.items()}


def distinct(table: Table, rows: Iterable[Row]) -> Iterable[Row]:
    """Of several rows for one node, the last counts."""
    return rows if table.ends else {row["id"]: row for row in rows}.values()
