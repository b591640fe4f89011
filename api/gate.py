"""What every request passes first: its Host and Origin, its rate and its size."""

from fastapi import HTTPException, Response
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from api.access import PUBLIC_PREFIX, Access
from api.limits import RateLimit, address_of, retry_after
from api.problems import problem

MAX_BODY_BYTES = 1 << 20
MAX_UPLOAD_BYTES = 4 << 30
UPLOAD_PATHS = ("/v1/ingest", "/sources/upload")  # these check who asks before they read the body


class AccessGate:
    def __init__(self, app: ASGIApp, access: Access, public: ASGIApp) -> None:
        self._app = app
        self._public = public
        self._access = access
        self._rate = RateLimit(access.requests_per_minute)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        limit = MAX_UPLOAD_BYTES if scope["path"] in UPLOAD_PATHS else MAX_BODY_BYTES
        refusal = self._refusal(scope, limit)
        if refusal is None:
            app = self._public if _is_public(scope) else self._app
            await app(scope, _limited(receive, limit), send)
        else:
            await refuse(refusal, scope, receive, send)
        return None

    def _refusal(self, scope: Scope, limit: int) -> Response | None:
        headers = Headers(scope=scope)
        host, origin = headers.get("host", ""), headers.get("origin")
        if not self._access.answers_to(host):
            return problem(
                403, "Segue does not answer to this host name: see server.allowed_hosts."
            )
        if (
            origin is not None
            and not _is_public(scope)
            and not self._access.accepts_origin(origin, host)
        ):
            return problem(
                403, "Pages of that origin may not call Segue: see server.allowed_origins."
            )
        length = headers.get("content-length", "")
        if length.isdecimal() and int(length) > limit:
            return problem(413, _too_large(limit))
        if self._rate.is_passed_by(address_of(scope)):
            detail = f"A client may send {self._access.requests_per_minute} requests a minute."
            return problem(429, detail, retry_after())
        return None


def _is_public(scope: Scope) -> bool:
    """That application checks the origin itself, against the widget's sites."""
    return bool(scope["path"].startswith(f"{PUBLIC_PREFIX}/"))


async def refuse(answer: Response, scope: Scope, receive: Receive, send: Send) -> None:
    """A websocket cannot be given the answer, and is closed."""
    if scope["type"] == "websocket":
        await send({"type": "websocket.close", "code": 1008})
    else:
        await answer(scope, receive, send)


def _limited(receive: Receive, limit: int) -> Receive:
    """A chunked body declares no length."""
    received = 0

    async def counting() -> Message:
        nonlocal received
        message = await receive()
        received += len(message.get("body", b""))
        if received > limit:
            raise HTTPException(413, _too_large(limit))
        return message

    return counting


def _too_large(limit: int) -> str:
    return f"The request is over the limit of {limit >> 20:,} MB."
