"""Excel workbooks. Each sheet is read as a CSV file of it would be, as its cells are shown."""

import math
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from decimal import ROUND_HALF_UP, Decimal
from functools import partial
from itertools import zip_longest
from typing import Any

import openpyxl
from openpyxl.cell.rich_text import CellRichText

from graph.model import LeftOut
from ingest.blocks import left_out
from ingest.document import Document, Entry, Failed, Skipped
from ingest.files import limits
from ingest.files.grids import LINES_ABOVE_HEADER, above_header, find_header, grid_record, unnamed
from ingest.files.inline import HIDDEN_COMMENT, HIDDEN_TEXT, STRUCK, superscript
from ingest.files.limits import UnreadableError, UnrecognisedError
from ingest.files.origin import Origin
from ingest.files.package import opened
from ingest.files.private import why_set_apart
from ingest.files.rows import Record, part_of, table_entries
from ingest.files.sheet_layout import side_by_side, table_starts

_UNNAMED = re.compile(r"(?:Sheet|Tabelle|Feuil|Hoja|Table) ?\d*", re.I)
_UNCALCULATED = re.compile(rb'<c (?![^>]*t="str")[^>]*><f>[^<]*</f>(?:<v ?/>|<v></v>)?</c>')
_LITERAL = re.compile(r'"([^"]*)"|\\(.)|\[\$([^\]-]*)[^\]]*\]|\[[^\]]*\]|[_*].|([£$€¥%])')
_DIGITS = re.compile(r'(?:"[^"]*"|\\.|\[[^\]]*\]|[_*].|[^#0?])*+([#0?,]+)(?:\.([#0?]+))?')

Line = tuple[int, list[str], tuple[LeftOut, ...], bool]  # number, cells, what is not, if hidden


def workbook_entries(origin: Origin) -> Iterator[Entry]:
    with opened(origin, "XLSX") as package, warnings.catch_warnings(action="ignore"):
        book = openpyxl.load_workbook(package.repacked({}), data_only=True, rich_text=True)
        sheets = [(sheet, list(_tables(sheet))) for sheet in book.worksheets]
        parts = (name for name in package.names if name.startswith("xl/worksheets/"))
        uncalculated = sum(len(_UNCALCULATED.findall(package.read(name))) for name in parts)
    if uncalculated:
        cause = "were saved without their values; open the workbook in Excel and save it again"
        yield Failed(origin.name, f"{uncalculated:,} of its formulas {cause}")
    filled = [(sheet, tables) for sheet, tables in sheets if tables]
    if not filled:
        raise UnrecognisedError("the workbook is empty")
    # The shown sheets go first, lest a row's copy on a hidden one be taken for its latest word.
    for sheet, tables in sorted(filled, key=lambda pair: bool(_why_unread(pair[0]))):
        entries = _sheet_entries(sheet.title, tables, origin)
        if not (why := _why_unread(sheet)):
            yield from entries
            continue
        withheld: list[Entry] = []
        with suppress(UnreadableError):  # read only so that stored copies are withdrawn
            withheld = [each.withheld(why) for each in entries if isinstance(each, Document)]
        yield from withheld or [Skipped(f"{origin.name}, sheet {sheet.title}", why)]


def _why_unread(sheet: Any) -> str | None:
    is_shown = sheet.sheet_state == "visible"
    return why_set_apart("sheet", sheet.title) if is_shown else "a hidden sheet"


def _sheet_entries(
    name: str, tables: list[tuple[str, list[Line]]], origin: Origin
) -> Iterator[Entry]:
    label = origin.label if _UNNAMED.fullmatch(name) else name
    own = replace(origin, name=f"{origin.name}, sheet {name}", scope=f"{origin.scope}#{name}")
    for place, (title, lines) in enumerate(tables):
        read = partial(_records, lines)
        yield from table_entries(part_of(own, place), read, grid_name=title or label)


def _records(lines: list[Line], origin: Origin) -> Iterator[Record | Entry]:
    shown = [line for line in lines if not line[3]][:LINES_ABOVE_HEADER]
    try:
        place, last, header = find_header([cells for _, cells, _, _ in shown])
    except UnreadableError:  # a sheet of notes, or of labels and their values
        place, last, header = -1, -1, []
    first = shown[last][0] if header else 0
    gone = above_header(cells for _, cells, _, _ in shown[: max(place, 0)])
    for number, cells, unread, is_hidden in lines:
        where, gone = f"{origin.name}, row {number}", gone + unread
        if number <= first:
            continue
        names = header + [unnamed(at) for at in range(len(header), len(cells))]
        entry = grid_record(names, cells + [""] * (len(names) - len(cells)), where, gone)
        if isinstance(entry, Record):
            entry, gone = replace(entry, unpublished="a hidden row" if is_hidden else None), ()
        if entry:
            yield entry


def _tables(sheet: Any) -> Iterator[tuple[str, list[Line]]]:
    """Each table's title, if the sheet has several, and its rows."""
    hidden = {
        column
        for each in sheet.column_dimensions.values()
        if each.hidden
        for column in range(each.min or 1, (each.max or 0) + 1)
    }
    # Only the cells that exist: one stray far down would make the whole rectangle vast.
    filled = {place: cell for place, cell in sheet._cells.items() if cell.value is not None}
    for merged in sheet.merged_cells.ranges:
        if first := filled.get((merged.min_row, merged.min_col)):
            filled |= {
                (row, merged.min_col): first for row in range(merged.min_row, merged.max_row + 1)
            }
    for columns in map(set, side_by_side(filled, hidden)):
        own = {place: cell for place, cell in filled.items() if place[1] in columns}
        lines = list(_lines(sheet, own, hidden))
        starts = table_starts(_with_gaps(lines))
        for start, following in zip_longest(starts, starts[1:]):
            end = following.number if following else math.inf
            if table := [line for line in lines if start.number <= line[0] < end]:
                yield start.title, table


def _with_gaps(lines: list[Line]) -> Iterator[tuple[int, list[str]]]:
    last = 0
    for number, cells, _, is_hidden in lines:
        if number > last + 1:
            yield last + 1, []
        if not is_hidden:
            yield number, cells
        last = number


def _lines(sheet: Any, filled: dict[tuple[int, int], Any], hidden: set[int]) -> Iterator[Line]:
    columns = sorted({column for _, column in filled} - hidden)
    rows: dict[int, dict[int, Any]] = {}
    for (row, column), cell in sorted(filled.items()):
        rows.setdefault(row, {})[column] = cell
    if len(rows) * len(columns) > limits.MAX_CELLS:
        raise UnreadableError(
            f"a sheet is over the limit of {limits.MAX_CELLS:,} cells; save it as CSV"
        )
    for number, cells in rows.items():
        gone: list[LeftOut] = []
        for column, cell in cells.items():
            gone += (
                left_out(HIDDEN_COMMENT, cell.comment.text, private=True) if cell.comment else ()
            )
            gone += left_out(HIDDEN_TEXT, str(cell.value), private=True) if column in hidden else ()
        shown = [_shown(cells[column], gone) if column in cells else "" for column in columns]
        is_hidden = number in sheet.row_dimensions and sheet.row_dimensions[number].hidden
        yield number, shown, tuple(gone), bool(is_hidden)


def _shown(cell: Any, gone: list[LeftOut]) -> str:
    value, text = cell.value, ""
    if cell.font.strike and not isinstance(value, CellRichText):
        gone += left_out(STRUCK, str(value), private=True)
    elif isinstance(value, CellRichText):
        for run in value:
            font = getattr(run, "font", None)
            if font and font.strike:
                gone += left_out(STRUCK, str(run), private=True)
            elif font and font.vertAlign == "superscript":
                text += superscript(text, str(run)) or ""
            else:
                text += str(run)
    elif cell.data_type == "e":
        gone += left_out("a formula's error", value)
    else:
        text = _written(value, cell.number_format)
    return text.strip()


def _written(value: object, style: str) -> str:
    codes = _LITERAL.sub("", style).lower()
    match value:
        case bool():
            return "yes" if value else "no"
        case datetime() if value.time() != time():
            return value.isoformat(" ", "seconds" if value.second else "minutes")
        case date() if "y" in codes and "d" not in codes:  # the day that it hides is a filler
            return f"{value:%B} {value.year}" if "m" in codes else str(value.year)
        case date():
            return value.isoformat()[:10]
        case time() if "h" not in codes and "s" in codes:
            return f"{value.hour * 60 + value.minute}:{value.second:02}"
        case time():
            return value.isoformat("seconds" if value.second else "minutes")
        case timedelta():
            minutes, seconds = divmod(round(value.total_seconds()), 60)
            return f"{minutes // 60}:{minutes % 60:02}" + (f":{seconds:02}" if seconds else "")
        case int() | float():
            return _number(value, style.partition(";")[0])
    return str(value)


def _number(value: float, style: str) -> str:
    """With its currency, unit or per cent sign, without which 0.15 is another fact than 15%."""
    digits = _DIGITS.match(style)
    if not digits or re.search(r"[?0]/|E[+-]|[0#],(?![0#])", style) or abs(value) >= 1e15:
        return f"{value:.15g}"
    before, after = (
        "".join("".join(found) for found in _LITERAL.findall(part))
        for part in (style[: digits.start(1)], style[digits.end() :])
    )
    amount = abs(Decimal(f"{value:.15g}")) * (100 if re.search(r'%(?![^"]*")', style) else 1)
    places = min(len(digits[2] or ""), 10)
    amount = amount.quantize(Decimal(10) ** -places, ROUND_HALF_UP)
    written = f"{amount:,}" if "," in digits[1] else f"{amount:f}".zfill(digits[1].count("0"))
    return f"{'-' if value < 0 else ''}{before.strip()}{written}{after.rstrip()}"
