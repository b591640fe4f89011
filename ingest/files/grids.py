"""What CSV files and the sheets of a workbook share: a header somewhere, and rows below it."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from graph.model import LeftOut
from ingest.blocks import left_out
from ingest.document import Skipped
from ingest.files.columns import CONTENT_FIELDS, column_key, field_named
from ingest.files.limits import UnreadableError, UnrecognisedError
from ingest.files.rows import Record
from ingest.files.tables import with_units
from language.coreference.vocabulary import CALENDAR_WORDS

LINES_ABOVE_HEADER = 30
_TOTALS = ("total", "totals", "grandtotal", "sum")
_IS_VALUE = re.compile(
    r"(?!(?:19|20)\d\d$)[£$€]?\d(?:[\d.,:/ –-]|[ap]m|to)*(?:%?$|(?<= )[A-Z])|.{80}|https?:|\S+@"
)


def known_fields(row: Sequence[str]) -> int:
    """How many of a post's fields the row names, if a title or text is among them."""
    fields = {field_named(name) for name in row if len(name) < 60} - {None}
    return len(fields) if fields & CONTENT_FIELDS else 0


def find_header(grid: Sequence[Sequence[str]]) -> tuple[int, int, list[str]]:
    """The places of its first and last rows, and the names of the columns."""
    known = list(map(known_fields, grid))
    widths = [sum(map(bool, row)) for row in grid]
    usual = max((size for size, _ in Counter(filter(None, widths)).most_common(1)), default=0)
    wide = (at for at, width in enumerate(widths) if width >= max(2, min(usual, max(widths) - 1)))
    place = next(wide, None)
    if max(known, default=0) > (place is not None):
        place = known.index(max(known))
    if place is None or (not known[place] and holds_values(grid[place])):
        first = next((", ".join(row) for row in grid if any(row)), "")
        raise UnrecognisedError(f"no header names its columns; it begins {first!r:.80}")
    header = list(grid[place])
    names = [column_key(name) for name in header if field_named(name)]
    if twice := next((name for name in names if names.count(name) > 1), None):
        raise UnreadableError(f"line {place + 1} has two columns named {twice!r}; rename one")
    merged = with_units(header, grid[place + 1 :])
    return place, place + bool(merged), _distinct(merged or header)


def holds_values(row: Sequence[str]) -> bool:
    return row[0].lower() in CALENDAR_WORDS or any(map(_IS_VALUE.match, row))


def _distinct(header: list[str]) -> list[str]:
    """A name for each column, since two that share one would be taken for one."""
    last = max(at for at, name in enumerate(header) if name)
    names: list[str] = []
    for at, name in enumerate(header[: last + 1]):
        names.append((f"{name} {at + 1}" if name in names else name) or unnamed(at))
    return names


def unnamed(place: int) -> str:
    """A name that is never said, and that no other column has."""
    return " " * (place + 1)


def above_header(rows: Iterable[Sequence[str]]) -> tuple[LeftOut, ...]:
    words = " ".join(cell for row in rows for cell in row if not cell.startswith(("sep=", "```")))
    return left_out("above a table's header", words)


def _is_fragment(header: list[str], cells: list[str]) -> bool:
    """Whether a short row is part of a broken one, rather than typed without its empty cells."""
    fields = [field_named(name) for name in header]
    has_posts = not CONTENT_FIELDS.isdisjoint(fields)
    starts_astray = has_posts and fields[0] not in CONTENT_FIELDS and len(cells[0].split()) > 2
    return (has_posts and len(cells) == 1) or starts_astray or "text" in fields[len(cells) :]


def grid_record(
    header: list[str], cells: list[str], where: str, gone: tuple[LeftOut, ...] = ()
) -> Record | Skipped | None:
    filled = [cell.strip() for cell in cells if cell.strip()]
    if not filled or filled == [name for name in header if name.strip()]:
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
    return Record(where, dict(zip(header, cells + [""] * len(header), strict=False)), gone)
