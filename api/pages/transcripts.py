"""Conversations, listed and then shown a segment at a time with their scores."""

import re
from datetime import date
from functools import partial

from fastapi.concurrency import run_in_threadpool
from nicegui import ui

from api.pages.desk import Desk
from api.pages.dialogs import EditDialog
from api.pages.lists import paged
from api.pages.terms import (
    count,
    dotted,
    path_with,
    post_path,
    shortened,
    spelt_out,
    topic_path,
    when,
)
from api.pages.weighing import draw_candidates
from api.pages.widgets import box, button, empty, heading, link, panel, tabs, tag, text
from graph.curation.views import Page, Paging
from graph.errors import InvalidRequestError
from graph.times import DAY
from learning.insights import reports, transcripts
from learning.insights.marks import Facet
from learning.insights.reports import NEITHER
from learning.insights.transcripts import (
    Among,
    Line,
    ScoredMicrosegment,
    ScoredSubdialog,
    ScoredTranscript,
    Summary,
)

PATH = "/insights/transcripts"
VIEWS = {
    "Overview": "/insights",
    "Unanswered": "/insights/unanswered",
    "Transcripts": PATH,
    "Judge pairs": "/insights/judge",
}
PERIODS = {"7 days": 7, "30 days": 30, "All that is kept": 0}
THUMBS = {1: ("Thumb up", "good"), -1: ("Thumb down", "bad")}
LONGEST_LABEL = 70

transcripts_path = partial(path_with, PATH)


def insights_heading(view: str) -> ui.element:
    """Returns the place for the view's own controls."""
    heading("Insights", "What holds people, and what loses them.")
    with box("heading"):
        tabs("Views", VIEWS, view)
        return box("actions")


def period_tabs(desk: Desk) -> None:
    current = next((name for name, days in PERIODS.items() if days == desk.number("days")), "")
    tabs("Period", {name: path_with(desk.path, days=n) for name, n in PERIODS.items()}, current)


def since(desk: Desk) -> int:
    return desk.segue.job.now() - desk.number("days") * DAY if desk.number("days") else 0


def facet_label(facet: Facet, label: str) -> str:
    if facet in (Facet.SKILL, Facet.OUTCOME):
        return spelt_out(label)
    return act_name(label) if facet is Facet.ACT else label


def thumbs(up: int | None, down: int | None) -> str:
    given = {"up": up, "down": down}
    return dotted(*(f"{count(n, 'thumb')} {way}" for way, n in given.items() if n))


async def draw_list(desk: Desk) -> None:
    among, segue = _among(desk), desk.segue

    def load(paging: Paging) -> Page[Summary]:
        segue.digester.catch_up()
        return transcripts.summaries(segue.database, among, paging, segue.job.now())

    filters = [
        among.day and f"{among.day.day} {among.day:%b %Y}",
        among.lost and "lost the listener",
    ]
    if among.facet and among.key:
        label = await run_in_threadpool(reports.label, segue.database, among.facet, among.key)
        name = "Unanswered" if among.facet is Facet.GAP else spelt_out(among.facet)
        filters.insert(0, f"{name}: {shortened(facet_label(among.facet, label), LONGEST_LABEL)}")
    with insights_heading("Transcripts"):
        if about := dotted(*(each or None for each in filters)):
            tag(about)
            link("Show all", PATH)
    with panel():
        await paged(desk, load, _summaries, partial(empty, "o_forum", "No such conversations"))


def _among(desk: Desk) -> Among:
    asked = desk.asked
    try:
        return Among(
            facet=Facet(asked("facet")) if asked("facet") else None,
            key=asked("key") or None,
            lost=bool(asked("lost")),
            day=date.fromisoformat(asked("day")) if asked("day") else None,
            since=since(desk),
        )
    except ValueError as error:
        raise InvalidRequestError(f"The address is wrong: {error}.") from None


def _summaries(page: Page[Summary]) -> None:
    with box("list"):
        for each in page.items:
            part = each.part_score and f"this part {each.part_score:.1f}"
            predicted = f"predicted {each.score:.1f}" + (f", {part}" if part else "")
            with box("item"):
                with box("grow"):
                    link(when(int(each.started.timestamp())), f"{PATH}/{each.id}", "name")
                    given = thumbs(each.thumbs_up, each.thumbs_down)
                    text(dotted(count(each.length, "user turn"), given, predicted), "quiet")
                _rating(each.rating)


def _rating(rating: int | None) -> None:
    tone = "" if rating in (None, NEITHER) else "good" if (rating or 0) > NEITHER else "bad"
    tag(f"User rated {rating} of 5" if rating else "Not rated", tone)


def _predicted(score: float) -> None:
    text(f"predicted {score:.1f}", "quiet")


async def draw_one(desk: Desk) -> None:
    segue = desk.segue
    insights_heading("Transcripts")
    load = partial(transcripts.scored_transcript, segue.database, segue.digester.models, desk.id)
    await desk.show(load, partial(_transcript, desk), "stack transcript")


def _transcript(desk: Desk, transcript: ScoredTranscript) -> None:
    with box("meta"):
        text("The whole conversation", "strong")
        _rating(transcript.rating)
        _predicted(transcript.score)
    for part in transcript.subdialogs:
        with panel():
            with box("panel-head"):
                text(part.topic.label if part.topic else "No topic", "grow", "h2")
                if part.topic:
                    link("Edit the topic", topic_path(part.topic.id), "whole")
                _predicted(part.score)
            for segment in part.microsegments:
                _segment(desk, segment)


def _segment(desk: Desk, segment: ScoredMicrosegment) -> None:
    with box("segment"):
        with box("meta"):
            text(spelt_out(segment.skill or "the user"), "strong")
            _predicted(segment.score)
            for post in segment.posts:
                if post.id:
                    link(shortened(post.label, LONGEST_LABEL), post_path(post.id))
        with box("log"):
            for line in segment.lines:
                _line(line)
                _reactions(desk, line)


def _line(line: Line) -> None:
    text(line.text, f"bubble {line.speaker}")


def _reactions(desk: Desk, line: Line) -> None:
    if line.acts:
        text(", ".join(map(act_name, line.acts)), "quiet acts")
    with box("meta"):
        if line.turn:
            button("Why this reply", partial(_why, desk, line.turn), look="flat").classes("small")
        if line.thumb:
            tag(*THUMBS[line.thumb])


async def _why(desk: Desk, turn: int) -> None:
    weighed = await run_in_threadpool(
        desk.segue.conversations.transcripts.candidates, desk.id, turn
    )
    with EditDialog(desk, "Why this reply", leave="Close").body:
        draw_candidates(weighed)


def draw_words(part: ScoredSubdialog) -> None:
    """With no score or tag that could sway a judge."""
    with box("log"):
        for segment in part.microsegments:
            for line in segment.lines:
                _line(line)


def act_name(act: str) -> str:
    return re.sub(r"(?<=.)([A-Z])", r" \1", act).capitalize()
