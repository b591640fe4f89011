"""The queues that wait for a curator, and the lists of what curators have set apart."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, TypeVar

from api.pages import doubts, source_changes, versions
from api.pages.checklist import Action, Checklist, action
from api.pages.desk import Desk
from api.pages.lists import Load, paged, post_summary, topic_summary
from api.pages.merging import ask_merge, merge_duplicates
from api.pages.post_actions import IN_BULK, post_actions
from api.pages.terms import path_with, when
from api.pages.widgets import box, empty, heading, link, panel, tag, text
from graph.curation.draft import Draft
from graph.curation.views import Doubt, Duplicate, Overtaken, Paging, PostCard, TopicCard
from graph.reading.overlay import Aspect

T = TypeVar("T")
COUNTED = 99


@dataclass(frozen=True)
class Queue(Generic[T]):
    title: str
    lead: str
    load: Load[T]
    row: Callable[[T], object]
    actions: Sequence[Action[T]]
    bulk: Sequence[Action[T]] = ()  # if they are not those of each row


async def draw(desk: Desk) -> None:
    waiting, decided = _waiting(desk), _decided(desk)
    queues = waiting | decided
    name = desk.asked("queue") if desk.asked("queue") in queues else "held"
    queue = queues[name]

    def counts() -> dict[str, int]:
        urgent = ("held", "source-changes")
        return {key: len(queues[key].load(Paging(limit=COUNTED + 1)).items) for key in urgent}

    def menu(counted: dict[str, int]) -> None:
        for title, group in (("To review", waiting), ("Decided", decided)):
            text(title, "eyebrow")
            for key, each in group.items():
                with link(each.title, path_with("/review", queue=key)) as anchor:
                    anchor.props("aria-current=page" if key == name else "")
                    if number := counted.get(key):
                        tag(f"{COUNTED}+" if number > COUNTED else str(number), "bad")
        link("Withdrawn by source", versions.PATH)

    checklist = Checklist(desk, queue.load, queue.row, queue.bulk or queue.actions, queue.actions)
    heading("Review", "What waits for a decision. Every decision can be undone.")
    with box("review"):
        await desk.show(counts, menu, "menu")
        with panel(queue.title, queue.lead):
            nothing = "Nothing is waiting" if name in waiting else "Nothing here"
            await paged(desk, queue.load, checklist.draw, partial(empty, "o_task_alt", nothing))


def _waiting(desk: Desk) -> dict[str, Queue[Any]]:
    catalog, deciding = desk.catalog, post_actions(desk, "Approve", "Hide", "Delete")
    bulk = post_actions(desk, *IN_BULK)
    on_names = [
        action(desk, "Leave as it is", partial(_leave, left=True)),
        action(desk, "Block", partial(_block, blocked=True), "danger"),
    ]
    return {
        "held": Queue(
            "Held back",
            "Screening thought these unfit to say. Segue leaves them out unless you approve, "
            "and reword any barred word.",
            catalog.held,
            _post,
            deciding,
            bulk,
        ),
        "source-changes": Queue(
            "Changed at source",
            "The source changed text that a curator had reworded. Segue says the new words.",
            catalog.overtaken,
            _source_change,
            [action(desk, "Accept the source's", _each(source_changes.accept))],
        ),
        "doubtful": Queue(
            "Doubtful names",
            "Names that may mean a blocked topic. A post is not said while its name is taken to.",
            catalog.doubts,
            _doubt,
            [
                action(desk, "Means that", _each(partial(doubts.decide, means=True))),
                action(desk, "Something else", _each(partial(doubts.decide, means=False))),
            ],
        ),
        "duplicates": Queue(
            "Likely duplicates",
            "Topics that may be one thing under two names. A merge can be split again.",
            catalog.duplicate_topics,
            _duplicate,
            [
                Action("Merge", partial(merge_duplicates, desk)),
                action(desk, "Keep apart", _each(_keep_apart)),
            ],
        ),
        "unlinked": Queue(
            "Unlinked names",
            "Names that match no known topic. Those in the most posts come first.",
            catalog.unlinked_names,
            partial(topic_summary, linked=True),
            [Action("Merge into…", lambda cards: ask_merge(desk, cards[0].topic)), *on_names],
            on_names,
        ),
        "unapproved": Queue(
            "Not yet approved",
            "In approved-only mode, Segue says none of these. The best ranked come first.",
            catalog.unapproved,
            _post,
            deciding,
            bulk,
        ),
    }


def _decided(desk: Desk) -> dict[str, Queue[Any]]:
    catalog = desk.catalog
    marks = {
        Aspect.HIDDEN: ("Hidden", "Never said, and nor are their copies.", "Show"),
        Aspect.PINNED: ("Pinned", "Offered before every other post.", "Unpin"),
        Aspect.EMBARGO: ("Embargoed", "Not said until their time comes.", "Lift embargo"),
        Aspect.APPROVED: ("Approved", "Passed by a curator.", "Withdraw approval"),
        Aspect.WRITTEN: ("Written here", "Posts by curators.", "Delete"),
        Aspect.DELETED: ("Deleted", "No ingest brings these back.", "Restore"),
    }
    queues: dict[str, Queue[Any]] = {
        mark: Queue(
            title,
            lead,
            partial(catalog.marked_posts, mark),
            _post,
            post_actions(desk, undo),
            () if mark is Aspect.DELETED else post_actions(desk, *IN_BULK),
        )
        for mark, (title, lead, undo) in marks.items()
    }
    return queues | {
        "left-unlinked": Queue(
            "Names left as they are",
            "They stay topics of their own.",
            catalog.names_left_unlinked,
            partial(topic_summary, linked=True),
            [action(desk, "Review again", partial(_leave, left=False))],
        ),
        "blocked-topics": Queue(
            "Blocked topics",
            "Segue says no post that mentions one.",
            catalog.blocked_topics,
            partial(topic_summary, linked=True),
            [action(desk, "Unblock", partial(_block, blocked=False))],
        ),
        "blocked-publishers": Queue(
            "Blocked publishers",
            "Segue says none of their posts. Block one from the page of any of its posts.",
            lambda paging: paging.page(catalog.blocked_publishers(), list),
            partial(text, classes="name"),
            [action(desk, "Unblock", partial(Draft.block_publisher, blocked=False))],
        ),
    }


def _each(change: Callable[[Draft, T], None]) -> Callable[[Draft, list[T]], None]:
    def change_all(draft: Draft, items: list[T]) -> None:
        for item in items:
            change(draft, item)

    return change_all


def _keep_apart(draft: Draft, pair: Duplicate) -> None:
    draft.keep_apart(pair.topic.topic.id, pair.into.topic.id)


def _leave(draft: Draft, cards: list[TopicCard], left: bool) -> None:
    draft.leave_unlinked([card.topic.id for card in cards], left)


def _block(draft: Draft, cards: list[TopicCard], blocked: bool) -> None:
    draft.block_topic([card.topic.id for card in cards], blocked)


def _post(card: PostCard) -> None:
    post_summary(card, linked=True, whole=True)
    if card.embargo:
        text(f"Until {when(card.embargo)}", "quiet")


def _source_change(change: Overtaken) -> None:
    post_summary(change.card, linked=True)
    source_changes.draw_wordings(change)


def _doubt(doubt: Doubt) -> None:
    post_summary(doubt.card, linked=True)
    doubts.draw_evidence(doubt)


def _duplicate(pair: Duplicate) -> None:
    with box("pair"):
        with box(""):
            topic_summary(pair.topic, linked=True)
        text("into", "quiet")
        with box(""):
            topic_summary(pair.into, linked=True)
    text(" ".join(pair.evidence), "quiet evidence")
