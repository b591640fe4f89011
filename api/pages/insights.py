"""What the conversations show: each figure leads to its transcripts and to an edit."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from statistics import fmean

from nicegui import events, ui

from api.pages import plots
from api.pages.desk import Desk
from api.pages.transcripts import act_name, insights_heading, transcripts_path
from api.pages.widgets import (
    box,
    empty,
    figure,
    link,
    link_button,
    notice,
    panel,
    tabs,
    text,
)
from api.pages.words import count, dotted, path_with, post_path, shortened, spelt_out, topic_path
from dialog.learning.insights import reports
from dialog.learning.insights.marks import Facet
from dialog.learning.insights.reports import Day, Order, Standing
from dialog.learning.scoring.measure import ActCorrelation
from dialog.reply import Outcome
from graph.times import DAY

PERIODS = {"7 days": 7, "30 days": 30, "All that is kept": 0}
RANKED = {Facet.TOPIC: "Topics", Facet.SOURCE: "Sources", Facet.SKILL: "Skills"}
NAMED_IN_CODE = (Facet.SKILL, Facet.OUTCOME)
AT_EACH_END = 4
LISTED = 6
SECONDS_BETWEEN_READS = 2
LONGEST_LABEL = 110


@dataclass(frozen=True)
class Findings:
    pending: int
    days: list[Day]
    acts: list[ActCorrelation]
    ends: dict[Facet, tuple[list[Standing], list[Standing]]]  # the best and the worst
    leaving: list[Standing]
    gaps: list[Standing]
    outcomes: list[Standing]


async def draw(desk: Desk) -> None:
    current = next((name for name, days in PERIODS.items() if days == desk.number("days")), "")
    with insights_heading("Overview"):
        tabs({name: path_with("/insights", days=days) for name, days in PERIODS.items()}, current)
    await desk.show(partial(_load, desk), partial(_draw, desk))


def _load(desk: Desk) -> Findings:
    database, now = desk.segue.database, desk.segue.job.now()
    pending = desk.segue.digester.catch_up()
    since = now - desk.number("days") * DAY if desk.number("days") else 0

    def standings(facet: Facet, order: Order, limit: int) -> list[Standing]:
        return reports.standings(database, facet, order, now, since, limit)

    def ends(facet: Facet) -> tuple[list[Standing], list[Standing]]:
        best = standings(facet, "best", 2 * AT_EACH_END)
        best = best[: (len(best) + 1) // 2]
        return best, [each for each in standings(facet, "worst", AT_EACH_END) if each not in best]

    return Findings(
        pending,
        reports.days(database, since),
        reports.acts(database, since),
        {facet: ends(facet) for facet in RANKED},
        standings(Facet.POST, "leaving", LISTED),
        standings(Facet.GAP, "most", LISTED),
        standings(Facet.OUTCOME, "most", len(Outcome)),
    )


def _draw(desk: Desk, found: Findings) -> None:
    if found.pending:
        notice(f"Still reading {count(found.pending, 'conversation')}. The figures will update.")
        ui.timer(SECONDS_BETWEEN_READS, desk.refresh, once=True)
    if not found.days:
        advice = "Once people have talked to Segue, this shows what held them and what lost them."
        with panel(), empty("o_insights", "No conversations yet", advice):
            link_button("Have a chat", "/", "o_chat")
        return
    _totals(found.days)
    with box("thirds"):
        _over_time(found.days)
    with box("thirds"):
        for facet, title in RANKED.items():
            with panel(title, "By the score of their parts of conversations, from 1 to 5."):
                best, worst = found.ends[facet]
                text("Best", "eyebrow")
                _standings(desk, best, _scored, remedies=False)
                text("Worst", "eyebrow")
                _standings(desk, worst, _scored)
    with box("halves"):
        with panel("Where people leave", "Posts that keep losing listeners sink in rank."):
            _standings(desk, found.leaving, _lost, lost=True)
        with panel("Asked for, but not there", "Segue had to say that it had nothing on these."):
            _standings(desk, found.gaps, lambda _: None)
    with panel("How Segue met what was said", "The conversations in which each outcome came up."):
        _standings(desk, found.outcomes, _scored)
    _acts(found.acts)


def _totals(days: Sequence[Day]) -> None:
    held, rated = [day.conversations for day in days], [day.rated for day in days]
    rating = f"{fmean([day.rating or 0 for day in days], rated):.1f}" if any(rated) else "None"
    with box("figures"):
        figure(f"{sum(held):,}", "conversation" if sum(held) == 1 else "conversations")
        figure(rating, f"mean of {count(sum(rated), 'rating')}")
        figure(f"{fmean([day.length for day in days], held):.1f}", "user turns in each")
        figure(
            f"{fmean([day.score for day in days], held):.1f}", "mean score, as Segue predicts it"
        )


def _over_time(days: Sequence[Day]) -> None:
    def open_day(event: events.EChartPointClickEventArguments) -> None:
        ui.navigate.to(transcripts_path(day=days[event.data_index].day))

    with panel("Ratings", "Click a day for its transcripts."):
        ui.echart(plots.ratings(days), open_day, renderer="svg")
    with panel("Length", "User turns in a conversation."):
        ui.echart(plots.lengths(days), open_day, renderer="svg")
    with panel("Coherence", "How well replies follow what came before."):
        ui.echart(plots.coherence(days), open_day, renderer="svg")


def _acts(acts: Sequence[ActCorrelation]) -> None:
    measured = sorted((act for act in acts if act.share), key=lambda a: a.share.r if a.share else 0)

    def open_act(event: events.EChartPointClickEventArguments) -> None:
        ui.navigate.to(transcripts_path(facet=Facet.ACT, key=measured[event.data_index].act))

    lead = "Correlation of each thing that users do with their rating, with 95% intervals."
    with panel("What goes with a good rating", lead):
        if not measured:
            text("This needs at least four rated conversations that differ.", "quiet")
            return
        names = [act_name(act.act) for act in measured]
        measures = {
            "As a share of turns": [act.share for act in measured],
            "As a number of turns": [act.count for act in measured],
        }
        with box("halves"):
            for title, found in measures.items():
                with box("stack close"):
                    text(title, "eyebrow")
                    chart = ui.echart(plots.correlations(names, found), open_act, renderer="svg")
                    chart.style(f"height: {30 + 28 * len(measured)}px")


def _scored(standing: Standing) -> str:
    return f"score {standing.score:.2f}"


def _lost(standing: Standing) -> str:
    return f"{standing.left:,} left, {standing.skipped:,} skipped"


def _standings(
    desk: Desk,
    standings: Sequence[Standing],
    detail: Callable[[Standing], str | None],
    *,
    lost: bool = False,
    remedies: bool = True,
) -> None:
    with box("list tight"):
        for each in standings:
            label = spelt_out(each.label) if each.facet in NAMED_IN_CODE else each.label
            with box("item"):
                with box("grow"):
                    path = transcripts_path(
                        facet=each.facet, key=each.key, lost=lost, days=desk.number("days")
                    )
                    link(shortened(label, LONGEST_LABEL), path, "name")
                    text(dotted(detail(each), count(each.conversations, "conversation")), "quiet")
                if remedies:
                    _remedy(desk, each)
        if not standings:
            text("Nothing so far.", "quiet")


def _remedy(desk: Desk, standing: Standing) -> None:
    match standing.facet:
        case Facet.TOPIC:
            link("Edit", topic_path(standing.key), "whole")
        case Facet.POST:
            link("Edit", post_path(standing.key), "whole")
        case Facet.GAP:
            link("Write a post", path_with("/write", title=standing.label.capitalize()), "whole")
        case Facet.SOURCE if standing.key != "Wikidata":  # its facts are not posts
            block = desk.editing(lambda draft: draft.block_publisher(standing.key))
            text("Block", "as-link whole", "button").on("click", block, [])
