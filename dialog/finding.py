"""Finding posts that this user has not heard, and the edges that lead to them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Self

from dialog.attribution import subject_name
from dialog.reply import Step
from dialog.turn import Turn
from dialog.understanding.types import Intent
from graph.model import Post, PostKind, Topic, TopicKind
from graph.names import name_key
from language.categories import CATEGORIES

_POLITICS = CATEGORIES["politics"]
_POLITICAL = re.compile(r"politic|president of|prime minister|senator|legislat|congress", re.I)
_LONGEST_ACRONYM = 5
_POINTS_BACK = re.compile(r"it|(?:the |that |this )?(?:that|this|one|story|article|news|rest)")


@dataclass(frozen=True)
class Found:
    post: Post
    step: Step


@dataclass(frozen=True)
class Wish:
    """What the user wants posts about: a topic, some words, or anything."""

    topic: Topic | None = None
    words: str | None = None

    @classmethod
    def heard_in(cls, turn: Turn) -> Self:
        heard = turn.heard
        return cls(heard.category or heard.topic, None if heard.offensive else heard.subject)

    @classmethod
    def recalled(cls, turn: Turn, notes: dict[str, Any]) -> Self:
        topic = turn.graph.topic(notes["topic"]) if notes.get("topic") else None
        return cls(topic, notes.get("words"))

    def __bool__(self) -> bool:
        return bool(self.topic or self.words)

    @property
    def label(self) -> str | None:
        """Only a known topic is named: the user's own words are never said back."""
        if self.topic is None:
            return None
        words, is_long = self.words or "", self.topic.label.count(" ") > 2
        if (
            is_long
            and len(words) <= _LONGEST_ACRONYM
            and words in map(name_key, self.topic.aliases)
        ):
            return words.upper()  # "NASA"
        return subject_name(self.topic)

    def as_notes(self) -> dict[str, Any]:
        return {"topic": self.topic.id if self.topic else None, "words": self.words}

    def posts(self, turn: Turn, kinds: Sequence[PostKind]) -> Iterator[Found]:
        """Every post that fits, best first, heard or not."""
        graph, topic = turn.graph, self.topic
        if not self:
            yield from (_found("front_page", "best_post", p) for p in graph.front_page(kinds))
        if topic:
            yield from (_found(topic.id, "best_post", p) for p in graph.best_posts(topic.id, kinds))
        # Searching for an item's name would bring up its namesakes.
        if self.words and not (topic and topic.kind in (TopicKind.ITEM, TopicKind.CATEGORY)):
            yield from (
                _found("search", "matches", p) for p in graph.search_posts(self.words, kinds)
            )

    def fresh_posts(self, turn: Turn, kinds: Sequence[PostKind]) -> Iterator[Found]:
        return (found for found in self.posts(turn, kinds) if is_welcome(turn, found.post))


def is_welcome(turn: Turn, post: Post) -> bool:
    """Fresh; and a ban on politics covers politicians, however a story was filed."""
    heard = turn.heard
    asks_by_name = heard.intent is not Intent.BAN_TOPIC and (heard.topic or heard.category)
    avoids_politics = turn.is_unwanted(_POLITICS) and not asks_by_name
    return turn.is_fresh(post) and not (avoids_politics and is_political(turn, post))


def is_political(turn: Turn, post: Post) -> bool:
    topics = turn.graph.topics_of(post.id)
    return _POLITICS in topics or any(_POLITICAL.search(t.description or "") for t in topics)


def is_taken_up_as_a_like(turn: Turn, topic: Topic) -> bool:
    """Whether the bot turns to it only because the user once said that they like it."""
    is_at_hand = topic.id == turn.state.topic or topic.id in turn.state.recent_topics
    return topic.id in turn.state.memory.likes and not is_at_hand


def names_a_subject(turn: Turn) -> bool:
    """False for "tell me more about it", or "about that story"."""
    subject = turn.heard.subject
    return bool(subject and not _POINTS_BACK.fullmatch(subject))


def _found(start: str, edge: str, post: Post) -> Found:
    return Found(post, Step(start=start, edge=edge, to=post.id))
