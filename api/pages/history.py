"""Every edit, with who, when, before and after, and the means to undo it."""

from dataclasses import dataclass
from functools import partial
from itertools import groupby
from typing import Any

from api.pages.desk import Desk
from api.pages.lists import paged
from api.pages.versions import history_tabs
from api.pages.widgets import box, button, empty, heading, labelled, link, panel, tag, text
from api.pages.words import (
    count,
    describe,
    dotted,
    node_path,
    path_with,
    shortened,
    when,
)
from graph.curation.details import joined
from graph.curation.edits import Amendment, Edit
from graph.curation.views import Node, Page, Paging
from graph.overlay import Aspect

CHANGES_SHOWN = 3
LATEST = Paging(limit=4)
LONGEST_LABEL = 120
# For the aspects that are only on or off: what to call each state.
STATES = {
    Aspect.HIDDEN: ("Shown", "Hidden"),
    Aspect.HIDDEN_COMMENT: ("Comment shown", "Comment hidden"),
    Aspect.PINNED: ("Not pinned", "Pinned"),
    Aspect.DELETED: ("Stored", "Deleted"),
    Aspect.WRITTEN: ("Not there", "Published"),
    Aspect.APPROVED: ("Not approved", "Approved"),
    Aspect.APPROVED_TOPIC: ("Not approved", "Approved"),
    Aspect.BLOCKED_TOPIC: ("Allowed", "Blocked"),
    Aspect.BLOCKED_PUBLISHER: ("Allowed", "Blocked"),
    Aspect.DISTINCT_TOPIC: ("A likely duplicate", "Kept apart"),
}
UNSET = {
    Aspect.EMBARGO: "No embargo",
    Aspect.CHAIN: "The original order",
    Aspect.TEASER: "The original teaser",
    Aspect.COMMENT: "No comment",
    Aspect.RELINK: "As Segue linked it",
    Aspect.MEANS_TOPIC: "As Segue judged it",
    Aspect.TOPIC_ALIAS: "No such name",
    Aspect.MERGED_TOPIC: "A topic of its own",
}


@dataclass(frozen=True)
class Entry:
    edit: Edit
    nodes: dict[str, Node]


Entries = Page[Entry]


async def draw(desk: Desk) -> None:
    target = desk.asked("target") or None
    whose = "The edits of one post or topic" if target else "Every edit"
    heading("History", f"{whose}, newest first.")
    history_tabs("Curators' edits")
    advice = "Hide, pin, reword or merge something, and it is listed here."
    with panel():
        nothing = partial(empty, "o_history", "No edits yet", advice)
        await paged(desk, partial(_load, desk, target), partial(_draw, desk), nothing)


def latest(desk: Desk, target: str) -> Entries:
    return _load(desk, target, LATEST)


def draw_latest(desk: Desk, entries: Entries) -> None:
    if entries.items:
        whole = partial(link, "See all", path_with("/history", target=desk.id))
        with panel("Edits", actions=whole), box("list tight"):
            for entry in entries.items:
                with box("item"):
                    with box("grow"):
                        _headline(entry.edit)
                    _undo_button(desk, entry.edit)


def _load(desk: Desk, target: str | None, paging: Paging) -> Entries:
    edits = desk.catalog.history(target, paging)
    shown = [change for edit in edits.items for change in edit.amendments[:CHANGES_SHOWN]]
    merges = [c.after or c.before for c in shown if c.aspect is Aspect.MERGED_TOPIC]
    nodes = desk.catalog.nodes([*(change.target for change in shown), *merges])
    return Page(tuple(Entry(edit, nodes) for edit in edits.items), edits.next)


def _draw(desk: Desk, entries: Entries) -> None:
    with box("list"):
        for entry in entries.items:
            changes = entry.edit.amendments
            with box("item edit"):
                with box("who"):
                    _headline(entry.edit)
                with box("grow stack close"):
                    for target, its in groupby(changes[:CHANGES_SHOWN], lambda c: c.target):
                        with box(""):
                            _target(target, entry.nodes)
                            for change in its:
                                _change(change, entry.nodes)
                    if left_out := len(changes[CHANGES_SHOWN:]):
                        text(f"And {count(left_out, 'more change')}.", "quiet")
                _undo_button(desk, entry.edit)


def _headline(edit: Edit) -> None:
    text(describe(edit), "strong")
    text(dotted(edit.who, when(edit.time)), "quiet")


def _undo_button(desk: Desk, edit: Edit) -> None:
    if edit.undone_by:
        tag("Undone")
    else:
        label = "Redo" if edit.action.startswith("undo ") else "Undo"
        button(label, desk.undoing(edit)).classes("small")


def _target(target: str, nodes: dict[str, Node]) -> None:
    if node := nodes.get(target):
        link(shortened(node.label, LONGEST_LABEL), node_path(node), "name")
    else:
        text(target, "name")


def _change(change: Amendment, nodes: dict[str, Node]) -> None:
    before, after = (_state(change, value, nodes) for value in (change.before, change.after))
    if change.aspect in STATES:
        text(f"{before} → {after}", "quiet")
        return
    with box("compare"):
        labelled("Before", before, "before")
        labelled("After", after, "after")


def _state(change: Amendment, value: Any, nodes: dict[str, Node]) -> str:
    if change.aspect in STATES:
        return STATES[change.aspect][value is not None]
    if value is None:
        return UNSET.get(change.aspect) or _wording(change.before or change.after, "source")
    match change.aspect:
        case Aspect.EMBARGO:
            return f"Until {when(value)}"
        case Aspect.CHAIN:
            return f"{count(len(value), 'sentence')} in a curator's order"
        case Aspect.RELINK:
            return (
                f"“{change.part}” means {value['topic']['label'] if value['topic'] else 'no topic'}"
            )
        case Aspect.MEANS_TOPIC:
            return "It means a blocked topic" if value["means"] else "It means something else"
        case Aspect.TOPIC_ALIAS:
            return f"Also called {value}"
        case Aspect.MERGED_TOPIC:
            return f"Part of {nodes[value].label if value in nodes else value}"
    return _wording(value, "text")


def _wording(value: Any, whose: str) -> str:
    return joined(value[whose]) or "Nothing"
