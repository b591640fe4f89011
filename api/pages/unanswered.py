"""What people asked for in vain: write the answer, see it given, and clear the gap."""

import re
from collections.abc import Sequence
from functools import partial

from fastapi.concurrency import run_in_threadpool
from nicegui import ui

from api.pages.desk import Desk
from api.pages.dialogs import EditDialog
from api.pages.lists import paged
from api.pages.terms import count, lines_in
from api.pages.transcripts import insights_heading, period_tabs, since, transcripts_path
from api.pages.weighing import draw_passages
from api.pages.widgets import box, button, empty, folded, link, panel, tag, text
from api.pages.write import TEXT_HINT
from graph.curation.draft import Draft
from graph.curation.views import Page, Paging
from graph.model import PostKind
from language.plain import capitalised
from learning.insights.gaps import post_to_fill
from learning.insights.marks import Facet
from learning.insights.unanswered import Gap, GapWording

GAPS_SHOWN = 10
OTHER_WORDINGS_SHOWN = 2


async def draw(desk: Desk) -> None:
    def load(paging: Paging) -> Page[Gap]:
        desk.segue.digester.catch_up()
        return desk.segue.unanswered.gaps(paging, since(desk))

    def nothing() -> None:
        with panel():
            empty(
                "o_task_alt",
                "Nothing is unanswered",
                "What Segue declines or only guesses at is listed here.",
            )

    with insights_heading("Unanswered"):
        period_tabs(desk)
    await paged(desk, load, partial(_draw, desk), nothing, size=GAPS_SHOWN)


def _draw(desk: Desk, page: Page[Gap]) -> None:
    with box("stack"):
        if mended := [gap for gap in page.items if gap.is_answered]:
            clear = partial(button, "Clear all", partial(_clear, desk, mended), look="flat")
            with panel("Now answered", "Check each reply, and then clear it.", clear), box("list"):
                for gap in mended:
                    _gap(desk, gap)
        if waiting := [gap for gap in page.items if not gap.is_answered]:
            lead = "The most asked first. Questions that mean the same are listed together."
            with panel("Still unanswered", lead), box("list"):
                for gap in waiting:
                    _gap(desk, gap)


def _gap(desk: Desk, gap: Gap) -> None:
    unmet = (each for each in gap.wordings if each.now and not each.now.is_answered)
    shown = next(unmet, gap.wordings[0])
    with box("item gap"):
        with box("grow stack close"):
            draw_wordings(desk, gap)
            if shown.now and gap.is_answered:
                text(shown.now.reply, "bubble bot")
            elif shown.now:
                if shown.now.is_hedged:
                    with box("meta"):
                        tag("Segue only guesses", "warn")
                with folded("What Segue says now"), box("stack close"):
                    text(shown.words, "bubble user")
                    text(shown.now.reply, "bubble bot")
                    draw_passages(shown.now.passages)
        with box("actions"):
            if not gap.is_answered:
                button("Write the answer", partial(_ask, desk, shown.words)).classes("small")
            button("Clear", partial(_clear, desk, [gap])).classes("small")


def draw_wordings(desk: Desk, gap: Gap) -> None:
    def draw_each(wordings: Sequence[GapWording], classes: str = "") -> None:
        for each in wordings:
            path = transcripts_path(facet=Facet.GAP, key=each.words, days=desk.number("days"))
            with box("meta"):
                link(each.words, path, classes)
                text(count(each.conversations, "conversation"))

    first, *others = gap.wordings
    with box(""):
        draw_each([first], "name")
        draw_each(others[:OTHER_WORDINGS_SHOWN])
        if rest := others[OTHER_WORDINGS_SHOWN:]:
            with folded(count(len(rest), "more wording")):
                draw_each(rest)


def _ask(desk: Desk, words: str) -> None:
    kind, subject = post_to_fill(words)

    def write(draft: Draft) -> None:
        draft.write_post(kind, title.value, lines_in(answer.value))

    question = EditDialog(
        desk, "Write the answer", "It becomes a post, which you can rewrite later."
    )
    with question.body:
        label = "Question" if kind is PostKind.REFERENCE else "Title"
        title = ui.input(label, value=capitalised(re.sub(r"\bi\b", "I", subject)))
        answer = ui.textarea("Answer").props(f"autogrow autofocus {TEXT_HINT}")
        question.keep(answer, f"answer {words}")
    question.offer("Publish", write)


async def _clear(desk: Desk, gaps: Sequence[Gap]) -> None:
    unanswered, wordings = desk.segue.unanswered, [w.words for gap in gaps for w in gap.wordings]

    async def reopen() -> None:
        await run_in_threadpool(unanswered.reopen, wordings)
        await desk.refresh()
        desk.tell("Put back on the list.")

    if await desk.succeeds(partial(unanswered.clear, wordings, desk.segue.job.now())):
        await desk.refresh()
        cleared = count(len(wordings), "question")
        desk.tell(f"Cleared {cleared}. One that goes unanswered again comes back.", reopen)
