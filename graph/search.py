"""Full-text search: an index derived from the graph, which follows its change counter."""

import json
import logging
import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import tantivy
from filelock import FileLock, Timeout
from tantivy import FieldType, Occur, Query

from graph.batching import batches
from graph.changes import read_meta
from graph.engines import Engine, Row
from graph.errors import UnavailableError
from graph.model import Reading, Sentence
from graph.names import name_key
from graph.overlay import Overlay
from graph.rows import sentence_from
from graph.schema import POST
from graph.storing.links import POSSESSIVE
from graph.storing.posts import parts_of, revision_of

AtHand = Mapping[tuple[str, str], Sequence[Sentence]]  # by post and revision

MOST_WORDS = 24
TITLE_BOOST = 3.0
PAGE = 40
SHORT_BACKLOG = 200  # posts
_MARKER = "\0state"  # a document that says, in the same commit, how far the index has got
_STEMS = (
    tantivy.TextAnalyzerBuilder(tantivy.Tokenizer.whitespace())
    .filter(tantivy.Filter.stemmer("english"))
    .build()
)
_SCHEMA = (
    tantivy.SchemaBuilder()
    .add_text_field("id", stored=True, tokenizer_name="raw")
    .add_text_field("state", stored=True, tokenizer_name="raw")
    .add_text_field("kind", tokenizer_name="raw", index_option="basic")
    .add_text_field("source", tokenizer_name="raw", index_option="basic")
    .add_integer_field("published", indexed=True, fast=True)
    .add_text_field("title", tokenizer_name="stems", index_option="freq")
    .add_text_field("text", tokenizer_name="stems", index_option="freq")
    .add_text_field("typed", tokenizer_name="whitespace", index_option="basic")
    .build()
)
log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True, kw_only=True)
class Filters:
    kinds: Sequence[str] = ()
    source: str | None = None
    since: int | None = None
    until: int | None = None


def _words(text: str) -> str:
    return name_key(POSSESSIVE.sub("", text))


class SearchIndex:
    def __init__(self, engine: Engine, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self._engine = engine
        self._updating = FileLock(folder / "update.lock")
        self._current: tuple[str, int] | None = None
        self._background = threading.Thread()
        self._closing = False
        try:
            self._index = tantivy.Index(_SCHEMA, str(folder))
            self._index.searcher()
        except ValueError:  # damaged, or from another version: it can be made again
            with self._updating:
                for file in folder.iterdir():
                    if file.suffix != ".lock":
                        file.unlink()
                self._index = tantivy.Index(_SCHEMA, str(folder))
        self._index.config_reader("manual")
        self._index.register_tokenizer("stems", _STEMS)

    def find(self, text: str, filters: Filters, *, as_typed: bool = False) -> Iterator[str]:
        """Ids of the posts that have every word, best first. `as_typed`: the last is a prefix."""
        words = _words(text).split()[:MOST_WORDS]
        if not words:
            return
        clauses = [_word_query(word) for word in words]
        if as_typed:
            begun = Query.fuzzy_term_query(_SCHEMA, "typed", words[-1], distance=0, prefix=True)
            clauses[-1] = _any([clauses[-1], begun])
        clauses += (Query.const_score_query(query, 0) for query in _filter_queries(filters))
        query = Query.boolean_query([(Occur.Must, clause) for clause in clauses])
        searcher = self._index.searcher()
        for offset in count(0, PAGE):
            hits = searcher.search(query, PAGE, count=False, offset=offset).hits
            found = sorted((-score, searcher.doc(address)["id"][0]) for score, address in hits)
            yield from (post_id for _, post_id in found)
            if len(hits) < PAGE:
                return

    def catch_up(self, meta: Row, at_hand: Sequence[Reading] = ()) -> None:
        """Index what changed. Posts that are `at_hand` need not be read back from the graph."""
        if self._current != (meta["identity"], meta["posts"]):
            with self._updating:
                self._add_changed({(r.post.id, revision_of(r)): r.sentences for r in at_hand})
                self._forget_removed()
                self._current = self._state()

    def keep_up(self, meta: Row) -> None:
        """Catch up without holding up a turn: a long backlog is indexed in the background."""
        if self._current == (meta["identity"], meta["posts"]) or self._background.is_alive():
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
        self._closing = True
        if self._background.is_alive():
            self._background.join()

    def _catch_up_quietly(self, meta: Row) -> None:
        with suppress(UnavailableError):  # the next search tries again
            self.catch_up(meta)

    def _backlog(self, meta: Row) -> tuple[bool, list[str]]:
        """Whether the index is of some other graph, and the posts that it lacks."""
        self._index.reload()
        identity, version = self._state()
        foreign = identity != meta["identity"] or version > meta["posts"]
        changed = self._engine.run(
            "reading.posts_changed_since", version=-1 if foreign else version
        )
        return foreign, sorted(key for (key,) in changed)

    def _is_current(self, meta: Row) -> bool:
        """Finding which posts were removed takes a scan, so a turn only counts them."""
        if self._state() == (meta["identity"], meta["posts"]) and not self._has_removed():
            self._current = self._state()
        return self._current == (meta["identity"], meta["posts"])

    def _has_removed(self) -> bool:
        return self._index.searcher().num_docs - 1 > self._engine.count(POST)

    def _add_changed(self, at_hand: AtHand) -> None:
        meta = read_meta(self._engine)
        self._index.reload()
        if self._state() != (meta["identity"], meta["posts"]):
            foreign, changed = self._backlog(meta)
            with self._writer() as writer:
                if foreign:
                    writer.delete_all_documents()
                for ids in batches(changed, 1_000):
                    if self._closing:
                        raise UnavailableError("The graph has been closed.")
                    for document in self._documents(ids, at_hand):
                        writer.delete_documents_by_term("id", document["id"][0])
                        writer.add_document(document)
                writer.delete_documents_by_term("id", _MARKER)
                state = json.dumps([meta["identity"], meta["posts"]])
                writer.add_document(tantivy.Document(id=_MARKER, state=state))
            if self._state() != (meta["identity"], meta["posts"]):  # tantivy's `with` hides why
                log.warning("The search index could not be written, so it lacks the newest posts.")

    def _forget_removed(self) -> None:
        if self._has_removed():
            kept = [_MARKER, *(row["id"] for row in self._engine.scan(POST, "id"))]
            others = Query.all_query().and_must_not_match(Query.term_set_query(_SCHEMA, "id", kept))
            with self._writer() as writer:
                writer.delete_documents_by_query(others)

    @contextmanager
    def _writer(self) -> Iterator[tantivy.IndexWriter]:
        with self._index.writer(heap_size=32_000_000, num_threads=1) as writer:
            # A killed commit leaves files with the very names that the next one needs.
            writer.garbage_collect_files()
            yield writer
        self._index.reload()

    def _state(self) -> tuple[str, int]:
        searcher = self._index.searcher()
        for _, address in searcher.search(Query.term_query(_SCHEMA, "id", _MARKER), 1).hits:
            identity, version = json.loads(searcher.doc(address)["state"][0])
            return identity, version
        return "", -1

    def _documents(self, ids: Sequence[str], at_hand: AtHand) -> Iterator[tantivy.Document]:
        posts = self._engine.fetch(POST, ids, "kind", "source", "published", "title", "revision")
        known = {key: at_hand.get((key, post["revision"])) for key, post in posts.items()}
        unknown = (key for key in posts if known[key] is None)
        rows = parts_of(self._engine, "writing.sentences", unknown, "position")
        overlay = Overlay.of_wordings(self._engine, ids)
        for key in sorted(posts):
            said = overlay.worded(key, known[key] or list(map(sentence_from, rows[key])))
            yield _document(posts[key], overlay.title(key, posts[key]["title"]), said)


def _document(post: Row, title: str | None, sentences: Iterable[Sentence]) -> tantivy.Document:
    heading, text = _words(title or ""), _words(" ".join(sentence.text for sentence in sentences))
    document = tantivy.Document(
        id=post["id"],
        kind=post["kind"],
        source=post["source"],
        title=heading,
        text=text,
        typed=f"{heading} {text}",
    )
    if post["published"] is not None:
        document.add_integer("published", post["published"])
    return document


def _any(queries: Iterable[Query]) -> Query:
    return Query.boolean_query([(Occur.Should, query) for query in queries])


def _word_query(word: str) -> Query:
    [stem] = _STEMS.analyze(word)
    in_title = Query.boost_query(Query.term_query(_SCHEMA, "title", stem, "freq"), TITLE_BOOST)
    return _any([in_title, Query.term_query(_SCHEMA, "text", stem, "freq")])


def _filter_queries(filters: Filters) -> Iterator[Query]:
    if filters.kinds:
        yield _any(Query.term_query(_SCHEMA, "kind", str(kind), "basic") for kind in filters.kinds)
    if filters.source is not None:
        yield Query.term_query(_SCHEMA, "source", filters.source, "basic")
    if filters.since is not None or filters.until is not None:
        bounds = filters.since, filters.until
        yield Query.range_query(_SCHEMA, "published", FieldType.Integer, *bounds)
