"""Takes up an earlier request once the user has said which namesake they meant."""

from collections.abc import Iterator
from dataclasses import replace

from dialog.knowledge.ellipsis import FOLLOW_UP_TURNS, asked_again, fresh_request
from dialog.knowledge.picking import best_described, pick
from dialog.knowledge.referents import meanings_of
from dialog.planning.turn import Turn
from dialog.saving.state import Ask, Request
from dialog.understanding.types import Detail, Frame, Intent
from graph.model import Topic
from graph.names import name_key

RECENT_TOPICS = 3
CHOOSING = (Intent.CHOOSE, Intent.CORRECT)
_MAY_CHOOSE = (Intent.TALK_ABOUT, Intent.FOLLOW_UP, Intent.STATEMENT, Intent.YES, Intent.NO)
_NO_CHOICE = (
    Intent.STOP,
    Intent.FORGET_ME,
    Intent.BAN_TOPIC,
    Intent.NEWS,
    Intent.JOKE,
    Intent.FACT,
)
_ANY_WILL_DO = (Intent.YES, Intent.UNSURE, Intent.YOU_CHOOSE)
_LISTING = (Intent.TIMELINE, Intent.BRIEFING)
_BASED_ON = "P144"


def with_meaning_chosen(turn: Turn) -> Frame | None:
    """An answer to "the film or the novel?", on time or late, or a change of mind about it."""
    heard, is_awaited = turn.heard, turn.awaiting(Ask.MEANING) is not None
    if not _may_choose(turn):
        return None
    last = turn.last_request()
    if heard.ordinal and (turn.awaiting(Ask.LISTED) or (last and last.intent in _LISTING)):
        return None
    for asked in _requests_in_mind(turn):
        offered = options_of(turn, asked)
        others = [topic for topic in _namesakes(turn, asked) if topic not in offered]
        topic = pick(turn, offered, others)
        takes_any = heard.intent in _ANY_WILL_DO or heard.detail is Detail.EITHER
        if not topic and is_awaited and takes_any and not heard.subject:
            topic = next(iter(offered), None)
        if topic:
            chosen = replace(heard, subject=topic.label.lower(), topic=topic, category=None)
            return asked_again(turn, asked, replace(chosen, exclusions=(), settled=True))
    return None


def _may_choose(turn: Turn) -> bool:
    heard = turn.heard
    if turn.awaiting(Ask.MEANING):  # "the smallest planet" sounds like a question of its own
        return heard.intent not in _NO_CHOICE and not heard.relation
    is_denial = heard.intent is Intent.NO and heard.subject
    is_late = heard.intent in _MAY_CHOOSE and is_unsettled(turn)
    return bool(heard.intent in CHOOSING or heard.choice or is_denial or is_late)


def open_choice(turn: Turn) -> Request | None:
    """The last request for which a meaning was asked, while the user may still have it in mind."""
    asked = turn.state.ambiguous
    is_at_hand = asked and not set(asked.options).isdisjoint(
        turn.state.recent_topics[:RECENT_TOPICS]
    )
    return (
        asked if asked and (is_at_hand or turn.state.turn - asked.turn <= FOLLOW_UP_TURNS) else None
    )


def is_unsettled(turn: Turn) -> bool:
    asked = open_choice(turn)
    return asked is not None and set(asked.options).isdisjoint(turn.state.chosen)


def options_of(turn: Turn, asked: Request) -> list[Topic]:
    return [topic for each in asked.options if (topic := turn.graph.topic(each))]


def described_namesake(turn: Turn, key: str) -> Topic | None:
    """ "The book" or "the 1984 one", while a film of that name is in hand or on offer."""
    if not key.startswith("the ") or turn.graph.topics_named(key):
        return None
    for asked in _requests_in_mind(turn):
        pool = [*options_of(turn, asked), *_namesakes(turn, asked)]
        facts = turn.graph.facts(asked.topic) if asked.topic else ()
        sources = [f.object for f in facts if f.object and f.statement.property == _BASED_ON]
        if fitting := best_described(turn, key, [*sources, *pool]):
            return fitting[0]
    return None


def _requests_in_mind(turn: Turn) -> Iterator[Request]:
    """Likeliest first. What was only told about counts as asked for."""
    ambiguous, last = open_choice(turn), fresh_request(turn)
    if ambiguous and is_unsettled(turn):
        yield ambiguous
    if last:
        is_same_name = ambiguous and last.topic in ambiguous.options
        yield (
            last.model_copy(update={"options": ambiguous.options})
            if ambiguous and is_same_name
            else last
        )
    if ambiguous:
        yield ambiguous
    for topic_id in turn.state.recent_topics[:RECENT_TOPICS]:
        yield Request(intent=Intent.TALK_ABOUT, topic=topic_id)


def _namesakes(turn: Turn, asked: Request) -> list[Topic]:
    topic = turn.graph.topic(asked.topic) if asked.topic else None
    names = {name_key(name): None for name in (asked.subject, topic and topic.label) if name}
    return list({m.topic.id: m.topic for name in names for m in meanings_of(turn, name)}.values())
