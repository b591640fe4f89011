"""Putting a question from drivers.toml to the user, once in a conversation."""

from dataclasses import replace

from dialog.knowledge.grammar import name_of
from dialog.move import Move
from dialog.state import Offer
from dialog.turn import Turn
from graph.model import Topic

DRIVERS = "drivers"  # the skill that takes the answer
QUESTIONS = "drivers.questions"
LISTENING = Offer(skill=DRIVERS, action="more")  # after an open "tell me more"


def with_question(
    turn: Turn, move: Move, name: str | None, about: Topic | None = None
) -> Move | None:
    """The move, ending with the named question. None if there is none, or it was asked before."""
    key = f"{QUESTIONS}.{name}"
    if name is None or turn.has_said(key):
        return None
    if name == "name" and turn.state.memory.name:
        return None
    entry = turn.phrases.data(key)
    default = "yes_or_no" if "yes" in entry else "open"
    return replace(
        move,
        prompt=turn.say(f"{key}.ask", topic=name_of(about) if about else ""),
        suggestions=tuple(turn.phrases.data(f"drivers.suggestions.{default}")),
        offer=Offer(skill=DRIVERS, action=name),
        said=(*move.said, key),
        notes={**move.notes, DRIVERS: {"turn": turn.state.turn}},
        hands_over=False,
    )
