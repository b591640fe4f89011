"""One post: what is said of it, where it is from, and everything a curator can do to it."""

from dataclasses import dataclass
from functools import partial

from api.pages import history, story, versions
from api.pages.checklist import action_buttons
from api.pages.desk import Desk
from api.pages.dialogs import EditDialog, ask_topic, ask_wording
from api.pages.doubts import draw_doubt
from api.pages.lists import linked_posts
from api.pages.post_actions import post_actions
from api.pages.source_changes import draw_source_change
from api.pages.terms import (
    SILENCES,
    day,
    dotted,
    path_with,
    post_path,
    shortened,
    source_name,
    topic_path,
    when,
)
from api.pages.weighing import draw_trial
from api.pages.widgets import (
    box,
    button,
    heading,
    icon_button,
    kind_mark,
    labelled,
    link,
    link_button,
    notice,
    outside_link,
    panel,
    post_tags,
    tag,
    text,
)
from graph.curation.edits import Edit
from graph.curation.views import MentionView, Page, PostCard, PostDetail
from graph.errors import NotFoundError
from graph.model import Topic, TopicKind
from graph.storing.former_versions import FormerVersion
from graph.vetting.rule import Reason

LONGEST_HEADING = 200


@dataclass(frozen=True)
class Loaded:
    post: PostDetail | None  # None once its source has withdrawn it
    edits: Page[Edit]
    former: Page[FormerVersion]


async def draw(desk: Desk) -> None:
    def load() -> Loaded:
        former = versions.latest(desk)
        try:
            post = desk.catalog.post(desk.id, deleted_too=True)
        except NotFoundError:
            if not former.items:
                raise
            post = None
        return Loaded(post, history.latest(desk, desk.id), former)

    await desk.show(load, partial(_draw, desk))


def _draw(desk: Desk, loaded: Loaded) -> None:
    if (post := loaded.post) is None:
        heading("A withdrawn post", "Its source took it away, so Segue no longer says it.")
        with panel():
            versions.draw_list(desk, loaded.former)
        return
    card = post.card
    desk.name_page(shortened(card.label, LONGEST_HEADING))
    desk.drawn = {card.post.id: card.revision}
    _heading(desk, post)
    _why_silent(desk, card)
    with box("columns"):
        with box("stack"):
            if post.doubts:
                with panel("It may name a blocked topic"):
                    for doubt in post.doubts:
                        draw_doubt(desk, doubt)
            if post.overtaken:
                with panel("The source has changed since this was reworded"):
                    for change in post.overtaken:
                        draw_source_change(desk, change)
            if card.silent == "deleted":
                with panel("What it said"):
                    text(" ".join(sentence.text for sentence in post.sentences) or card.label)
            else:
                story.draw(desk, post)
                _neighbours(post)
        with box("stack"):
            _origin(desk, card)
            if card.silent != "deleted":
                draw_trial(desk, card.silent)
                _rank(post)
                _topics(desk, post)
            history.draw_latest(desk, loaded.edits)
            versions.draw_latest(desk, loaded.former)


def _why_silent(desk: Desk, card: PostCard) -> None:
    if not card.silent:
        return
    reasons = [SILENCES.get(card.silent, "")]
    if card.silent_detail:
        reasons.append(f"The cause: “{card.silent_detail}”.")
    if card.embargo and card.silent == Reason.EMBARGOED:
        reasons.append(f"The embargo ends on {when(card.embargo)}.")
    elif card.embargo and card.embargo > desk.segue.job.now():
        reasons.append(f"It is also under an embargo until {when(card.embargo)}.")
    notice(" ".join(["Segue does not say this post.", *reasons]), "bad")


def _heading(desk: Desk, post: PostDetail) -> None:
    card, key = post.card, post.card.post.id
    with box("subject"):
        with box("meta"):
            kind_mark(card.post.kind)
            text(dotted(card.post.publisher, day(card.post.published)))
            post_tags(card)
        with box("title"):
            text(shortened(card.label, LONGEST_HEADING), tag="h1")
            if card.post.title and card.silent != "deleted":
                reword = partial(
                    ask_wording, desk, "Reword the title", card.post.title, post.source_title
                )
                icon_button(
                    "o_edit",
                    "Reword the title",
                    lambda: reword(lambda draft, words: draft.reword_title(key, words)),
                )
    with box("actions"):
        if card.silent == "deleted":
            _buttons(desk, card, "Restore")
            return
        if card.written:
            link_button("Rewrite", f"/write/{key}", "o_edit_note", "main")
        hiding, pinning = "Show" if card.hidden else "Hide", "Unpin" if card.pinned else "Pin"
        approving = "Withdraw approval" if card.approved else "Approve"
        _buttons(desk, card, hiding, pinning, approving, "Embargo", "Delete")
        link_button("See in the graph", path_with("/browse", node=key), "o_hub", "flat")


def _buttons(desk: Desk, card: PostCard, *labels: str) -> None:
    action_buttons(post_actions(desk, *labels), [card], "")


def _origin(desk: Desk, card: PostCard) -> None:
    post, blocked = card.post, card.silent == "blocked publisher"
    with panel("Source"):
        if post.publisher:
            with box("panel-head"):
                labelled("Publisher", post.publisher, "grow")
                block = desk.editing(lambda d: d.block_publisher(post.publisher or "", not blocked))
                label = "Unblock publisher" if blocked else "Block publisher"
                button(label, block, look="flat").classes("small")
        labelled("Licence", post.licence or "None stated")
        labelled("Brought by", source_name(post.source))
        if post.url:
            outside_link("Read the original", post.url)


def _topics(desk: Desk, post: PostDetail) -> None:
    with panel("Topics"):
        with box("list tight"):
            for mention in post.mentions:
                _mention(desk, post.card.post.id, mention)
        mentioned = {mention.topic.id for mention in post.mentions if mention.topic}
        with box("meta"):
            for topic in post.topics:
                if topic.id not in mentioned:
                    link(topic.label, topic_path(topic.id), "tag")
        if not post.topics and not post.mentions:
            text("It names no topic, so only a search finds it.", "quiet")


def _rank(post: PostDetail) -> None:
    with panel("Why it ranks where it does"), box("reasons", "ul"):
        for reason in post.rank_reasons:
            text(reason, tag="li")


def _neighbours(post: PostDetail) -> None:
    if post.related:
        with panel("Related stories", "Offered when this one ends."), box("list"):
            for related in post.related:
                with box("item"), box("grow"):
                    link(related.post.title or "Untitled", post_path(related.post.id), "name")
                    text(f"Both mention {related.shared.label}", "quiet")
    if post.copies:
        with panel("Copies", "The same story from elsewhere. Hiding one silences them all."):
            linked_posts(post.copies)


def _mention(desk: Desk, post_id: str, mention: MentionView) -> None:
    topic = mention.topic
    with box("item"):
        with box("grow"):
            if topic:
                link(topic.label, topic_path(topic.id), "name")
            else:
                text(mention.text, "name")
            with box("meta"):
                kind_mark(topic.kind) if topic else text("Linked to no topic")
                if topic and topic.label.lower() != mention.text.lower():
                    text(f"as “{mention.text}”")
                if topic and topic.kind is TopicKind.ITEM and topic.description:
                    text(topic.description)
                if mention.relinked:
                    tag("Relinked", "good")
        icon_button(
            "o_link", f"Relink {mention.text}", partial(_relink, desk, post_id, mention.text)
        )


async def _relink(desk: Desk, post_id: str, name: str) -> None:
    question = EditDialog(desk, f"What does “{name}” mean here?", "This changes only this post.")
    question.offer("No topic", lambda draft: draft.relink(post_id, name, None), main=False)

    async def relink(topic: Topic) -> None:
        await desk.save(lambda draft: draft.relink(post_id, name, topic.id))

    await ask_topic(desk, question, relink, name)
