"""A paged list with a tick box on each row, for acting on many at once."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Generic, TypeVar

from fastapi.concurrency import run_in_threadpool
from nicegui import ui

from api.pages.desk import Desk
from api.pages.lists import Load
from api.pages.widgets import Look, box, button, text
from graph.curation.draft import Draft
from graph.curation.views import LARGEST_PAGE, Page, Paging

T = TypeVar("T")


@dataclass(frozen=True)
class Action(Generic[T]):
    label: str
    run: Callable[[list[T]], Awaitable[object] | None]
    look: Look = "plain"


def action(
    desk: Desk,
    label: str,
    change: Callable[[Draft, list[T]], object],
    look: Look = "plain",
) -> Action[T]:
    return Action(label, lambda items: desk.editing(lambda draft: change(draft, items))(), look)


def action_buttons(actions: Sequence[Action[T]], items: list[T], classes: str = "small") -> None:
    for each in actions:
        button(each.label, partial(each.run, items), look=each.look).classes(classes)


class Checklist(Generic[T]):
    """Ticks last from page to page, until an edit is made."""

    def __init__(
        self,
        desk: Desk,
        load: Load[T],
        row: Callable[[T], object],
        bulk: Sequence[Action[T]],
        on_each_row: Sequence[Action[T]] = (),
    ) -> None:
        self._load = load
        self._row = row
        self._bulk = bulk
        self._on_each_row = on_each_row
        self._chosen: dict[T, None] = {}
        self._ticks: dict[T, ui.checkbox] = {}
        self._has_other_pages = False
        desk.after_each_edit.append(self.forget)

    def forget(self) -> None:
        self._chosen.clear()

    def draw(self, page: Page[T]) -> None:
        self._has_other_pages = page.next is not None
        with box("bulk"):
            self._all = _tick_box("Select all on this page", partial(self._toggle, page.items))
            self._status = text("", "quiet").props("role=status")
            self._bar = box("bulk-actions")
        with box("list"):
            self._ticks = {item: self._draw_row(item) for item in page.items}
        self._show()

    def _draw_row(self, item: T) -> ui.checkbox:
        with box("item"):
            tick = _tick_box("Select", partial(self._toggle, [item]))
            with box("grow") as summary:
                self._row(item)
            with box("actions") as buttons:
                action_buttons(self._on_each_row, [item])
            for control in (tick, *buttons):
                control.props["aria-describedby"] = summary.html_id
        return tick

    def _toggle(self, items: Sequence[T]) -> None:
        if all(item in self._chosen for item in items):
            self._chosen = {item: None for item in self._chosen if item not in items}
        else:
            self._chosen |= dict.fromkeys(items)
        self._show()

    async def _take_every_page(self) -> None:
        every = await run_in_threadpool(self._load, Paging(limit=LARGEST_PAGE))
        self._chosen |= dict.fromkeys(every.items)
        self._show()

    def _untick_all(self) -> None:
        self.forget()
        self._show()

    def _show(self) -> None:
        chosen = list(self._chosen)
        for item, tick in self._ticks.items():
            tick.value = item in self._chosen
        here = sum(item in self._chosen for item in self._ticks)
        self._all.value = here == len(self._ticks)
        elsewhere = f", {len(chosen) - here:,} on other pages" if len(chosen) > here else ""
        self._status.text = f"{len(chosen):,} selected{elsewhere}" if chosen else "Select all"
        with self._bar.clear():
            if chosen:
                action_buttons(self._bulk, chosen)
                if self._has_other_pages and self._all.value:
                    label = f"Select every page (up to {LARGEST_PAGE:,})"
                    button(label, self._take_every_page, look="flat").classes("small")
                button("Select none", self._untick_all, look="flat").classes("small")


def _tick_box(label: str, on_toggle: Callable[[], None]) -> ui.checkbox:
    tick = ui.checkbox().props("dense").on("update:model-value", on_toggle, [])
    tick.props["aria-label"] = label
    return tick
