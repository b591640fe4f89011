"""The NiceGUI application: which page is at which address, and who may use its socket."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any
from urllib.parse import parse_qs

from fastapi import FastAPI, Request, Response
from nicegui import Client, app, core, ui
from starlette.types import ASGIApp, Receive, Scope, Send

from api.gate import refuse
from api.pages import (
    browse,
    chat,
    history,
    insights,
    judging,
    post,
    review,
    runs,
    sources,
    topic,
    transcripts,
    unanswered,
    versions,
    write,
)
from api.pages.desk import Desk
from api.pages.entrance import SOCKET, STATIC, Visit, no_such_page
from api.pages.frame import frame
from api.pages.terms import ACCENT, DANGER
from api.pages.widgets import empty
from api.problems import status_of
from graph.errors import SegueError

Draw = Callable[[Desk], Awaitable[None]]

PAGES: dict[str, tuple[str, Draw]] = {
    "/": ("Chat", chat.draw),
    "/browse": ("Browse", browse.draw),
    "/posts/{id}": ("Browse", post.draw),
    "/topics/{id}": ("Browse", topic.draw),
    "/write": ("Browse", write.draw),
    "/write/{id}": ("Browse", write.draw),
    "/review": ("Review", review.draw),
    "/sources": ("Sources", sources.draw),
    f"{runs.PATH}/{{id}}": ("Sources", runs.draw),
    "/insights": ("Insights", insights.draw),
    "/insights/transcripts": ("Insights", transcripts.draw_list),
    "/insights/transcripts/{id}": ("Insights", transcripts.draw_one),
    "/insights/unanswered": ("Insights", unanswered.draw),
    "/insights/judge": ("Insights", judging.draw),
    "/history": ("History", history.draw),
    f"{history.EDIT_PATH}/{{id}}": ("History", history.draw_one),
    versions.PATH: ("History", versions.draw),
}
SECONDS_TO_DRAW = 60
SECONDS_TO_RECONNECT = 30
SECONDS_TO_NOTICE_SIGN_OUT = 15  # for a page that nobody touches
HEAD = '<link rel="stylesheet" href="/segue.css"><script defer src="/segue.js"></script>'


def build_site() -> FastAPI:
    """NiceGUI keeps its state in globals, so a process can do this once."""
    for path, (section, draw) in PAGES.items():
        ui.page(path, response_timeout=SECONDS_TO_DRAW)(_page(section, draw))
    ui.add_head_html(HEAD, shared=True)
    ui.button.default_props("no-caps unelevated no-wrap")
    for field in (ui.input, ui.textarea, ui.select):
        field.default_props("outlined dense")
    app.colors(primary=ACCENT, negative=DANGER)
    app.on_page_exception(_fault)
    app.add_exception_handler(404, lambda _request, _error: no_such_page())
    _guard_events()
    site = FastAPI(openapi_url=None)
    site.add_middleware(_SocketGuard)
    ui.run_with(
        site,
        title="Segue",
        favicon=(STATIC / "segue.svg").read_text(encoding="utf-8"),
        language="en-US",
        tailwind=False,
        binding_refresh_interval=None,
        reconnect_timeout=SECONDS_TO_RECONNECT,
        show_welcome_message=False,
    )
    return site


def _page(section: str, draw: Draw) -> Callable[[Request], Awaitable[None]]:
    async def page(request: Request) -> None:
        desk = Desk(request)
        if desk.curator:
            watch = partial(_leave_if_signed_out, desk.client)
            ui.timer(SECONDS_TO_NOTICE_SIGN_OUT, watch, immediate=False)
        with frame(desk, section):
            try:
                await draw(desk)
            except SegueError as error:
                desk.client.status_code = status_of(error)
                empty("o_search_off", "Nothing to show", str(error), "h1")

    return page


def _fault() -> None:
    empty("o_error", "Segue hit a fault of its own", "The server's log has the details.")


class _SocketGuard:
    """A socket names its page. If that was drawn for a curator, it needs the cookie too."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not scope["path"].startswith(f"/{SOCKET}") or _may_connect(scope):
            await self._app(scope, receive, send)
        else:
            await refuse(Response(status_code=401), scope, receive, send)


def _may_connect(scope: Scope) -> bool:
    named = parse_qs(scope["query_string"].decode("latin-1")).get("client_id", [])
    pages = [Client.instances[key] for key in named if key in Client.instances]
    private = any(page.request.scope["visit"].curator for page in pages)
    return len(named) == 1 and (bool(scope["visit"].curator) or not private)


def _guard_events() -> None:
    """NiceGUI would pass an event from any socket to whichever page the event names."""
    deliver = core.sio.handlers["/"]["event"]

    async def deliver_allowed(socket_id: str, event: dict[str, Any]) -> None:
        page = Client.instances.get(event["client_id"])
        if page and page.id in core.sio.rooms(socket_id):
            async with page.request.scope["visit"].events:
                if not await _leave_if_signed_out(page):
                    deliver(socket_id, event)

    core.sio.on("event", deliver_allowed)


async def _leave_if_signed_out(page: Client) -> bool:
    visit: Visit = page.request.scope["visit"]
    if ended := await visit.is_signed_out():
        with page:
            ui.navigate.reload()
    return ended
