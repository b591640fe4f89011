"""Where content comes from: the runs, their errors, running now, and uploading."""

from dataclasses import dataclass
from functools import partial

from fastapi.concurrency import run_in_threadpool
from nicegui import ui

from api.pages import versions
from api.pages.desk import Desk
from api.pages.entrance import UPLOAD_PATH
from api.pages.widgets import box, button, empty, figure, heading, link, notice, panel, tag, text
from api.pages.words import count, dotted, path_with, source_name, when
from graph.errors import SegueError
from ingest.report import SourceReport
from ingest.runs import COUNTS, RunReport

RUNS_SHOWN = 10
FAILURES_SHOWN = 20
POLL_SECONDS = 1


@dataclass(frozen=True)
class Standing:
    runs: list[RunReport]
    stats: dict[str, int]
    posts: dict[str, int]  # by source
    configured: list[str]
    fault: str | None  # why the configured sources cannot be run


async def draw(desk: Desk) -> None:
    job = desk.segue.job
    seen: list[RunReport] = []

    async def run_now() -> None:
        run_button.disable()
        try:
            await desk.attempt(run_in_threadpool(job.run))
        finally:
            run_button.enable()

    def show(standing: Standing) -> None:
        seen[:] = standing.runs[:1]
        _figures(desk, standing)
        if standing.runs:
            _run(standing.runs[0])
        _sources(standing)
        _earlier(standing.runs[1:])

    async def poll() -> None:
        """Runs also start from the schedule, the command line and other servers."""
        if await desk.attempt(run_in_threadpool(job.history, 1)) not in (seen, None):
            await desk.refresh()

    with heading("Sources", "What Segue reads, and how the reading went."):
        run_button = button("Run now", run_now, "o_play_arrow", "main")
        run_button.set_visibility(job.config.has_sources)
    with box("columns"):
        await desk.show(partial(_load, desk), show)
        with box("stack"):
            _upload(desk)
            _advice(job.config.has_sources)
    ui.timer(POLL_SECONDS, poll)


def _load(desk: Desk) -> Standing:
    job, posts = desk.segue.job, desk.catalog.sources()
    configured, fault = [], None
    try:
        configured = [source.name for source in job.configured()]
    except SegueError as error:
        fault = str(error)
    return Standing(
        job.history(RUNS_SHOWN), desk.segue.store.reader.stats(), posts, configured, fault
    )


def _figures(desk: Desk, standing: Standing) -> None:
    scheduled = desk.segue.job.config.has_sources
    with box("figures"):
        figure(f"{standing.stats['posts']:,}", "posts")
        figure(f"{standing.stats['topics']:,}", "topics")
        figure(f"{standing.stats['edges']:,}", "connections")
        day, _, hour = when(desk.segue.schedule.next_run).partition(", ")
        figure(hour if scheduled else "None", f"next run, {day}" if scheduled else "next run")
    if standing.fault:
        notice(standing.fault, "bad")


def _run(run: RunReport) -> None:
    started = dotted(
        when(run.started), "nightly" if run.trigger == "nightly" else "started by hand"
    )
    if run.finished is None:
        with panel("Running now", started):
            ui.linear_progress(show_value=False).props("indeterminate rounded")
            text(f"{run.step[:1].upper()}{run.step[1:]}… {_counts(run.totals)}")
            for name, entries in run.fetching.items():
                text(f"Fetching {name}: {count(entries, 'item')} so far", "quiet")
        return
    took = f"took {count(run.finished - run.started, 'second')}"
    with panel("Last run", dotted(started, took), partial(_verdict, run)):
        text(_counts(run.totals | {"expired": run.expired}) or "There was nothing to read.")
        if run.error:
            notice(run.error, "bad")
        for report in run.sources:
            if report.error:
                notice(f"{source_name(report.name)}: {report.error}", "bad")


def _verdict(run: RunReport) -> None:
    tag("Went well", "good") if run.ok else tag("Had errors", "bad")


def _counts(counts: dict[str, int]) -> str:
    return ", ".join(f"{number:,} {name}" for name, number in counts.items() if number)


def _troubles(report: SourceReport) -> None:
    reasons = report.skip_reasons | report.notes
    if report.failures or reasons or report.left_out:
        with box("", "details").props("open" if report.failures else ""):
            text("What was left out", tag="summary")
            with box("reasons", "ul"):
                for failure in report.failures[:FAILURES_SHOWN]:
                    text(failure, tag="li")
                if (unlisted := report.failed - FAILURES_SHOWN) > 0:
                    text(f"And {count(unlisted, 'more failure')}.", tag="li")
                for reason, times in reasons.items():
                    text(f"{reason} ({times:,})", tag="li")
                for reason, words in report.left_out.items():
                    text(f"{reason} ({count(words, 'word')})", tag="li")


def _sources(standing: Standing) -> None:
    reports = {each.name: (run, each) for run in reversed(standing.runs) for each in run.sources}
    names = list(dict.fromkeys([*standing.configured, *standing.posts, *reports]))
    with panel("Each source"), box("list"):
        if not names:
            empty("o_rss_feed", "Nothing has been read yet", "Upload a file, or set up feeds.")
        for name in names:
            with box("item"):
                with box("grow"):
                    text(source_name(name), "name").props["title"] = name
                    _last_reading(name in standing.configured, *reports.get(name, ()))
                if posts := standing.posts.get(name):
                    link(count(posts, "post"), path_with("/browse", source=name), "whole")


def _last_reading(
    nightly: bool, run: RunReport | None = None, report: SourceReport | None = None
) -> None:
    with box("meta"):
        if nightly:
            tag("Nightly")
        if run is None or report is None:
            text("Not read lately")
            return
        counts = {name: getattr(report, name) for name in (*COUNTS, "held", "withdrawn")}
        text(dotted(when(run.started), _counts(counts) or "nothing new"))
        if report.error:
            tag("Stopped early", "bad").props["title"] = report.error
        if report.updated or report.withdrawn:
            link("See what changed", versions.PATH)
    _troubles(report)


def _earlier(runs: list[RunReport]) -> None:
    if runs:
        with panel("Earlier runs"), box("list tight"):
            for run in runs:
                with box("item"):
                    with box("grow"):
                        text(dotted(when(run.started), run.trigger), "name")
                        text(run.error or _counts(run.totals) or "Nothing to read", "quiet")
                    _verdict(run)


def _upload(desk: Desk) -> None:
    formats = (
        "Articles as JSON, CSV, text, Markdown or HTML; feeds; Reddit dumps; Wikidata triples."
    )
    with panel("Upload a file", formats):
        label = "Drop files here, or click +"
        uploader = ui.upload(multiple=True, auto_upload=True, label=label)
        uploader.props(f"url={UPLOAD_PATH} field-name=files batch flat no-thumbnails")
    failed = "The upload did not go through. Reload the page and try again."
    uploader.on("uploaded", uploader.reset, []).on("uploaded", desk.refresh, [])
    uploader.on("failed", partial(desk.tell, failed, tone="bad"), [])


def _advice(has_sources: bool) -> None:
    with panel("Feeds and other sources"):
        if has_sources:
            text("They are listed in segue.toml. Restart Segue after changing it.", "quiet")
        else:
            text("None is set up. This writes a segue.toml with feeds that need no key:", "quiet")
            text("segue init", tag="pre")
            text("Restart Segue, and it reads them every night.", "quiet")
