"""Finding posts that this user has not heard, and the edges that lead to them."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, Self

from dialog.attribution import subject_name
from dialog.knowledge.referents import PRONOUNS
from dialog.reply import Step
from dialog.state import Request
from dialog.turn import Turn
from dialog.understanding.types import Intent
from graph.model import Post, PostKind, Topic, TopicKind
from graph.names import name_key
from language.categories import CATEGORIES
from language.safety import is_light

_POLITICS = CATEGORIES["politics"]
_POLITICAL = re.compile(r"politic|president of|prime minister|senator|legislat|congress", re.I)
_LONGEST_ACRONYM = 5
_LONGEST_UNASKED = 45  # words
_POINTS_BACK = re.compile(r"it|(?:the |that |this )?(?:that|this|one|story|article|news|rest)")


class Found(NamedTuple):
    post: Post
    start: str
    edge: str

    @property
    def step(self) -> Step:
        return Step(start=self.start, edge=self.edge, to=self.post.id)


@dataclass(frozen=True)
class Wish:
    """What the user wants posts about: a topic, some words, or anything."""

    topic: Topic | None = None
    words: str | None = None

    @classmethod
    def heard_in(cls, turn: Turn) -> Self:
        heard = turn.heard
        is_searchable = not heard.offensive and heard.subject not in PRONOUNS
        return cls(heard.category or heard.topic, heard.subject if is_searchable else None)

    @classmethod
    def recalled(cls, turn: Turn, intent: Intent) -> Self:
        last = turn.last_request(intent) or Request(intent=intent)
        return cls(turn.graph.topic(last.topic) if last.topic else None, last.subject)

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

    def as_request(self, intent: Intent) -> Request:
        topic = self.topic.id if self.topic else None
        return Request(intent=intent, topic=topic, subject=self.words)

    def posts(
        self, turn: Turn, kinds: Sequence[PostKind], wanted: Callable[[Post], bool] = bool
    ) -> Iterator[Found]:
        """Every post that fits, best first."""
        graph, topic = turn.graph, self.topic
        if not self:
            for post in filter(wanted, graph.front_page(kinds)):
                yield Found(post, "front_page", "best_post")
        if topic:
            for post in filter(wanted, graph.best_posts(topic.id, kinds)):
                yield Found(post, topic.id, "best_post")
        # Searching for an item's name would bring up its namesakes.
        if self.words and not (topic and topic.kind in (TopicKind.ITEM, TopicKind.CATEGORY)):
            for post in filter(wanted, graph.search_posts(self.words, kinds)):
                yield Found(post, "search", "matches")

    def fresh_posts(self, turn: Turn, kinds: Sequence[PostKind]) -> Iterator[Found]:
        return self.posts(turn, kinds, partial(is_welcome, turn))


def is_welcome(turn: Turn, post: Post) -> bool:
    """Fresh; and a ban on politics covers politicians, however a story was filed."""
    if not turn.is_fresh(post):
        return False
    heard = turn.heard
    asks_by_name = heard.intent is not Intent.BAN_TOPIC and (heard.topic or heard.category)
    return not (turn.is_unwanted(_POLITICS) and not asks_by_name and is_political(turn, post))


def whole_text(turn: Turn, post: Post) -> str:
    return " ".join(sentence.text for sentence in turn.graph.sentences(post.id))


def is_short_and_light(text: str) -> bool:
    return text.count(" ") < _LONGEST_UNASKED and is_light(text)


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
