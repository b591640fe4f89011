"""Lines of text: cleaning one, and telling which of several run on."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import pairwise

from ingest.blocks import Block

INVISIBLE = re.compile(
    r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e"
    r"\u2060\u2066-\u2069\ufeff\ufffc\ufffe\uffff\ud800-\udfff]"
)
_STANDS_ALONE = re.compile(r"[•·▪■►●◦*–-] |\d{1,2}[.)] |[A-Z][\w'’&/ -]{0,30}: \S")
_CLOSED = re.compile(r"[.!?:][\"”’')\]]*$")
_SHORTEST_WRAPPED = 45  # characters
_WRAP_WIDTHS = range(40, 121)
_ADDRESS_LINES, _ADDRESS_WORDS = range(2, 7), 6


def clean_line(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", INVISIBLE.sub("", text)).split())


def stands_alone(line: str) -> bool:
    """Whether it opens with a bullet or a label, as "Adults: £6" does."""
    return bool(_STANDS_ALONE.match(line))


def flowed(lines: Sequence[str]) -> list[str]:
    """A paragraph's lines run together, but for those that were meant to end where they do."""
    joined = [[line] for line in lines[:1]]
    for line, following in pairwise(lines):
        is_full = len(line) >= _SHORTEST_WRAPPED or _CLOSED.search(line) or following[:1].islower()
        if is_full and not stands_alone(following):
            joined[-1].append(following)
        else:
            joined.append([following])
    return [" ".join(run) for run in joined]


def is_wrapped(lines: Sequence[str]) -> bool:
    """Whether each line ends only because the next word would not have fitted."""
    width = max(map(len, lines), default=0)
    return width in _WRAP_WIDTHS and all(
        len(line) + len(following.partition(" ")[0]) + 12 > width
        for line, following in pairwise(lines)
    )


def line_blocks(lines: Sequence[str]) -> list[Block]:
    """The lines of one paragraph. A few short ones, such as an address, are one block."""
    if len(lines) in _ADDRESS_LINES and all(map(_is_scrap, lines)):
        return [Block(", ".join(line.rstrip(",") for line in lines))]
    return [Block(line) for line in lines]


def _is_scrap(line: str) -> bool:
    is_short = line.count(" ") < _ADDRESS_WORDS
    return is_short and not (_CLOSED.search(line) or stands_alone(line))


def typed_blocks(text: str) -> tuple[Block, ...]:
    """A text file's blocks. Its paragraphs may be wrapped, or each on one line."""
    blocks = []
    for paragraph in re.split(r"\n\s*\n", text):
        lines = list(filter(None, map(clean_line, paragraph.splitlines())))
        blocks += line_blocks(flowed(lines) if is_wrapped(lines) else lines)
    return tuple(blocks)
