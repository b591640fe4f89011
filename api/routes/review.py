"""What waits for a curator, and what curators have set apart."""

from typing import Literal, Self

from pydantic import BaseModel

from api.curating import Listing, Paged, curators_router
from api.services import Segue
from api.shapes import DoubtfulName, PostInBrief, SourceChange, TopicInBrief
from graph.curation.views import Duplicate
from graph.reading.overlay import Aspect

router = curators_router("Review")


class LikelyDuplicate(BaseModel):
    topic: TopicInBrief
    into: TopicInBrief
    evidence: list[str]

    @classmethod
    def of(cls, pair: Duplicate) -> Self:
        topic, into = map(TopicInBrief.of, (pair.topic, pair.into))
        return cls(topic=topic, into=into, evidence=list(pair.evidence))


@router.get("/review/held")
def list_held(segue: Segue, paging: Paged) -> Listing[PostInBrief]:
    """Posts that screening held back. One with a barred word stays until it is reworded."""
    return Listing[PostInBrief].of(segue.store.catalog.held(paging), PostInBrief.of)


@router.get("/review/unapproved")
def list_unapproved(segue: Segue, paging: Paged) -> Listing[PostInBrief]:
    """What approved-only mode may not yet say, best ranked first."""
    return Listing[PostInBrief].of(segue.store.catalog.unapproved(paging), PostInBrief.of)


@router.get("/review/source-changes")
def list_source_changes(segue: Segue, paging: Paged) -> Listing[SourceChange]:
    """Rewordings whose source has changed. Rewording again, or with null, settles one."""
    return Listing[SourceChange].of(segue.store.catalog.overtaken(paging), SourceChange.of)


@router.get("/review/doubtful")
def list_doubtful(segue: Segue, paging: Paged) -> Listing[DoubtfulName]:
    """Names that may mean a blocked topic. A post's `means` settles one."""
    return Listing[DoubtfulName].of(segue.store.catalog.doubts(paging), DoubtfulName.of)


@router.get("/review/duplicates")
def list_duplicates(segue: Segue, paging: Paged) -> Listing[LikelyDuplicate]:
    pairs = segue.store.catalog.duplicate_topics(paging)
    return Listing[LikelyDuplicate].of(pairs, LikelyDuplicate.of)


@router.get("/review/unlinked")
def list_unlinked(segue: Segue, paging: Paged) -> Listing[TopicInBrief]:
    """Names that match no Wikidata item, the most mentioned first."""
    return Listing[TopicInBrief].of(segue.store.catalog.unlinked_names(paging), TopicInBrief.of)


@router.get("/review/blocked-topics")
def list_blocked_topics(segue: Segue, paging: Paged) -> Listing[TopicInBrief]:
    return Listing[TopicInBrief].of(segue.store.catalog.blocked_topics(paging), TopicInBrief.of)


@router.get("/review/blocked-publishers")
def list_blocked_publishers(segue: Segue, paging: Paged) -> Listing[str]:
    return Listing[str].of(paging.page(segue.store.catalog.blocked_publishers(), list), str)


@router.get("/review/marked/{mark}")
def list_marked(
    segue: Segue,
    mark: Literal["hidden", "pinned", "deleted", "embargo", "approved", "written"],
    paging: Paged,
) -> Listing[PostInBrief]:
    posts = segue.store.catalog.marked_posts(Aspect(mark), paging)
    return Listing[PostInBrief].of(posts, PostInBrief.of)
