"""Finding posts that this user has not heard, and the edges that lead to them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Self

from dialog.attribution import subject_name
from dialog.reply import Step
from dialog.turn import Turn
from graph.model import Post, PostKind, Topic, TopicKind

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
        return subject_name(self.topic) if self.topic else None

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
        return (found for found in self.posts(turn, kinds) if turn.is_fresh(found.post))


def names_a_subject(turn: Turn) -> bool:
    """False for "tell me more about it", or "about that story"."""
    subject = turn.heard.subject
    return bool(subject and not _POINTS_BACK.fullmatch(subject))


def _found(start: str, edge: str, post: Post) -> Found:
    return Found(post, Step(start=start, edge=edge, to=post.id))
