"""Asking and searching without a conversation."""

from datetime import datetime
from typing import Annotated

from fastapi import APIRouter, Depends, Query
from pydantic import BaseModel, Field

from api.access import client_only
from api.curating import epoch
from api.services import Segue
from dialog.entry.asking import Asked, ask, search
from dialog.entry.conversations import MAX_UTTERANCE
from dialog.speaking.reply import ScoredPassage
from graph.reading.post_filter import PostFilter

MOST_PASSAGES = 50

router = APIRouter(prefix="/v1", tags=["Answers"], dependencies=[Depends(client_only)])


class OneQuestion(BaseModel):
    text: str = Field(max_length=MAX_UTTERANCE, examples=["who directed jurassic park"])


class FoundPassages(BaseModel):
    items: list[ScoredPassage]


@router.post("/answer")
async def answer_question(segue: Segue, question: OneQuestion) -> Asked:
    """Answers one question from everything stored, or declines. Stores nothing."""
    return await segue.turn_threads.run(ask, segue.conversations, question.text)


@router.get("/search")
def search_passages(
    segue: Segue,
    q: Annotated[str, Query(max_length=MAX_UTTERANCE)],
    since: datetime | None = None,
    until: datetime | None = None,
    publisher: Annotated[str | None, Query(max_length=MAX_UTTERANCE)] = None,
    limit: Annotated[int, Query(ge=1, le=MOST_PASSAGES)] = 10,
) -> FoundPassages:
    """Passages that may be said, best first, each with its source."""
    publishers = (publisher,) if publisher else ()
    wanted = PostFilter(since=epoch(since), until=epoch(until), publishers=publishers)
    return FoundPassages(items=search(segue.store.reader, q, wanted, limit))
