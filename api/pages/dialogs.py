"""Questions that a page asks before an edit."""

from collections.abc import Awaitable, Callable
from datetime import datetime
from functools import partial

from nicegui import ui

from api.curating import LONGEST_SEARCH, epoch, moment
from api.pages.desk import Change, Desk, Region
from api.pages.lists import topic_summary
from api.pages.widgets import box, button, keep_typing, labelled, row_button, search_box, text
from graph.curation.draft import Draft
from graph.curation.views import Page, Paging, TopicCard
from graph.errors import InvalidRequestError, SegueError
from graph.model import Topic
from language.plain import plain

CHOICES = Paging(limit=6)


class EditDialog:
    """A dialog that stays open, with what was typed, until its edit is accepted."""

    def __init__(self, desk: Desk, title: str, lead: str = "", leave: str = "Cancel") -> None:
        self._desk = desk
        with desk.client, ui.dialog(value=True) as self._dialog, box("panel question"):
            text(title, tag="h2")
            if lead:
                text(lead, "quiet")
            self.body = box("stack")
            self._fault = text("", "fault").props("role=alert")
            with box("actions end") as self._buttons:
                button(leave, self._close, look="flat")
        # Quasar moves the keyboard into a dialog only when its transition has ended.
        self._dialog.props("no-backdrop-dismiss transition-duration=0")
        self._dialog.on("hide", self._dialog.delete)
        self._dialog.props["aria-label"] = title
        self._answered = False
        self._kept: list[str] = []

    def keep(self, field: ui.input, key: str) -> None:
        """What is typed there comes back with the dialog, until it is saved."""
        keep_typing(field, key)
        self._kept.append(key)

    def offer(self, label: str, change: Change, *, main: bool = True) -> None:
        with self._buttons:
            made = button(label, lambda: self.save(change), look="main" if main else "plain")
        if not main:
            made.move(target_index=1)  # after Cancel, and before the main button

    async def save(self, change: Change) -> None:
        await self.settle(lambda: self._desk.save(change))

    async def settle(self, work: Callable[[], Awaitable[object]]) -> None:
        if self._answered:  # a double click
            return
        self._answered = True
        try:
            await work()
        except SegueError as error:
            self._fault.text, self._answered = str(error), False
        else:
            for key in self._kept:
                self._desk.keep(key, None)
            self._close()

    def _close(self) -> None:
        self._dialog.close()  # It returns the dialog, which a button would open again by awaiting.


def confirm(desk: Desk, title: str, lead: str, label: str, change: Change) -> None:
    EditDialog(desk, title, lead).offer(label, change)


def ask_wording(
    desk: Desk,
    title: str,
    current: str | None,
    original: str | None,
    reword: Callable[[Draft, str | None], object],
    lead: str = "",
) -> EditDialog:
    def save(draft: Draft, words: str | None) -> None:
        draft.expect(desk.drawn)
        reword(draft, words)

    question = EditDialog(desk, title, lead)
    with question.body:
        field = ui.textarea("Your wording", value=current or "").props("autogrow autofocus")
        if original and original != current:
            labelled("The original", original)
    if original != current:
        question.offer("Use the original", lambda draft: save(draft, None), main=False)
    question.offer("Save", lambda draft: save(draft, field.value or ""))
    return question


def ask_embargo(desk: Desk, post_ids: list[str], until: int | None = None) -> None:
    def save(draft: Draft) -> None:
        draft.embargo(post_ids, _time(field.value))

    question = EditDialog(desk, "Embargo", "Segue says nothing of it until this time.")
    end = moment(until)
    with question.body:
        field = ui.input("Until (UTC)", value=f"{end:%Y-%m-%dT%H:%M}" if end else "")
        field.props("type=datetime-local stack-label autofocus")
        field.on("keydown.enter", partial(question.save, save))
    if until:
        question.offer("Lift it", lambda draft: draft.embargo(post_ids, None), main=False)
    question.offer("Save", save)


def _time(typed: str | None) -> int | None:
    try:
        return epoch(datetime.fromisoformat(typed or ""))
    except ValueError:
        raise InvalidRequestError("Choose a date and a time.") from None


async def ask_topic(
    desk: Desk,
    question: EditDialog,
    chosen: Callable[[Topic], Awaitable[object]],
    words: str = "",
    without: str | None = None,
) -> None:
    def draw(found: Page[TopicCard]) -> None:
        cards = [card for card in found.items if card.topic.id != without]
        for card in cards:
            with row_button(partial(question.settle, partial(chosen, card.topic)), "item"):
                topic_summary(card)
        if not cards:
            text("No other topic has a name that begins so. Try fewer letters.", "quiet")

    def find() -> Page[TopicCard]:
        return desk.catalog.topics(plain(field.value or "")[:LONGEST_SEARCH], paging=CHOICES)

    with question.body:
        field = search_box("Find a topic", words).props("autofocus")
        field.on("focus", js_handler="({ target }) => target.select?.()")
        found = Region(find, draw, "list choices")
    field.on_value_change(found.refresh)
    await found.refresh()
