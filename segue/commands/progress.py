"""An ingest's progress on standard error: a live line in a terminal, a few lines in a log."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.text import Text

from ingest.runs import RunReport
from language.plain import plain

SECONDS_BETWEEN_LOG_LINES = 5


@contextmanager
def shown_progress() -> Iterator[Callable[[RunReport], None]]:
    if sys.stderr.isatty():
        with Console(stderr=True).status("Starting") as status:
            yield lambda report: status.update(Text(_describe(report)))
        return
    logged = time.monotonic()

    def log(report: RunReport) -> None:
        nonlocal logged
        if time.monotonic() - logged >= SECONDS_BETWEEN_LOG_LINES:
            logged = time.monotonic()
            print(_describe(report), file=sys.stderr, flush=True)

    yield log


def _describe(report: RunReport) -> str:
    done = sum(report.totals.values())
    fetched = f", {sum(report.fetching.values()):,} fetched" if report.fetching else ""
    return plain(f"{done:,} items done{fetched}; {report.step}")
