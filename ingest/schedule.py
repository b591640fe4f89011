"""The nightly run inside a server."""

import logging
from datetime import UTC, datetime, time, timedelta

from apscheduler.schedulers.background import BackgroundScheduler
from apscheduler.triggers.cron import CronTrigger

from graph.errors import SegueError
from graph.times import DAY
from ingest.job import Job

_log = logging.getLogger(__name__)


class Schedule:
    def __init__(self, job: Job) -> None:
        self._job = job
        self._scheduler = BackgroundScheduler(timezone=UTC)

    def start(self) -> None:
        config = self._job.config
        at = config.nightly_at
        self._scheduler.add_job(
            self._run_if_due,
            CronTrigger(hour=at.hour, minute=at.minute, second=at.second, timezone=UTC),
            misfire_grace_time=None,  # by default, a run that is one second late is dropped
        )
        if config.has_sources:  # the scheduler's memory holds no run that was missed while down
            self._scheduler.add_job(self._run_if_due, misfire_grace_time=None)
        self._scheduler.start()

    def stop(self) -> None:
        """Returns once a run under way has let go of the graph."""
        self._job.stop()
        if self._scheduler.running:
            self._scheduler.shutdown()

    @property
    def next_run(self) -> int:
        return last_due(self._job.config.nightly_at, self._job.now()) + DAY

    def _run_if_due(self) -> None:
        try:
            run = self._job.run_nightly(last_due(self._job.config.nightly_at, self._job.now()))
        except SegueError as error:
            _log.warning("The nightly run did not start: %s", error)
            return
        if run is None:
            return
        _log.info("Nightly run: %s", ", ".join(f"{n} {name}" for name, n in run.totals.items()))
        for name, error_text in [("run", run.error), *((s.name, s.error) for s in run.sources)]:
            if error_text:
                _log.warning("Nightly %s: %s", name, error_text)


def last_due(at: time, now: int) -> int:
    """The latest moment, up to `now`, at which the UTC clock showed `at`."""
    moment = datetime.fromtimestamp(now, UTC)
    due = datetime.combine(moment.date(), at.replace(microsecond=0), UTC)
    return int((due if due <= moment else due - timedelta(days=1)).timestamp())
