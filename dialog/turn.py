"""Everything that a skill may look at while it proposes."""

import random
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from dialog.phrasebook import Phrasebook
from dialog.reply import Reply
from dialog.state import Offer, State
from dialog.understanding.types import Frame
from graph.model import Post, Topic
from graph.reader import GraphReader
from language.linking import Linker
from language.models import Models


@dataclass(frozen=True, kw_only=True)
class Turn:
    heard: Frame
    state: State  # read only
    graph: GraphReader
    linker: Linker
    models: Models
    phrases: Phrasebook
    now: int
    last_reply: Reply | None = None
    worded: list[tuple[str, str]] = field(default_factory=list)  # (phrase key, its text)

    def say(self, key: str, /, **values: object) -> str:
        """Word a phrase from the phrasebook, taking its variants in rotation."""
        text = self.phrases.word(key, self.state.seed, self.state.wordings.get(key, 0), values)
        self.worded.append((key, text))
        return text

    def dice(self, purpose: str) -> random.Random:
        """The only source of chance, so that a seed gives one conversation."""
        return random.Random(f"{self.state.seed}/{self.state.turn}/{purpose}")

    def offer_from(self, skill: str) -> Offer | None:
        offer = self.state.offer
        return offer if offer and offer.skill == skill else None

    def notes(self, name: str) -> dict[str, Any]:
        return self.state.notes.get(name, {})

    def has_said(self, key: str) -> bool:
        return key in self._said

    def is_in_story(self, within: int = 1) -> bool:
        """Whether one of the last `within` replies was about the story in hand."""
        return self.state.story is not None and self.state.turn - self.state.story.turn <= within

    def is_unwanted(self, topic: Topic) -> bool:
        return topic.id in self.state.memory.dislikes

    def is_fresh(self, post: Post) -> bool:
        """Not told to this user before, and on nothing else that they asked to avoid."""
        memory = self.state.memory
        if post.story in self._heard_stories:
            return False
        return not memory.dislikes or not any(
            self.is_unwanted(topic) and topic != self.heard.topic
            for topic in self.graph.topics_of(post.id)
        )

    @cached_property
    def _said(self) -> frozenset[str]:
        return frozenset(self.state.said)

    @cached_property
    def _heard_stories(self) -> frozenset[str]:
        return frozenset(self.state.memory.heard)

    @property
    def focus(self) -> Topic | None:
        return self.graph.topic(self.state.topic) if self.state.topic else None

    @property
    def sombre(self) -> bool:
        return self.state.turn <= self.state.sombre_until
