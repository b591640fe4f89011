"""The OpenAI chat format, so that existing front ends can talk to Segue."""

import json
import re
import secrets
import time
from typing import Any, Literal
from urllib.parse import quote

from fastapi import APIRouter, Depends, Response
from pydantic import BaseModel, Field

from api.access import client_only
from api.channels.front_end_chores import chore_answer
from api.channels.licences import licence_to_name
from api.fields import Id
from api.services import Segue, Services
from dialog.entry.conversations import MAX_UTTERANCE, checked_utterance
from dialog.entry.histories import Histories, Message
from dialog.speaking.reply import Citation, Reply
from graph.errors import InvalidRequestError, NotFoundError
from language.plain import plain

MODEL = "segue"
MODEL_ENTRY = {"id": MODEL, "object": "model", "created": 0, "owned_by": "segue"}
_MARKDOWN = re.compile(r"[\\`*\[\]<]")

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


class StreamOptions(BaseModel):
    include_usage: bool | None = False


class ChatRequest(BaseModel):
    model: str = MODEL
    messages: list[ChatMessage] = Field(min_length=1)
    stream: bool | None = False
    stream_options: StreamOptions | None = None
    user: Id | Literal[""] | None = Field(None, description="The `user_id`.")


@router.get("/models")
async def list_models() -> dict[str, Any]:
    return {"object": "list", "data": [MODEL_ENTRY]}


@router.get("/models/{model}")
async def get_model(model: str) -> dict[str, Any]:
    if model != MODEL:
        raise NotFoundError(f"The only model is {MODEL}.")
    return MODEL_ENTRY


@router.post(
    "/chat/completions",
    responses={200: {"content": {"text/event-stream": {}}}},
    response_model=None,
)
async def complete_chat(segue: Segue, chat: ChatRequest) -> Response | dict[str, Any]:
    """The answer's extra field `segue` holds the whole reply object, with its sources."""
    answer: dict[str, Any] = {
        "id": f"chatcmpl-{secrets.token_hex(12)}",
        "created": int(time.time()),
        "model": MODEL,
    }
    text = chore_answer([(message.role, message.text) for message in chat.messages], segue.name)
    if text is None:
        reply = await _reply_to(segue, chat)
        answer["segue"], text = reply.model_dump(mode="json"), _shown(reply)
    heard, said = sum(len(message.text.split()) for message in chat.messages), len(text.split())
    usage = {"prompt_tokens": heard, "completion_tokens": said, "total_tokens": heard + said}
    message = {"role": "assistant", "content": text}
    if chat.stream:
        wants_usage = chat.stream_options and chat.stream_options.include_usage
        return _as_events(answer, message, usage if wants_usage else None)
    choice = {"index": 0, "message": message, "finish_reason": "stop"}
    return answer | {"object": "chat.completion", "choices": [choice], "usage": usage}


async def _reply_to(segue: Services, chat: ChatRequest) -> Reply:
    spoken = [message for message in chat.messages if message.role in ("user", "assistant")]
    if not spoken or spoken[-1].role != "user":
        raise InvalidRequestError("The last message must be the user's.")
    messages = [*map(_earlier, spoken[:-1]), Message(True, checked_utterance(spoken[-1].text))]
    histories = Histories(segue.conversations, segue.database)
    return await segue.turn_threads.run(histories.answer, chat.user, messages, _shown)


def _earlier(message: ChatMessage) -> Message:
    """An overlong message that was refused stays in a front end's history, and must not end it."""
    from_user = message.role == "user"
    return Message(from_user, message.text[:MAX_UTTERANCE] if from_user else message.text)


def _shown(reply: Reply) -> str:
    sources = list(dict.fromkeys(filter(None, map(_source, reply.sources))))
    label = "Sources" if len(sources) > 1 else "Source"
    return _escaped(reply.text) + (f"\n\n{label}: {'; '.join(sources)}" if sources else "")


def _source(source: Citation) -> str:
    name = _escaped(", ".join(filter(None, (source.title, source.publisher))))
    if (source.url or "").startswith(("http://", "https://")):
        name = f"[{name or 'link'}]({quote(source.url or '', safe='%/:?#@&=+$,;~')})"
    return ", ".join(filter(None, (name, _escaped(licence_to_name(source.licence) or ""))))


def _escaped(text: str) -> str:
    """Front ends render Markdown, in which crawled text must not become a link or an image."""
    return _MARKDOWN.sub(r"\\\g<0>", plain(text))


def _as_events(
    answer: dict[str, Any], message: dict[str, str], usage: dict[str, int] | None
) -> Response:
    chunk = answer | {"object": "chat.completion.chunk"}
    choices = [
        {"index": 0, "delta": message, "finish_reason": None},
        {"index": 0, "delta": {}, "finish_reason": "stop"},
    ]
    chunks = [chunk | {"choices": [choice]} for choice in choices]
    chunks += [chunk | {"choices": [], "usage": usage}] if usage else []
    events = "".join(f"data: {data}\n\n" for data in (*map(json.dumps, chunks), "[DONE]"))
    return Response(events, media_type="text/event-stream")
