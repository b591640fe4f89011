"""One open page: its address, the parts of it that reload, and the edits made from it."""

import json
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, Generic, TypeVar
from urllib.parse import urlencode

from fastapi import Request
from fastapi.concurrency import run_in_threadpool
from nicegui import ui
from starlette.datastructures import MultiDict

from api.curating import LONGEST_SEARCH
from api.pages.entrance import Visit
from api.pages.terms import describe, still_unsaid
from api.pages.widgets import box, button, icon_button, notice, text
from graph.curation.draft import Draft
from graph.curation.edits import Edit
from graph.errors import ConflictError, NotFoundError, SegueError
from language.plain import plain

T = TypeVar("T")
Change = Callable[[Draft], object]
Handler = Callable[[], Awaitable[object]]

SECONDS_TO_CONNECT = 60
FURTHEST_PAGE = 9_999


class Region(Generic[T]):
    """A part of a page, whose data is loaded off the event loop."""

    def __init__(self, load: Callable[[], T], draw: Callable[[T], object], classes: str) -> None:
        self._load = load
        self._draw = draw
        self._asked = 0
        self._loading = 0
        self.element = box(classes)

    async def fill(self) -> None:
        self._asked = asked = self._asked + 1
        self._count_loads(1)
        try:
            loaded = await run_in_threadpool(self._load)
        finally:
            self._count_loads(-1)
        # A slow search must not replace the results of a later one.
        if asked == self._asked and not self.element.is_deleted:
            with self.element.clear():
                self._draw(loaded)

    def _count_loads(self, more: int) -> None:
        self._loading += more
        if not self.element.is_deleted:
            self.element.props["aria-busy"] = "true" if self._loading else "false"

    async def refresh(self) -> None:
        try:
            await self.fill()
        except SegueError as error:
            with self.element.clear():
                notice(str(error), "bad")


class Desk:
    def __init__(self, request: Request) -> None:
        visit: Visit = request.scope["visit"]
        self.segue = visit.segue
        self.curator = visit.curator
        self.catalog = visit.segue.store.catalog
        self.client = ui.context.client
        self.id = plain(request.path_params.get("id", ""))
        self.query = MultiDict(
            [
                (name, plain(value)[:LONGEST_SEARCH])
                for name, value in request.query_params.multi_items()
            ]
        )
        self.drawn: dict[str, str] = {}  # the revision of the post whose page this is
        self.after_each_edit: list[Callable[[], None]] = []
        self.path = request.url.path
        self._refreshers: list[Handler] = []
        self._toast = box("toast-place").props("role=status aria-live=polite")
        self._toast.on("vnode-mounted", js_handler="({ el }) => toastSize.observe(el)")

    def name_page(self, name: str) -> None:
        ui.page_title(f"{name} · {self.segue.name}")

    def asked(self, name: str) -> str:
        return str(self.query.get(name, ""))

    def number(self, name: str) -> int:
        with suppress(ValueError):
            return min(max(0, int(self.asked(name))), FURTHEST_PAGE)
        return 0

    def remember(self, *, step: bool = False, **values: str | int | list[str] | None) -> None:
        """Put the view in the address bar. The Back button goes back by one `step`."""
        for name, value in values.items():
            self.query.setlist(name, value if isinstance(value, list) else [str(value or "")])
        given = [(name, value) for name, value in self.query.multi_items() if value]
        with self.client:
            history = ui.navigate.history
            (history.push if step else history.replace)(
                f"{self.path}?{urlencode(given)}".removesuffix("?")
            )

    def keep(self, key: str, value: object) -> None:
        """Store a JSON value in the browser's tab, where it outlives this page."""
        self.client.run_javascript(f"keep(...{json.dumps([key, value])})")

    async def recall(self, key: str) -> Any:
        """What was kept, or None. The browser may have changed it."""
        await self.client.connected(SECONDS_TO_CONNECT)
        script = f"recall({json.dumps(key)})"
        return await self.client.run_javascript(script, timeout=SECONDS_TO_CONNECT)

    def reveal(self, element: ui.element, edge: str = "nearest") -> None:
        """Scroll until that edge of the element shows."""
        scroll = f"getHtmlElement({element.id})?.scrollIntoView({{block: '{edge}'}})"
        self.client.run_javascript(scroll)

    async def show(
        self, load: Callable[[], T], draw: Callable[[T], object], classes: str = "stack"
    ) -> Region[T]:
        """Draw a region now, and again after each edit."""
        region = Region(load, draw, classes)
        self._refreshers.append(region.refresh)
        await region.fill()
        return region

    async def refresh(self) -> None:
        for refresh in self._refreshers:
            await refresh()

    async def save(self, change: Change) -> None:
        """Make one edit and offer to undo it. Raises SegueError if it is refused."""

        def make() -> Edit | None:
            with self.segue.store.curator.edit(self.curator or "") as draft:
                change(draft)
            return draft.saved

        try:
            edit = await run_in_threadpool(make)
        except ConflictError:
            await self.refresh()  # to show what it conflicts with
            raise
        except NotFoundError:  # its own message names an id
            await self.refresh()
            gone = "Part of that has gone since this page was drawn, so nothing was saved."
            raise NotFoundError(gone) from None
        await self._announce(edit)

    def editing(self, change: Change) -> Handler:
        return lambda: self.attempt(self.save(change))

    def undoing(self, edit: Edit) -> Handler:
        async def undo() -> None:
            curator = self.segue.store.curator
            await self._announce(await run_in_threadpool(curator.undo, self.curator or "", edit.id))

        return lambda: self.attempt(undo())

    async def attempt(self, work: Awaitable[T]) -> T | None:
        """Tell the user why, if the work is refused."""
        try:
            return await work
        except SegueError as error:
            self.tell(str(error), tone="bad")
            return None

    async def succeeds(self, work: Callable[[], object]) -> bool:
        return await self.attempt(run_in_threadpool(lambda: [work()])) is not None

    def tell(self, message: str, undo: Handler | None = None, tone: str = "") -> None:
        """The message stays until the next, since not everyone can reach Undo in a few seconds."""
        with self._toast.clear(), box(f"toast {tone}"):
            text(message)
            if undo:
                button("Undo", undo, look="flat").classes("undo").props("title=Ctrl+Z")
            icon_button("o_close", "Dismiss", self._toast.clear)

    async def _announce(self, edit: Edit | None) -> None:
        for listener in self.after_each_edit:
            listener()
        await self.refresh()
        if edit is None:
            self.tell("Nothing needed changing.")
            return
        undo = None if edit.undoes else self.undoing(edit)
        if unsaid := await run_in_threadpool(self.catalog.unsaid_after, edit):
            self.tell(f"{describe(edit)}. {still_unsaid(unsaid)}", undo, "bad")
        else:
            self.tell(describe(edit), undo)
