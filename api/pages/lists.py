"""Lists of posts and topics: in pages, with a tick box on each row for bulk actions."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Generic, TypeVar

from fastapi.concurrency import run_in_threadpool
from nicegui import ui

from api.pages.desk import Desk, Region
from api.pages.widgets import Click, Look, box, button, kind_mark, link, post_tags, text, topic_tags
from api.pages.words import count, day, dotted, post_path, shortened, topic_path
from graph.curation.draft import Draft
from graph.curation.views import LARGEST_PAGE, Page, Paging, PostCard, TopicCard

T = TypeVar("T")
Load = Callable[[Paging], Page[T]]

PAGE_SIZE = 20
LONGEST_LABEL = 320
LONGEST_TEXT = 2000


def post_summary(card: PostCard, *, linked: bool = False, whole: bool = False) -> None:
    label = shortened(card.label, LONGEST_LABEL)
    link(label, post_path(card.post.id), "name") if linked else text(label, "name")
    if whole and card.rest:
        text(shortened(card.rest, LONGEST_TEXT), "rest")
    with box("meta"):
        kind_mark(card.post.kind)
        text(dotted(card.post.publisher, day(card.post.published)))
        post_tags(card)


def topic_summary(card: TopicCard, *, linked: bool = False) -> None:
    topic = card.topic
    link(topic.label, topic_path(topic.id), "name") if linked else text(topic.label, "name")
    with box("meta"):
        kind_mark(topic.kind)
        text(dotted(count(card.posts, "post") if card.posts else None, topic.description))
        topic_tags(card)


def linked_posts(cards: Sequence[PostCard]) -> None:
    with box("list"):
        for card in cards:
            with box("item"), box("grow"):
                post_summary(card, linked=True)


async def paged(
    desk: Desk,
    load: Load[T],
    draw: Callable[[Page[T]], object],
    nothing: Click,
    name: str = "page",
    size: int = PAGE_SIZE,
) -> Region[Page[T]]:
    """`name` is the page number's in the address."""

    def load_page() -> Page[T]:
        page = load(Paging.numbered(desk.number(name), size))
        if not page.items and desk.query.pop(name, None):  # edits have emptied it
            return load_page()
        return page

    async def turn(by: int) -> None:
        desk.remember(step=True, **{name: desk.number(name) + by})
        await region.refresh()
        desk.reveal(region.element, "start")

    def draw_page(page: Page[T]) -> None:
        draw(page) if page.items else nothing()
        if page.next or desk.number(name):
            with box("pager"):
                button("Previous", lambda: turn(-1), look="flat").set_enabled(desk.number(name) > 0)
                text(f"Page {desk.number(name) + 1}", "quiet")
                button("Next", lambda: turn(1), look="flat").set_enabled(bool(page.next))

    region = await desk.show(load_page, draw_page, "paged")
    return region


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


def post_ids(cards: Sequence[PostCard]) -> list[str]:
    return [card.post.id for card in cards]


def _approve(draft: Draft, cards: list[PostCard]) -> None:
    draft.expect({card.post.id: card.revision for card in cards})
    draft.approve(post_ids(cards))


def post_actions(desk: Desk, *labels: str) -> list[Action[PostCard]]:
    changes: dict[str, Callable[[Draft, list[PostCard]], None]] = {
        "Approve": _approve,
        "Withdraw approval": lambda draft, cards: draft.approve(post_ids(cards), False),
        "Hide": lambda draft, cards: draft.hide(post_ids(cards)),
        "Show": lambda draft, cards: draft.hide(post_ids(cards), False),
        "Pin": lambda draft, cards: draft.pin(post_ids(cards)),
        "Unpin": lambda draft, cards: draft.pin(post_ids(cards), False),
        "Lift embargo": lambda draft, cards: draft.embargo(post_ids(cards), None),
        "Delete": lambda draft, cards: draft.delete(post_ids(cards)),
        "Restore": lambda draft, cards: draft.undelete(post_ids(cards)),
    }
    return [
        action(desk, label, changes[label], "danger" if label == "Delete" else "plain")
        for label in labels
    ]


class Checklist(Generic[T]):
    def __init__(
        self,
        page: Page[T],
        load: Load[T],
        draw: Callable[[T], object],
        actions: Sequence[Action[T]],
        *,
        on_each_row: bool = True,
    ) -> None:
        self._page = page
        self._load = load
        self._actions = actions
        self._everything: list[T] = []  # of every page, once the curator has asked for that
        with box("bulk"):
            self._all = ui.checkbox().props('dense aria-label="Select all on this page"')
            self._all.on("update:model-value", self._tick_all)
            self._bar = box("actions grow")
        with box("list"):
            self._ticks = [self._row(item, draw, on_each_row) for item in page.items]
        self._show_bar()

    def _row(self, item: T, draw: Callable[[T], object], with_actions: bool) -> ui.checkbox:
        with box("item"):
            tick = ui.checkbox(on_change=self._changed).props("dense aria-label=Select")
            with box("grow"):
                draw(item)
            if with_actions:
                with box("actions"):
                    self._buttons([item])
        return tick

    def _buttons(self, items: list[T]) -> None:
        for each in self._actions:
            button(each.label, partial(each.run, items), look=each.look).classes("small")

    def _tick_all(self) -> None:
        wanted = self._all.value
        for tick in self._ticks:
            tick.value = wanted

    def _changed(self) -> None:
        self._everything = []
        self._show_bar()

    async def _take_every_page(self) -> None:
        every = await run_in_threadpool(self._load, Paging(limit=LARGEST_PAGE))
        self._everything = list(every.items)
        self._show_bar()

    def _show_bar(self) -> None:
        rows = zip(self._page.items, self._ticks, strict=True)
        chosen = self._everything or [item for item, tick in rows if tick.value]
        with self._bar.clear():
            text(f"{len(chosen):,} selected" if chosen else "Select all", "quiet")
            if chosen:
                self._buttons(chosen)
            if self._page.next and len(chosen) == len(self._ticks):
                label = f"Select every page (up to {LARGEST_PAGE:,})"
                button(label, self._take_every_page, look="flat").classes("small")
