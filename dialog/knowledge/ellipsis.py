"""Fills in what a short turn leaves out, from the last request: "and France?", "when?"."""

from dataclasses import replace

from dialog.knowledge.relations import suits
from dialog.reply import Outcome
from dialog.state import Request
from dialog.turn import Turn
from dialog.understanding.types import Detail, Frame, Intent
from graph.model import Topic
from language.linking.kinds import SOMEONE, WORK, kind_of

FOLLOW_UP_TURNS = 4  # how long "what about France" goes on meaning the same request

WHEN, WHERE = "P585", "location"
_DATES_OF_PLACES = {"P19": "P569", "P20": "P570", "P740": "P571"}
_PLACES_OF_DATES = {date: place for place, date in _DATES_OF_PLACES.items()}


def fresh_request(turn: Turn) -> Request | None:
    last = turn.last_request()
    is_telling = last and last.intent is Intent.NEWS and turn.state.story
    return last if last and (is_telling or turn.state.turn - last.turn <= FOLLOW_UP_TURNS) else None


def spelled_out(turn: Turn) -> Frame:
    heard, asked = turn.heard, fresh_request(turn)
    if heard.intent is Intent.QUESTION and not heard.subject and heard.relation in (WHEN, WHERE):
        return _other_side(turn, asked)
    is_new_subject = heard.intent in (Intent.FOLLOW_UP, Intent.CORRECT) and not heard.choice
    if asked and (is_new_subject or _supplies_the_name(turn, asked)):
        if heard.subject:
            return asked_again(turn, asked, heard)
        if heard.time or heard.publisher or heard.exclusions:
            topic = turn.graph.topic(asked.topic) if asked.topic else None
            return asked_again(turn, asked, replace(heard, subject=asked.subject, topic=topic))
    return replace(heard, intent=Intent.TALK_ABOUT) if is_new_subject and heard.subject else heard


def asked_again(turn: Turn, asked: Request, heard: Frame) -> Frame:
    """The earlier request, with the subject and whatever else `heard` has in place of its own."""
    if asked.intent is Intent.QUESTION:
        relation = heard.relation or asked.relation
        meanings = [topic for topic in (heard.topic, *heard.rivals) if topic]
        fitting = [topic for topic in meanings if not relation or suits(turn, topic, relation)]
        if (meanings and not fitting) or (heard.category and asked.relation):
            return replace(heard, intent=Intent.TALK_ABOUT, relation=None)
        question = _reworded(asked, heard.subject or "")
        heard = replace(heard, request=question, topic=next(iter(fitting), None), rivals=())
    return replace(
        heard,
        intent=asked.intent,
        detail=asked.detail,
        relation=heard.relation or asked.relation,
        second_subject=heard.second_subject or asked.second_subject,
        time=heard.time or asked.time,
        publisher=heard.publisher or asked.publisher,
        kind=heard.kind or asked.kind,
        exclusions=heard.exclusions or (() if heard.subject != asked.subject else asked.exclusions),
    )


def _reworded(asked: Request, subject: str) -> str:
    before, old, after = asked.question.rpartition(asked.subject or "\n")
    return f"{before}{subject}{after}" if old else f"{asked.question} {subject}"


def _supplies_the_name(turn: Turn, asked: Request) -> bool:
    """A name alone, just after a request that failed for want of one."""
    heard, last = turn.heard, turn.last_reply
    has_failed = last is not None and last.outcome in (Outcome.ASKED, Outcome.DECLINED)
    lacked_it = asked.topic is None and asked.turn == turn.state.turn - 1
    is_a_name = heard.detail is Detail.BARE and heard.topic is not None
    return (
        has_failed
        and lacked_it
        and is_a_name
        and (asked.relation is not None or bool(turn.state.pending))
    )


def _other_side(turn: Turn, asked: Request | None) -> Frame:
    """After "where was he born", "when?" asks when he was born."""
    heard = turn.heard
    sides = _DATES_OF_PLACES if heard.relation == WHEN else _PLACES_OF_DATES
    is_just_asked = asked and asked.turn == turn.state.turn - 1 and asked.relation in sides
    if asked and is_just_asked and (topic := turn.focus):
        return _about(heard, topic, sides[asked.relation or ""])
    if heard.relation == WHEN and not turn.is_in_story() and (topic := turn.focus):
        kind = kind_of(topic)
        return _about(heard, topic, "P577" if kind & WORK else "P569" if kind & SOMEONE else "P571")
    return heard


def _about(heard: Frame, topic: Topic, relation: str) -> Frame:
    return replace(heard, topic=topic, relation=relation, settled=True)
