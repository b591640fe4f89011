"""CSV and TSV files, as spreadsheets and people save them."""

import csv
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice, zip_longest

from ingest.document import Entry, Failed
from ingest.files import limits
from ingest.files.columns import field_named
from ingest.files.grids import (
    LINES_ABOVE_HEADER,
    above_header,
    find_header,
    grid_record,
    holds_values,
    known_fields,
    unnamed,
)
from ingest.files.limits import UnreadableError
from ingest.files.origin import Origin, check_row
from ingest.files.rows import Record, part_of, table_entries
from ingest.files.sheet_layout import table_starts
from ingest.files.tables import is_amount

_SEPARATORS = ",;\t|"
_LINES_SEARCHED = 10_000  # for further tables: only a small file is laid out by hand
_UNCLOSED = "a quoted cell is never closed; write a quote inside one as two"


def csv_entries(origin: Origin) -> Iterator[Entry]:
    csv.field_size_limit(limits.MAX_PAGE_BYTES)
    rows = _rows(islice(origin.lines(), _LINES_SEARCHED), _separator(_opening(origin.lines())), 1)
    sample: list[tuple[int, list[str]]] = []
    with suppress(*limits.READ_ERRORS):  # reading reports it, after the rows that come before it
        sample.extend((number, [c[:100] for c in cells or ()]) for number, cells, _ in rows)
    starts = table_starts(sample)
    ends = [start.number - 1 for start in starts[1:]]
    for place, (start, end) in enumerate(zip_longest(starts, ends)):
        read = partial(_records, start.number - 1, end)
        yield from table_entries(
            part_of(origin, place), read, grid_name=start.title or origin.label
        )


def _records(start: int, end: int | None, origin: Origin) -> Iterator[Record | Entry]:
    lines = islice(origin.lines(), start, end)
    opening = _opening(islice(origin.lines(), start, end))
    separator = _separator(opening)
    grid = _grid(opening, separator)
    labels = (0, -1, [unnamed(0), unnamed(1)])
    first, last, header = labels if _is_price_list(grid) else find_header(grid)
    gone = above_header(_cells(line, separator) for line in list(islice(lines, last + 1))[:first])
    for number, cells, raw in _rows(lines, separator, start + last + 2):
        where = f"{origin.name}, line {number}"
        try:
            check_row(raw)
            if cells is None:
                raise UnreadableError(_UNCLOSED)
            if not raw.startswith("```") and (entry := grid_record(header, cells, where, gone)):
                gone = () if isinstance(entry, Record) else gone
                yield entry
        except UnreadableError as error:
            yield Failed(where, str(error))


def _is_price_list(grid: list[list[str]]) -> bool:
    """Labels and their amounts need no header."""
    rows = [row for row in grid if any(row)]
    is_paired = all(len(row) == 2 and not is_amount(row[0]) for row in rows)
    return len(rows) > 1 and is_paired and is_amount(rows[0][1]) and holds_values(rows[0])


def looks_like_table(origin: Origin) -> bool:
    """Whether a text file is a table, as Excel's "Text (Tab delimited)" is."""
    try:
        opening = _opening(origin.lines())
        header = find_header(_grid(opening, _separator(opening)))[2]
    except UnreadableError:
        return False
    tabs = {line.count("\t") for line in opening if line.strip()}
    is_tabbed = len(tabs) == 1 and tabs != {0} and len(header) > 1 and all(header)
    known = sum(field_named(name) is not None for name in header)
    return (known >= 2 or is_tabbed) and all(len(name.split()) <= 3 for name in header)


def _cells(line: str, separator: str) -> list[str]:
    return [cell.strip() for cell in next(_reader([line], separator), [])]


def _reader(lines: Iterable[str], separator: str) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)


def _opening(lines: Iterable[str]) -> list[str]:
    return [line[:20_000] for line in islice(lines, LINES_ABOVE_HEADER)]


def _grid(lines: list[str], separator: str) -> list[list[str]]:
    return [_cells(line, separator) for line in lines]


def _separator(lines: list[str]) -> str:
    return max(_SEPARATORS, key=lambda each: _fit(_grid(lines, each)))


def _fit(grid: list[list[str]]) -> tuple[int, int, int]:
    """How well a separator serves: the names that it finds, and the rows that it cuts alike."""
    widths = Counter(len(row) for row in grid if len(row) > 1)
    width, rows = widths.most_common(1)[0] if widths else (0, 0)
    return max(map(known_fields, grid), default=0), rows, width


def _rows(
    lines: Iterator[str], separator: str, number: int
) -> Iterator[tuple[int, list[str] | None, str]]:
    """Each row's first line, cells and text. A row whose quote never closes has no cells."""
    again: list[str] = []  # the lines that such a row swallowed, last first
    taken: list[str] = []

    def supply() -> Iterator[str]:
        while line := (again.pop() if again else next(lines, "")):
            taken.append(line)
            yield line

    while True:
        taken.clear()
        try:
            cells = next(_reader(supply(), separator), None)
        except csv.Error:
            cells = None
        if not taken:
            return
        if cells is None or not _quotes_close(taken, separator):
            again.extend(reversed(taken[1:]))
            del taken[1:]
            cells = None
        yield number, cells, "".join(taken)
        number += len(taken)


def _quotes_close(lines: list[str], separator: str) -> bool:
    """A stray quote within one line is harmless; one that runs on takes other rows with it."""
    if len(lines) == 1:
        return not any(cell.endswith("\n") for cell in next(_reader(lines, separator), []))
    trimmed = (line.rstrip(" \n") + "\n" for line in lines)
    try:
        next(csv.reader(trimmed, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        return False
    return True
