"""A table in a document, as rows that carry their headers."""

import re
from collections.abc import Sequence
from itertools import groupby, zip_longest

from ingest.blocks import Block, Body, Cell, left_out, row_block
from ingest.files.columns import column_key, is_blank
from language.coreference.vocabulary import CALENDAR_WORDS
from language.words import lemmas

Grid = Sequence[Sequence[str]]  # a merged cell is in every place that it covers

_MARKS = dict.fromkeys("✓✔✅☑", "yes") | dict.fromkeys("✗✘❌✕☒", "no")
_LONGEST_HEADER = 6  # words
_BRACKETED = re.compile(r"[(\[](.{1,20})[)\]]")
_UNIT = re.compile(
    r"[^\w\s]{1,3}\w{0,3}|[A-Z]{1,3}|[A-Z]?[a-z]?[A-Z][a-z]?|[a-z][\w/²³^. %-]{0,14}"
)
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")


def table_body(grid: Grid, header_rows: int = 0) -> Body:
    """`header_rows` is how many are marked as headers. If none is, the first may still be one."""
    rows = [list(row) for row in grid if any(row)]
    title = ""
    if len(rows) > 1 and _is_banner(rows[0]):
        title, header_rows = rows.pop(0)[0], max(0, header_rows - 1)
    if header_rows >= len(rows):
        header_rows = int(len(rows) > 1)
    heads = rows[: header_rows or int(opens_with_header(rows))]
    if len(heads) == 1 and (merged := with_units(rows[0], rows[1:])):
        heads, rows = [merged], [merged, *rows[2:]]
    columns = [
        " ".join(dict.fromkeys(filter(None, names))) for names in zip_longest(*heads, fillvalue="")
    ]
    blocks = [lead_in(title)] if title else []
    for row in rows[len(heads) :]:
        if _is_banner(row) and len(row) > 2:
            blocks.append(lead_in(", ".join(filter(None, (title, row[0])))))
        elif row not in heads:  # as at the top of each printed page
            pairs = zip_longest(columns, row, fillvalue="")
            cells = (Cell(name, _MARKS.get(value.rstrip("\ufe0f"), value)) for name, value in pairs)
            blocks.append(row_block(cell for cell, _ in groupby(cells)))
    used = {cell.column for block in blocks for cell in block.cells}
    unused = " ".join(name for name in columns if name not in used)
    return Body(tuple(blocks), left_out("the header of an empty column", unused))


def with_units(header: Sequence[str], below: Sequence[Sequence[str]]) -> list[str] | None:
    """The names as "Height (cm)", if the first row below them holds units and no data."""
    if len(below) < 2:
        return None
    names, measured = [], False
    for at, (name, cell) in enumerate(zip_longest(header, below[0], fillvalue="")):
        values = [row[at] for row in below[1:] if at < len(row) and not is_blank(row[at])]
        is_numeric = 2 * sum(map(is_amount, values)) > len(values)
        bracketed = _BRACKETED.fullmatch(cell)
        unit = bracketed[1] if bracketed else cell
        if is_blank(unit) or column_key(unit) in ("unit", "units"):
            names.append(name)
        elif name and not is_amount(unit) and (bracketed or (is_numeric and _is_unit(unit))):
            is_in_values = is_numeric and all(unit in value for value in values)
            names.append(name if is_in_values else f"{name} ({unit})")
            measured = measured or is_numeric
        else:
            return None
    return names if measured else None


def _is_unit(cell: str) -> bool:
    """A symbol, an abbreviation or a noun, and not such a word as "closed" or "free"."""
    uses = lemmas(cell) if len(cell) > 3 else {}
    return bool(_UNIT.fullmatch(cell)) and (not uses or ("NOUN" in uses and "ADJ" not in uses))


def is_amount(cell: str) -> bool:
    return bool(re.match(r"\W*\d", cell))


def lead_in(caption: str) -> Block:
    """A table's caption, as the words with which each of its rows is said."""
    return Block(caption.rstrip(" .:") + ":")


def _is_banner(row: Sequence[str]) -> bool:
    return len(row) > 1 and len(set(row)) == 1


def opens_with_header(rows: Grid) -> bool:
    """Taking data for a header would change a fact, so it must be plainly unlike the rest."""
    first = rows[0] if len(rows) > 1 else []
    if len(first) < 3 and not (len(first) == 2 and _heads_numbers(rows)):
        return False
    below = {cell for row in rows[1:] for cell in row if cell}
    return (
        all(first[1:])
        and len(set(first)) == len(first)
        and below.isdisjoint(first)
        and first[0].lower() not in CALENDAR_WORDS
        and all(name.count(" ") < _LONGEST_HEADER for name in first)
        and not any(is_amount(_YEAR.sub("", name)) for name in first)
    )


def _heads_numbers(rows: Grid) -> bool:
    """Of two columns, "Price" above amounts is a header, and "Free" is not."""
    uses = lemmas(rows[0][-1].lower().rpartition(" ")[2])
    is_noun = "NOUN" in uses and "ADJ" not in uses
    return is_noun and all(is_amount(row[-1]) for row in rows[1:])
