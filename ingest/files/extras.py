"""The columns of a row for which a post has no field of its own."""

import re
from collections.abc import Collection, Iterator
from itertools import groupby

from ingest.blocks import Body, Cell, row_block
from ingest.files.columns import Row, column_words, scalar
from ingest.files.dates import parse_date
from ingest.files.plain import plain_line, web_url
from ingest.files.status import marks_status

_NO_VALUE = frozenset({"", "null", "nan", "#n/a", "\\n", "-"})  # "none" is a fact: "Parking: none"
_YEAR_AS_FLOAT = re.compile(r"^([12]\d{3})\.0$")  # as pandas saves a column that has gaps
_OF_DATES = re.compile(r"(?!.*\b(?:to date|bp|bce?)\b).*\bdated?\b")
_SERIAL = re.compile(r"[1-5]\d{4}(?:\.\d+)?")  # a spreadsheet's days, from 1927 to 2064
_DEEPEST = 3


def extra_cells(row: Row, used: Collection[str]) -> tuple[Cell, ...]:
    """A cell for each value, of which a list has several."""
    return tuple(
        cell
        for name, value in row.items()
        if name not in used and not marks_status(name, value)
        for cell in _cells(name, value, 0)
    )


def extras_body(cells: tuple[Cell, ...], name: Cell | None = None) -> Body:
    """The cells as a row. Web addresses get one of their own, lest they be read out with it."""
    columns = groupby(enumerate(cells), lambda pair: pair[1].column or pair[0])
    values = ([cell for _, cell in each] for _, each in columns)
    joined = [Cell(each[0].column, ", ".join(cell.value for cell in each)) for each in values]
    groups = ([c for c in joined if bool(web_url(c.value)) is wanted] for wanted in (False, True))
    return Body(tuple(row_block([name, *group] if name else group) for group in groups if group))


def _cells(name: str, value: object, depth: int) -> Iterator[Cell]:
    if isinstance(value, list) and depth < _DEEPEST:
        for each in value:
            yield from _cells(name, each, depth + 1)
    elif isinstance(value, dict) and depth < _DEEPEST:
        for key, each in value.items():
            yield from _cells(
                name if key in ("name", "rendered") else f"{name} {key}", each, depth + 1
            )
    elif isinstance(value, bool):
        yield Cell(plain_line(name), "yes" if value else "no")
    elif (text := plain_line(scalar(value))).lower() not in _NO_VALUE:
        if _SERIAL.fullmatch(text) and _OF_DATES.match(column_words(name)):
            text = parse_date(text).date().isoformat()
        yield Cell(plain_line(name), _YEAR_AS_FLOAT.sub(r"\1", text))
