"""One topic: its names, facts and posts; merging, splitting and blocking it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

from nicegui import ui

from api.pages import facts, history
from api.pages.checklist import Checklist
from api.pages.desk import Desk
from api.pages.dialogs import EditDialog
from api.pages.lists import paged, post_summary
from api.pages.merging import ask_merge
from api.pages.post_actions import IN_BULK, post_actions
from api.pages.terms import count, path_with
from api.pages.widgets import (
    box,
    button,
    empty,
    icon_button,
    kind_mark,
    link,
    link_button,
    notice,
    outside_link,
    panel,
    tag,
    text,
    topic_tags,
)
from graph.curation.draft import Draft
from graph.curation.edits import Edit
from graph.curation.views import Page, Paging, PostCard, TopicCard, TopicDetail
from graph.model import Property, Topic, TopicKind

POSTS_SHOWN = 10


@dataclass(frozen=True)
class About:
    topic: TopicDetail
    properties: Mapping[str, Property]
    edits: Page[Edit]


async def draw(desk: Desk) -> None:
    catalog = desk.catalog

    def about() -> About:
        topic = catalog.topic(desk.id, Paging(limit=1))
        edits = history.latest(desk, topic.card.topic.id)
        return About(topic, desk.segue.store.reader.properties(), edits)

    def posts(paging: Paging) -> Page[PostCard]:
        return catalog.topic(desk.id, paging).posts

    row = partial(post_summary, linked=True)
    checklist = Checklist(desk, posts, row, post_actions(desk, *IN_BULK))
    await desk.show(partial(catalog.topic_card, desk.id), partial(_heading, desk))
    with box("columns"):
        with panel("Posts", "Those most about it come first."):
            nothing = partial(empty, "o_article", "No post mentions it yet")
            await paged(desk, posts, checklist.draw, nothing, size=POSTS_SHOWN)
        await desk.show(about, partial(_about, desk))


def _heading(desk: Desk, card: TopicCard) -> None:
    topic = card.topic
    desk.name_page(topic.label)
    with box("subject"):
        with box("meta"):
            kind_mark(topic.kind)
            text(count(card.posts, "post"))
            if topic.kind is TopicKind.ITEM and not topic.is_own:
                outside_link(topic.id, f"https://www.wikidata.org/wiki/{topic.id}")
            topic_tags(card)
        text(topic.label, tag="h1")
        text(topic.description or "", "quiet")
    with box("actions"):
        button("Merge into…", partial(ask_merge, desk, topic))
        approve = desk.editing(lambda draft: draft.approve_topic(topic.id, not card.approved))
        button("Withdraw approval" if card.approved else "Approve its facts", approve)
        block = desk.editing(lambda draft: draft.block_topic(topic.id, not card.blocked))
        button("Unblock" if card.blocked else "Block", block, look="danger")
        link_button("See in the graph", path_with("/browse", node=topic.id), "o_hub", "flat")
        link_button("Write a post", path_with("/write", topic=topic.id), "o_edit_note", "flat")
        link_button(
            "Try in chat", path_with("/", say=f"Tell me about {topic.label}"), "o_chat", "flat"
        )
    if card.blocked:
        notice("Segue does not speak of this topic, nor say any post that mentions it.", "bad")
        link("Review the doubtful names", path_with("/review", queue="doubtful"))


def _about(desk: Desk, about: About) -> None:
    _names(desk, about.topic)
    if about.topic.merged:
        with panel("Merged into this topic"), box("list tight"):
            for merged in about.topic.merged:
                with box("item"):
                    text(merged.label, "name grow")
                    split = desk.editing(partial(Draft.split_topics, topic_ids=merged.id))
                    button("Split off", split).classes("small")
    facts.draw(desk, about.topic, about.properties)
    history.draw_latest(desk, about.edits)


def _names(desk: Desk, detail: TopicDetail) -> None:
    topic = detail.card.topic
    add = partial(button, "Add a name", partial(_add_name, desk, topic), look="flat")
    with panel("Other names", "What people may call it.", add), box("meta"):
        for alias in topic.aliases:
            with tag(alias, "good" if alias in detail.added_aliases else ""):
                if alias in detail.added_aliases:
                    remove = partial(Draft.remove_alias, topic_id=topic.id, alias=alias)
                    icon_button("o_close", f"Remove {alias}", desk.editing(remove))
        if not topic.aliases:
            text("None yet.")


def _add_name(desk: Desk, topic: Topic) -> None:
    def add(draft: Draft) -> None:
        draft.add_alias(topic.id, field.value or "")

    question = EditDialog(desk, f"Another name for {topic.label}")
    with question.body:
        field = ui.input("Name").props("autofocus").on("keydown.enter", partial(question.save, add))
    question.offer("Save", add)
