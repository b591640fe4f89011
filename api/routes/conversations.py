"""Holding a conversation."""

from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Path
from pydantic import BaseModel, Field

from api.access import client_only
from api.fields import Id, PathId
from api.services import Segue
from dialog.entry.conversations import MAX_UTTERANCE
from dialog.saving.transcripts import Transcript
from dialog.speaking.reply import Reply
from dialog.understanding.clinc import clinc_name
from dialog.understanding.types import ABUSE

router = APIRouter(prefix="/v1", tags=["Conversations"], dependencies=[Depends(client_only)])


class Opening(BaseModel):
    user_id: Id | None = Field(None, description="Remember this user between conversations.")
    seed: int | None = Field(None, ge=-(2**63), lt=2**63)


class Words(BaseModel):
    text: str = Field(max_length=MAX_UTTERANCE, examples=["what's in the news"])


class Utterance(Words):
    turn_id: Id | None = Field(None, description="Sent again, it returns the same reply.")
    confidence: float | None = Field(None, ge=0, le=1, description="The speech recogniser's.")


class Rating(BaseModel):
    rating: int = Field(ge=1, le=5, strict=True)


class Thumb(BaseModel):
    thumb: Literal[1, -1] | None


class Entity(BaseModel):
    start: int
    end: int
    id: str
    label: str


class Understood(BaseModel):
    intent: str
    detail: str | None
    abusive: bool
    concern: str | None
    category: str | None
    sentiment: float
    entities: list[Entity]


@router.post("/conversations", status_code=201)
async def start_conversation(segue: Segue, opening: Opening | None = None) -> Reply:
    """Returns the greeting."""
    opening = opening or Opening()
    return await segue.turn_threads.run(segue.conversations.start, opening.user_id, opening.seed)


@router.post("/conversations/{conversation_id}/turns")
async def take_turn(segue: Segue, conversation_id: PathId, said: Utterance) -> Reply:
    return await segue.turn_threads.run(
        segue.conversations.say, conversation_id, said.text, said.turn_id, said.confidence
    )


@router.get("/conversations/{conversation_id}")
def get_transcript(segue: Segue, conversation_id: PathId) -> Transcript:
    return segue.conversations.transcripts.transcript(conversation_id)


@router.post("/conversations/{conversation_id}/rating")
def rate_conversation(segue: Segue, conversation_id: PathId, rating: Rating) -> Rating:
    segue.conversations.transcripts.rate(conversation_id, rating.rating)
    return rating


@router.post("/conversations/{conversation_id}/turns/{turn}/thumb")
def rate_reply(
    segue: Segue, conversation_id: PathId, turn: Annotated[int, Path(ge=0, lt=2**31)], thumb: Thumb
) -> Thumb:
    """1 for a reply that the user liked, -1 for one they did not, null to take it back."""
    segue.conversations.transcripts.thumb(conversation_id, turn, thumb.thumb)
    return thumb


@router.post("/understand")
def understand(segue: Segue, words: Words) -> Understood:
    """Shows how an utterance is understood. Changes nothing."""
    controller = segue.conversations.controller
    controller.refresh()
    heard = controller.understand(words.text)
    return Understood(
        intent=heard.intent,
        detail=clinc_name(heard) or heard.detail,
        abusive=heard.concern in ABUSE,
        concern=heard.concern,
        category=heard.category.label if heard.category else None,
        sentiment=heard.sentiment,
        entities=[
            Entity(start=link.start, end=link.end, id=link.topic.id, label=link.topic.label)
            for link in heard.links
        ],
    )
