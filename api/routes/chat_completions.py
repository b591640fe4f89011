"""The OpenAI chat format, so that existing front ends can talk to Segue."""

import json
import re
import secrets
import time
from typing import Any, Literal

from fastapi import APIRouter, Depends, Response
from pydantic import BaseModel, Field

from api.access import client_only
from api.fields import Id
from api.services import Segue
from dialog.conversations import MAX_UTTERANCE, checked_utterance
from dialog.histories import Histories, Message
from dialog.reply import Reply
from graph.errors import InvalidRequestError

MODEL = "segue"
TASK_PREFIX = "### Task:"  # a front end asking for a title, tags or follow-ups
TASK_ANSWER = json.dumps({"title": "Chat with Segue", "tags": [], "follow_ups": [], "queries": []})
_MARKDOWN = re.compile(r"[\\`*\[<]")

router = APIRouter(prefix="/v1", tags=["OpenAI format"], dependencies=[Depends(client_only)])


class Part(BaseModel):
    text: str = ""


class ChatMessage(BaseModel):
    role: str
    content: str | list[Part] | None = None

    @property
    def text(self) -> str:
        if isinstance(self.content, list):
            return " ".join(part.text for part in self.content)
        return self.content or ""


class ChatRequest(BaseModel):
    model: str = MODEL
    messages: list[ChatMessage] = Field(min_length=1)
    stream: bool | None = False
    user: Id | Literal[""] | None = Field(None, description="The `user_id`.")


@router.get("/models")
async def list_models() -> dict[str, Any]:
    model = {"id": MODEL, "object": "model", "created": 0, "owned_by": "segue"}
    return {"object": "list", "data": [model]}


@router.post(
    "/chat/completions",
    responses={200: {"content": {"text/event-stream": {}}}},
    response_model=None,
)
async def complete_chat(segue: Segue, chat: ChatRequest) -> Response | dict[str, Any]:
    """The answer's extra field `segue` holds the whole reply object, with its sources."""
    spoken = [message for message in chat.messages if message.role in ("user", "assistant")]
    if not spoken or spoken[-1].role != "user":
        raise InvalidRequestError("The last message must be the user's.")
    answer: dict[str, Any] = {
        "id": f"chatcmpl-{secrets.token_hex(12)}",
        "created": int(time.time()),
        "model": MODEL,
    }
    text = TASK_ANSWER
    if not spoken[-1].text.lstrip().startswith(TASK_PREFIX):
        messages = [*map(_earlier, spoken[:-1]), Message(True, checked_utterance(spoken[-1].text))]
        histories = Histories(segue.conversations, segue.database)
        reply = await segue.turn_threads.run(histories.answer, chat.user, messages, _shown)
        answer["segue"], text = reply.model_dump(mode="json"), _shown(reply)
    message = {"role": "assistant", "content": text}
    if chat.stream:
        return _as_events(answer, message)
    choice = {"index": 0, "message": message, "finish_reason": "stop"}
    return answer | {"object": "chat.completion", "choices": [choice]}


def _earlier(message: ChatMessage) -> Message:
    """An overlong message that was refused stays in a front end's history, and must not end it."""
    from_user = message.role == "user"
    return Message(from_user, message.text[:MAX_UTTERANCE] if from_user else message.text)


def _shown(reply: Reply) -> str:
    """Front ends render Markdown, in which crawled text must not become a link or an image."""
    return _MARKDOWN.sub(r"\\\g<0>", reply.text)


def _as_events(answer: dict[str, Any], message: dict[str, str]) -> Response:
    choices = [
        {"index": 0, "delta": message, "finish_reason": None},
        {"index": 0, "delta": {}, "finish_reason": "stop"},
    ]
    chunks = [answer | {"object": "chat.completion.chunk", "choices": [c]} for c in choices]
    events = "".join(f"data: {data}\n\n" for data in (*map(json.dumps, chunks), "[DONE]"))
    return Response(events, media_type="text/event-stream")
