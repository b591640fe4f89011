"""How one run went, and how each source did in it."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from fastapi.concurrency import run_in_threadpool
from nicegui import ui

from api.pages import versions
from api.pages.desk import Desk
from api.pages.lists import paged
from api.pages.terms import count, dotted, source_name, when
from api.pages.widgets import box, folded, heading, link, notice, panel, tag, text
from graph.curation.views import Page
from ingest.report import SourceReport
from ingest.runs import RunReport

PATH = "/sources/runs"
ERRORS_SHOWN = 5


async def draw(desk: Desk) -> None:
    def rows(page: Page[SourceReport]) -> None:
        with box("list"):
            for report in page.items:
                with box("item"), box("grow"):
                    text(source_name(report.name), "name")
                    draw_report(report)

    run = await run_in_threadpool(desk.segue.job.log.report, desk.id)
    with heading(f"The run of {when(run.started)}"):
        link("Every source", "/sources")
    draw_summary(run, "In all", desk.segue.job.now())
    with panel("Each source"):
        nothing = partial(text, "It read no source.", "quiet")
        await paged(desk, lambda paging: paging.page(run.sources, list), rows, nothing)


def draw_summary(run: RunReport, title: str, now: int) -> None:
    if run.finished is None:
        with panel(
            "Running now", dotted(began(run), f"{count(now - run.started, 'second')} so far")
        ):
            _progress(run)
        return
    took = f"took {count(run.finished - run.started, 'second')}"
    with panel(title, dotted(began(run), took), partial(verdict, run)):
        expired = f"{run.expired:,} expired" if run.expired else None
        text(dotted(counted(run.sources), expired) or "There was nothing to read.")
        errors = [f"{source_name(each.name)}: {each.error}" for each in run.sources if each.error]
        for error in filter(None, (run.error, *errors[:ERRORS_SHOWN])):
            notice(error, "bad")
        if others := len(errors[ERRORS_SHOWN:]):
            link(f"See {count(others, 'more error')}", f"{PATH}/{run.id}")


def _progress(run: RunReport) -> None:
    source = run.sources[-1] if run.sources and run.step.startswith("reading") else None
    read, to_read = (source.read, source.to_read) if source else (0, 0)
    bar = ui.linear_progress(read / (to_read or 1), show_value=False)
    bar.props("rounded aria-label=Progress" + ("" if read else " indeterminate"))
    share = f" {read:,} of {to_read:,} read" if to_read else ""
    text(dotted(f"{run.step[:1].upper()}{run.step[1:]}…{share}", counted(run.sources)))
    for name, entries in run.fetching.items():
        text(f"Fetching {name}: {count(entries, 'item')} so far", "quiet")


def began(run: RunReport) -> str:
    return dotted(when(run.started), "nightly" if run.trigger == "nightly" else "started by hand")


def verdict(run: RunReport) -> None:
    held = sum(source.held for source in run.sources)
    with box("meta"):
        if run.finished is None:
            tag("Running")
        elif not run.ok:
            tag("Had errors", "bad")
        elif not held:
            tag("Went well", "good")
        if held:
            link(f"{held:,} held for review", "/review?queue=held", "tag warn")


def counted(reports: Sequence[SourceReport]) -> str:
    """Each item once. A source that broke off is not one."""
    totals: Counter[str] = Counter()
    for each in reports:
        totals.update({name: n for name, n in vars(each).items() if isinstance(n, int)})
        totals["failed"] -= bool(each.error)

    def words(**names: str) -> str:
        return ", ".join(f"{totals[key]:,} {names[key] or key}" for key in names if totals[key])

    among = words(held="held back", undated="without a date")
    stored = words(added="", updated="", unchanged="")
    stored += f" ({among})" if stored and among else ""
    return ", ".join(filter(None, (stored, words(skipped="", failed="", withdrawn="", erased=""))))


def draw_report(report: SourceReport, at: int | None = None) -> None:
    with box("meta"):
        nothing = None if report.error else "nothing new"
        text(dotted(when(at) if at else None, counted([report]) or nothing))
        if report.held:
            link("Review the held posts", "/review?queue=held")
        if report.updated or report.withdrawn:
            link("See what changed", versions.PATH)
    if report.error:
        notice(f"Stopped early: {report.error}", "bad")
    unlisted = report.problems - len(report.failures)
    lines = [
        *report.failures,
        *[f"And {count(unlisted, 'more problem')}."] * (unlisted > 0),
        *(f"Withdrawn: {withdrawal}" for withdrawal in report.withdrawals),
        *(
            f"{reason} ({times:,})"
            for reason, times in (report.skip_reasons | report.notes).items()
        ),
        *(f"{reason} ({count(words, 'word')})" for reason, words in report.left_out.items()),
    ]
    if lines:
        is_short = 0 < len(report.failures) <= ERRORS_SHOWN
        with folded("What was left out", is_open=is_short), box("reasons", "ul"):
            for line in lines:
                text(line, tag="li")
