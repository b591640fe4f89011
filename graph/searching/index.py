"""Full-text search: an index derived from the graph, which follows its change counter."""

import json
import logging
import math
import shutil
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import tantivy
from filelock import FileLock, Timeout
from tantivy import Document, Query

from graph.batching import batches
from graph.engines import Engine, Row
from graph.errors import UnavailableError
from graph.model import Reading, Sentence
from graph.reading.overlay import Overlay
from graph.reading.post_filter import Order, PostFilter
from graph.searching.fields import PASSAGES, POSTS, documents_of, stemmer
from graph.searching.queries import Members, Terms, filter_query, passages_query, posts_query
from graph.storing.changes import read_meta
from graph.storing.posts import parts_of, revision_of
from graph.storing.rows import sentence_from
from graph.storing.schema import OUTLINE, POST

AtHand = Mapping[tuple[str, str], Sequence[Sentence]]  # by post and revision

FIRST_PAGE = 40
SHORT_BACKLOG = 200  # posts
_MARKER = "\0state"  # a document that says, in the same commit, how far the index has got
_UNBUILT = ("", -1)
log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class PassageHit:
    post_id: str
    position: int
    score: float


class SearchIndex:
    """Posts and passages are kept apart, since BM25 compares a document with its own sort."""

    def __init__(self, engine: Engine, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.folder = folder
        self._engine = engine
        self._updating = FileLock(folder / "update.lock")
        self.indexed: tuple[str, int] | None = None  # the graph and version last caught up with
        self._background = threading.Thread()
        self.is_closing = False
        try:
            self._open()
        except ValueError:  # damaged, or from another version: it can be made again
            with self._updating:
                shutil.rmtree(folder / "passages", ignore_errors=True)
                for file in folder.iterdir():
                    if file.suffix != ".lock":
                        file.unlink()
                self._open()

    def _open(self) -> None:
        self._posts = _opened(POSTS, self.folder)
        self._passages = _opened(PASSAGES, self.folder / "passages")

    def posts(
        self,
        wanted: PostFilter,
        limit: int | None = None,
        members: Members = lambda topic: [topic],
        *,
        as_typed: bool = False,
    ) -> Iterator[str]:
        """Ids, in the filter's order, whether or not the posts may be said."""
        hits = self._hits(filter_query(wanted, members, as_typed), wanted.order)
        return islice((post_id for post_id, _ in hits), limit)

    def counts_by_time(self, wanted: PostFilter, members: Members, every: int) -> dict[int, int]:
        """How many dated posts fit in each period that has any, by the period's start."""
        periods = {"histogram": {"field": "published", "interval": every, "min_doc_count": 1}}
        found = self._posts.searcher().aggregate(filter_query(wanted, members), {"by": periods})
        return {int(bucket["key"]): bucket["doc_count"] for bucket in found["by"]["buckets"]}

    def posts_with_any(
        self, terms: Terms, wanted: PostFilter, among: Sequence[str] | None = None
    ) -> Iterator[tuple[str, float]]:
        """Ids with their scores, best first."""
        return self._hits(posts_query(terms, wanted, among), Order.BEST)

    def passages(self, terms: Terms, posts: Mapping[str, float], limit: int) -> list[PassageHit]:
        """The best passages of these posts. Each starts from the score given for its post."""
        searcher = self._passages.searcher()
        hits = searcher.search(passages_query(terms, posts), limit, count=False).hits
        found = ((searcher.doc(address), score) for score, address in hits)
        passages = [PassageHit(doc["id"][0], doc["position"][0], score) for doc, score in found]
        return sorted(passages, key=lambda hit: (-hit.score, hit.post_id, hit.position))

    def rarity(self, term: str) -> float:
        """From about 0 for a stem that every post has, to 1 for one that none has."""
        searcher = self._posts.searcher()
        posts = searcher.num_docs + 1
        return math.log(posts / (searcher.doc_freq("text", term) + 1)) / math.log(posts + 1)

    def versions(self, post_ids: Sequence[str]) -> dict[str, int]:
        """In the order given. A post's version rises when its words change."""
        stored = self._engine.fetch(POST, post_ids, "version")
        return {key: stored[key]["version"] for key in post_ids if key in stored}

    def count_passages(self) -> int:
        return max(self._passages.searcher().num_docs - 1, 0)

    def _hits(self, query: Query, order: Order) -> Iterator[tuple[str, float]]:
        searcher = self._posts.searcher()
        field = None if order is Order.BEST else "published"
        direction = tantivy.Order.Asc if order is Order.OLDEST else tantivy.Order.Desc
        offset, size = 0, FIRST_PAGE
        while True:
            hits = searcher.search(query, size, False, field, offset, direction).hits
            found = [(searcher.doc(address)["id"][0], key) for key, address in hits]
            if field is None:
                found.sort(key=lambda hit: (-hit[1], hit[0]))
            yield from (hit for hit in found if hit[0] != _MARKER)
            if len(hits) < size:
                return
            offset, size = offset + size, 2 * size

    def catch_up(self, meta: Row, at_hand: Sequence[Reading] = ()) -> None:
        """Index what changed. Posts that are `at_hand` need not be read back from the graph."""
        if self.indexed != (meta["identity"], meta["posts"]):
            with self._updating:
                self._add_changed({(r.post.id, revision_of(r)): r.sentences for r in at_hand})
                self._forget_removed()
                self.indexed = self._state()

    def keep_up(self, meta: Row) -> None:
        """Catch up without holding up a turn: a long backlog is indexed in the background."""
        if self.indexed == (meta["identity"], meta["posts"]) or self._background.is_alive():
            return
        with suppress(Timeout), self._updating.acquire(blocking=False):
            if len(self._backlog(meta)[1]) <= SHORT_BACKLOG:
                self._add_changed({})
            if not self._is_current(meta):
                self._background = threading.Thread(
                    target=self._catch_up_quietly, args=[meta], daemon=True
                )
                self._background.start()

    def close(self) -> None:
        self.is_closing = True
        if self._background.is_alive():
            self._background.join()

    def _catch_up_quietly(self, meta: Row) -> None:
        with suppress(UnavailableError):  # the next search tries again
            self.catch_up(meta)

    def _backlog(self, meta: Row) -> tuple[bool, list[str]]:
        """Whether the index is of some other graph, and the posts that it lacks."""
        self._reload()
        identity, version = self._state()
        foreign = identity != meta["identity"] or version > meta["posts"]
        changed = self._engine.run(
            "reading.posts_changed_since", version=-1 if foreign else version
        )
        return foreign, sorted(key for (key,) in changed)

    def _is_current(self, meta: Row) -> bool:
        """Finding which posts were removed takes a scan, so a turn only counts them."""
        if self._state() == (meta["identity"], meta["posts"]) and not self._has_removed():
            self.indexed = self._state()
        return self.indexed == (meta["identity"], meta["posts"])

    def _has_removed(self) -> bool:
        return self._posts.searcher().num_docs - 1 > self._engine.count(POST)

    def _add_changed(self, at_hand: AtHand) -> None:
        meta = read_meta(self._engine)
        self._reload()
        if self._state() != (meta["identity"], meta["posts"]):
            foreign, changed = self._backlog(meta)
            state = json.dumps([meta["identity"], meta["posts"]])
            with self._writers() as writers:
                posts, passages = writers
                for writer in writers if foreign else ():
                    writer.delete_all_documents()
                for ids in batches(changed, 1_000):
                    if self.is_closing:
                        raise UnavailableError("The graph has been closed.")
                    for post, parts in self._documents(ids, at_hand):
                        for writer in writers:
                            writer.delete_documents_by_term("id", post["id"][0])
                        posts.add_document(post)
                        for part in parts:
                            passages.add_document(part)
                for writer in writers:
                    writer.delete_documents_by_term("id", _MARKER)
                    writer.add_document(Document(id=_MARKER, state=state))
            if self._state() != (meta["identity"], meta["posts"]):  # tantivy's `with` hides why
                log.warning("The search index could not be written, so it lacks the newest posts.")

    def _forget_removed(self) -> None:
        if self._has_removed():
            kept = [_MARKER, *(row["id"] for row in self._engine.scan(POST, "id"))]
            with self._writers() as writers:
                for writer, schema in zip(writers, (POSTS, PASSAGES), strict=True):
                    own = Query.term_set_query(schema, "id", kept)
                    writer.delete_documents_by_query(Query.all_query().and_must_not_match(own))

    @contextmanager
    def _writers(self) -> Iterator[tuple[tantivy.IndexWriter, tantivy.IndexWriter]]:
        """Of posts and of passages. Posts commit last, so a kill between leaves work to redo."""
        with (
            self._posts.writer(heap_size=32_000_000, num_threads=1) as posts,
            self._passages.writer(heap_size=32_000_000, num_threads=1) as passages,
        ):
            # A killed commit leaves files with the very names that the next one needs.
            posts.garbage_collect_files()
            passages.garbage_collect_files()
            yield posts, passages
        self._reload()

    def _reload(self) -> None:
        self._passages.reload()
        self._posts.reload()

    def _state(self) -> tuple[str, int]:
        """Which graph is indexed, and up to which of its versions."""
        one, other = _marked(self._posts), _marked(self._passages)
        return min(one, other) if one[0] == other[0] else _UNBUILT

    def _documents(
        self, ids: Sequence[str], at_hand: AtHand
    ) -> Iterator[tuple[Document, Iterator[Document]]]:
        columns = "kind", "source", "publisher", "published", "title", "revision"
        posts = self._engine.fetch(POST, ids, *columns)
        outlines = self._engine.fetch(OUTLINE, ids, "links")
        known = {key: at_hand.get((key, post["revision"])) for key, post in posts.items()}
        unknown = (key for key in posts if known[key] is None)
        rows = parts_of(self._engine, "writing.sentences", unknown, "position")
        overlay = Overlay.of_wordings(self._engine, ids)
        for key in sorted(posts):
            said = overlay.worded(key, known[key] or list(map(sentence_from, rows[key])))
            title = overlay.title(key, posts[key]["title"])
            yield documents_of(posts[key], title, said, outlines[key]["links"])


def _opened(schema: tantivy.Schema, folder: Path) -> tantivy.Index:
    folder.mkdir(exist_ok=True)
    index = tantivy.Index(schema, str(folder))
    index.searcher()
    index.config_reader("manual")
    index.register_tokenizer("stems", stemmer())
    return index


def _marked(index: tantivy.Index) -> tuple[str, int]:
    searcher = index.searcher()
    for _, address in searcher.search(Query.term_query(index.schema, "id", _MARKER), 1).hits:
        identity, version = json.loads(searcher.doc(address)["state"][0])
        return identity, version
    return _UNBUILT
