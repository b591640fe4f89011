"""Asks which of several things a name means."""

import re
from collections.abc import Iterable

from dialog.knowledge.choices import CLARIFY, clarification
from dialog.move import Move, Priority
from dialog.skill import Skill
from dialog.state import Ask, Request
from dialog.turn import Turn
from dialog.understanding.types import Intent

_NEEDS_A_TOPIC = (
    Intent.TALK_ABOUT,
    Intent.MORE,
    Intent.NEWS,
    Intent.FACT,
    Intent.JOKE,
    Intent.THOUGHT,
    Intent.ASK_OPINION,
)


class Clarify(Skill):
    name = CLARIFY
    ceiling = Priority.CLARIFY

    def respond(self, turn: Turn) -> Iterable[Move]:
        heard = turn.heard
        if heard.topic and heard.rivals and heard.intent in _NEEDS_A_TOPIC:
            asked = Request(intent=heard.intent, subject=heard.subject)
            yield clarification(turn, (heard.topic, *heard.rivals), asked)
        elif turn.awaiting(Ask.MEANING) and _wants_none(turn):
            yield _asking_afresh(turn, "clarify.neither")
        elif heard.intent is Intent.CORRECT or (
            turn.awaiting(Ask.MEANING) and _wants_another(turn)
        ):
            yield _asking_afresh(turn, "clarify.no_other")


def _wants_none(turn: Turn) -> bool:
    heard = turn.heard
    is_refusal = heard.intent is Intent.NO or re.match(r"neither|none\b", heard.request)
    return bool(is_refusal) and not heard.settled


def _wants_another(turn: Turn) -> bool:
    """An answer such as "the planet", which describes none of the meanings that are known."""
    heard = turn.heard
    is_description = re.fullmatch(r"the \w+( one)?", heard.request) is not None
    return is_description and heard.intent is Intent.STATEMENT


def _asking_afresh(turn: Turn, phrase: str) -> Move:
    # Not named "clarify", which tells a client that there are options to show.
    return Move(
        skill="ontology",
        priority=Priority.ANSWER,
        text=turn.say(phrase),
        prompt=turn.say("clarify.instead"),
    )
