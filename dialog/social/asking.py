"""Putting a question from drivers.toml to the user, once in a conversation."""

from dataclasses import replace

from dialog.knowledge.grammar import name_of
from dialog.planning.move import Move
from dialog.planning.turn import Turn
from dialog.saving.state import Ask, Beat, Pending
from dialog.understanding.types import Detail, Intent
from graph.model import Topic
from language.categories import category_named

QUESTIONS = "drivers.questions"
TURNS_BETWEEN_QUESTIONS = 5
ASKING_BACK = "yourself"  # the one question that may be put again
LISTENING = Pending(ask=Ask.ABOUT_USER, entry="more")  # after an open "tell me more"


def with_question(
    turn: Turn, move: Move, name: str | None, about: Topic | None = None
) -> Move | None:
    """The move, ending with the named question. None if there is none, or it was asked before."""
    key = f"{QUESTIONS}.{name}"
    if name is None or (turn.has_said(key) and name != ASKING_BACK):
        return None
    if turn.has_said(Detail.NO_QUESTIONS) or (name == "name" and turn.state.memory.name):
        return None
    entry = turn.phrases.data(key)
    default = "yes_or_no" if "yes" in entry else "open"
    return replace(
        move,
        prompt=turn.say(f"{key}.ask", topic=name_of(about) if about else ""),
        suggestions=tuple(turn.phrases.data(f"drivers.suggestions.{default}")),
        pending=Pending(ask=Ask.ABOUT_USER, entry=name),
        said=(*move.said, key),
        beats=(*move.beats, Beat.USER_ASKED),
        hands_over=False,
    )


def asked_lately(turn: Turn) -> bool:
    return turn.since(Beat.USER_ASKED) < TURNS_BETWEEN_QUESTIONS


def with_question_on(turn: Turn, move: Move, category: Topic) -> Move | None:
    """Something told on films, and then a question about the user's own taste in them."""
    if asked_lately(turn) or turn.heard.intent is not Intent.TALK_ABOUT:
        return None
    table = turn.phrases.data(QUESTIONS)
    names = [name for name in table if category_named(table[name].get("category", "")) == category]
    turn.dice("drivers").shuffle(names)
    return next(filter(None, (with_question(turn, move, name) for name in names)), None)
