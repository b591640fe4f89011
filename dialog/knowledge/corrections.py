"""Takes up an earlier request once the user has said which namesake they meant."""

import re
from dataclasses import replace

from dialog.knowledge.answers import find_fact
from dialog.knowledge.ellipsis import last_request
from dialog.knowledge.picking import pick
from dialog.knowledge.referents import (
    meanings_of,
)
from dialog.knowledge.relations import SLOT
from dialog.state import Ask, Request
from dialog.turn import Turn
from dialog.understanding.types import Frame, Intent
from graph.model import Topic
from graph.names import name_key
from language.linking.kinds import kind_of

_NOT_A_CHOICE = (Intent.STOP, Intent.REPEAT, Intent.FORGET_ME, Intent.BAN_TOPIC, Intent.MISHEARD)
_MAY_CORRECT = (Intent.NO, Intent.STATEMENT, Intent.TALK_ABOUT, Intent.COMPLAINT)
_ANY_WILL_DO = (Intent.YES, Intent.UNSURE, Intent.YOU_CHOOSE)


def answered_choice(turn: Turn) -> Frame | None:
    """An answer to "the film or the novel?"."""
    offer, heard = turn.awaiting(Ask.MEANING), turn.heard
    if offer is None or heard.intent in _NOT_A_CHOICE:
        return None
    offered = [topic for each in offer.topics if (topic := turn.graph.topic(each))]
    others = [
        topic
        for topic in namesakes_of(turn, last_request(turn).subject or "")
        if topic not in offered
    ]
    topic = pick(turn, heard.text, offered, others) or pick(turn, heard.request, offered, others)
    if not topic and (heard.intent in _ANY_WILL_DO or re.search("either|both", heard.request)):
        topic = offered[0] if offered and "neither" not in heard.request else None
    return _asked_again(turn, last_request(turn), topic) if topic else None


def corrected(turn: Turn) -> Frame | None:
    """Handles "no, I meant the book", or "no, the book", after a name was taken the wrong way."""
    heard = turn.heard
    is_denial = re.match(r"(?:no|nope|nah|not|wrong)\b", name_key(heard.text))
    is_hint = re.fullmatch(r"the .+ one", heard.request) and heard.intent is not Intent.ANOTHER
    is_correction = heard.intent is Intent.CORRECT or (is_denial and heard.intent in _MAY_CORRECT)
    if not (is_correction or is_hint):
        return None
    asked = last_request(turn)
    recent = turn.state.recent_topics[:3]
    names = [
        asked.subject,
        *(topic.label for each in recent if (topic := turn.graph.topic(each))),
    ]
    for name in filter(None, names):
        namesakes = namesakes_of(turn, name)
        taken = next((each for each in recent if each in {t.id for t in namesakes}), None)
        others = [topic for topic in namesakes if topic.id != taken]
        wants_other = re.search(r"\b(?:other|wrong|not that)\b", name_key(heard.text))
        alike = [t for t in others if turn.focus and kind_of(t) & kind_of(turn.focus)]
        meant = pick(turn, heard.text, namesakes, ())
        if meant and meant.id == taken and not (wants_other or is_denial):
            return _asked_again(turn, asked, meant)  # it was the right one after all
        topic = (
            pick(turn, heard.text, alike, ())
            or pick(turn, heard.text, others, ())
            or (others[0] if wants_other and others else None)
        )
        if topic:
            return _asked_again(turn, asked, topic)
    return None


def namesakes_of(turn: Turn, name: str) -> list[Topic]:
    return [meaning.topic for meaning in meanings_of(turn, name)]


def _asked_again(turn: Turn, asked: Request, topic: Topic) -> Frame:
    """The earlier request, with its subject settled and the choice remembered."""
    settled = replace(
        turn.heard,
        intent=asked.intent,
        request=(asked.question or SLOT).replace(SLOT, "it"),
        detail=None,
        subject=topic.label.lower(),
        topic=topic,
        category=None,
        settled=True,
    )
    if asked.question and not find_fact(replace(turn, heard=settled), settled.request):
        settled = replace(settled, intent=Intent.TALK_ABOUT)  # nobody directed the novel
    return settled
