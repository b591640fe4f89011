"""Conversations, listed and then shown a segment at a time with their scores."""

import re
from datetime import date
from functools import partial

from nicegui import ui

from api.pages.desk import Desk
from api.pages.lists import paged
from api.pages.widgets import box, empty, heading, link, panel, tabs, tag, text
from api.pages.words import (
    count,
    dotted,
    path_with,
    post_path,
    shortened,
    spelt_out,
    topic_path,
    when,
)
from dialog.learning.insights import transcripts
from dialog.learning.insights.marks import Facet
from dialog.learning.insights.transcripts import (
    Among,
    Line,
    ScoredMicrosegment,
    ScoredSubdialog,
    ScoredTranscript,
    Summary,
)
from graph.curation.views import Page, Paging
from graph.errors import InvalidRequestError
from graph.times import DAY

PATH = "/insights/transcripts"
VIEWS = {"Overview": "/insights", "Transcripts": PATH, "Judge pairs": "/insights/judge"}
THUMBS = {1: ("Thumb up", "good"), -1: ("Thumb down", "bad")}
LONGEST_LABEL = 70

transcripts_path = partial(path_with, PATH)


def insights_heading(view: str) -> ui.element:
    """Returns the place for the view's own controls."""
    heading("Insights", "What holds people, and what loses them.")
    with box("heading"):
        tabs(VIEWS, view)
        return box("actions")


async def draw_list(desk: Desk) -> None:
    among, segue = _among(desk), desk.segue

    def load(paging: Paging) -> Page[Summary]:
        segue.digester.catch_up()
        return transcripts.summaries(segue.database, among, paging, segue.job.now())

    with insights_heading("Transcripts"):
        if about := dotted(among.facet and f"{among.facet}: {among.key}", desk.asked("day")):
            tag(dotted(about, "left or skipped" if among.lost else None))
            link("Show all", PATH)
    with panel():
        await paged(desk, load, _summaries, partial(empty, "o_forum", "No such conversations"))


def _among(desk: Desk) -> Among:
    asked, days = desk.asked, desk.number("days")
    try:
        return Among(
            facet=Facet(asked("facet")) if asked("facet") else None,
            key=asked("key") or None,
            lost=bool(asked("lost")),
            day=date.fromisoformat(asked("day")) if asked("day") else None,
            since=desk.segue.job.now() - days * DAY if days else 0,
        )
    except ValueError as error:
        raise InvalidRequestError(f"The address is wrong: {error}.") from None


def _summaries(page: Page[Summary]) -> None:
    with box("list"):
        for each in page.items:
            with box("item"):
                with box("grow"):
                    link(when(int(each.started.timestamp())), f"{PATH}/{each.id}", "name")
                    text(dotted(count(each.length, "user turn"), _rated(each.rating)), "quiet")
                _score(each.score)


def _rated(rating: int | None) -> str:
    return f"rated {rating} of 5" if rating else "not rated"


def _score(score: float) -> None:
    tag(f"Score {score:.1f}", "good" if score >= 3.5 else "bad" if score < 2.5 else "")


async def draw_one(desk: Desk) -> None:
    segue = desk.segue
    insights_heading("Transcripts")
    load = partial(transcripts.scored_transcript, segue.database, segue.digester.models, desk.id)
    await desk.show(load, _transcript, "stack transcript")


def _transcript(transcript: ScoredTranscript) -> None:
    with box("meta"):
        text(f"The whole conversation, {_rated(transcript.rating)}", "strong")
        _score(transcript.score)
    for part in transcript.subdialogs:
        with panel():
            with box("panel-head"):
                text(part.topic.label if part.topic else "No topic", "grow", "h2")
                if part.topic:
                    link("Edit the topic", topic_path(part.topic.id), "whole")
                _score(part.score)
            for segment in part.microsegments:
                _segment(segment)


def _segment(segment: ScoredMicrosegment) -> None:
    with box("segment"):
        with box("meta"):
            text(spelt_out(segment.skill or "the user"), "strong")
            text(f"score {segment.score:.1f}")
            for post in segment.posts:
                if post.id:
                    link(shortened(post.label, LONGEST_LABEL), post_path(post.id))
        with box("log"):
            for line in segment.lines:
                _line(line)
                _reactions(line)


def _line(line: Line) -> None:
    text(line.text, f"bubble {line.speaker}")


def _reactions(line: Line) -> None:
    if line.acts:
        text(", ".join(map(act_name, line.acts)), "quiet acts")
    if line.thumb:
        with box("meta"):
            tag(*THUMBS[line.thumb])


def draw_words(part: ScoredSubdialog) -> None:
    """With no score or tag that could sway a judge."""
    with box("log"):
        for segment in part.microsegments:
            for line in segment.lines:
                _line(line)


def act_name(act: str) -> str:
    return re.sub(r"(?<=.)([A-Z])", r" \1", act).capitalize()
