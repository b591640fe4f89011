"""The reply object, as programs receive it."""

from datetime import UTC, datetime
from enum import StrEnum
from typing import Literal, Self

from pydantic import BaseModel, ConfigDict, Field

from graph.model import Post

Safety = Literal["abuse", "advice", "crisis"]


class Outcome(StrEnum):
    """How Segue met what the user said. What it volunteers afterwards does not change it."""

    ANSWERED = "answered"
    TOLD = "told"
    ASKED = "asked"
    DECLINED = "declined"
    UNSUPPORTED = "unsupported"
    NOT_UNDERSTOOD = "not_understood"
    SOCIAL = "social"


class _Value(BaseModel):
    model_config = ConfigDict(frozen=True, validate_by_name=True, serialize_by_alias=True)


class TopicName(_Value):
    id: str
    label: str


class Option(TopicName):
    description: str | None = None


class Answer(_Value):
    id: str | None = None
    value: str


class Step(_Value):
    """One edge walked."""

    start: str = Field(validation_alias="from", serialization_alias="from")
    edge: str
    to: str


class Citation(_Value):
    post_id: str | None = None  # None for a Wikidata statement
    external_id: str | None = None
    kind: str
    category: str | None = None
    title: str | None = None
    url: str | None = None
    publisher: str | None = None
    published: str | None = None
    licence: str | None = None
    quote: str

    @classmethod
    def of(cls, post: Post, quote: str) -> Self:
        published = None if post.published is None else datetime.fromtimestamp(post.published, UTC)
        return cls(
            post_id=post.id,
            external_id=post.external_id,
            kind=post.kind,
            category=post.category,
            title=post.title,
            url=post.url,
            publisher=post.publisher,
            published=published.isoformat() if published else None,
            licence=post.licence,
            quote=quote,
        )


class ScoredPassage(_Value):
    text: str
    score: float
    source: Citation


class Reply(_Value):
    conversation_id: str
    turn: int
    text: str
    ssml: str
    reprompt: str
    suggestions: tuple[str, ...] = ()
    ended: bool = False
    skill: str
    outcome: Outcome | None = None  # None only on turns that were stored without one
    intent: str | None = None
    topic: TopicName | None = None
    options: tuple[Option, ...] = ()
    safety: Safety | None = None
    answer: tuple[Answer, ...] = ()
    path: tuple[Step, ...] = ()
    sources: tuple[Citation, ...] = ()
    hedged: bool = False  # the answer is only the closest passage, and the reply says so
    generated: bool = False
    erased: bool = False  # the earlier turns are gone, at the user's request

    @property
    def prompt(self) -> str:
        """The question or invitation that `text` ends with, if it has one."""
        return self.reprompt if self.text.endswith(self.reprompt) else ""
