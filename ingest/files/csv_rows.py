"""CSV and TSV files, as spreadsheets and people save them."""

import csv
from collections.abc import Iterable, Iterator
from itertools import islice

from ingest.document import Entry, Failed, Skipped
from ingest.files import limits
from ingest.files.columns import CONTENT_FIELDS, column_key, field_named
from ingest.files.limits import UnreadableError, UnrecognisedError
from ingest.files.origin import Origin, check_row
from ingest.files.rows import Record

_SEPARATORS = ",;\t|"
_LINES_ABOVE_HEADER = 30
_TOTALS = ("total", "totals", "grandtotal", "sum")


def csv_records(origin: Origin) -> Iterator[Record | Entry]:
    csv.field_size_limit(limits.MAX_PAGE_BYTES)
    above, separator, header = _find_header(origin)
    lines = islice(origin.lines(), above, None)
    for number, cells, raw in _rows(lines, separator, above + 1):
        where = f"{origin.name}, line {number}"
        try:
            check_row(raw)
            if entry := _record(header, cells, raw, where):
                yield entry
        except UnreadableError as error:
            yield Failed(where, str(error))


def looks_like_table(origin: Origin) -> bool:
    """Whether a text file is a table, as Excel's "Text (Tab delimited)" is."""
    try:
        header = _find_header(origin)[2]
    except UnrecognisedError:
        return False
    known = sum(field_named(name) is not None for name in header)
    return known >= 2 and all(len(name.split()) <= 3 for name in header)


def _cells(line: str, separator: str) -> list[str]:
    return [cell.strip() for cell in next(_reader([line], separator), [])]


def _reader(lines: Iterable[str], separator: str) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)


def _find_header(origin: Origin) -> tuple[int, str, list[str]]:
    """The line and separator that give the most known column names: its number, and the names."""
    lines = [line[:20_000] for line in islice(origin.lines(), _LINES_ABOVE_HEADER)]
    best, most = None, 0
    for number, line in enumerate(lines, 1):
        for separator in _SEPARATORS:
            header = _cells(line, separator)
            fields = {field_named(name) for name in header if len(name) < 60} - {None}
            if fields & CONTENT_FIELDS and len(fields) > most:
                best, most = (number, separator, header), len(fields)
    if best is None:
        first = next((line.strip() for line in lines if line.strip()), "")
        raise UnrecognisedError(
            f"no header names a title, headline, text or body column; it begins {first!r:.80}"
        )
    names = [column_key(name) for name in best[2] if field_named(name)]
    if twice := next((name for name in names if names.count(name) > 1), None):
        raise UnreadableError(f"line {best[0]} has two columns named {twice!r}; rename one")
    return best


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


def _is_fragment(header: list[str], cells: list[str]) -> bool:
    """Whether a short row is part of a broken one, rather than typed without its empty cells."""
    fields = [field_named(name) for name in header]
    starts_astray = fields[0] not in CONTENT_FIELDS and len(cells[0].split()) > 2
    return len(cells) == 1 or starts_astray or "text" in fields[len(cells) :]


def _record(
    header: list[str], cells: list[str] | None, raw: str, where: str
) -> Record | Skipped | None:
    if cells is None:
        raise UnreadableError("a quoted cell is never closed; write a quote inside one as two")
    filled = [cell.strip() for cell in cells if cell.strip()]
    if not filled or raw.startswith("```") or filled == [name for name in header if name]:
        return None
    if column_key(filled[0][:20]) in _TOTALS and not any(map(str.isalpha, "".join(filled[1:]))):
        return Skipped(where, "a row of totals")
    named = max(place for place, name in enumerate(header, 1) if name)
    if any(cell.strip() for cell in cells[named:]):
        raise UnreadableError(
            f"{len(cells)} cells under {named} column names; quote cells that hold the separator"
        )
    if len(cells) < named and _is_fragment(header, cells):
        raise UnreadableError(
            f"only {len(cells)} of {named} cells; quote cells that hold a line break"
        )
    return Record(where, dict(zip(header, cells + [""] * len(header), strict=False)))
