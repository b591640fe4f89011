"""Finding and editing topics, and what lies around a topic or post."""

from typing import Annotated

from fastapi import Query
from pydantic import Field, StrictBool

from api.curating import (
    EditBody,
    Edited,
    Editing,
    Filtered,
    Ids,
    Listing,
    Paged,
    Search,
    Text,
    curators_router,
)
from api.fields import Id, PathId
from api.services import Segue
from api.shapes import TopicInBrief, TopicInFull
from graph.curation.draft import Draft
from graph.curation.views import Neighbourhood, Paging
from graph.model import TopicKind

MOST_ALIASES = 100

router = curators_router("Topics")


class TopicMarks(EditBody):
    blocked: StrictBool | None = Field(None, description="Silences every post that mentions it.")
    approved: StrictBool | None = None
    merged_into: Id | None = Field(None, description="Null splits a merge again.")

    def mark(self, draft: Draft, topic_ids: list[str]) -> None:
        if self.blocked is not None:
            draft.block_topic(topic_ids, self.blocked)
        if self.approved is not None:
            draft.approve_topic(topic_ids, self.approved)
        if self.merged_into:
            draft.merge_topics(topic_ids, self.merged_into)
        elif self.given("merged_into"):
            draft.split_topics(topic_ids)


class BulkTopicChange(TopicMarks):
    ids: Ids


class TopicChange(TopicMarks):
    add_aliases: list[Text] = Field([], max_length=MOST_ALIASES)
    remove_aliases: list[Text] = Field([], max_length=MOST_ALIASES)
    distinct_from: Id | None = Field(None, description="Takes the pair off the duplicates queue.")
    left_unlinked: StrictBool | None = Field(None, description="Takes it off the unlinked queue.")
    facts: dict[Text, list[Text] | None] = Field(
        {}, max_length=MOST_ALIASES, description="Of an own thing, by name. Null: the source's."
    )

    def apply(self, draft: Draft, topic_id: str) -> None:
        self.mark(draft, [topic_id])
        for alias in self.remove_aliases:
            draft.remove_alias(topic_id, alias)
        for alias in self.add_aliases:
            draft.add_alias(topic_id, alias)
        if self.distinct_from:
            draft.keep_apart(topic_id, self.distinct_from)
        if self.left_unlinked is not None:
            draft.leave_unlinked(topic_id, self.left_unlinked)
        for name, values in self.facts.items():
            draft.correct_fact(topic_id, name, values)


class EditedTopic(TopicInFull, Edited):
    pass


@router.get("/topics")
def search_topics(
    segue: Segue,
    paging: Paged,
    kind: Annotated[list[TopicKind], Query(default_factory=list)],
    q: Search = "",
) -> Listing[TopicInBrief]:
    """Topics with a name, or a word of one, that begins so; the most mentioned first."""
    return Listing[TopicInBrief].of(segue.store.catalog.topics(q, kind, paging), TopicInBrief.of)


@router.patch("/topics")
def edit_topics(editor: Editing, change: BulkTopicChange) -> Edited:
    """One edit of many topics: all of them change, or none."""
    return editor.make(lambda draft: change.mark(draft, change.ids))


@router.get("/topics/{topic_id}")
def get_topic(segue: Segue, topic_id: PathId, paging: Paged) -> TopicInFull:
    """A merged topic's id gives the topic that it was merged into. Its posts are paged."""
    return TopicInFull.of_detail(segue.store.catalog.topic(topic_id, paging))


@router.patch("/topics/{topic_id}")
def edit_topic(segue: Segue, editor: Editing, topic_id: PathId, change: TopicChange) -> EditedTopic:
    edited = editor.make(lambda draft: change.apply(draft, topic_id))
    return EditedTopic(**dict(get_topic(segue, topic_id, Paging())), **dict(edited))


@router.get("/posts/{node_id}/neighbourhood")
@router.get("/topics/{node_id}/neighbourhood")
def get_neighbourhood(
    segue: Segue, node_id: PathId, filters: Filtered, paging: Paged
) -> Neighbourhood:
    """A page of the edges around a post or topic. The filters apply to posts."""
    return segue.store.catalog.neighbourhood(node_id, filters, paging)
