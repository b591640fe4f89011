"""Judging which of two parts of conversations went better, to check the scores against."""

from functools import partial

from fastapi.concurrency import run_in_threadpool

from api.pages.desk import Desk
from api.pages.terms import count
from api.pages.transcripts import draw_words, insights_heading
from api.pages.widgets import box, button, empty, figure, panel, text
from learning.insights import judging
from learning.insights.judging import Agreement, Pair, Place


async def draw(desk: Desk) -> None:
    database, models = desk.segue.database, desk.segue.digester.models
    judge = desk.curator or ""

    async def vote(pair: Pair, verdict: int) -> None:
        first, second = (
            Place(side.conversation_id, side.turn) for side in (pair.first, pair.second)
        )
        record = partial(judging.record, database, models, judge, first, second, verdict)
        await desk.attempt(run_in_threadpool(record))
        await desk.refresh()

    def offer(pair: Pair | None) -> None:
        if pair is None:
            advice = "Pairs come from conversations that cover more than one topic."
            with panel():
                empty("o_balance", "No pair is waiting", advice)
            return
        with box("heading"):
            text("Which went better for the user?", "grow", "h2")
            with box("actions"):
                button("The first", partial(vote, pair, 1), look="main")
                button("About the same", partial(vote, pair, 0))
                button("The second", partial(vote, pair, -1), look="main")
        with box("halves"):
            for title, side in (("First", pair.first), ("Second", pair.second)):
                with panel(title):
                    draw_words(side)

    insights_heading("Judge pairs")
    await desk.show(partial(judging.next_pair, database, models, judge), offer)
    await desk.show(partial(judging.agreement, database, models), _agreement)


def _agreement(agreement: Agreement) -> None:
    measures = {
        "all pairs": agreement.overall,
        "within a conversation": agreement.within,
        "across conversations": agreement.across,
        "length alone": agreement.length,
    }
    lead = f"Spearman's correlation with 95% intervals, on {count(agreement.pairs, 'judged pair')}."
    with panel("Do the scores agree with the judges?", lead):
        if not any(measures.values()):
            text("This needs at least four judged pairs.", "quiet")
        with box("figures"):
            for name, found in measures.items():
                if found:
                    figure(f"{found.r:.2f}", f"{name} ({found.low:.2f} to {found.high:.2f})")
