"""What the controller asks of a skill."""

from collections.abc import Iterable
from typing import ClassVar

from dialog.planning.move import Move, Priority
from dialog.planning.turn import Turn
from dialog.saving.state import Ask, Pending
from graph.model import Topic


class Skill:
    """Proposes moves and changes nothing. It keeps no state of a conversation."""

    name: ClassVar[str]
    ceiling: ClassVar[Priority] = Priority.ANSWER  # not polled once a move above this is in hand
    lead_ceiling: ClassVar[Priority] = Priority.PREFERRED  # the same for `lead`
    takes: ClassVar[tuple[Ask, ...]] = ()

    def take_answer(self, turn: Turn, pending: Pending) -> Iterable[Move]:
        """First refusal on the turn after a question that it `takes`. Only control comes before."""
        return ()

    def respond(self, turn: Turn) -> Iterable[Move]:
        """Moves that answer what the user just said. Polled on every turn, so leave early."""
        return ()

    def lead(self, turn: Turn, topic: Topic | None) -> Iterable[Move]:
        """Bot-led moves on `topic`, or on anything if it is None: OPEN or PREFERRED."""
        return ()
