"""Listing what there is to talk about, and taking the answer to a suggested topic."""

import re
from collections.abc import Iterable
from itertools import islice

from dialog.knowledge.grammar import listed, name_of
from dialog.move import Move, Priority
from dialog.skill import Skill
from dialog.social.interests import TOPICS, categories_on_offer, has_more_on, topic_by_id
from dialog.state import Ask, Pending
from dialog.turn import Turn
from dialog.understanding.types import Intent
from graph.model import Topic

AT_A_TIME = 3
TOP_TO_DRAW_FROM = 30

_PLACES = {"first": 0, "second": 1, "third": 2, "last": -1}
_PLACE = re.compile(rf"(?:the )?({'|'.join(_PLACES)})(?: one)?")


class Topics(Skill):
    name = TOPICS

    def respond(self, turn: Turn) -> Iterable[Move]:
        heard, offer = turn.heard, turn.awaiting(Ask.SUGGESTION, Ask.LISTED)
        was_listing = offer is not None and offer.ask is Ask.LISTED
        wants_more = heard.intent in (Intent.MORE, Intent.ANOTHER) and not heard.subject
        if heard.intent is Intent.LIST_TOPICS or (was_listing and wants_more):
            yield self._list(turn)
        elif offer and was_listing and (place := _PLACE.fullmatch(heard.request)):
            listed_ids = offer.topics
            yield self._start(turn, listed_ids[_PLACES[place[1]] % len(listed_ids)])
        elif offer and not was_listing and (heard.intent is Intent.YES or wants_more):
            yield self._start(turn, offer.topics[0])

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


def _names_on_offer(turn: Turn) -> Iterable[Topic]:
    top = [topic for topic in turn.graph.top_topics() if not topic.label.islower()]
    top = top[:TOP_TO_DRAW_FROM]
    turn.dice("topics").shuffle(top)
    return (topic for topic in top if has_more_on(turn, topic))


def _unlisted(turn: Turn, topics: Iterable[Topic]) -> list[Topic]:
    return list(islice((t for t in topics if not turn.has_said(f"topics.{t.id}")), AT_A_TIME))
