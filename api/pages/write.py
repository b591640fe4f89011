"""Writing a post of one's own, and writing it again."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from fastapi.concurrency import run_in_threadpool
from nicegui import ui
from pydantic import TypeAdapter, ValidationError

from api.pages.desk import Desk
from api.pages.dialogs import EditDialog, ask_topic
from api.pages.terms import POST_KINDS, lines_in, post_path
from api.pages.widgets import (
    box,
    button,
    heading,
    icon_button,
    keep_typing,
    link_button,
    panel,
    tag,
    text,
)
from graph.curation.draft import Draft
from graph.errors import InvalidRequestError, SegueError
from graph.model import PostKind, Topic

TEXT_HINT = 'hint="One sentence on each line, in the order to tell them."'
GRAVE = "It is about death or suffering: keep jokes away from it"
CHOICES = {"kind", "grave", "topics"}

Field = ui.input | ui.select | ui.checkbox


@dataclass
class Manuscript:
    kind: PostKind = PostKind.ARTICLE
    title: str = ""
    text: str = ""
    publisher: str = ""
    url: str = ""
    grave: bool = False
    topics: dict[str, str] = field(default_factory=dict)  # labels, by id


MANUSCRIPT = TypeAdapter(Manuscript)


async def draw(desk: Desk) -> None:
    given = await run_in_threadpool(_as_published if desk.id else _as_asked, desk)
    with box("stack narrow"):
        title = "Rewrite the post" if desk.id else "Write a post"
        heading(title, "Segue can say it from the next turn. It counts as approved.")
        form = Form(desk, given)
    await form.restore_choices()


def _as_asked(desk: Desk) -> Manuscript:
    topics = [desk.catalog.topic_card(key).topic for key in desk.query.getlist("topic") if key]
    return Manuscript(title=desk.asked("title"), topics={t.id: t.label for t in topics})


def _as_published(desk: Desk) -> Manuscript:
    detail = desk.catalog.post(desk.id)
    card, post = detail.card, detail.card.post
    if not card.written:
        raise InvalidRequestError("Only a post that a curator wrote can be rewritten.")
    desk.drawn = {post.id: card.revision}
    sentences = [*detail.chain, *(s for s in detail.sentences if s.step is None)]
    return Manuscript(
        kind=post.kind,
        title=post.title or "",
        text="\n".join(sentence.text for sentence in sentences),
        publisher=post.publisher or "",
        url=post.url or "",
        grave=post.grave,
        topics={topic.id: topic.label for topic in detail.topics},
    )


class Form:
    """What is typed is kept in the tab until it is published, so that a reload loses nothing."""

    def __init__(self, desk: Desk, given: Manuscript) -> None:
        self._desk = desk
        self._given = given
        self._key = f"draft {desk.id} {desk.query}"
        self._topics = dict(given.topics)
        self._written = ""
        self._is_keeping = False
        with box("notice panel-head") as self._restored:
            text("This is your unpublished draft.")
            button("Discard it", self._discard, look="flat").classes("small")
        self._restored.set_visibility(False)
        with panel():
            kind = ui.select(POST_KINDS, label="Kind", value=given.kind)
            title = ui.input("Title", value=given.title).props("autofocus")
            words = ui.textarea("Text", value=given.text).props(f"rows=8 {TEXT_HINT}")
            self._chosen = box("meta")
            with box("halves"):
                publisher = ui.input("Publisher (optional)", value=given.publisher)
                url = ui.input("Link (optional)", value=given.url).props("type=url")
            grave = ui.checkbox(GRAVE, value=given.grave)
            self._fault = text("", "fault").props("role=alert")
            with box("actions end"):
                if desk.id:
                    link_button("Back to the post", post_path(desk.id), look="flat")
                self._button = button("Publish", self._publish, look="main")
        self._texts = {"title": title, "text": words, "publisher": publisher, "url": url}
        self._choices: dict[str, ui.select | ui.checkbox] = {"kind": kind, "grave": grave}
        for name, each in self._texts.items():
            keep_typing(each, f"{self._key} {name}", partial(self._restored.set_visibility, True))
        for choice in self._choices.values():
            choice.on_value_change(self._keep_choices)
        self._show_topics()

    async def restore_choices(self) -> None:
        """The kind, the tick and the topics, unless one has been chosen afresh meanwhile."""
        with suppress(ValidationError):  # none were kept
            draft = MANUSCRIPT.validate_python(await self._desk.recall(self._key))
            if not self._has_new_choices():
                self._fill(draft, self._choices)
                self._restored.set_visibility(True)
        self._is_keeping = True
        self._keep_choices()

    def _discard(self) -> None:
        self._fill(self._given, self._texts | self._choices)
        self._restored.set_visibility(False)

    def _fill(self, manuscript: Manuscript, fields: Mapping[str, Field]) -> None:
        for name, each in fields.items():
            each.value = getattr(manuscript, name)
        self._topics = dict(manuscript.topics)
        self._show_topics()

    def _typed(self) -> Manuscript:
        fields = self._texts | self._choices
        values = {name: each.value for name, each in fields.items() if each.value}
        return MANUSCRIPT.validate_python(values | {"topics": self._topics})

    def _has_new_choices(self) -> bool:
        typed = self._typed()
        return any(getattr(typed, name) != getattr(self._given, name) for name in CHOICES)

    def _keep_choices(self) -> None:
        if self._is_keeping:
            choices = MANUSCRIPT.dump_python(self._typed(), mode="json", include=CHOICES)
            self._desk.keep(self._key, choices if self._has_new_choices() else None)

    def _show_topics(self) -> None:
        self._keep_choices()
        with self._chosen.clear():
            text("About")
            for key, label in self._topics.items():
                with tag(label, "good"):
                    icon_button("o_close", f"Remove {label}", partial(self._drop, key))
            button("Add a topic", self._ask, "o_add", "flat").classes("small")

    def _drop(self, topic_id: str) -> None:
        self._topics.pop(topic_id, None)
        self._show_topics()

    async def _ask(self) -> None:
        async def add(topic: Topic) -> None:
            self._topics[topic.id] = topic.label
            self._show_topics()

        await ask_topic(self._desk, EditDialog(self._desk, "What is it about?"), add)

    def _write(self, draft: Draft) -> None:
        typed = self._typed()
        draft.expect(self._desk.drawn)
        self._written = draft.write_post(
            typed.kind,
            typed.title,
            lines_in(typed.text),
            list(typed.topics),
            publisher=typed.publisher,
            url=typed.url,
            grave=typed.grave,
            in_place_of=self._desk.id or None,
        )

    async def _publish(self) -> None:
        try:
            await self._desk.save(self._write)
        except SegueError as error:
            self._fault.text = str(error)
        else:
            self._button.disable()
            for key in (self._key, *(f"{self._key} {name}" for name in self._texts)):
                self._desk.keep(key, None)
            ui.navigate.to(post_path(self._written))
