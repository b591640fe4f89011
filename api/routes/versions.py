"""What sources replaced or withdrew, and bringing it back."""

from datetime import datetime
from typing import Annotated, Self

from fastapi import Query
from pydantic import BaseModel, Field

from api.curating import Editing, Listing, Paged, curators_router, moment
from api.fields import Id, PathId
from api.services import Segue
from graph.storing.former import Fate
from graph.storing.former_versions import FormerVersion, Wording

router = curators_router("Former versions")


class PostWording(BaseModel):
    title: str | None
    url: str | None
    source: str
    text: str

    @classmethod
    def of(cls, wording: Wording) -> Self:
        post = wording.post
        return cls(
            title=post.title, url=post.url, source=post.source, text=" ".join(wording.sentences)
        )


class Version(BaseModel):
    id: str
    post_id: str
    time: datetime | None
    fate: Fate
    reason: str
    before: PostWording
    now: PostWording | None = Field(description="Null while the post is not in the graph.")
    restored_by: str | None

    @classmethod
    def of(cls, version: FormerVersion) -> Self:
        return cls(
            id=version.id,
            post_id=version.post_id,
            time=moment(version.time),
            fate=version.fate,
            reason=version.reason,
            before=PostWording.of(version.before),
            now=PostWording.of(version.now) if version.now else None,
            restored_by=version.restored_by,
        )


@router.get("/versions")
def list_versions(
    segue: Segue, paging: Paged, post: Annotated[Id | None, Query()] = None
) -> Listing[Version]:
    """Posts as they were before their source replaced or withdrew them, newest first."""
    return Listing[Version].of(segue.store.former_versions.latest(post, paging), Version.of)


@router.post("/versions/{version_id}/restore")
def restore_version(segue: Segue, editor: Editing, version_id: PathId) -> Version:
    """Tells this version again, until the source next changes the post."""
    return Version.of(segue.store.former_versions.restore(editor.who, version_id))
