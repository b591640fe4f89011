"""What the conversations show: each figure leads to its transcripts and to an edit."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from statistics import fmean

from nicegui import events, ui

from api.pages import plots
from api.pages.desk import Desk
from api.pages.terms import count, dotted, path_with, post_path, shortened, topic_path
from api.pages.transcripts import (
    VIEWS,
    act_name,
    facet_label,
    insights_heading,
    period_tabs,
    since,
    thumbs,
    transcripts_path,
)
from api.pages.unanswered import GAPS_SHOWN, draw_wordings
from api.pages.widgets import (
    box,
    button,
    empty,
    figure,
    folded,
    link,
    link_button,
    notice,
    panel,
    text,
)
from dialog.speaking.reply import Outcome
from graph.curation.views import Page, Paging
from learning.insights import reports
from learning.insights.marks import Facet
from learning.insights.reports import Day, Standing
from learning.insights.unanswered import Gap
from learning.scoring.measure import ActCorrelation

RANKED = {Facet.TOPIC: "Topics", Facet.SOURCE: "Sources", Facet.SKILL: "Skills"}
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
    gaps: Page[Gap]
    outcomes: list[Standing]


async def draw(desk: Desk) -> None:
    with insights_heading("Overview"):
        period_tabs(desk)
    await desk.show(partial(_load, desk), partial(_draw, desk))


def _load(desk: Desk) -> Findings:
    database, now, start = desk.segue.database, desk.segue.job.now(), since(desk)
    return Findings(
        desk.segue.digester.catch_up(),
        reports.days(database, start),
        reports.acts(database, start),
        {facet: reports.ends(database, facet, now, start, AT_EACH_END) for facet in RANKED},
        reports.standings(database, Facet.POST, "leaving", now, start, LISTED),
        desk.segue.unanswered.gaps(Paging(limit=GAPS_SHOWN), start),
        reports.standings(database, Facet.OUTCOME, "most", now, start, len(Outcome)),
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
    _each_day(found.days)
    with box("thirds"):
        for facet, title in RANKED.items():
            with panel(title, "By users' thumbs and ratings, or else by the predicted score."):
                best, worst = found.ends[facet]
                text("Best", "eyebrow")
                _standings(desk, best, _scored, remedies=False)
                text("Worst", "eyebrow")
                _standings(desk, worst, _scored)
    with box("halves"):
        with panel("Where people leave", "Posts that keep losing listeners sink in rank."):
            _standings(desk, found.leaving, _lost, lost=True)
        _gaps(desk, found.gaps)
    with panel("How Segue met what was said", "The conversations in which each outcome came up."):
        _standings(desk, found.outcomes, _scored)
    _acts(found.acts)


def _gaps(desk: Desk, gaps: Page[Gap]) -> None:
    path = path_with(VIEWS["Unanswered"], days=desk.number("days"))
    waiting = [gap for gap in gaps.items if not gap.is_answered]
    lead = "Segue had nothing on these, or only a guess."
    with panel("Asked for, but not there", lead, partial(link, "See all", path, "whole")):
        with box("list tight"):
            for gap in waiting[:LISTED]:
                with box("item"):
                    draw_wordings(desk, gap)
        if mended := len(gaps.items) - len(waiting):
            link(f"{count(mended, 'question')} can now be cleared", path)
        elif not gaps.items:
            text("Nothing so far.", "quiet")


def _totals(days: Sequence[Day]) -> None:
    held, rated = [day.conversations for day in days], [day.rated for day in days]
    with box("figures"):
        figure(f"{sum(held):,}", "conversation" if sum(held) == 1 else "conversations")
        if any(rated):
            rating = fmean([day.rating or 0 for day in days], rated)
            figure(f"{rating:.1f}", f"mean of {count(sum(rated), 'rating')}")
        else:
            figure("0", "ratings so far")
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


def _each_day(days: Sequence[Day]) -> None:
    """What the charts show, for a keyboard or a screen reader."""
    with folded("The figures for each day"), box("reasons", "ul"):
        for day in reversed(days):
            rated = day.rating and f"users rated {day.rating:.1f}"
            coherence = day.coherence and f"coherence {day.coherence:.2f}"
            figures = (count(day.conversations, "conversation"), rated or None)
            more = (f"predicted {day.score:.1f}", f"{day.length:.1f} user turns", coherence or None)
            with box("", "li"):
                link(f"{day.day.day} {day.day:%b %Y}", transcripts_path(day=day.day))
                text(f": {dotted(*figures, *more)}", tag="span")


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
        with folded("The figures for each"), box("reasons", "ul"):
            for name, act in zip(names, measured, strict=True):
                with box("", "li"):
                    link(name, transcripts_path(facet=Facet.ACT, key=act.act))
                    if share := act.share:
                        text(f": {share.r:.2f} ({share.low:.2f} to {share.high:.2f})", tag="span")


def _scored(standing: Standing) -> str:
    rated = standing.rating and f"users rated {standing.rating:.1f} ({standing.rated:,})"
    given = thumbs(standing.thumbs_up, standing.thumbs_down)
    return dotted(rated or None, given, f"predicted {standing.score:.1f}")


def _lost(standing: Standing) -> str:
    return dotted(f"lost {count(standing.lost, 'listener')}", thumbs(None, standing.thumbs_down))


def _standings(
    desk: Desk,
    standings: Sequence[Standing],
    detail: Callable[[Standing], str],
    *,
    lost: bool = False,
    remedies: bool = True,
) -> None:
    with box("list tight"):
        for each in standings:
            label = facet_label(each.facet, each.label)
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
        case Facet.SOURCE if standing.key != "Wikidata":  # its facts are not posts
            block = desk.editing(lambda draft: draft.block_publisher(standing.key))
            button("Block", block, look="flat").classes("small")
