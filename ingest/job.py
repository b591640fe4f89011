"""One ingest run, whether the scheduler, the command line or a curator starts it."""

import math
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from itertools import groupby, takewhile
from pathlib import Path
from typing import TypeVar, cast

from graph.errors import ConflictError, SegueError, UnavailableError
from graph.records.database import Database
from graph.store import GraphStore
from graph.times import DAY
from ingest.fetching import BackgroundFetch, Fetch, unexpected
from ingest.pipeline import ORIGINALS, Pipeline
from ingest.report import SourceReport
from ingest.runs import INTERRUPTED, RunLog, RunReport, Trigger
from ingest.source import Source
from ingest.sources.config import SourcesConfig, SourceSecrets
from ingest.sources.configured import configured_sources
from ingest.sources.health import Health
from ingest.sources.lists import Lists
from ingest.sources.remote import RemoteSource, Stage

Progress = Callable[[RunReport], None]
AnyFetch = TypeVar("AnyFetch", bound=Fetch)

LEASE = "ingest"
_DECLINED = "declined from "  # kept beside the source's own cursor
_POLL_SECONDS = 0.25
_SAVE_SECONDS = 1
RANK_AFTER_IDLE_SECONDS = 10


@dataclass
class Job:
    pipeline: Pipeline
    store: GraphStore
    database: Database
    config: SourcesConfig
    secrets: SourceSecrets = field(default_factory=SourceSecrets)
    folder: Path = Path()  # where the settings' relative paths start
    clock: Callable[[], float] = time.time
    chores: Callable[[threading.Event], None] = lambda _: None  # nightly work on the transcripts
    alert: Callable[[str], None] = lambda _: None
    stopping: threading.Event = field(default_factory=threading.Event, init=False)

    def __post_init__(self) -> None:
        self.log = RunLog(self.database)
        self.health = Health(self.log, self.config.nightly_at, self.alert)

    def run(
        self, sources: Sequence[Source] | None = None, progress: Progress = lambda _: None
    ) -> RunReport:
        """Ingest `sources`, or else the configured ones, after any run that is under way."""
        waiting = RunReport("manual", self.now(), step="waiting for another run to finish")
        with self._lease(lambda: progress(waiting)):
            return self._run(sources, "manual", progress)

    def run_nightly(self, due: int) -> RunReport | None:
        """Do the run that was due at `due`, unless this or another server has done it."""
        with self._lease(lambda: None):
            if self.log.nightly_done_since(due):
                return None
            return self._run(None, "nightly", lambda _: None)

    def history(self, limit: int = 30) -> list[RunReport]:
        """Newest first, from every process. One that has not `finished` is running now."""
        if any(run.finished is None for run in self.log.latest(1)):
            with suppress(ConflictError), self.database.lease(LEASE):
                self.log.tidy(self.now())
        return self.log.latest(limit)

    def configured(self) -> list[Source]:
        return configured_sources(self.config, self.secrets, self.folder, clock=self.clock)

    def stop(self) -> None:
        """For shutdown: a run ends at its next entry, and no other starts."""
        self.stopping.set()

    def now(self) -> int:
        return int(self.clock())

    def _run(
        self, sources: Sequence[Source] | None, trigger: Trigger, progress: Progress
    ) -> RunReport:
        self.log.tidy(self.now())
        self.store.reader.refresh()
        stats = self.store.reader.stats()
        if not (stats["posts"] or stats["topics"]):
            self.log.forget_cursors()  # they describe another graph
        # Only settings that name sources can say how long their news is kept.
        expire = sources is None and self.config.has_sources
        run = _Run(self, RunReport(trigger, self.now()), progress)
        report = run.perform(self.configured() if sources is None else sources, expire)
        if sources is None and not self.stopping.is_set():
            for source in report.sources:
                self.health.record(source, report.started)
        return report

    @contextmanager
    def _lease(self, on_wait: Callable[[], None]) -> Iterator[None]:
        with ExitStack() as held:
            while not self.stopping.is_set():
                with suppress(ConflictError):
                    held.enter_context(self.database.lease(LEASE))
                    break
                on_wait()
                self.stopping.wait(_POLL_SECONDS)
            else:
                raise UnavailableError("Segue is shutting down, so no ingest can start.")
            yield


class _Run:
    def __init__(self, job: Job, report: RunReport, progress: Progress) -> None:
        self._job = job
        self._report = report
        self._progress = progress
        self._saved = -math.inf
        self._rank_by = math.inf
        self._remote: list[BackgroundFetch] = []
        self._wake = threading.Event()
        self._unfinished: dict[str, float] = {}  # the seconds spent by each source that has more

    def perform(self, sources: Sequence[Source], expire: bool) -> RunReport:
        job, report = self._job, self._report
        self._lists = Lists(sources, job.config, job.clock, expires=expire)
        stages = [list(stage) for _, stage in groupby(sorted(sources, key=_stage), key=_stage)]
        try:
            self._show("starting")
            if expire or report.trigger == "nightly":
                job.chores(job.stopping)
            for stage in stages or [[]]:
                self._ingest(stage)
                if expire and stage in stages[:1]:
                    report.expired = job.pipeline.expire(job.now() - job.config.keep_days * DAY)
                self._rank()
            while self._unfinished:
                for stage in stages:
                    if again := [source for source in stage if source.name in self._unfinished]:
                        self._ingest(again)
                        self._rank()
            self._read_again()
            self._show("compacting")
            job.store.compact_if_worthwhile()
        except SegueError as error:
            report.error = job.secrets.scrub(str(error))
        except BaseException as error:
            report.error = unexpected(error) if isinstance(error, Exception) else INTERRUPTED
            raise
        finally:
            job.pipeline.close()
            names = [*self._lists.names, ORIGINALS]
            report.sources.sort(key=lambda source: names.index(source.name))
            report.finished, report.fetching, report.step = job.now(), {}, "finished"
            job.log.save(report)
        return report

    def _ingest(self, sources: Sequence[Source]) -> None:
        """Store files at once, and each remote source as soon as its thread has ended."""
        try:
            self._start(sources)
            for source in sources:
                if not isinstance(source, RemoteSource):
                    self._store(self._fetch(Fetch, source))
            self._store_when_ready()
        finally:
            for fetch in self._remote:
                fetch.abandon()

    def _start(self, sources: Sequence[Source]) -> None:
        for source in sources:
            if isinstance(source, RemoteSource):
                self._remote.append(fetch := self._fetch(BackgroundFetch, source))
                spent = self._unfinished.pop(source.name, 0)
                fetch.start(self._job.config.deadline_minutes * 60, self._wake, spent)

    def _store_when_ready(self) -> None:
        while remote := self._remote:
            self._wake.clear()
            self._report.fetching = {fetch.source.name: len(fetch.gathered) for fetch in remote}
            if ready := next((fetch for fetch in remote if fetch.ready), None):
                remote.remove(ready)
                self._report.fetching.pop(ready.source.name, None)
                self._store(ready)
            elif time.monotonic() > self._rank_by:  # a slow source must not hold back the news
                self._rank()
            else:
                self._end_if_stopping()
                self._show("fetching")
                self._wake.wait(_POLL_SECONDS)

    def _read_again(self) -> None:
        report = self._job.pipeline.read_again(lambda: not self._job.stopping.is_set())
        if report.items:
            self._report.sources.append(report)
            self._rank()

    def _rank(self) -> None:
        self._show("linking and ranking")
        self._job.pipeline.finish(self._job.now())
        self._rank_by = math.inf

    def _fetch(self, kind: type[AnyFetch], source: Source) -> AnyFetch:
        job = self._job
        return kind(source, job.log.cursor(source.name), job.store.reader, job.secrets)

    def _store(self, fetch: Fetch) -> None:
        job, name, reports = self._job, fetch.source.name, self._report.sources
        reports.append(SourceReport(name))

        def show(so_far: SourceReport) -> None:
            reports[-1] = so_far
            # Reading the first documents takes longest, so their number is shown at once.
            self._show(f"reading {name}", at_once=so_far.to_read > 0 and not so_far.read)

        show(reports[-1])
        entries = takewhile(lambda _: not job.stopping.is_set(), fetch.entries())
        declined, stored = job.log.cursor(_DECLINED + name), False
        try:
            show(job.pipeline.load(name, entries, show, declined))
            job.log.save_cursor(_DECLINED + name, declined)
            # A failure beyond the source's own is a post that it gave but that was not stored.
            stored = reports[-1].failed + reports[-1].undated == fetch.failures
            stored &= not job.stopping.is_set()
            for listed in fetch.lists:
                self._start(self._lists.follow(listed, fetch.source))
        except SegueError as error:
            fetch.error = job.secrets.scrub(str(error))
        if fetch.error:
            reports[-1].stop(fetch.error)
        if isinstance(fetch, BackgroundFetch):
            self._end_round(fetch, stored)
        job.log.save_cursor(name, fetch.cursor(stored=stored))
        self._rank_by = time.monotonic() + RANK_AFTER_IDLE_SECONDS
        self._end_if_stopping()

    def _end_round(self, fetch: BackgroundFetch, stored: bool) -> None:
        source, reports = cast(RemoteSource, fetch.source), self._report.sources
        reports[-1].notes |= source.notes
        source.notes.clear()
        first = next(report for report in reports if report.name == source.name)
        if first is not reports[-1]:
            _add(first, reports.pop())
        source.has_more = source.has_more and stored and not fetch.error
        if source.has_more:
            self._unfinished[source.name] = fetch.spent

    def _end_if_stopping(self) -> None:
        if self._job.stopping.is_set():
            raise SegueError(INTERRUPTED)

    def _show(self, step: str, at_once: bool = False) -> None:
        changed, self._report.step = step != self._report.step, step
        if at_once or changed or time.monotonic() - self._saved >= _SAVE_SECONDS:
            self._job.log.save(self._report)
            self._saved = time.monotonic()
        self._progress(self._report)


def _stage(source: Source) -> Stage:
    return source.stage if isinstance(source, RemoteSource) else Stage.NEWS


def _add(total: SourceReport, later: SourceReport) -> None:
    for name, value in vars(later).items():
        if isinstance(value, dict):
            setattr(total, name, dict(Counter(getattr(total, name)) + Counter(value)))
        elif isinstance(value, int | list):
            setattr(total, name, getattr(total, name) + value)
    total.error = later.error
