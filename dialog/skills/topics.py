"""Listing what there is to talk about, and taking the answer to a suggested topic."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import islice

from dialog.knowledge.grammar import listed, name_of
from dialog.planning.move import Move, Priority
from dialog.planning.skill import Skill
from dialog.planning.turn import Turn
from dialog.posts.attribution import day_published
from dialog.saving.state import Ask, Pending
from dialog.social.interests import categories_on_offer, has_more_on, topic_by_id
from dialog.understanding.types import Detail, Intent
from graph.model import NEWS_KINDS, Topic
from graph.reading.post_filter import Order, PostFilter
from language.linking.kinds import WORK, Kind, kind_of

AT_A_TIME = 3
TOP_TO_DRAW_FROM = 60

_INVITING = WORK | Kind.BAND | Kind.TEAM | Kind.COMPANY | Kind.COUNTRY | Kind.CITY


class Topics(Skill):
    name = "topics"
    takes = (Ask.SUGGESTION, Ask.LISTED)

    def take_answer(self, turn: Turn, pending: Pending) -> Iterable[Move]:
        heard, offered = turn.heard, pending.topics
        if heard.category or heard.topic:
            return  # a topic by name, be it one of these or not
        if heard.ordinal and abs(heard.ordinal) <= len(offered):
            yield self._start(turn, offered[heard.ordinal - (heard.ordinal > 0)])
        elif pending.ask is Ask.LISTED and heard.intent in (Intent.MORE, Intent.ANOTHER, Intent.NO):
            yield self._list(turn)
        elif heard.intent in (Intent.YES, Intent.MORE) or heard.detail is Detail.EITHER:
            yield self._start(turn, offered[0])

    def respond(self, turn: Turn) -> Iterable[Move]:
        if turn.heard.intent is Intent.LIST_TOPICS:
            yield self._list(turn)

    def _start(self, turn: Turn, topic_id: str) -> Move:
        topic = topic_by_id(turn, topic_id)
        return Move(
            skill=self.name, priority=Priority.ANSWER, text="", topic=topic, hands_over=True
        )

    def _list(self, turn: Turn) -> Move:
        broad = _unlisted(turn, categories_on_offer(turn))
        names = _unlisted(turn, _names_on_offer(turn))
        topics = [*broad, *names]
        if not topics:
            text = turn.say("topics.no_more" if turn.has_said("topics") else "topics.none")
            return Move(skill=self.name, priority=Priority.ANSWER, text=text)
        parts = [
            turn.say(f"topics.{key}", topics=listed([name_of(topic) for topic in group], "or"))
            for key, group in (("broad", broad), ("names" if broad else "broad", names))
            if group
        ]
        if not turn.has_said("topics"):
            parts += _span_of_the_news(turn)
        picks = [*broad[:1], *names[:2]] or topics
        return Move(
            skill=self.name,
            priority=Priority.ANSWER,
            text=" ".join(parts),
            prompt=turn.say("topics.pick"),
            suggestions=tuple(f"Let's talk about {name_of(topic)}" for topic in picks),
            pending=Pending(ask=Ask.LISTED, topics=tuple(topic.id for topic in topics)),
            said=("topics", *(f"topics.{topic.id}" for topic in topics)),
        )


def _span_of_the_news(turn: Turn) -> list[str]:
    """So that nobody asks an old archive for today's news."""
    dated = PostFilter(kinds=NEWS_KINDS, until=turn.now)
    ends = (
        turn.graph.stories.fitting(replace(dated, order=o)) for o in (Order.OLDEST, Order.NEWEST)
    )
    days = [day_published(post) for posts in ends for post in islice(posts, 1)]
    months = list(dict.fromkeys(f"{day:%B %Y}" for day in days))
    return [turn.say("topics.span", months=" to ".join(months))] if months else []


def _names_on_offer(turn: Turn) -> Iterable[Topic]:
    top = [topic for topic in turn.graph.top_topics() if not topic.label.islower()]
    top = top[:TOP_TO_DRAW_FROM]
    turn.dice("topics").shuffle(top)
    top.sort(key=lambda topic: not kind_of(topic) & _INVITING)
    return (topic for topic in top if has_more_on(turn, topic))


def _unlisted(turn: Turn, topics: Iterable[Topic]) -> list[Topic]:
    return list(islice((t for t in topics if not turn.has_said(f"topics.{t.id}")), AT_A_TIME))
