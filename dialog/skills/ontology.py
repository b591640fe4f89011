"""Talks about an item: what it is, then its facts, then on to a neighbour."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import islice

from dialog.knowledge.hops import hops
from dialog.knowledge.profile import DESCRIPTION, description
from dialog.knowledge.telling import ToldFacts, said_key, short_name, tell
from dialog.knowledge.tour import has_more, inviting, untold
from dialog.knowledge.values import values_of
from dialog.planning.move import Move, Priority
from dialog.planning.skill import Skill
from dialog.planning.turn import Turn
from dialog.saving.state import Ask, Pending
from dialog.social.interests import has_more_on
from dialog.understanding.types import Detail, Intent
from graph.model import Topic, TopicKind
from language.words import content_words

FACTS_A_TURN = 2
FACTS_BEFORE_A_STORY = 3
FACTS_BEFORE_MOVING_ON = 5
VALUES_A_FACT = 3
STORY_IN_MIND = 5  # replies


class Ontology(Skill):
    name = "ontology"
    takes = (Ask.MORE_FACTS,)

    def take_answer(self, turn: Turn, pending: Pending) -> Iterable[Move]:
        heard, topic = turn.heard, turn.graph.topic(pending.topics[0])
        wants_more = heard.intent in (Intent.YES, Intent.MORE) and heard.detail is not Detail.STORY
        is_for_the_story = heard.detail is Detail.RESUME and turn.is_in_story(STORY_IN_MIND)
        if (
            not topic
            or not wants_more
            or is_for_the_story
            or (heard.subject and heard.topic != topic)
        ):
            return
        is_dry = _facts_told(turn, topic) > FACTS_BEFORE_A_STORY or not has_more(turn, topic)
        if is_dry and has_more_on(turn, topic):
            yield Move(
                skill=self.name, priority=Priority.CONTINUE, text="", topic=topic, hands_over=True
            )
        elif move := self._next(turn, topic):
            yield move

    def lead(self, turn: Turn, topic: Topic | None) -> Iterable[Move]:
        if topic is None or topic.kind is not TopicKind.ITEM:
            return
        last_post = turn.state.last_post
        if topic != turn.focus and last_post and topic in turn.graph.topics_of(last_post):
            return  # its name merely came up
        # Nobody wants to be told, unasked, what a city is.
        if topic.label.islower() and not (turn.heard.subject and _is_asked_for(turn, topic)):
            return
        if topic.label.islower() and has_more_on(turn, topic):
            return  # a fact about dogs is better than their definition
        if move := self._next(turn, topic):
            yield move

    def _next(self, turn: Turn, topic: Topic) -> Move | None:
        if not turn.has_said(said_key(topic, DESCRIPTION)) and (told := description(turn, topic)):
            if topic.id in turn.state.memory.likes and Intent.LIKE in turn.heard.acts:
                told = (
                    ToldFacts("", keys=told.keys) if any(untold(turn, topic)) else told
                )  # they know it
            told = _with_facts(turn, topic, replace(told, values=()), 1)
            is_asked_for = _is_asked_for(turn, topic)
            return self._move(
                turn, topic, told, Priority.PREFERRED if is_asked_for else Priority.OPEN
            )
        if _facts_told(turn, topic) > FACTS_BEFORE_MOVING_ON and (move := self._hop(turn, topic)):
            return move
        told = _with_facts(turn, topic, ToldFacts(""), FACTS_A_TURN)
        return self._move(turn, topic, told, Priority.OPEN) if told.text else self._hop(turn, topic)

    def _hop(self, turn: Turn, topic: Topic) -> Move | None:
        for other, link in hops(turn, topic):
            name = short_name(turn, other)
            if described := description(turn, other, name, after=link.text):
                told = link + replace(described, values=())
                if _adds_little(described.text, link.text):
                    told = _with_facts(turn, other, link + ToldFacts("", keys=described.keys), 1)
                if ratings := values_of(turn, other, "P444"):
                    told += tell(turn, other, "P444", ratings, name=name)
                move = self._move(turn, other, told, Priority.OPEN)
                return replace(move, mentions=(*move.mentions, topic))
        return None

    def _move(self, turn: Turn, topic: Topic, told: ToldFacts, priority: Priority) -> Move:
        move = Move(
            skill=self.name,
            priority=priority,
            text=told.text,
            sources=told.sources,
            path=told.path,
            said=told.keys,
            topic=topic,
            mentions=told.topics[:3],
        )
        if has_more(turn, topic, told.keys) or has_more_on(turn, topic):
            return inviting(turn, move, topic, "ontology.more")
        if any(hops(turn, topic)):
            return inviting(turn, move, topic, "ontology.onward")
        return replace(move, prompt=turn.say("ontology.spent"))


def _facts_told(turn: Turn, topic: Topic) -> int:
    prefix = said_key(topic, "")
    return sum(key.startswith(prefix) for key in turn.state.said)


def _adds_little(sentence: str, before: str) -> bool:
    """As "It is the capital city of Canada" after "Ottawa, the capital of Canada"."""
    words = set(content_words(sentence))
    return len(words - set(content_words(before))) * 2 < len(words)


def _is_asked_for(turn: Turn, topic: Topic) -> bool:
    return turn.heard.topic is not None and turn.heard.topic.id == topic.id


def _with_facts(turn: Turn, topic: Topic, told: ToldFacts, count: int) -> ToldFacts:
    for route, values in islice(untold(turn, topic, told.keys), count):
        name = short_name(turn, topic) if told.text or _was_just_named(turn, topic) else ""
        told += tell(turn, topic, route, values, name=name, most=VALUES_A_FACT)
    return told


def _was_just_named(turn: Turn, topic: Topic) -> bool:
    is_going_on = turn.awaiting(Ask.MORE_FACTS) is not None and turn.heard.intent is Intent.YES
    return is_going_on and turn.state.topic == topic.id and topic.label in turn.state.history[-1]
