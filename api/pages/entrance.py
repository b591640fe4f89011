"""The way from the API's application into the pages' own.

NiceGUI takes seconds to import and brings slow middleware, so it has an application to itself,
which gets only what no route of the API matched and is not loaded until somebody visits.
"""

import asyncio
from collections.abc import Callable
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from functools import partial
from importlib import import_module
from pathlib import Path
from urllib.parse import urlencode

from fastapi import APIRouter, BackgroundTasks, FastAPI, HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import FileResponse, HTMLResponse, RedirectResponse
from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from api.access import Access
from api.gate import refuse
from api.pages.sessions import SignIn, SignIns
from api.routes.ingest import MAX_FILES, sources_in
from api.services import Segue, Services

STATIC = Path(__file__).parent / "static"
UPLOAD_PATH = "/sources/upload"
CURATORS_SECTIONS = {
    "browse",
    "posts",
    "topics",
    "write",
    "review",
    "sources",
    "history",
    "insights",
}
CHAT, FRAMEWORK, SOCKET = "", "_nicegui", "_nicegui_ws"
HEADERS = {
    # Vue compiles templates in the browser, which takes 'unsafe-eval'.
    "Content-Security-Policy": (
        "default-src 'self'; script-src 'self' 'unsafe-inline' 'unsafe-eval'; "
        "style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
        "frame-ancestors 'none'; form-action 'self'; base-uri 'none'"
    ),
    "X-Frame-Options": "DENY",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}

router = APIRouter(include_in_schema=False)


@dataclass(frozen=True)
class Visit:
    segue: Services
    sign_ins: SignIns
    sign_in: SignIn | None
    events: asyncio.Lock = field(default_factory=asyncio.Lock)  # keeps a page's events in order

    @property
    def curator(self) -> str | None:
        return self.sign_in.name if self.sign_in else None

    async def is_signed_out(self) -> bool:
        """Whether the sign-in that the page was drawn for has ended."""
        sign_in = self.sign_in
        return sign_in is not None and not await run_in_threadpool(self.sign_ins.lasts, sign_in)


class Pages:
    def __init__(self, services: Services, access: Access, otherwise: ASGIApp) -> None:
        self._services = services
        self._access = access
        self._sign_ins = SignIns(access, services.database)
        self._otherwise = otherwise
        self._site: ASGIApp | None = None
        self._loading = asyncio.Lock()
        self._running = AsyncExitStack()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        section = scope["path"].removeprefix("/").partition("/")[0]
        if section not in (*CURATORS_SECTIONS, CHAT, FRAMEWORK, SOCKET):
            is_a_person = section != "v1" and "text/html" in Headers(scope=scope).get("accept", "")
            return await (no_such_page() if is_a_person else self._otherwise)(scope, receive, send)
        connection = HTTPConnection(scope)
        sign_in = await run_in_threadpool(self._sign_ins.of, connection)
        # With an API key, an open chat page would be a way to converse without it.
        if sign_in or not (section in CURATORS_SECTIONS or self._access.api_key):
            site = self._site or await self._load()
            visiting = {**scope, "visit": Visit(self._services, self._sign_ins, sign_in)}
            await site(visiting, receive, partial(_with_headers, send))
        else:
            wanted = f"{connection.url.path}?{connection.url.query}".removesuffix("?")
            await refuse(go_to(f"/sign-in?{urlencode({'next': wanted})}"), scope, receive, send)
        return None

    async def close(self) -> None:
        await self._running.aclose()

    async def _load(self) -> ASGIApp:
        async with self._loading:
            if self._site is None:
                module = await run_in_threadpool(import_module, "api.pages.site")
                build: Callable[[], FastAPI] = module.build_site
                site = build()
                await self._running.enter_async_context(site.router.lifespan_context(site))
                self._site = site
        return self._site


async def _with_headers(send: Send, message: Message) -> None:
    if message["type"] == "http.response.start":
        message["headers"] = list(message.get("headers", ()))
        MutableHeaders(scope=message).update(HEADERS)
    await send(message)


@router.post(UPLOAD_PATH, status_code=202)
async def upload(segue: Segue, request: Request, afterwards: BackgroundTasks) -> None:
    """Answers before the reading starts, since nothing can be cancelled after that."""
    if not await run_in_threadpool(sign_ins(request).of, request):
        raise HTTPException(401, "Sign in first.")
    form = await request.form(max_files=MAX_FILES, max_fields=MAX_FILES)
    if sources := sources_in(segue, form):
        afterwards.add_task(segue.job.run, sources)
    afterwards.add_task(form.close)


@router.get("/segue.css")
@router.get("/segue.js")
@router.get("/segue.svg")
async def static_file(request: Request) -> Response:
    name = request.scope["route"].path.removeprefix("/")
    return FileResponse(STATIC / name, headers={"Cache-Control": "no-cache"})


def sign_ins(request: Request) -> SignIns:
    return SignIns(request.app.state.access, request.app.state.services.database)


def no_such_page() -> Response:
    return HTMLResponse((STATIC / "not-found.html").read_bytes(), 404, HEADERS)


def go_to(path: str) -> Response:
    return RedirectResponse(path, 303, HEADERS)
