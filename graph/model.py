"""The values that go into the graph and come out of it. Times are UTC epoch seconds."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum


class PostKind(StrEnum):
    ARTICLE = "article"
    HEADLINE = "headline"
    FACT = "fact"
    THOUGHT = "thought"
    JOKE = "joke"
    ENCYCLOPEDIA = "encyclopedia"
    REFERENCE = "reference"  # a page to consult, such as opening hours: not news, and undated


class SentenceForm(StrEnum):
    PROSE = "prose"
    HEADING = "heading"
    ITEM = "item"  # of a list
    ROW = "row"  # of a table
    FAQ = "faq"
    CAPTION = "caption"


NEWS_KINDS = (PostKind.ARTICLE, PostKind.HEADLINE)
SUMMARY_LENGTH = 3  # sentences


OWN = "own:"  # starts the id of a topic or property that comes from the user's content


class TopicKind(StrEnum):
    ITEM = "item"  # a Wikidata item, whose id is its QID, or one of the user's own things
    NAME = "name"  # a proper name that has no item
    PHRASE = "phrase"
    CATEGORY = "category"


@dataclass(frozen=True, slots=True, kw_only=True)
class Topic:
    id: str
    label: str
    kind: TopicKind = TopicKind.ITEM
    description: str | None = None
    aliases: tuple[str, ...] = ()
    types: tuple[str, ...] = ()  # QIDs of "instance of"
    sitelinks: int | None = None  # None is unknown, not obscure
    wikipedia_title: str | None = None
    sources: tuple[str, ...] = ()  # the posts that describe one of the user's own things

    @property
    def is_own(self) -> bool:
        return self.id.startswith(OWN)


@dataclass(frozen=True, slots=True, kw_only=True)
class Property:
    id: str
    label: str
    aliases: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Statement:
    """One statement, from Wikidata or a post. It has either an `object_id` or a `value`."""

    property: str
    object_id: str | None = None
    value: str | None = None  # a number, a score, or a date to its precision: 1977, 1977-09
    preferred: bool = False
    ended: bool = False
    reviewer: str | None = None  # who gave a review score
    source: str | None = None  # the post that states it; None for Wikidata


@dataclass(frozen=True, slots=True, kw_only=True)
class Item:
    """A Wikidata item, or one of the user's own things, as a source delivers it."""

    topic: Topic
    statements: tuple[Statement, ...] = ()
    is_whole: bool = False  # these are all of its statements, so any others are dropped


@dataclass(frozen=True, slots=True, kw_only=True)
class Fact:
    """A stored statement with both of its ends."""

    subject: Topic
    statement: Statement
    object: Topic | None = None

    @property
    def words(self) -> str:
        return self.object.label if self.object else self.statement.value or ""


@dataclass(frozen=True, slots=True, kw_only=True)
class Post:
    id: str
    kind: PostKind
    title: str | None = None
    title_rebutted_by: int | None = None  # position of the sentence that must be said with it
    source: str = ""  # the name of the source that brought it
    external_id: str | None = None
    url: str | None = None
    publisher: str | None = None
    published: int | None = None
    author: str | None = None  # only where its licence asks that they be named
    utc_offset: int | None = None  # seconds that the publisher's clock is ahead of UTC
    licence: str | None = None
    category: str | None = None  # as the source gave it
    grave: bool = False  # death, violence or suffering: no cheer or joke may stand beside it
    excerpt: bool = False  # the source gave only the start of it
    story: str = ""  # shared by a post and its copies; the graph sets it
    rank: float = 0.0  # the graph sets it


@dataclass(frozen=True, slots=True, kw_only=True)
class Sentence:
    id: str  # stable for as long as the source's words are
    position: int
    text: str  # as it is spoken, with references resolved
    quote: str  # the source's own words
    standalone: bool = True  # makes sense without the sentence before it
    in_summary: bool = False
    step: int | None = None  # its place in the storytelling chain, from 0
    teaser: str | None = None  # a whole prompt: "Do you want to know what the study found?"
    question: str | None = None  # "What did the study find?"
    form: SentenceForm = SentenceForm.PROSE
    section: tuple[str, ...] = ()  # the headings above it, outermost first
    rebutted_by: int | None = None  # position of the sentence that must be said with it
    subjects: tuple[str, ...] = ()  # topic ids; the graph sets them from `Mention.subject_of`


def chain_of(sentences: Iterable[Sentence]) -> list[Sentence]:
    """Those that are told, in the order of telling."""
    told = (sentence for sentence in sentences if sentence.step is not None)
    return sorted(told, key=lambda sentence: sentence.step or 0)


class Role(StrEnum):
    """The roles of names that a post's structure gives, where a tagger gives the others."""

    TITLE = "title"  # of a page, which describes the topic
    VALUE = "value"  # in a row's column
    GIVEN = "given"  # a value whose topic the source gave by its id


@dataclass(frozen=True, slots=True, kw_only=True)
class Mention:
    """A name or key phrase as a post writes it, kept so that it can be linked again later."""

    text: str
    role: str  # a spaCy entity label such as PERSON, a `Role`, or "phrase"
    weight: float  # how central it is to the post, up to 1
    subject_of: tuple[int, ...] = ()  # positions of the sentences that are about it
    column: str | None = None  # of a value
    topic: Topic | None = None  # the linker sets it


@dataclass(frozen=True, slots=True, kw_only=True)
class Comment:
    """Somebody's opinion of a post; never a fact."""

    id: str
    text: str
    attribution: str  # fits "... said": "a reader on Reddit"
    url: str | None = None
    position: int | None = None  # of the sentence it reacts to; None for the headline


@dataclass(frozen=True, slots=True)
class LeftOut:
    """Words of a document that no sentence holds. `reason` is short and shared by many."""

    reason: str
    words: int
    text: str = ""  # empty where the words were not meant to be read, as in a hidden comment


@dataclass(frozen=True, slots=True, kw_only=True)
class Reading:
    """Everything that ingest stores about one post.

    A headline post may have no sentences. The chain of a fact, thought or joke is all of it.
    """

    post: Post
    sentences: tuple[Sentence, ...] = ()
    mentions: tuple[Mention, ...] = ()
    tags: tuple[Topic, ...] = ()  # its categories, or the item that an encyclopedia post is about
    comments: tuple[Comment, ...] = ()
    thing: Item | None = None  # what a table's row describes, its values not yet linked
    left_out: tuple[LeftOut, ...] = ()
    digest: str = ""  # of the document: the same digest means nothing changed
    held: str | None = None  # why it waits for a curator
    expires: bool = False  # crawled news, dropped when old


@dataclass(frozen=True, slots=True, kw_only=True)
class Related:
    post: Post
    shared: Topic
