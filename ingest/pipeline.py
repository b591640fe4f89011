"""From a source's entries to the graph: read what is new, link it and store it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager
from dataclasses import replace
from itertools import takewhile

from graph.batching import batches
from graph.errors import SegueError
from graph.records.database import Database
from graph.store import GraphStore
from graph.storing.posts import load_readings
from ingest.document import Entry
from ingest.intake import DOCUMENTS_PER_TASK, Intake, Task, in_tasks
from ingest.loading import Declined, Load, Progress
from ingest.report import SourceReport
from ingest.versions.ledger import Ledger
from ingest.workers import Workers
from language.linking import Linker
from language.models import Models

ORIGINALS = "originals read again"


class Pipeline:
    def __init__(
        self, store: GraphStore, database: Database, linker: Linker, models: Models, workers: int
    ) -> None:
        self._store = store
        self._ledger = Ledger(database)
        self._linker = linker
        self._workers = Workers(models, workers)

    def load(
        self,
        name: str,
        entries: Iterable[Entry],
        progress: Progress = lambda _: None,
        declined: Declined | None = None,
    ) -> SourceReport:
        """Store the entries. If their source breaks off, what it gave until then is kept.

        `declined` is brought up to date, so that the next load need not read those again.
        """
        self._store.reader.refresh()
        self._ledger.take_over(self._store.engine)
        parts = (self._store, self._ledger, self._linker, self._workers)
        load = Load(*parts, name, progress, {} if declined is None else declined)
        with self._killed_workers_explained():
            load.take(_until_error(entries, load.report))
        return load.report

    def read_again(self, goes_on: Callable[[], bool] = lambda: True) -> SourceReport:
        """Read with this version's reader the originals that an older one read."""
        report = SourceReport(ORIGINALS)

        def enter(tasks: Sequence[Task]) -> None:
            self._ledger.keep_originals((task.document, task.digest) for task in tasks)

        parts = (self._store, self._linker, self._workers)
        intake = Intake(*parts, report, enter, on_skipped=lambda task, _: enter([task]))
        outdated = takewhile(lambda _: goes_on(), self._outdated())
        with self._killed_workers_explained():
            for tasks in in_tasks(outdated, lambda task: task.document):
                intake.send(tasks)
            intake.drain()
        return report

    def expire(self, before: int) -> int:
        """Erase crawled news that is older, with its originals and former versions."""
        return self._store.writer.expire(before, self._ledger.forget)

    def finish(self, now: int) -> None:
        """Link older posts to new items, and rank. Call it once after the loads of a run."""
        self.close()
        self._store.reader.refresh()
        self._linker.refresh()
        self._store.writer.relink(self._linker.link_mentions)
        self._store.writer.rank(now, may_go_apart=self._workers.count > 0)
        self._store.reader.refresh()

    def close(self) -> None:
        self._workers.stop()

    def _outdated(self) -> Iterator[Task]:
        """Not a post whose words a curator approved, reworded or restored: those stand."""
        graph, digests = self._store.reader, self._ledger.read_by_older_readers()
        for batch in batches(digests, DOCUMENTS_PER_TASK):
            stored = {
                reading.post.id: reading
                for reading in load_readings(self._store.engine, batch)
                if reading.digest == digests[reading.post.id]
                and not graph.snapshot.overlay.is_worded_or_approved(reading.post.id)
            }
            for document, digest in self._ledger.originals(stored):
                old = stored[document.post_id]
                whole = replace(document, comments=old.comments)
                yield Task(whole, digest, old.post.source, replaces=True, read_anew=True)

    @contextmanager
    def _killed_workers_explained(self) -> Iterator[None]:
        try:
            yield
        except BrokenExecutor as error:
            self._workers.stop()
            raise SegueError(
                "A reading process was killed, perhaps for lack of memory. What was stored is "
                "kept: run the ingest again, with fewer ingest.workers if it recurs."
            ) from error


def _until_error(entries: Iterable[Entry], report: SourceReport) -> Iterator[Entry]:
    try:
        yield from entries
    except SegueError as error:
        report.stop(str(error))
