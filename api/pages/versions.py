"""What sources replaced or withdrew, with the means to bring it back."""

from functools import partial

from fastapi.concurrency import run_in_threadpool

from api.pages.desk import Desk
from api.pages.lists import paged
from api.pages.terms import dotted, path_with, post_path, shortened, source_name, when
from api.pages.widgets import box, button, empty, heading, labelled, link, panel, tabs, tag, text
from graph.curation.views import Page, Paging
from graph.storing.former import Fate
from graph.storing.former_versions import FormerVersion, Wording

PATH = "/history/versions"
LATEST = Paging(limit=3)
LONGEST_LABEL = 120
LONGEST_PASSAGE = 600


def history_tabs(current: str) -> None:
    tabs(
        "Kinds of history", {"Curators' edits": "/history", "Replaced and withdrawn": PATH}, current
    )


async def draw(desk: Desk) -> None:
    heading("History", "What sources replaced or withdrew, newest first.")
    history_tabs("Replaced and withdrawn")
    load = partial(desk.segue.store.former_versions.latest, desk.asked("post") or None)
    advice = "When a source corrects or removes a post, the former version is kept here."
    with panel():
        nothing = partial(empty, "o_history", "Nothing has been replaced", advice)
        await paged(desk, load, partial(draw_list, desk), nothing)


def latest(desk: Desk) -> Page[FormerVersion]:
    return desk.segue.store.former_versions.latest(desk.id, LATEST)


def draw_latest(desk: Desk, versions: Page[FormerVersion]) -> None:
    if versions.items:
        whole = partial(link, "See all", path_with(PATH, post=desk.id))
        with panel("Former versions", actions=whole), box("list tight"):
            for version in versions.items:
                with box("item"):
                    with box("grow"):
                        _headline(version)
                    _restore_button(desk, version)


def draw_list(desk: Desk, versions: Page[FormerVersion]) -> None:
    with box("list"):
        for version in versions.items:
            before, now = version.before, version.now
            label = shortened(before.post.title or " ".join(before.sentences), LONGEST_LABEL)
            with box("item edit"):
                with box("who"):
                    _headline(version)
                with box("grow stack close"):
                    link(label, post_path(version.post_id), "name")
                    if now and not version.is_current:
                        with box("compare"):
                            labelled("Before", _differing(before, now), "before")
                            labelled("Now", _differing(now, before), "after")
                    else:
                        text(shortened(" ".join(before.sentences), LONGEST_PASSAGE), "quiet")
                _restore_button(desk, version)


def _headline(version: FormerVersion) -> None:
    text(f"{version.fate.capitalize()}: {version.reason}", "strong")
    text(dotted(source_name(version.before.post.source), when(version.time)), "quiet")


def _differing(wording: Wording, other: Wording) -> str:
    def parts(each: Wording) -> list[str]:
        post = each.post
        date = None if post.published is None else when(post.published)
        return list(filter(None, (post.title, *each.sentences, post.url, post.publisher, date)))

    shared = set(parts(other))
    own = " … ".join(part for part in parts(wording) if part not in shared)
    return shortened(own, LONGEST_PASSAGE) or "Nothing more"


def _restore_button(desk: Desk, version: FormerVersion) -> None:
    async def restore() -> None:
        versions = desk.segue.store.former_versions
        await run_in_threadpool(versions.restore, desk.curator or "", version.id)
        await desk.refresh()
        desk.tell("Restored. It stays until its source changes it again.")

    if version.is_current:
        tag(f"Restored by {version.restored_by}" if version.restored_by else "Back again")
    else:
        label = "Bring back" if version.fate is Fate.WITHDRAWN else "Restore"
        button(label, lambda: desk.attempt(restore())).classes("small")
