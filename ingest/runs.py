"""What the job keeps between runs: a report of each, and every source's cursor."""

from dataclasses import asdict, dataclass, field
from time import time_ns
from typing import Any, Literal

from sqlalchemy import delete, select

from graph.errors import NotFoundError
from graph.records.database import Database
from graph.records.tables import job_runs, source_cursors
from graph.times import DAY
from ingest.report import SourceReport
from ingest.source import Cursor
from ingest.sources.remote import ledger

Trigger = Literal["nightly", "manual"]
COUNTS = ("added", "updated", "unchanged", "skipped", "failed")
INTERRUPTED = "The run was interrupted. What it had stored is kept."
_KEPT_SECONDS = 90 * DAY


@dataclass
class RunReport:
    trigger: Trigger
    started: int
    id: str = field(default_factory=lambda: f"{time_ns():x}")  # sorts in order of starting
    finished: int | None = None
    step: str = "starting"  # for a progress display
    fetching: dict[str, int] = field(default_factory=dict)  # entries so far, by source
    sources: list[SourceReport] = field(default_factory=list)
    expired: int = 0
    error: str | None = None  # why the run as a whole stopped

    @property
    def totals(self) -> dict[str, int]:
        return {name: sum(getattr(source, name) for source in self.sources) for name in COUNTS}

    @property
    def ok(self) -> bool:
        return self.error is None and not any(each.failed or each.undated for each in self.sources)

    def as_json(self) -> dict[str, Any]:
        return self.totals | asdict(self)


class RunLog:
    def __init__(self, database: Database) -> None:
        self._database = database

    def save(self, run: RunReport) -> None:
        with self._database.transaction() as connection:
            self._database.upsert(
                connection,
                job_runs,
                id=run.id,
                trigger=run.trigger,
                started=run.started,
                finished=run.finished,
                report=asdict(run),
            )

    def latest(self, limit: int) -> list[RunReport]:
        unfinished_first = job_runs.c.finished.is_(None).desc()
        order = (unfinished_first, job_runs.c.started.desc(), job_runs.c.id.desc())
        with self._database.transaction() as connection:
            stored = connection.scalars(select(job_runs.c.report).order_by(*order).limit(limit))
            return list(map(_report_from, stored))

    def report(self, run_id: str) -> RunReport:
        with self._database.transaction() as connection:
            stored = connection.scalar(select(job_runs.c.report).filter_by(id=run_id))
        if stored is None:
            raise NotFoundError("There is no such run. Reports are kept for 90 days.")
        return _report_from(stored)

    def nightly_done_since(self, time: int) -> bool:
        tonight = (job_runs.c.trigger == "nightly") & (job_runs.c.started >= time)
        with self._database.transaction() as connection:
            runs = connection.scalars(select(job_runs.c.report).where(tonight))
            return any(run["finished"] and not run["error"] for run in runs)

    def tidy(self, now: int) -> None:
        """Close the report of a run that was killed, and drop old ones. Needs the job's lease."""
        for run in self.latest(1):
            if run.finished is None:
                run.finished, run.error, run.fetching = now, INTERRUPTED, {}
                self.save(run)
        with self._database.transaction() as connection:
            connection.execute(delete(job_runs).where(job_runs.c.started < now - _KEPT_SECONDS))

    def cursor(self, source: str) -> Cursor:
        query = select(source_cursors.c.cursor).where(source_cursors.c.source == source)
        with self._database.transaction() as connection:
            return connection.scalar(query) or {}

    def save_cursor(self, source: str, cursor: Cursor) -> None:
        with self._database.transaction() as connection:
            self._database.upsert(connection, source_cursors, source=source, cursor=cursor)

    def forget_cursors(self) -> None:
        with self._database.transaction() as connection:
            for source, cursor in connection.execute(select(source_cursors)).all():
                kept = {"ledger": ledger(cursor)}
                self._database.upsert(connection, source_cursors, source=source, cursor=kept)


def _report_from(run: dict[str, Any]) -> RunReport:
    parts: dict[str, Any] = {"sources": [SourceReport(**each) for each in run["sources"]]}
    return RunReport(**run | parts)
