"""Everything that a skill may look at while it proposes."""

import math
import random
from dataclasses import dataclass, field
from functools import cached_property

from dialog.planning.identity import Identity
from dialog.saving.state import Ask, Beat, Pending, Request, State
from dialog.speaking.phrasebook import Phrasebook
from dialog.speaking.reply import Reply
from dialog.understanding.types import Frame, Intent
from graph.model import Post, Topic
from graph.reading.reader import GraphReader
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
    identity: Identity = field(default_factory=Identity)
    last_reply: Reply | None = None
    worded: list[tuple[str, str]] = field(default_factory=list)  # (phrase key, its text)

    def say(self, key: str, /, **values: object) -> str:
        """Word a phrase from the phrasebook, taking its variants in rotation."""
        values = {"bot": self.identity.name, "whose": self.identity.whose, **values}
        text = self.phrases.word(key, self.state.seed, self.state.wordings.get(key, 0), values)
        self.worded.append((key, text))
        return text

    def dice(self, purpose: str) -> random.Random:
        """The only source of chance, so that a seed gives one conversation."""
        return random.Random(f"{self.state.seed}/{self.state.turn}/{purpose}")

    def awaiting(self, *asks: Ask) -> Pending | None:
        pending = self.state.pending
        return pending if pending and pending.ask in asks else None

    def last_request(self, *intents: Intent) -> Request | None:
        """The latest with one of these intents, or the latest of all."""
        requests = self.state.last_requests
        return next((each for each in requests if not intents or each.intent in intents), None)

    def since(self, beat: Beat) -> float:
        """In turns: 1 if it was the last reply's, and infinity if it has not come yet."""
        return self.state.turn - self.state.beats.get(beat, -math.inf)

    def has_said(self, key: str) -> bool:
        return key in self._said

    def is_in_story(self, within: int = 1) -> bool:
        """Whether one of the last `within` replies was about the story in hand."""
        return self.state.story is not None and self.state.turn - self.state.story.turn <= within

    def is_unwanted(self, topic: Topic) -> bool:
        return topic.id in self.state.memory.dislikes or topic in self.heard.excluded

    def is_fresh(self, post: Post) -> bool:
        """Not told to this user before, and on nothing else that they asked to avoid."""
        memory = self.state.memory
        if post.story in self._heard_stories:
            return False
        return not (memory.dislikes or self.heard.excluded) or not any(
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
