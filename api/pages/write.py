"""Writing a post of one's own."""

from functools import partial

from fastapi.concurrency import run_in_threadpool
from nicegui import ui

from api.pages.desk import Desk
from api.pages.dialogs import Question, ask_topic
from api.pages.widgets import box, button, heading, icon_button, panel, tag, text
from api.pages.words import POST_KINDS, post_path
from graph.curation.draft import Draft
from graph.errors import SegueError
from graph.model import PostKind, Topic


async def draw(desk: Desk) -> None:
    topics = []
    if wanted := desk.asked("topic"):
        topics.append((await run_in_threadpool(desk.catalog.topic_card, wanted)).topic)
    with box("stack narrow"):
        heading("Write a post", "Segue can say it from the next turn. It counts as approved.")
        Form(desk, topics)


class Form:
    def __init__(self, desk: Desk, topics: list[Topic]) -> None:
        self._desk = desk
        self._topics = {topic.id: topic for topic in topics}
        self._written = ""
        with panel():
            self._kind = ui.select(POST_KINDS, label="Kind", value=PostKind.ARTICLE.value)
            self._title = ui.input("Title", value=desk.asked("title")).props("autofocus")
            self._text = ui.textarea("Text").props("rows=8")
            self._text.props('hint="One sentence on each line, in the order to tell them."')
            self._chosen = box("meta")
            with box("halves"):
                self._publisher = ui.input("Publisher (optional)")
                self._url = ui.input("Link (optional)").props("type=url")
            self._grave = ui.checkbox("It is about death or suffering: keep jokes away from it")
            self._fault = text("", "fault").props("role=alert")
            with box("actions end"):
                self._button = button("Publish", self._publish, look="main")
        self._show_topics()

    def _show_topics(self) -> None:
        with self._chosen.clear():
            text("About")
            for topic in self._topics.values():
                with tag(topic.label, "good"):
                    icon_button("o_close", f"Remove {topic.label}", partial(self._drop, topic))
            button("Add a topic", self._ask, "o_add", "flat").classes("small")

    def _drop(self, topic: Topic) -> None:
        self._topics.pop(topic.id, None)
        self._show_topics()

    async def _ask(self) -> None:
        async def add(topic: Topic) -> None:
            self._topics[topic.id] = topic
            self._show_topics()

        await ask_topic(self._desk, Question(self._desk, "What is it about?"), add)

    def _write(self, draft: Draft) -> None:
        self._written = draft.write_post(
            PostKind(self._kind.value),
            self._title.value,
            list(filter(str.strip, (self._text.value or "").splitlines())),
            list(self._topics),
            publisher=self._publisher.value,
            url=self._url.value,
            grave=bool(self._grave.value),
        )

    async def _publish(self) -> None:
        self._button.disable()
        try:
            await self._desk.save(self._write)
        except SegueError as error:
            self._fault.text = str(error)
            self._button.enable()
        else:
            ui.navigate.to(post_path(self._written))
