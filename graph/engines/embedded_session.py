"""Queries and bulk work on LadybugDB, in the forms that it runs fastest."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any, cast

import ladybug

from cypher import query
from graph.batching import batches
from graph.engines import (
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
from graph.errors import UnavailableError
from graph.storing.schema import TABLES, Table

BATCH = 2_000  # rows to a statement, so that none holds the GIL for long
FETCHED_IN_BULK = 20  # nodes; fewer are read faster one by one
SCAN_PAGE = 20_000
_ARROW_TYPES = {str: "string", int: "int64", float: "double", bool: "bool"}
_ENDS_WITH_NODE = re.compile(r"\((?P<name>\w+):(?P<table>\w+).*(?:RETURN|,) (?P=name)$", re.DOTALL)


def execute_on(connection: ladybug.Connection, text: str, parameters: Row) -> Sequence[Values]:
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


def arrow_table(table: Table, columns: Iterable[str], rows: Sequence[Row]) -> Any:
    """Rows as typed columns. Sent as maps, rows with keys in another order swap values."""
    import pyarrow

    def column(name: str) -> Any:
        values, kind = [row.get(name) for row in rows], _ARROW_TYPES[table.columns[name]]
        try:
            return pyarrow.array(values, kind)
        except UnicodeError:  # rare, and cleaning every value would triple the cost
            return pyarrow.array(map(clean, values), kind)

    return pyarrow.table({name: column(name) for name in columns})


class EmbeddedSession(Session):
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
            for values in self.execute(text, {"rows": arrow_table(table, columns, batch)})
        ]


class EmbeddedTransaction(EmbeddedSession, Transaction):
    def __init__(self, connection: ladybug.Connection) -> None:
        self._connection = connection
        self.failed = False

    def execute(self, text: str, parameters: Row) -> Sequence[Values]:
        # A failed statement ends the transaction, and any later one would commit by itself.
        if self.failed:
            raise UnavailableError("The change was abandoned after an error; nothing was stored.")
        self.failed = True
        found = execute_on(self._connection, text, parameters)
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
