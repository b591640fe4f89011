"""Search as you type, and the graph around whatever is chosen."""

from datetime import UTC, date, datetime, time
from functools import partial

from fastapi.concurrency import run_in_threadpool
from nicegui import ui

from api.curating import LONGEST_SEARCH, epoch
from api.pages.checklist import Checklist
from api.pages.desk import Desk
from api.pages.explorer import Explorer
from api.pages.lists import paged, post_summary, topic_summary
from api.pages.post_actions import IN_BULK, post_actions
from api.pages.terms import KINDS, POST_KINDS, TOPIC_KINDS, source_name
from api.pages.widgets import box, empty, heading, link_button, panel, row_button, search_box, text
from graph.curation.views import Page, Paging, PostCard, TopicCard
from graph.errors import InvalidRequestError
from graph.model import PostKind, TopicKind
from graph.reading.post_filter import PostFilter
from language.plain import plain

TOPICS_SHOWN = 4
POSTS_SHOWN = 10


async def draw(desk: Desk) -> None:
    sources = await run_in_threadpool(desk.catalog.sources)
    with heading("Browse", "Everything Segue knows, whether or not it may say it."):
        link_button("Write a post", "/write", "o_edit_note")
    await Browser(desk).draw(sources)


class Browser:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._explorer = Explorer(desk, self._filters)
        self._first_topic: str | None = None
        self._first_post: str | None = None
        self._checklist = Checklist(desk, self._posts, self._post_row, post_actions(desk, *IN_BULK))

    async def draw(self, sources: dict[str, int]) -> None:
        desk = self._desk
        self._controls(sources)
        with box("browse chosen" if desk.asked("node") else "browse"):
            with box("stack results"):
                with panel("Topics") as self._topics_panel:
                    nothing = partial(text, "No topic matches.", "quiet")
                    await paged(
                        desk, self._topics, self._list_topics, nothing, "topics", TOPICS_SHOWN
                    )
                with panel("Posts") as self._posts_panel:
                    nothing_found = partial(empty, "o_search_off", "No post matches")
                    await paged(
                        desk, self._posts, self._checklist.draw, nothing_found, "posts", POSTS_SHOWN
                    )
                self._show_panels()
            await self._explorer.draw(self._best_match)

    def _controls(self, sources: dict[str, int]) -> None:
        asked = self._desk.asked
        kinds = {"": "Any kind"} | KINDS
        names = {"": "Any source"} | {name: source_name(name) for name in sources}
        with box("filters"):
            fields: dict[str, ui.input | ui.select] = {
                "q": search_box("Search topics and posts", asked("q")).props("autofocus"),
                "kind": self._choice("Kind", kinds, asked("kind")),
                "source": self._choice("Source", names, asked("source")),
                "since": ui.input("From", value=asked("since")).props("type=date stack-label"),
                "until": ui.input("To", value=asked("until")).props("type=date stack-label"),
            }
        for name, field in fields.items():
            field.on_value_change(partial(self._narrow, name, field))

    def _choice(self, label: str, options: dict[str, str], value: str) -> ui.select:
        known = options if value in options else options | {value: value}
        return ui.select(known, label=label, value=value).props("options-dense")

    async def _narrow(self, name: str, field: ui.input | ui.select) -> None:
        value = plain(field.value or "")[:LONGEST_SEARCH]
        if value == self._desk.asked(name):
            return
        if name == "q" and self._desk.asked("node"):  # Back returns to what was chosen
            self._desk.remember(step=True, node=None, open=[])
        self._desk.remember(step=False, topics=None, posts=None, more=[], **{name: value})
        self._checklist.forget()
        self._show_panels()
        await self._desk.refresh()

    def _show_panels(self) -> None:
        """A kind of topic rules out every post, and a kind of post every topic."""
        self._topics_panel.set_visibility(self._desk.asked("kind") not in POST_KINDS)
        self._posts_panel.set_visibility(self._desk.asked("kind") not in TOPIC_KINDS)

    def _filters(self) -> PostFilter:
        asked = self._desk.asked
        return PostFilter(
            kinds=(PostKind(asked("kind")),) if asked("kind") in POST_KINDS else (),
            source=asked("source") or None,
            since=_time(asked("since"), time.min),
            until=_time(asked("until"), time.max),
        )

    def _topics(self, paging: Paging) -> Page[TopicCard]:
        words, kind = self._desk.asked("q"), self._desk.asked("kind")
        usual = () if words else (TopicKind.ITEM, TopicKind.NAME)
        kinds = [TopicKind(kind)] if kind in TOPIC_KINDS else usual
        found = self._desk.catalog.topics(words, kinds, paging)
        self._first_topic = found.items[0].topic.id if found.items else None
        return found

    def _posts(self, paging: Paging) -> Page[PostCard]:
        found = self._desk.catalog.posts(self._desk.asked("q"), self._filters(), paging)
        self._first_post = found.items[0].post.id if found.items else None
        return found

    def _best_match(self) -> str | None:
        kind = self._desk.asked("kind")
        topic = None if kind in POST_KINDS else self._first_topic
        return topic or (None if kind in TOPIC_KINDS else self._first_post)

    def _list_topics(self, page: Page[TopicCard]) -> None:
        with box("list"):
            for card in page.items:
                with row_button(partial(self._explorer.centre_on, card.topic.id), "item"):
                    topic_summary(card)

    def _post_row(self, card: PostCard) -> None:
        with row_button(partial(self._explorer.centre_on, card.post.id)):
            post_summary(card)


def _time(day: str, at: time) -> int | None:
    try:
        return epoch(datetime.combine(date.fromisoformat(day), at, UTC)) if day else None
    except ValueError:
        raise InvalidRequestError(f"{day!r} is not a date, such as 2031-05-17.") from None
