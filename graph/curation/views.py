"""What the catalog returns."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Generic, TypeVar

from graph.errors import InvalidRequestError
from graph.model import Comment, Fact, LeftOut, Post, Related, Sentence, Topic, chain_of
from graph.reading.overlay import Aspect
from graph.vetting.rule import Reason

LARGEST_PAGE = 1_000
FURTHEST = 1_000_000
K = TypeVar("K")
T = TypeVar("T")


@dataclass(frozen=True)
class Page(Generic[T]):
    items: tuple[T, ...]
    next: str | None = None  # the cursor of the following page


@dataclass(frozen=True, slots=True)
class Paging:
    cursor: str | None = None
    limit: int = 25

    def __post_init__(self) -> None:
        if not 1 <= self.limit <= LARGEST_PAGE:
            raise InvalidRequestError(f"A page holds from 1 to {LARGEST_PAGE} items.")
        if self.cursor and not (self.cursor.isdecimal() and len(self.cursor) < len(str(FURTHEST))):
            raise InvalidRequestError("The cursor must be the `next` of an earlier page.")

    @classmethod
    def numbered(cls, page: int, limit: int) -> "Paging":
        """The first page is number 0."""
        return cls(str(page * limit), limit)

    @property
    def needed(self) -> int:
        """How many results it takes to fill this page and know if there is another."""
        return int(self.cursor or 0) + self.limit + 1

    def page(self, keys: Iterable[K], build: Callable[[Sequence[K]], Iterable[T]]) -> Page[T]:
        taken = list(islice(keys, int(self.cursor or 0), self.needed))
        following = str(self.needed - 1) if len(taken) > self.limit else None
        return Page(tuple(build(taken[: self.limit])), following)


@dataclass(frozen=True, slots=True, kw_only=True)
class PostCard:
    post: Post  # with the curator's title
    label: str  # its title, or else its first sentence
    revision: str = ""  # for `Draft.expect`
    rest: str = ""  # the other sentences of a post with no title
    silent: Reason | None = None  # why the bot does not say it
    silent_detail: str | None = None  # such as the barred word or the blocked topic
    held: str | None = None  # the reason it was held, even if since approved
    barred_word: str | None = None  # it must be reworded, whatever else is done
    hidden: bool = False
    pinned: bool = False
    approved: bool = False
    reworded: bool = False
    written: bool = False  # by a curator
    embargo: int | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class TopicCard:
    topic: Topic
    posts: int  # as of the last ranking
    blocked: bool
    approved: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class MentionView:
    text: str
    weight: float
    topic: Topic | None
    relinked: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class CommentView:
    comment: Comment
    written: bool  # by a curator
    hidden: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class Overtaken:
    """A rewording that is set aside because the source changed the words under it."""

    card: PostCard
    aspect: Aspect
    sentence_id: str | None  # for a fact, its property
    source_before: str | None
    source_now: str | None  # for a sentence, the likeliest replacement
    curator_text: str | None


@dataclass(frozen=True, slots=True, kw_only=True)
class Unsaid:
    post_id: str
    part: str  # "post", "sentence", "teaser" or "comment"
    part_id: str | None  # a teaser has its sentence's
    reason: Reason
    detail: str | None


@dataclass(frozen=True, slots=True, kw_only=True)
class Doubt:
    """A name in a post that may mean a blocked topic."""

    card: PostCard
    topic: Topic
    name: str
    passage: str
    silences: bool  # it is taken to mean the topic
    settled: bool  # by a curator, or because it is the topic's full name


@dataclass(frozen=True, slots=True, kw_only=True)
class PostDetail:
    card: PostCard
    source_title: str | None
    source_sentences: tuple[Sentence, ...]
    sentences: tuple[Sentence, ...]  # in the curator's wording, with the steps that are told
    reordered: bool
    unsaid: tuple[Unsaid, ...]
    doubts: tuple[Doubt, ...]
    comments: tuple[CommentView, ...]
    mentions: tuple[MentionView, ...]
    topics: tuple[Topic, ...]
    copies: tuple[PostCard, ...]
    related: tuple[Related, ...]
    rank_reasons: tuple[str, ...]
    overtaken: tuple[Overtaken, ...]
    left_out: tuple[LeftOut, ...]

    @property
    def summary(self) -> list[str]:
        return [sentence.text for sentence in self.sentences if sentence.in_summary]

    @property
    def chain(self) -> list[Sentence]:
        return chain_of(self.sentences)


@dataclass(frozen=True, slots=True, kw_only=True)
class TopicDetail:
    card: TopicCard
    merged: tuple[Topic, ...]  # into this one
    added_aliases: tuple[str, ...]
    facts: tuple[Fact, ...]
    corrected: frozenset[str]  # the properties whose values a curator set
    posts: Page[PostCard]


@dataclass(frozen=True, slots=True, kw_only=True)
class Node:
    id: str
    label: str
    is_post: bool
    kind: str  # a PostKind or TopicKind
    rank: float  # a post's rank, or a topic's count of posts
    silent: bool


@dataclass(frozen=True, slots=True)
class Edge:
    start: str
    label: str
    end: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Neighbourhood:
    centre: Node
    nodes: tuple[Node, ...]  # without the centre
    edges: tuple[Edge, ...]
    total: int  # edges on all pages
    next: str | None


@dataclass(frozen=True, slots=True, kw_only=True)
class Duplicate:
    topic: TopicCard
    into: TopicCard  # the one to keep
    evidence: tuple[str, ...]
    has_rivals: bool  # the name may mean yet another topic
