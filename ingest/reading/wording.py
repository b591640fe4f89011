"""Wording a list's item or a table's row so that it makes sense when said alone."""

from collections.abc import Iterator, Sequence

from ingest.blocks import Cell
from ingest.reading.splitting import is_stopped
from language.words import content_stems, lemmas

_LONGEST_CELL, _SHORTEST_SENTENCE = 25, 6  # words
_LONGEST_ROW = 40  # words; a wider row is said in parts
_LONGEST_LABEL = 6  # words


def in_context(context: str, text: str) -> str:
    """ "Adults: £6" under "Prices" is "Prices: Adults, £6."."""
    context = context.rstrip(" :.")
    if context and not context.endswith(("?", "!")):
        label, colon, value = text.partition(": ")
        if colon and label.count(" ") < _LONGEST_LABEL:
            text = f"{label}, {value}"
        context += ":"
    said = f"{context} {text}".strip()
    return said if is_stopped(said) else said.rstrip(" ,;:") + "."


def is_prose(cell: Cell) -> bool:
    return cell.value.count(" ") >= (
        _SHORTEST_SENTENCE if is_stopped(cell.value) else _LONGEST_CELL
    )


def row_parts(cells: Sequence[Cell]) -> Iterator[list[Cell]]:
    """The row's short cells. Each part opens with the first, which says whose row it is."""
    part, words = [cells[0]], 0
    for cell in cells[1:]:
        size = len(f"{cell.column} {cell.value}".split())
        if words and words + size > _LONGEST_ROW:
            yield part
            part, words = [cells[0]], 0
        part.append(cell)
        words += size
    yield part


def said_row(cells: Sequence[Cell], context: str) -> str:
    """ "Friday, opens 7am, closes 10pm". A header that the context has given is not repeated."""
    known = content_stems(context)
    said = []
    for place, (column, value) in enumerate(cells):
        stems = content_stems(column)
        is_name = place == 0 and len(cells) > 1 and value[0].isalpha() and len(value) > 2
        is_name = is_name and not (column and value.islower() and len(cells) > 2)  # "closed"
        is_given = len(cells) == 2 and stems and stems <= known
        said.append(value if is_name or is_given else f"{_in_running_text(column)} {value}".strip())
    return ", ".join(part.rstrip(" ,;") for part in said)


def _in_running_text(column: str) -> str:
    column = column.replace("_", " ").rstrip(":")
    is_shouted = column.isupper() and len(column) > 3 and all(map(lemmas, column.lower().split()))
    return column.lower() if column[1:].islower() or is_shouted else column
