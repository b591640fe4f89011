"""Fills in what a short turn leaves out, from the last request: "and France?", "when?"."""

from dataclasses import replace

from dialog.knowledge.referents import PRONOUNS
from dialog.knowledge.relations import suits
from dialog.planning.turn import Turn
from dialog.saving.state import Ask, Request
from dialog.speaking.reply import Outcome
from dialog.understanding.types import Detail, Frame, Intent
from language.linking.kinds import SOMEONE, WORK, kind_of
from language.words import content_words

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
    if heard.intent is Intent.QUESTION and not heard.subject and _is_terse(heard):
        return _about_the_focus(turn, asked)
    is_new_subject = heard.intent in (Intent.FOLLOW_UP, Intent.CORRECT) and not heard.choice
    if asked and (is_new_subject or _supplies_the_name(turn, asked)):
        if heard.subject:
            return asked_again(turn, asked, heard)
        if heard.time or heard.publisher or heard.exclusions:
            topic = turn.graph.topic(asked.topic) if asked.topic else None
            return asked_again(turn, asked, replace(heard, subject=asked.subject, topic=topic))
    is_a_request = is_new_subject or (heard.intent is Intent.CHOOSE and heard.topic)
    return replace(heard, intent=Intent.TALK_ABOUT) if is_a_request and heard.subject else heard


def asked_again(turn: Turn, asked: Request, heard: Frame) -> Frame:
    """The earlier request, with the subject and whatever else `heard` has in place of its own."""
    if asked.intent is Intent.QUESTION:
        relation = heard.relation or asked.relation
        meanings = [topic for topic in (heard.topic, *heard.rivals) if topic]
        fitting = [topic for topic in meanings if not relation or suits(turn, topic, relation)]
        if (meanings and not fitting) or (heard.category and asked.relation):
            return replace(heard, intent=Intent.TALK_ABOUT, relation=None)
        question = _reworded(asked, "it" if heard.settled else heard.subject or "")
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
    for old in (asked.subject, "it"):
        before, found, after = f" {asked.question} ".rpartition(f" {old} ")
        if found:
            return f"{before} {subject} {after}".strip()
    return f"{asked.question} {subject}"


def _is_terse(heard: Frame, most: int = 1) -> bool:
    """Whether it has too few words beside its subject to be about anything else."""
    return len(content_words(heard.request)) - len(content_words(heard.subject or "")) <= most


def _supplies_the_name(turn: Turn, asked: Request) -> bool:
    """A name alone: "Germany?" after a question, or "Jaws" after one that lacked its subject."""
    heard, last = turn.heard, turn.last_reply
    if heard.topic is None or last is None or asked.turn < turn.state.turn - 1:
        return False
    if heard.intent is Intent.QUESTION:
        return bool(asked.relation) and not heard.relation and _is_terse(heard, 0)
    has_failed = last.outcome is Outcome.DECLINED and asked.relation and asked.topic is None
    asks_again = asked.relation and heard.text.endswith("?")
    is_expected = has_failed or asks_again or turn.awaiting(Ask.SUBJECT)
    return heard.detail is Detail.BARE and bool(is_expected)


def _about_the_focus(turn: Turn, asked: Request | None) -> Frame:
    """As "and the currency?" is. After "where was he born", "when?" asks when he was born."""
    heard, relation = turn.heard, turn.heard.relation
    sides = {WHEN: _DATES_OF_PLACES, WHERE: _PLACES_OF_DATES}.get(relation or "", {})
    if asked and asked.turn == turn.state.turn - 1 and asked.relation in sides:
        return replace(heard, topic=turn.focus, relation=sides[asked.relation], settled=True)
    sources = turn.last_reply.sources if turn.last_reply and not turn.is_in_story() else ()
    is_named = heard.links or not PRONOUNS.isdisjoint(heard.request.split())
    if sources and not is_named and (relation or sources[0].post_id is None):
        heard = replace(heard, request=f"{heard.request} of it")
    if not (sources and relation and heard.topic):
        return heard
    if relation == WHEN:
        kind = kind_of(heard.topic)
        relation = "P577" if kind & WORK else "P569" if kind & SOMEONE else "P571"
    return replace(heard, relation=relation, settled=True)
