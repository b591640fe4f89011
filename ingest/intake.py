"""Documents on their way into the graph: read, linked and stored in the order that they came."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, replace
from typing import TypeVar

from graph.model import Reading
from graph.store import GraphStore
from ingest.document import Document, Skipped
from ingest.report import SourceReport
from ingest.workers import Result, Workers
from language.linking import Linker

T = TypeVar("T")

DOCUMENTS_PER_TASK = 200
CHARACTERS_PER_TASK = 150_000
POSTS_PER_WRITE = 250


@dataclass(frozen=True, slots=True)
class Task:
    document: Document
    digest: str
    source: str
    replaces: bool = False  # a stored post
    read_anew: bool = False  # its source may have changed nothing


def in_tasks(things: Iterable[T], document_of: Callable[[T], Document]) -> Iterator[list[T]]:
    """In lots of a size to give one worker."""
    lot: list[T] = []
    characters = 0
    for thing in things:
        lot.append(thing)
        characters += len(document_of(thing).text)
        if len(lot) >= DOCUMENTS_PER_TASK or characters > CHARACTERS_PER_TASK:
            yield lot
            lot, characters = [], 0
    if lot:
        yield lot


class Intake:
    def __init__(
        self,
        store: GraphStore,
        linker: Linker,
        workers: Workers,
        report: SourceReport,
        on_stored: Callable[[Sequence[Task]], None],
        on_skipped: Callable[[Task, Skipped], None],
        on_read: Callable[[], None] = lambda: None,
    ) -> None:
        self._store = store
        self._linker = linker
        self._workers = workers
        self._report = report
        self._on_stored = on_stored
        self._on_skipped = on_skipped
        self._on_read = on_read
        self._reading: deque[tuple[Sequence[Task], Future[list[Result]]]] = deque()
        self._unstored: list[tuple[Task, Reading]] = []
        self._has_linked = False

    def send(self, tasks: Sequence[Task]) -> None:
        self._report.to_read += len(tasks)
        if tasks:
            self._reading.append((tasks, self._workers.read([task.document for task in tasks])))
        while len(self._reading) > 4 * max(self._workers.count, 1):
            self._collect()

    def drain(self) -> None:
        self._has_linked = False  # items may have been stored meanwhile
        while self._reading:
            self._collect()
        self._write()

    def _collect(self) -> None:
        if not self._has_linked:  # not for each batch, whose own things would rebuild the index
            self._linker.refresh()
            self._has_linked = True
        tasks, results = self._reading.popleft()
        for task, result in zip(tasks, results.result(), strict=True):
            if isinstance(result, Reading):
                self._unstored.append((task, self._linked(task, result)))
                continue
            self._report.note(result)
            if isinstance(result, Skipped):
                self._on_skipped(task, result)
        self._report.read += len(tasks)
        self._on_read()
        if len(self._unstored) >= POSTS_PER_WRITE:
            self._write()

    def _linked(self, task: Task, reading: Reading) -> Reading:
        post = replace(reading.post, source=task.source)
        mentions = tuple(self._linker.link_mentions(post, reading.mentions))
        return replace(reading, post=post, mentions=mentions, digest=task.digest)

    def _write(self) -> None:
        done, self._unstored = self._unstored, []
        if not done:
            return
        read_anew = {reading.post.id for task, reading in done if task.read_anew}
        self._store.writer.store_readings((reading for _, reading in done), read_anew)
        for task, reading in done:
            self._report.updated += task.replaces
            self._report.added += not task.replaces
            self._report.held += reading.held is not None
            self._report.note_left_out(reading.left_out)
        self._on_stored([task for task, _ in done])
