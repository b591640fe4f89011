"""Signing in, and the way from the API's application into the pages' own.

NiceGUI takes seconds to import and brings slow middleware, so it has an application to itself,
which gets only what no route of the API matched and is not loaded until somebody visits.
"""

import asyncio
from collections.abc import Callable
from contextlib import AsyncExitStack
from dataclasses import dataclass
from functools import partial
from html import escape
from importlib import import_module
from pathlib import Path
from string import Template
from typing import Annotated, Any
from urllib.parse import urlencode

from fastapi import APIRouter, FastAPI, Form, HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import FileResponse, HTMLResponse, RedirectResponse
from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from api.access import Access
from api.curating import ANONYMOUS
from api.pages import sessions
from api.routes.ingest import ingest
from api.services import Segue, Services
from graph.curation.draft import LONGEST_NAME
from language.plain import plain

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
Field = Annotated[str, Form()]


@dataclass(frozen=True)
class Visit:
    segue: Services
    curator: str | None  # the name of the one who is signed in


class Pages:
    def __init__(self, services: Services, access: Access, otherwise: ASGIApp) -> None:
        self._services = services
        self._access = access
        self._otherwise = otherwise
        self._site: ASGIApp | None = None
        self._loading = asyncio.Lock()
        self._running = AsyncExitStack()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        section = scope["path"].removeprefix("/").partition("/")[0]
        if section not in (*CURATORS_SECTIONS, CHAT, FRAMEWORK, SOCKET):
            return await self._otherwise(scope, receive, send)
        connection = HTTPConnection(scope)
        curator = sessions.curator_of(self._access, connection)
        # With an API key, an open chat page would be a way to converse without it.
        if curator or not (section in CURATORS_SECTIONS or self._access.api_key):
            site = self._site or await self._load()
            visiting = {**scope, "visit": Visit(self._services, curator)}
            await site(visiting, receive, partial(_with_headers, send))
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": 1008})
        else:
            wanted = f"{connection.url.path}?{connection.url.query}".removesuffix("?")
            await _go_to(f"/sign-in?{urlencode({'next': wanted})}")(scope, receive, send)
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


@router.get("/sign-in")
async def follow_link(request: Request, ticket: str | None = None, next: str = "/") -> Response:
    if ticket is None:
        return _form(request, next)
    if sessions.is_ticket(request.app.state.access, ticket):
        return _signed_in(request, _curator(request) or ANONYMOUS, next)
    return _form(
        request, next, "That link has expired. Paste the token, or restart for a new link."
    )


@router.post("/sign-in")
async def sign_in(
    request: Request, token: Field = "", name: Field = "", next: Field = "/"
) -> Response:
    if not (request.app.state.access.is_curator(token.strip()) or _curator(request)):
        return _form(request, next, "That is not the curator's token.", name)
    name = plain(name)[:LONGEST_NAME]
    return _signed_in(request, name if any(map(str.isalnum, name)) else ANONYMOUS, next)


@router.post("/sign-out")
async def sign_out(request: Request) -> Response:
    response = _go_to("/")
    sessions.end_session(request, response)
    return response


@router.post(UPLOAD_PATH)
async def upload(segue: Segue, request: Request) -> dict[str, Any]:
    if not _curator(request):
        raise HTTPException(401, "Sign in first.")
    return await ingest(segue, request)


@router.get("/segue.css")
@router.get("/segue.js")
@router.get("/segue.svg")
async def static_file(request: Request) -> Response:
    name = request.scope["route"].path.removeprefix("/")
    return FileResponse(STATIC / name, headers={"Cache-Control": "no-cache"})


def _curator(request: Request) -> str | None:
    return sessions.curator_of(request.app.state.access, request)


def _form(request: Request, wanted: str, fault: str = "", name: str = "") -> Response:
    """A plain form, so that the token is never sent over a socket or kept in a page's state."""
    curator = _curator(request)
    values = {
        "heading": "Your name" if curator else "Curator sign-in",
        "action": "Save" if curator else "Sign in",
        "token_field": "hidden disabled" if curator else "",
        "name": name or curator or "",
        "next": wanted,
        "fault": fault,
    }
    page = Template((STATIC / "sign-in.html").read_text(encoding="utf-8"))
    html = page.substitute({key: escape(plain(value)) for key, value in values.items()})
    return HTMLResponse(html, 401 if fault else 200, HEADERS | {"Cache-Control": "no-store"})


def _signed_in(request: Request, name: str, wanted: str) -> Response:
    section = wanted.partition("?")[0].split("/")[:2]
    is_ours = wanted.startswith("/") and section[1] in CURATORS_SECTIONS
    response = _go_to(plain(wanted) if is_ours else "/")
    sessions.start_session(request.app.state.access, request, response, name)
    return response


def _go_to(path: str) -> Response:
    return RedirectResponse(path, 303, HEADERS)
