"""What a source delivers."""

import hashlib
from dataclasses import dataclass

from graph.model import Comment, Item, PostKind, Property


def post_id(key: str) -> str:
    return "p" + hashlib.blake2b(key.encode(errors="replace"), digest_size=8).hexdigest()


@dataclass(frozen=True, slots=True, kw_only=True)
class Document:
    key: str  # its identity: a later document with the same key replaces it
    kind: PostKind = PostKind.ARTICLE
    title: str | None = None
    text: str = ""  # plain text, without markup; paragraphs on lines of their own
    external_id: str | None = None
    url: str | None = None  # only ever http or https
    publisher: str | None = None
    published: int | None = None
    licence: str | None = None
    category: str | None = None
    about: str | None = None  # the QID that an encyclopedia document describes
    comments: tuple[Comment, ...] = ()
    expires: bool = False  # crawled news; never a file that a user named
    where: str = ""  # for messages: "news.jsonl, line 12"

    @property
    def post_id(self) -> str:
        return post_id(self.key)


@dataclass(frozen=True, slots=True)
class Discussion:
    """Comments on a post that another source brought, found by its URL or else its title."""

    url: str | None
    title: str | None
    comments: tuple[Comment, ...]


@dataclass(frozen=True, slots=True)
class Unchanged:
    """Items that the source knows are stored already, and so did not fetch again."""

    count: int = 1


@dataclass(frozen=True, slots=True)
class Erased:
    """A post that was deleted at its source and must go here too."""

    post_id: str


@dataclass(frozen=True, slots=True)
class Skipped:
    """An item left out on purpose. `reason` is short and shared by many: "not English"."""

    where: str
    reason: str


@dataclass(frozen=True, slots=True)
class Failed:
    where: str
    cause: str


Entry = Document | Item | Property | Discussion | Unchanged | Erased | Skipped | Failed
