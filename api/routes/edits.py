"""The history of edits, undo, and blocking publishers."""

from typing import Annotated

from fastapi import Query
from pydantic import StrictBool

from api.curating import EditBody, Edited, Editing, EditMade, Ids, Listing, Paged, curators_router
from api.fields import Id, PathId
from api.services import Segue

router = curators_router("Edits")


class PublisherChange(EditBody):
    names: Ids
    blocked: StrictBool


@router.get("/edits")
def list_edits(
    segue: Segue, paging: Paged, target: Annotated[Id | None, Query()] = None
) -> Listing[EditMade]:
    """Newest first. `target` is the id of a post or topic."""
    return Listing[EditMade].of(segue.store.catalog.history(target, paging), EditMade.of)


@router.post("/edits/{edit_id}/undo")
def undo_edit(editor: Editing, edit_id: PathId) -> Edited:
    """Reverses an edit with a new one. 409 while a later edit has changed the same thing."""
    return editor.undo(edit_id)


@router.patch("/publishers")
def edit_publishers(editor: Editing, change: PublisherChange) -> Edited:
    return editor.make(lambda draft: draft.block_publisher(change.names, change.blocked))
