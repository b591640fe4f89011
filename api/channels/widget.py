"""The chat on another site: its script, and the few routes that anonymous readers may call."""

from hashlib import sha256
from pathlib import Path
from typing import Annotated, Self

from fastapi import APIRouter, Depends, FastAPI, HTTPException, Request
from fastapi import Path as InPath
from fastapi.middleware.cors import CORSMiddleware
from fastapi.responses import FileResponse
from itsdangerous import BadSignature, Signer
from pydantic import AfterValidator, BaseModel

from api.access import PUBLIC_PREFIX, Access
from api.channels.licences import licence_to_name
from api.fields import PathId
from api.limits import RateLimit, address_of, retry_after
from api.problems import answer_errors_as_problems
from api.routes.conversations import Thumb, Utterance
from api.services import Services
from dialog.speaking.reply import Outcome, Reply
from graph.errors import NotFoundError

SCRIPT = Path(__file__).with_name("widget.js")
READERS_AT_ONE_ADDRESS = 8  # talking at full speed, as on a museum's Wi-Fi

router = APIRouter(tags=["Widget"])


@router.get("/widget.js", response_class=FileResponse)
async def get_widget() -> FileResponse:
    headers = {"Cache-Control": "public, max-age=3600", "X-Content-Type-Options": "nosniff"}
    return FileResponse(SCRIPT, media_type="text/javascript; charset=utf-8", headers=headers)


class PublicSource(BaseModel):
    title: str | None
    url: str | None
    publisher: str | None
    published: str | None
    licence: Annotated[str | None, AfterValidator(licence_to_name)]
    quote: str


class PublicReply(BaseModel):
    """A reply without the ids that only the operator's own programs should hold."""

    ticket: str
    name: str
    turn: int
    text: str
    suggestions: tuple[str, ...]
    ended: bool
    outcome: Outcome | None
    generated: bool
    erased: bool
    sources: tuple[PublicSource, ...]

    @classmethod
    def of(cls, reply: Reply, ticket: str, name: str) -> Self:
        return cls.model_validate(reply.model_dump() | {"ticket": ticket, "name": name})


def public_app(segue: Services, access: Access) -> FastAPI:
    """An application apart, so that no other route can be reached from the named sites."""
    signer = Signer(access.curator_token, salt="reader", digest_method=sha256)
    each_reader = RateLimit(access.reader_turns_per_minute)
    each_address = RateLimit(access.reader_turns_per_minute * READERS_AT_ONE_ADDRESS)

    def count(limit: RateLimit, caller: str) -> None:
        if limit.is_passed_by(caller):
            raise HTTPException(429, "That was too many messages in a minute.", retry_after())

    async def from_a_named_site(request: Request) -> None:
        if request.headers.get("origin") not in access.widget_sites:
            raise HTTPException(403, "This site is not one of those in widget.sites.")
        count(each_address, address_of(request.scope))

    async def conversation_of(ticket: PathId) -> str:
        """Only a conversation that was started here has a ticket."""
        try:
            conversation_id = signer.unsign(ticket).decode()
        except BadSignature:
            raise NotFoundError("There is no such conversation. Start another.") from None
        count(each_reader, conversation_id)
        return conversation_id

    routes = APIRouter(prefix=PUBLIC_PREFIX, dependencies=[Depends(from_a_named_site)])

    @routes.post("/conversations", status_code=201)
    async def start() -> PublicReply:
        reply = await segue.turn_threads.run(segue.conversations.start)
        return PublicReply.of(reply, signer.sign(reply.conversation_id).decode(), segue.name)

    @routes.post("/conversations/{ticket}/turns")
    async def take_turn(
        ticket: PathId, conversation_id: Annotated[str, Depends(conversation_of)], said: Utterance
    ) -> PublicReply:
        reply = await segue.turn_threads.run(
            segue.conversations.say, conversation_id, said.text, said.turn_id, said.confidence
        )
        return PublicReply.of(reply, ticket, segue.name)

    @routes.post("/conversations/{ticket}/turns/{turn}/thumb")
    def rate_reply(
        conversation_id: Annotated[str, Depends(conversation_of)],
        turn: Annotated[int, InPath(ge=0, lt=2**31)],
        thumb: Thumb,
    ) -> Thumb:
        segue.conversations.transcripts.thumb(conversation_id, turn, thumb.thumb)
        return thumb

    app = FastAPI(openapi_url=None)
    answer_errors_as_problems(app)
    app.include_router(routes)
    app.add_middleware(CORSMiddleware, allow_origins=access.widget_sites, allow_methods=["POST"])
    return app
