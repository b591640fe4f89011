"""Where the tables on one sheet, or in one CSV file, begin."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import groupby, islice
from typing import NamedTuple

from ingest.files.columns import column_key
from ingest.files.grids import holds_values, known_fields
from ingest.files.tables import is_amount, opens_with_header
from language.words import lemmas

Numbered = tuple[int, Sequence[str]]  # a row's number, and its cells

_ROWS_COMPARED = 8


class TableStart(NamedTuple):
    number: int  # of its first row, which may be its title
    title: str = ""


def table_starts(rows: Iterable[Numbered]) -> list[TableStart]:
    """A later table begins below an empty row, with a header that is plainly no row of data."""
    starts: list[TableStart] = []
    above: list[list[str]] = []
    for start, grid in _blocks(rows):
        if not holds_values(grid[0]) and (
            _is_another(grid, above, bool(start.title)) if above else _is_headed(grid)
        ):
            starts.append(start)
            above = grid
    return [starts[0]._replace(number=1), *starts[1:]] if len(starts) > 1 else [TableStart(1)]


def _blocks(rows: Iterable[Numbered]) -> Iterator[tuple[TableStart, list[list[str]]]]:
    """The opening of each run of filled rows, with the lone cell above it as its title."""
    titled = None
    for is_filled, run in groupby(rows, lambda row: any(map(str.strip, row[1]))):
        grid: list[list[str]] = []
        for number, cells in islice(run, _ROWS_COMPARED) if is_filled else ():
            filled = [cell.strip() for cell in cells if cell.strip()]
            if len(filled) == 1 and not grid:
                titled = titled or TableStart(number, filled[0])
            else:
                titled = titled or TableStart(number)
                grid.append([cell.strip() for cell in cells])
        if grid and titled:
            used = [at for at, name in enumerate(grid[0]) if name]
            if len(grid) > 1:
                yield titled, [(row + [""] * used[-1])[used[0] : used[-1] + 1] for row in grid]
            titled = None


def _is_headed(grid: list[list[str]]) -> bool:
    """Labels and their values above a table, such as "Exported by, Sam", are no table."""
    heads_amounts = len(grid) > 2 and any(map(_uses, _over_amounts(grid)))
    return known_fields(grid[0]) > 1 or opens_with_header(grid) or heads_amounts


def _is_another(grid: list[list[str]], above: list[list[str]], is_titled: bool) -> bool:
    header, old = grid[0], above[0]
    if header == old or not {cell for row in above[1:] for cell in row if cell}.isdisjoint(header):
        return False
    if known_fields(header) > 1 or set(map(column_key, header)) & set(map(column_key, old)) - {""}:
        return True
    # "Free" or "Unknown" above amounts is a value, and "Price" or "Opens" is a name.
    if any(uses and "ADJ" not in uses for uses in map(_uses, _over_amounts(grid))):
        return all(header) and all(name[0].islower() == old[0][0].islower() for name in header)
    is_reshaped = len(header) != len(old) and all(row[-1] for row in grid + above)
    return is_reshaped and (is_titled or all("NOUN" in _uses(name) for name in header))


def _over_amounts(grid: list[list[str]]) -> list[str]:
    return [name for at, name in enumerate(grid[0]) if all(is_amount(row[at]) for row in grid[1:])]


def _uses(name: str) -> Collection[str]:
    """The parts of speech that its last word can be."""
    words = re.findall(r"[^\W\d_]+", name.lower().partition("(")[0])
    return lemmas(words[-1]) if words else ()


def side_by_side(places: Iterable[tuple[int, int]], hidden: set[int]) -> list[list[int]]:
    """The columns of each table. An empty one parts two only if their lengths differ."""
    last_rows: dict[int, int] = {}
    for row, column in places:
        last_rows[column] = max(row, last_rows.get(column, 0))
    columns = sorted(last_rows.keys() | hidden)
    tables: list[list[int]] = []
    for _, run in groupby(enumerate(columns), lambda pair: pair[1] - pair[0]):
        group = [column for _, column in run if column in last_rows]
        before = tables[-1] if tables else []
        ends = [{last_rows[column] for column in each} for each in (before, group)]
        is_apart = min(len(before), len(group)) > 1 and len(ends[1]) == 1 and not ends[0] & ends[1]
        if tables and not is_apart:
            before += group
        else:
            tables.append(group)
    return tables
