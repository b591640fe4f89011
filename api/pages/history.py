"""Every edit, with who, when, before and after, and the means to undo it."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby

from fastapi.concurrency import run_in_threadpool

from api.pages import amendments
from api.pages.amendments import Subjects
from api.pages.desk import Desk
from api.pages.lists import paged
from api.pages.terms import count, describe, dotted, label_of, path_with, shortened, when
from api.pages.versions import history_tabs
from api.pages.widgets import box, button, empty, heading, link, panel, tag, text
from graph.curation.edits import Amendment, Edit
from graph.curation.views import Page, Paging

EDIT_PATH = "/history/edits"
CHANGES_SHOWN = 3
LATEST = Paging(limit=4)
LONGEST_LABEL = 120


async def draw(desk: Desk) -> None:
    def load(paging: Paging) -> Page[tuple[Edit, Subjects]]:
        edits = desk.catalog.history(target, paging)
        shown = [change for edit in edits.items for change in edit.amendments[:CHANGES_SHOWN]]
        subjects = _subjects(desk, shown)
        return Page(tuple((edit, subjects) for edit in edits.items), edits.next)

    whose = "Every edit"
    if target := desk.asked("target") or None:
        subject = (await run_in_threadpool(desk.catalog.as_delivered, [target])).get(target)
        name = (
            f"“{shortened(label_of(subject), LONGEST_LABEL)}”" if subject else "one post or topic"
        )
        whose = f"The edits of {name}"
    heading("History", f"{whose}, newest first.")
    history_tabs("Curators' edits")
    advice = "Hide, pin, reword or merge something, and it is listed here."
    with panel():
        nothing = partial(empty, "o_history", "No edits yet", advice)
        await paged(desk, load, partial(_list, desk), nothing)


async def draw_one(desk: Desk) -> None:
    edit = await run_in_threadpool(desk.catalog.edit, desk.id)

    def with_subjects(shown: Sequence[Amendment]) -> list[tuple[Amendment, Subjects]]:
        subjects = _subjects(desk, shown)
        return [(change, subjects) for change in shown]

    def draw_changes(page: Page[tuple[Amendment, Subjects]]) -> None:
        with box("stack"):
            _changes(edit, [change for change, _ in page.items], page.items[0][1])

    with heading(describe(edit), dotted(edit.who, when(edit.time))):
        link("Every edit", "/history")
        await desk.show(partial(desk.catalog.edit, desk.id), partial(_undo_button, desk), "")
    with panel(count(len(edit.amendments), "change")):
        await paged(desk, lambda p: p.page(edit.amendments, with_subjects), draw_changes, list)


def latest(desk: Desk, target: str) -> Page[Edit]:
    return desk.catalog.history(target, LATEST)


def draw_latest(desk: Desk, edits: Page[Edit]) -> None:
    if edits.items:
        whole = partial(link, "See all", path_with("/history", target=desk.id))
        with panel("Edits", actions=whole), box("list tight"):
            for edit in edits.items:
                with box("item"):
                    with box("grow"):
                        _headline(edit)
                    _undo_button(desk, edit)


def _subjects(desk: Desk, changes: Sequence[Amendment]) -> Subjects:
    return desk.catalog.as_delivered({key for c in changes for key in amendments.named_in(c)})


def _list(desk: Desk, page: Page[tuple[Edit, Subjects]]) -> None:
    with box("list"):
        for edit, subjects in page.items:
            with box("item edit"):
                with box("who"):
                    _headline(edit)
                with box("grow stack close"):
                    _changes(edit, edit.amendments[:CHANGES_SHOWN], subjects)
                    if edit.amendments[CHANGES_SHOWN:]:
                        changes = count(len(edit.amendments), "change")
                        link(f"See all {changes}", f"{EDIT_PATH}/{edit.id}")
                _undo_button(desk, edit)


def _changes(edit: Edit, changes: Sequence[Amendment], subjects: Subjects) -> None:
    for _, same in groupby(changes, lambda change: change.target):
        its = list(same)
        with box(""):
            amendments.draw_target(its[0], subjects)
            for change in its:
                amendments.draw(edit, change, subjects)


def _headline(edit: Edit) -> None:
    link(describe(edit), f"{EDIT_PATH}/{edit.id}", "name")
    text(dotted(edit.who, when(edit.time)), "quiet")


def _undo_button(desk: Desk, edit: Edit) -> None:
    if edit.undone_by:
        tag("Undone")
    else:
        label = "Redo" if edit.action.startswith("undo ") else "Undo"
        button(label, desk.undoing(edit)).classes("small")
