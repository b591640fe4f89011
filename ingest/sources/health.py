"""Each configured source's last result, and the alert for one that keeps failing."""

from collections.abc import Callable
from dataclasses import asdict, dataclass
from datetime import time
from typing import TYPE_CHECKING

from graph.times import DAY
from ingest.report import SourceReport
from ingest.sources.remote import UNFINISHED, ledger

if TYPE_CHECKING:
    from ingest.runs import RunLog

NIGHTS_BEFORE_ALERT = 2
_KEY = "result of "  # kept beside the source's own cursor, as a ledger, which an empty graph keeps


@dataclass(frozen=True, slots=True)
class LastResult:
    at: int
    report: SourceReport
    last_success: int | None
    failed_nights: int  # in a row; runs of one night count once

    @property
    def problem(self) -> str | None:
        return _problem(self.report)


@dataclass(frozen=True, slots=True)
class Health:
    log: "RunLog"
    nightly_at: time
    alert: Callable[[str], None]

    def last(self, source: str) -> LastResult | None:
        """None for a source that has not run yet."""
        kept = ledger(self.log.cursor(_KEY + source))
        if not kept:
            return None
        return LastResult(report=SourceReport(**kept.pop("report")), **kept)

    def record(self, report: SourceReport, now: int) -> None:
        before = self.last(report.name) or LastResult(0, report, None, 0)
        if problem := _problem(report):
            is_another = not before.failed_nights or self._night(now) != self._night(before.at)
            result = LastResult(now, report, before.last_success, before.failed_nights + is_another)
        else:
            result = LastResult(now, report, now, 0)
        self.log.save_cursor(_KEY + report.name, {"ledger": asdict(result)})
        if before.failed_nights < NIGHTS_BEFORE_ALERT <= result.failed_nights:
            self.alert(f"Segue's source {report.name} has failed two nights running: {problem}")
        elif result.failed_nights < NIGHTS_BEFORE_ALERT <= before.failed_nights:
            self.alert(f"Segue's source {report.name} works again.")

    def _night(self, moment: int) -> int:
        """Nights change an hour early, so that a run by cron falls on the same side each time."""
        at = self.nightly_at
        return (moment - (at.hour - 1) * 3600 - at.minute * 60) // DAY


def _problem(report: SourceReport) -> str | None:
    """A long crawl that goes on from night to night is not failing."""
    is_advancing = (report.error or "").startswith(UNFINISHED) and report.added + report.updated
    return (None if is_advancing else report.error) or next(iter(report.failures), None)
