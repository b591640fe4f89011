"""From a source's entries to the graph: read what is new, link it and store it."""

import hashlib
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future
from dataclasses import replace
from functools import partial

from graph.errors import SegueError
from graph.model import Comment, Item, PostKind, Property, Reading
from graph.store import GraphStore
from ingest.document import Discussion, Document, Entry, Erased, Failed, Skipped, Unchanged
from ingest.report import SourceReport
from ingest.workers import Result, Workers
from language.linking import Linker
from language.models import Models

Progress = Callable[[SourceReport], None]

DOCUMENTS_PER_TASK = 200
CHARACTERS_PER_TASK = 150_000
POSTS_PER_WRITE = 250


class Pipeline:
    def __init__(self, store: GraphStore, linker: Linker, models: Models, workers: int) -> None:
        self._store = store
        self._linker = linker
        self._workers = Workers(models, workers)

    def load(
        self, name: str, entries: Iterable[Entry], progress: Progress = lambda _: None
    ) -> SourceReport:
        """Store the entries. If their source breaks off, what it gave until then is kept."""
        self._store.reader.refresh()
        load = _Load(self._store, self._linker, self._workers, SourceReport(name), progress)
        try:
            for entry in _until_error(entries, load.report):
                load.take(entry)
            load.finish()
        except BrokenExecutor as error:
            self._workers.stop()
            raise SegueError(
                "A reading process was killed, perhaps for lack of memory. What was stored is "
                "kept: run the ingest again, with fewer ingest.workers if it recurs."
            ) from error
        return load.report

    def finish(self, now: int) -> None:
        """Link older posts to new items, and rank. Call it once after the loads of a run."""
        self.close()
        self._store.reader.refresh()
        self._linker.refresh()
        self._store.writer.relink(self._linker.link_mentions)
        self._store.writer.rank(now)
        self._store.reader.refresh()

    def close(self) -> None:
        self._workers.stop()


class _Load:
    """One source's entries on their way in. Posts are stored in the order that they came."""

    def __init__(
        self,
        store: GraphStore,
        linker: Linker,
        workers: Workers,
        report: SourceReport,
        progress: Progress,
    ) -> None:
        self.report = report
        self._store = store
        self._linker = linker
        self._workers = workers
        self._progress = progress
        self._digests: dict[str, str] = {}
        self._replacing: set[str] = set()
        self._unread: list[Document] = []
        self._unread_characters = 0
        self._tasks: deque[Future[list[Result]]] = deque()
        self._unstored: list[Reading] = []
        self._items: list[Item] = []
        self._properties: list[Property] = []
        self._discussions: list[Discussion] = []
        self._erased: list[str] = []

    def take(self, entry: Entry) -> None:
        match entry:
            case Document():
                self._queue(entry)
            case Item():
                self._items.append(entry)
            case Property():
                self._properties.append(entry)
            case Discussion():
                self._discussions.append(entry)
            case Erased():
                self._erased.append(entry.post_id)
            case Unchanged():
                self.report.unchanged += entry.count
            case Skipped() | Failed():
                self.report.note(entry)

    def finish(self) -> None:
        writer = self._store.writer
        self._send_to_read()
        if self._items or self._properties:
            self.report.count(writer.store_items(self._items, self._properties))
            self._store.reader.refresh()
        while self._tasks:
            self._collect()
        self._write()
        for discussion in self._discussions:
            writer.add_comments(discussion.url, discussion.title, partial(_placed, discussion))
        if self._erased:
            self.report.erased += writer.erase(self._erased)
        self._progress(self.report)

    def _queue(self, document: Document) -> None:
        if document.post_id in self._digests:
            self.report.note(Skipped(document.where, "repeats an earlier item"))
            return
        self._digests[document.post_id] = _digest(document)
        self._unread.append(document)
        self._unread_characters += len(document.text)
        if len(self._unread) >= DOCUMENTS_PER_TASK or self._unread_characters > CHARACTERS_PER_TASK:
            self._send_to_read()

    def _send_to_read(self) -> None:
        stored = self._store.reader.digests([document.post_id for document in self._unread])
        news = [doc for doc in self._unread if self._is_new(doc, stored.get(doc.post_id))]
        self._replacing.update(stored)
        self._unread, self._unread_characters = [], 0
        if news:
            self._tasks.append(self._workers.read(news))
        while len(self._tasks) > 4 * max(self._workers.count, 1):
            self._collect()
        self._progress(self.report)

    def _is_new(self, document: Document, stored_digest: str | None) -> bool:
        if stored_digest == self._digests[document.post_id] or (
            stored_digest and self._would_lose_text(document)
        ):
            self.report.unchanged += 1
            return False
        if self._store.reader.is_deleted(document.post_id):
            self.report.note(Skipped(document.where, "deleted by a curator"))
            return False
        return True

    def _would_lose_text(self, document: Document) -> bool:
        if document.kind is not PostKind.HEADLINE:
            return False
        stored = self._store.reader.post(document.post_id)
        return stored is not None and stored.kind is PostKind.ARTICLE

    def _collect(self) -> None:
        self._linker.refresh()
        for result in self._tasks.popleft().result():
            if isinstance(result, Reading):
                self._unstored.append(self._linked(result))
            else:
                self.report.note(result)
        if len(self._unstored) >= POSTS_PER_WRITE:
            self._write()

    def _linked(self, reading: Reading) -> Reading:
        post = replace(reading.post, source=self.report.name)
        mentions = tuple(self._linker.link_mentions(post, reading.mentions))
        return replace(reading, post=post, mentions=mentions, digest=self._digests[post.id])

    def _write(self) -> None:
        readings, self._unstored = self._unstored, []
        if not readings:
            return
        self._store.writer.store_readings(readings)
        updated = sum(reading.post.id in self._replacing for reading in readings)
        self.report.updated += updated
        self.report.added += len(readings) - updated
        self.report.held += sum(reading.held is not None for reading in readings)
        self._progress(self.report)


def _until_error(entries: Iterable[Entry], report: SourceReport) -> Iterator[Entry]:
    try:
        yield from entries
    except SegueError as error:
        report.stop(str(error))


def _placed(discussion: Discussion, reading: Reading) -> Iterable[Comment]:
    from ingest.reading.comments import place_comments

    return place_comments(discussion.comments, reading.post.title, reading.sentences)


def _digest(document: Document) -> str:
    content = ascii(replace(document, where=""))
    return hashlib.blake2b(content.encode(), digest_size=12).hexdigest()
