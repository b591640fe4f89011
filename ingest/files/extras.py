"""The columns of a row for which a post has no field of its own."""

import re
from collections.abc import Collection, Iterator
from itertools import groupby

from ingest.blocks import Body, Cell, left_out, row_block
from ingest.files.columns import Row, scalar
from ingest.files.plain import plain_line, web_url
from ingest.files.status import marks_status

_PRIVATE = re.compile(r"(?<![a-z])(?:internal|confidential|secret|private.?notes?)(?![a-z])", re.I)
_NO_VALUE = frozenset({"", "null", "nan", "#n/a", "\\n", "-"})  # "none" is a fact: "Parking: none"
_YEAR_AS_FLOAT = re.compile(r"^([12]\d{3})\.0$")  # as pandas saves a column that has gaps
_DEEPEST = 3


def extra_cells(row: Row, used: Collection[str]) -> tuple[Cell, ...]:
    """A cell for each value, of which a list has several."""
    return tuple(
        cell
        for name, value in row.items()
        if name not in used and not _PRIVATE.search(name) and not marks_status(name, value)
        for cell in _cells(name, value, 0)
    )


def extras_body(row: Row, cells: tuple[Cell, ...], name: Cell | None = None) -> Body:
    """The cells as a row. Web addresses get one of their own, lest they be read out with it."""
    columns = groupby(enumerate(cells), lambda pair: pair[1].column or pair[0])
    values = ([cell for _, cell in each] for _, each in columns)
    joined = [Cell(each[0].column, ", ".join(cell.value for cell in each)) for each in values]
    groups = ([c for c in joined if bool(web_url(c.value)) is wanted] for wanted in (False, True))
    blocks = tuple(row_block([name, *group] if name else group) for group in groups if group)
    private = " ".join(scalar(value) for name, value in row.items() if _PRIVATE.search(name))
    return Body(blocks, left_out("a column marked as internal", private, private=True))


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
        yield Cell(plain_line(name), _YEAR_AS_FLOAT.sub(r"\1", text))
