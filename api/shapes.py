"""Posts and topics as the REST routes show them: flat, and with times in ISO form."""

from dataclasses import asdict
from datetime import datetime
from typing import Self

from pydantic import BaseModel, Field

from api.curating import Listing, moment
from graph.curation.views import (
    Doubt,
    MentionView,
    Overtaken,
    PostCard,
    PostDetail,
    TopicCard,
    TopicDetail,
    Unsaid,
)
from graph.model import Comment, LeftOut, PostKind, Sentence, Statement, Topic, TopicKind
from graph.reading.overlay import Aspect


class PostInBrief(BaseModel):
    id: str
    kind: PostKind
    title: str | None
    label: str = Field(description="Its title, or else its first sentence.")
    source: str
    external_id: str | None
    url: str | None
    publisher: str | None
    published: datetime | None
    licence: str | None
    category: str | None
    grave: bool
    rank: float
    silent: str | None = Field(description="Why the bot does not say it; null if it may.")
    silent_detail: str | None = Field(description="Such as the word, topic or publisher.")
    barred_word: str | None = Field(description="Until it is reworded, approval is not enough.")
    revision: str = Field(description="Changes with its words and their order.")
    held: str | None = Field(description="Why screening held it, even if since approved.")
    hidden: bool
    pinned: bool
    approved: bool
    reworded: bool
    embargo_until: datetime | None

    @classmethod
    def of(cls, card: PostCard) -> Self:
        times = {"published": moment(card.post.published), "embargo_until": moment(card.embargo)}
        return cls.model_validate(asdict(card) | asdict(card.post) | times)


class SourceChange(BaseModel):
    """A rewording that is set aside, because the source changed the words under it."""

    post: PostInBrief
    aspect: Aspect
    sentence_id: str | None
    source_before: str | None
    source_now: str | None
    curator_text: str | None

    @classmethod
    def of(cls, change: Overtaken) -> Self:
        return cls.model_validate(asdict(change) | {"post": PostInBrief.of(change.card)})


class DoubtfulName(BaseModel):
    """A name in a post that may mean a blocked topic."""

    post: PostInBrief
    topic: Topic
    name: str
    passage: str
    silences: bool = Field(description="Whether it is taken to mean the topic.")

    @classmethod
    def of(cls, doubt: Doubt) -> Self:
        return cls.model_validate(asdict(doubt) | {"post": PostInBrief.of(doubt.card)})


class Opinion(BaseModel):
    id: str
    text: str
    attribution: str
    url: str | None
    position: int | None
    written: bool
    hidden: bool

    @classmethod
    def of(cls, comment: Comment, written: bool, hidden: bool) -> Self:
        return cls(**asdict(comment), written=written, hidden=hidden)


class RelatedPost(BaseModel):
    id: str
    title: str | None
    shared: Topic


class PostInFull(PostInBrief):
    source_title: str | None
    summary: list[str]
    chain: list[Sentence] = Field(description="The sentences that are told, in that order.")
    sentences: list[Sentence]
    unsaid_parts: list[Unsaid] = Field(description="Left out even when the post is told.")
    left_out: list[LeftOut] = Field(description="Words of the source that no sentence holds.")
    comments: list[Opinion]
    topics: list[Topic]
    mentions: list[MentionView]
    copies: list[PostInBrief]
    related: list[RelatedPost]
    rank_reasons: list[str]
    source_changes: list[SourceChange]

    @classmethod
    def of_detail(cls, post: PostDetail) -> Self:
        return cls(
            **dict(PostInBrief.of(post.card)),
            source_title=post.source_title,
            summary=post.summary,
            chain=post.chain,
            sentences=list(post.sentences),
            unsaid_parts=list(post.unsaid),
            left_out=list(post.left_out),
            comments=[Opinion.of(c.comment, c.written, c.hidden) for c in post.comments],
            topics=list(post.topics),
            mentions=list(post.mentions),
            copies=list(map(PostInBrief.of, post.copies)),
            related=[
                RelatedPost(id=link.post.id, title=link.post.title, shared=link.shared)
                for link in post.related
            ],
            rank_reasons=list(post.rank_reasons),
            source_changes=list(map(SourceChange.of, post.overtaken)),
        )


class TopicInBrief(BaseModel):
    id: str
    label: str
    kind: TopicKind
    description: str | None
    aliases: list[str]
    post_count: int = Field(description="As of the last ranking.")
    blocked: bool
    approved: bool

    @classmethod
    def of(cls, card: TopicCard) -> Self:
        return cls.model_validate(asdict(card) | asdict(card.topic) | {"post_count": card.posts})


class TopicFact(BaseModel):
    statement: Statement
    object: Topic | None


class TopicInFull(TopicInBrief):
    merged: list[Topic] = Field(description="The topics that were merged into this one.")
    added_aliases: list[str]
    facts: list[TopicFact]
    posts: Listing[PostInBrief]

    @classmethod
    def of_detail(cls, topic: TopicDetail) -> Self:
        return cls(
            **dict(TopicInBrief.of(topic.card)),
            merged=list(topic.merged),
            added_aliases=list(topic.added_aliases),
            facts=[TopicFact(statement=fact.statement, object=fact.object) for fact in topic.facts],
            posts=Listing[PostInBrief].of(topic.posts, PostInBrief.of),
        )
