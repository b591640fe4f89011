"""A table in a document, as rows that carry their headers."""

import re
from collections.abc import Sequence
from itertools import groupby, zip_longest

from ingest.blocks import Block, Body, Cell, left_out, row_block
from language.coreference.vocabulary import CALENDAR_WORDS
from language.dictionary import lemmas

Grid = Sequence[Sequence[str]]  # a merged cell is in every place that it covers

_MARKS = dict.fromkeys("✓✔✅☑", "yes") | dict.fromkeys("✗✘❌✕☒", "no")
_LONGEST_HEADER = 6  # words
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")


def table_body(grid: Grid, header_rows: int = 0) -> Body:
    """`header_rows` is how many are marked as headers. If none is, the first may still be one."""
    rows = [list(row) for row in grid if any(row)]
    title = ""
    if len(rows) > 1 and _is_banner(rows[0]):
        title, header_rows = rows.pop(0)[0], max(0, header_rows - 1)
    if header_rows >= len(rows):
        header_rows = int(len(rows) > 1)
    heads = rows[: header_rows or int(_opens_with_header(rows))]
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


def lead_in(caption: str) -> Block:
    """A table's caption, as the words with which each of its rows is said."""
    return Block(caption.rstrip(" .:") + ":")


def _is_banner(row: Sequence[str]) -> bool:
    return len(row) > 1 and len(set(row)) == 1


def _opens_with_header(rows: Grid) -> bool:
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
        and not any(re.match(r"\W*\d", _YEAR.sub("", name)) for name in first)
    )


def _heads_numbers(rows: Grid) -> bool:
    """Of two columns, "Price" above amounts is a header, and "Free" is not."""
    uses = lemmas(rows[0][-1].lower().rpartition(" ")[2])
    is_noun = "NOUN" in uses and "ADJ" not in uses
    return is_noun and all(re.match(r"\W*\d", row[-1]) for row in rows[1:])
