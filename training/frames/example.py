"""One labelled turn."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from dialog.understanding.network import NONE

ANY_DETAIL = ".*"  # "news.*" is the act `news`, with any detail or none


class Piece(NamedTuple):
    text: str
    span: str = NONE
    is_request: bool = True  # part of the act to answer, and not of an aside


@dataclass(frozen=True, slots=True)
class Example:
    pieces: tuple[Piece, ...]
    labels: Mapping[str, tuple[str, ...]]  # by head, those that would be right; unknown if absent
    prompt: str = ""
    also: frozenset[str] | None = None  # the other acts, if they are known
    is_marked: bool = False  # whether the pieces show every span

    @property
    def text(self) -> str:
        return "".join(piece.text for piece in self.pieces)

    @property
    def intent(self) -> str | None:
        """The act to answer, if the labels leave no doubt of it."""
        intents = {label.partition(".")[0] for label in self.labels.get("act", ())}
        return intents.pop() if len(intents) == 1 else None
