"""The structure into which every format is converted."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from graph.model import LeftOut, SentenceForm

_PUNCTUATION = ".,;:!?…\"'“”‘’()[]*"


class Cell(NamedTuple):
    column: str  # empty if the table has no header for it
    value: str


@dataclass(frozen=True, slots=True)
class Block:
    """A paragraph, heading, list item, table row or caption: one line of plain text."""

    text: str
    form: SentenceForm = SentenceForm.PROSE
    level: int = 0  # from 1: how deep a heading or a list item is
    cells: tuple[Cell, ...] = ()  # of a row


@dataclass(frozen=True, slots=True)
class Body:
    blocks: tuple[Block, ...] = ()
    left_out: tuple[LeftOut, ...] = ()

    @property
    def text(self) -> str:
        return "\n".join(block.text for block in self.blocks)

    def __add__(self, other: "Body") -> "Body":
        return Body(self.blocks + other.blocks, self.left_out + other.left_out)


def paragraphs(text: str) -> tuple[Block, ...]:
    return tuple(Block(line) for line in text.splitlines() if line.strip())


def left_out(reason: str, text: str, *, private: bool = False) -> tuple[LeftOut, ...]:
    """The account of some words, if there are any. Private ones are counted but not kept."""
    words = [word for word in text.split() if any(map(str.isalnum, word))]
    kept = "" if private else " ".join(text.split())
    return (LeftOut(reason, len(words), kept),) if words else ()


def missing_words(source: str, kept: str) -> str:
    """The words of `source`, in order, that `kept` does not have."""

    def bare(word: str) -> str:
        return word.strip(_PUNCTUATION).lower()

    spare = Counter(map(bare, kept.split()))
    missing = []
    for word in source.split():
        spare[bare(word)] -= 1
        if spare[bare(word)] < 0:
            missing.append(word)
    return " ".join(missing)


def row_block(cells: Iterable[Cell]) -> Block:
    filled = tuple(cell for cell in cells if cell.value)
    text = "; ".join(f"{column}: {value}" if column else value for column, value in filled)
    return Block(text, SentenceForm.ROW, cells=filled)
