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
Declined = dict[str, str]  # why reading skipped a document, by its digest

DOCUMENTS_PER_TASK = 200
CHARACTERS_PER_TASK = 150_000
POSTS_PER_WRITE = 250


class Pipeline:
    def __init__(self, store: GraphStore, linker: Linker, models: Models, workers: int) -> None:
        self._store = store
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
        declined = {} if declined is None else declined
        load = _Load(self._store, self._linker, self._workers, name, progress, declined)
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
        name: str,
        progress: Progress,
        declined: Declined,
    ) -> None:
        self.report = SourceReport(name)
        self._store = store
        self._linker = linker
        self._workers = workers
        self._progress = progress
        self._declined = declined
        self._digests: dict[str, str] = {}  # by post id, as are the unread
        self._replacing: set[str] = set()
        self._unread: dict[str, Document] = {}
        self._unread_characters = 0
        self._tasks: deque[tuple[list[str], Future[list[Result]]]] = deque()
        self._unstored: list[Reading] = []
        self._items: list[Item] = []
        self._properties: list[Property] = []
        self._discussions: list[Discussion] = []
        self._erased: list[str] = []
        self._has_linked = False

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
            self._has_linked = False
        while self._tasks:
            self._collect()
        self._write()
        for gone in self._declined.keys() - self._digests.values():
            del self._declined[gone]
        for discussion in self._discussions:
            writer.add_comments(discussion.url, discussion.title, partial(_placed, discussion))
        if self._erased:
            self.report.erased += writer.erase(self._erased)
        self._progress(self.report)

    def _queue(self, document: Document) -> None:
        if (post_id := document.post_id) in self._digests:
            self.report.note(Skipped(document.where, "repeats an earlier item"))
            return
        self._digests[post_id] = _digest(document)
        self._unread[post_id] = document
        self._unread_characters += len(document.text)
        if len(self._unread) >= DOCUMENTS_PER_TASK or self._unread_characters > CHARACTERS_PER_TASK:
            self._send_to_read()

    def _send_to_read(self) -> None:
        stored = self._store.reader.digests(list(self._unread))
        news = {key: doc for key, doc in self._unread.items() if self._is_new(key, stored.get(key))}
        self._replacing.update(stored)
        self._unread, self._unread_characters = {}, 0
        if news:
            self._tasks.append((list(news), self._workers.read(list(news.values()))))
        while len(self._tasks) > 4 * max(self._workers.count, 1):
            self._collect()
        self._progress(self.report)

    def _is_new(self, post_id: str, stored_digest: str | None) -> bool:
        where, digest = self._unread[post_id].where, self._digests[post_id]
        if stored_digest == digest or (stored_digest and self._would_lose_text(post_id)):
            self.report.unchanged += 1
        elif self._store.reader.is_deleted(post_id):
            self.report.note(Skipped(where, "deleted by a curator"))
        elif digest in self._declined:
            self.report.note(Skipped(where, self._declined[digest]))
        else:
            return True
        return False

    def _would_lose_text(self, post_id: str) -> bool:
        if self._unread[post_id].kind is not PostKind.HEADLINE:
            return False
        stored = self._store.reader.post(post_id)
        return stored is not None and stored.kind is PostKind.ARTICLE

    def _collect(self) -> None:
        if not self._has_linked:  # once, as each batch of own things would rebuild the index
            self._linker.refresh()
            self._has_linked = True
        post_ids, task = self._tasks.popleft()
        for post_id, result in zip(post_ids, task.result(), strict=True):
            if isinstance(result, Reading):
                self._unstored.append(self._linked(result))
                continue
            self.report.note(result)
            if isinstance(result, Skipped):
                self._declined[self._digests[post_id]] = result.reason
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
