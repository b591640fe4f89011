"""Where content comes from: each source's last result, the runs, running now, and uploading."""

from dataclasses import dataclass
from functools import partial

from fastapi.concurrency import run_in_threadpool
from nicegui import ui

from api.pages import runs
from api.pages.desk import Desk
from api.pages.entrance import UPLOAD_PATH
from api.pages.lists import paged
from api.pages.terms import count, path_with, source_name, when
from api.pages.widgets import (
    Click,
    box,
    button,
    empty,
    figure,
    heading,
    link,
    notice,
    panel,
    tag,
    text,
)
from graph.curation.views import Page, Paging
from graph.errors import SegueError
from ingest.report import SourceReport
from ingest.runs import RunReport

RUNS_SHOWN = 10
RUNS_SEARCHED = 200  # for the last result of an upload; a configured source keeps its own
POLL_SECONDS = 1
# Quasar's own header nests the file input in a button, which screen readers cannot use.
UPLOADER = """
<div class="uploading">
  <button class="suggestion" @click="props.isUploading ? props.abort() : props.pickFiles($event)">
    {{ props.isUploading ? "Cancel upload" : "Choose files" }}
  </button>
  <span>{{ props.isUploading ? props.uploadProgressLabel : "or drop them here" }}</span>
  <span hidden><q-uploader-add-trigger /></span>
</div>
"""


@dataclass(frozen=True)
class SourceState:
    name: str
    is_nightly: bool
    posts: int
    at: int | None = None
    report: SourceReport | None = None


async def draw(desk: Desk) -> None:
    job = desk.segue.job
    # As the whole page was last drawn. Servers' clocks differ, so the newest may not sort first.
    seen = [run for run in await run_in_threadpool(job.history, RUNS_SHOWN) if run.finished]

    def show_latest(latest: list[RunReport]) -> None:
        for run in latest:
            runs.draw_summary(run, "Last run", job.now())

    async def poll() -> None:
        """Runs also start from the schedule, the command line and other servers."""
        latest = await desk.attempt(run_in_threadpool(job.history, RUNS_SHOWN)) or []
        ended = [run for run in latest if run.finished]
        if latest and ended != seen:
            seen[:] = ended
            await desk.refresh()
        elif ended != latest:
            await summary.refresh()

    with heading("Sources", "What Segue reads, and how the reading went."):
        if job.config.has_sources:
            run_now = partial(run_in_threadpool, job.run)
            button("Run now", lambda: desk.attempt(run_now()), "o_play_arrow", "main")
    with box("columns"):
        with box("stack"):
            await desk.show(partial(_totals, desk), partial(_figures, desk))
            summary = await desk.show(partial(job.history, 1), show_latest)
            with panel("Each source"):
                advice = "Upload a file, or set up feeds."
                nothing = partial(empty, "o_rss_feed", "Nothing has been read yet", advice)
                await paged(desk, lambda p: p.page(_states(desk), list), _sources, nothing)
            with panel("Runs", "Reports are kept for 90 days."):
                none = partial(text, "None yet.", "quiet")
                await paged(desk, partial(_history, desk), _runs, none, "runs", RUNS_SHOWN)
        with box("stack"):
            _upload(desk, partial(desk.reveal, summary.element, "center"))
            _advice(job.config.has_sources)
    ui.timer(POLL_SECONDS, poll)


def _configured(desk: Desk) -> tuple[list[str], str | None]:
    """The sources' names, or why they cannot be run."""
    try:
        return [source.name for source in desk.segue.job.configured()], None
    except SegueError as error:
        return [], str(error)


def _totals(desk: Desk) -> tuple[dict[str, int], str | None]:
    desk.segue.store.reader.refresh()
    return desk.segue.store.reader.stats(), _configured(desk)[1]


def _figures(desk: Desk, totals: tuple[dict[str, int], str | None]) -> None:
    (stats, fault), scheduled = totals, desk.segue.job.config.has_sources
    with box("figures"):
        figure(f"{stats['posts']:,}", "posts")
        figure(f"{stats['topics']:,}", "topics")
        figure(f"{stats['edges']:,}", "connections")
        day, _, hour = when(desk.segue.schedule.next_run).partition(", ")
        figure(*(hour, f"next run, {day}") if scheduled else ("0", "nightly sources"))
    if fault:
        notice(fault, "bad")


def _states(desk: Desk) -> list[SourceState]:
    """The nightly sources first, failing ones before the rest; then the latest read."""
    job, posts, (nightly, _) = desk.segue.job, desk.catalog.sources(), _configured(desk)
    results = {name: (r.at, r.report) for name in nightly if (r := job.health.last(name))}
    for run in job.history(RUNS_SEARCHED):
        for report in run.sources if run.finished else ():
            if report.name not in results or results[report.name][0] < run.started:
                results[report.name] = (run.started, report)
    states = [
        SourceState(name, name in nightly, posts.get(name, 0), *results.get(name, (None, None)))
        for name in dict.fromkeys([*nightly, *results, *posts])
    ]
    return sorted(states, key=lambda s: (not s.is_nightly, not (s.is_nightly and _is_failing(s))))


def _is_failing(state: SourceState) -> bool:
    return bool(state.report and state.report.failed)


def _sources(page: Page[SourceState]) -> None:
    with box("list"):
        for state in page.items:
            with box("item"):
                with box("grow"):
                    with box("meta"):
                        text(source_name(state.name), "name").props["title"] = state.name
                        if state.is_nightly:
                            tag("Nightly")
                    if state.report:
                        runs.draw_report(state.report, state.at)
                    elif state.is_nightly:
                        text("Not read yet", "quiet")
                if state.posts:
                    path = path_with("/browse", source=state.name)
                    link(count(state.posts, "post"), path, "whole")


def _history(desk: Desk, paging: Paging) -> Page[RunReport]:
    return paging.page(desk.segue.job.history(paging.needed), list)


def _runs(page: Page[RunReport]) -> None:
    with box("list tight"):
        for run in page.items:
            with box("item"):
                with box("grow"):
                    link(runs.began(run), f"{runs.PATH}/{run.id}", "name")
                    text(run.error or runs.counted(run.sources) or "Nothing was read", "quiet")
                runs.verdict(run)


def _upload(desk: Desk, show_progress: Click) -> None:
    formats = "Documents, spreadsheets, web pages, feeds, JSON, CSV or RDF."
    with panel("Upload a file", formats):
        uploader = ui.upload(multiple=True, auto_upload=True)
        uploader.add_slot("header", UPLOADER)
        uploader.props(f"url={UPLOAD_PATH} field-name=files batch flat no-thumbnails")
    arrived = "The upload has arrived. Its reading shows as a run, after any that is under way."
    # The browser cannot tell whether the server had the last byte by then.
    broken = "The upload was cancelled or cut off. If it had already arrived, it shows as a run."
    uploader.on("uploaded", partial(desk.tell, arrived), []).on("uploaded", show_progress, [])
    uploader.on("failed", partial(desk.tell, broken, tone="bad"), [])
    # A file that stayed in its list could not be chosen again.
    uploader.on("finish", js_handler=f"() => runMethod({uploader.id}, 'reset', [])")


def _advice(has_sources: bool) -> None:
    with panel("Feeds and other sources"):
        if has_sources:
            text("They are listed in segue.toml. Restart Segue after changing it.", "quiet")
        else:
            text("None is set up. This writes a segue.toml with feeds that need no key:", "quiet")
            text("segue init", tag="pre")
            text("Restart Segue, and it reads them every night.", "quiet")
