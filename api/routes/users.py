"""Seeing and erasing what is kept on a user."""

from fastapi import APIRouter, Depends

from api.access import curator_only
from api.fields import PathId
from api.services import Segue
from dialog.saving.transcripts import UserRecord

router = APIRouter(prefix="/v1/users", tags=["Users"], dependencies=[Depends(curator_only)])


@router.get("/{user_id:path}")
def get_user(segue: Segue, user_id: PathId) -> UserRecord:
    return segue.conversations.transcripts.user(user_id)


@router.delete("/{user_id:path}", status_code=204)
def erase_user(segue: Segue, user_id: PathId) -> None:
    """Erases the user's memory and all their conversations."""
    segue.conversations.transcripts.erase_user(user_id)
