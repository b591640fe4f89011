"""`segue ingest`."""

import json
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from filelock import FileLock, Timeout

from ingest.runs import RunReport
from ingest.sources.configured import source_for
from language.plain import plain
from segue.commands.progress import shown_progress
from segue.remote import running_server
from segue.runtime import Runtime, usable_cores
from segue.settings import load_settings, settings_file
from segue.upload import ingest_through

QUICKER_WITHOUT_WORKERS = 100_000  # bytes, which are read before another process would be ready


def ingest(places: Sequence[str], as_json: bool) -> bool:
    settings = load_settings()
    if settings.ingest.workers is None and (usable_cores() == 1 or _are_small_files(places)):
        settings.ingest.workers = 0
    runtime = Runtime(settings)
    with _in_turn(runtime), runtime, shown_progress() as show:
        if server := running_server(runtime):
            report = ingest_through(server, places, show)
        else:
            sources = [source_for(place, runtime.settings.sources) for place in places]
            report = runtime.job.run(sources or None, show)
    warn_of_problems(report)
    if not places and not report.sources:
        print(f"{settings_file()} names no sources: run `segue init`.", file=sys.stderr)
    print(json.dumps(report.as_json()) if as_json else _summary(report))
    return report.ok


def _are_small_files(places: Sequence[str]) -> bool:
    if not places or not all(map(os.path.isfile, places)):
        return False
    return sum(map(os.path.getsize, places)) <= QUICKER_WITHOUT_WORKERS


@contextmanager
def _in_turn(runtime: Runtime) -> Iterator[None]:
    """The job's own lease is too late to wait for, as the embedded graph is open by then."""
    lock = FileLock(runtime.data_dir / "ingest-command.lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        print("Waiting for another `segue ingest` to finish.", file=sys.stderr, flush=True)
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


def warn_of_problems(report: RunReport) -> None:
    problems = [report.error]
    for source in report.sources:
        problems += source.failures
        unlisted = source.problems - len(source.failures)
        problems.append(f"{source.name}: and {unlisted} more" if unlisted > 0 else None)
        problems.append(f"{source.name}: {source.error}" if source.error else None)
    for problem in filter(None, problems):
        print(plain(problem), file=sys.stderr)


def _summary(report: RunReport) -> str:
    lines = [", ".join(f"{count:,} {name}" for name, count in report.totals.items())]
    for source in report.sources:
        notes = [f"{count:,} skipped ({why})" for why, count in source.skip_reasons.items()]
        notes += [f"{count:,} noted ({note})" for note, count in source.notes.items()]
        notes += [f"{source.held:,} held for a curator"] if source.held else []
        notes += [f"{source.undated:,} without a date"] if source.undated else []
        notes += [f"{source.withdrawn:,} withdrawn"] if source.withdrawn else []
        lines += [plain(f"{source.name}: {', '.join(notes)}")] if notes else []
        if unread := ", ".join(f"{words:,} ({why})" for why, words in source.left_out.items()):
            lines.append(plain(f"{source.name}: words left out: {unread}"))
        lines += [plain(f"Withdrawn: {withdrawal}") for withdrawal in source.withdrawals]
    return "\n".join(lines)
