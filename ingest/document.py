"""What a source delivers."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from functools import cache

from pydantic import TypeAdapter

from graph.model import Comment, Item, LeftOut, PostKind, Property
from ingest.blocks import Block, Body, Cell, paragraphs

READER_VERSION = 1  # raise it when reading improves, and stored originals are read again


def post_id(key: str) -> str:
    return "p" + hashlib.blake2b(key.encode(errors="replace"), digest_size=8).hexdigest()


@dataclass(frozen=True, slots=True, kw_only=True)
class Document:
    key: str  # its identity: a later document with the same key replaces it
    kind: PostKind = PostKind.ARTICLE
    title: str | None = None
    text: str = ""  # plain text, without markup; paragraphs on lines of their own
    blocks: tuple[Block, ...] = ()  # the same lines, if they have structure; see `with_body`
    left_out: tuple[LeftOut, ...] = ()  # what its format held besides
    columns: tuple[Cell, ...] = ()  # if it is a table's row: what is said of the thing in `title`
    unpublished: str | None = None  # why it must not be stored: "a draft". It then has no text.
    excerpt: bool = False  # the source gave only the start of it
    external_id: str | None = None
    url: str | None = None  # only ever http or https
    publisher: str | None = None
    published: int | None = None
    utc_offset: int | None = None  # seconds that the publisher's clock is ahead of UTC
    licence: str | None = None
    author: str | None = None
    category: str | None = None
    about: str | None = None  # the QID that an encyclopedia document describes
    comments: tuple[Comment, ...] = ()
    expires: bool = False  # crawled news; never a file that a user named
    in_feed: bool = False  # of a list that shows only its latest items: leaving it retracts nothing
    thing: Item | None = None  # what it describes, where its format gives ids of its own
    where: str = ""  # for messages: "news.jsonl, line 12"
    file: str | None = None  # the path or upload that it came from
    stored_as: str | None = None  # the id of the post that it is a later version of

    @property
    def post_id(self) -> str:
        return self.stored_as or post_id(self.key)

    @property
    def body(self) -> Body:
        return Body(self.blocks or paragraphs(self.text), self.left_out)

    def with_body(self, body: Body) -> "Document":
        text = body.text
        blocks = () if body.blocks == paragraphs(text) else body.blocks
        return replace(self, text=text, blocks=blocks, left_out=body.left_out)

    def withheld(self, reason: str) -> "Document":
        """Only what identifies it, so that a stored copy can be withdrawn."""
        bare = replace(self.with_body(Body()), columns=(), comments=(), thing=None)
        return replace(bare, unpublished=reason)

    def as_original(self) -> bytes:
        """All that the reader needs to read it again."""
        return json.dumps(asdict(self)).encode()

    @staticmethod
    def from_original(original: bytes) -> "Document":
        return _adapter().validate_python(json.loads(original))


@cache
def _adapter() -> TypeAdapter[Document]:
    return TypeAdapter(Document)


@dataclass(frozen=True, slots=True)
class Discussion:
    """Comments on a post that another source brought, found by its URL or else its title."""

    url: str | None
    title: str | None
    comments: tuple[Comment, ...]


@dataclass(frozen=True, slots=True)
class Listed:
    """The addresses in an OPML file or a sitemap, which are yet to be fetched."""

    where: str
    feeds: tuple[str, ...] = ()
    pages: tuple[tuple[str, str | None], ...] = ()  # each with its `lastmod`
    sitemaps: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Unchanged:
    """Items that the source knows are stored already, and so did not fetch again."""

    count: int = 1


@dataclass(frozen=True, slots=True)
class Erased:
    """A post that was deleted at its source and must go here too."""

    post_id: str


@dataclass(frozen=True, slots=True)
class Withdrawn:
    """A post that its source took back. A curator, or the source, can bring it back."""

    post_id: str
    reason: str  # fits "Withdrawn because": "its page is gone"


@dataclass(frozen=True, slots=True)
class Inventory:
    """What a folder or file holds, given after its last document."""

    files: Mapping[str, bool]  # for each, whether all that it ever gave should still be in it
    unread: tuple[str, ...] = ()  # folders and files that were passed over
    mirrored: bool = False  # whatever it no longer holds is withdrawn


@dataclass(frozen=True, slots=True)
class Skipped:
    """An item left out on purpose. `reason` is short and shared by many: "not English"."""

    where: str
    reason: str


@dataclass(frozen=True, slots=True)
class Failed:
    where: str
    cause: str
    costs_only_the_date: bool = False  # the document follows


Entry = (
    Document
    | Item
    | Property
    | Discussion
    | Listed
    | Unchanged
    | Erased
    | Withdrawn
    | Inventory
    | Skipped
    | Failed
)
