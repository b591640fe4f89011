"""Sentence vectors for the pages that people consult, so that a paraphrase finds its passage."""

import logging
import threading
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from zipfile import BadZipFile

import numpy as np
from filelock import FileLock

from graph.errors import UnavailableError
from graph.model import NEWS_KINDS, PostKind, Sentence, SentenceForm
from graph.reading.overlay import Aspect
from graph.reading.post_filter import PostFilter
from graph.reading.reader import GraphReader
from graph.searching.passages import Passage, passage_at
from graph.storing.rows import short_hash
from language.encoder import DIMENSIONS, Vector
from language.models import Models

SMALL_GRAPH = 500  # passages; in so few, news gets vectors too
MODEST_GRAPH = 10_000  # in so few, undated articles do
MOST_VECTORS = 20_000
PATIENCE = 1.0  # seconds that a question waits for new vectors
EARLIEST = -(2**62)
PAGES = PostFilter(kinds=(PostKind.REFERENCE,))
_NEWS = PostFilter(kinds=NEWS_KINDS)

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class _PostVectors:
    version: int
    positions: Sequence[int]
    keys: Sequence[str]  # of the texts, since no text is kept here


@dataclass(frozen=True, slots=True)
class _Table:
    places: Sequence[tuple[str, int]] = ()  # post and position
    rows: Vector = field(default_factory=lambda: np.zeros((0, DIMENSIONS), np.float32))


class PassageVectors:
    """Derived from the graph in the background, and saved beside the search index."""

    def __init__(self, graph: GraphReader, models: Models) -> None:
        self._graph = graph
        self._models = models
        self._file = graph.index.folder / "vectors.npz"
        self._posts: dict[str, _PostVectors] = {}
        self._vectors: dict[str, Vector] = {}
        self._table = _Table()
        self._made_for: object = None
        self._starting = threading.Lock()
        self._background = threading.Thread()

    def keep_up(self, patience: float | None = PATIENCE) -> None:
        """Start on what has changed, and wait a little for it. None waits until it is done."""
        with self._starting:
            is_due = self._made_for != self._graph_state() and not self._background.is_alive()
            if is_due:
                self._background = threading.Thread(target=self._catch_up)
                self._background.start()
        if is_due or (patience is None and self._background.is_alive()):
            self._background.join(patience)

    def has_pages(self) -> bool:
        """Whether there is any reference page, or post by a curator."""
        graph = self._graph
        graph.index.keep_up(graph.snapshot.meta)
        pages = graph.index.posts(PAGES, 1)
        return bool(graph.snapshot.overlay.targets(Aspect.WRITTEN)) or any(pages)

    def nearest(self, text: str, limit: int) -> Iterator[Passage]:
        """Passages that may be said, the nearest in meaning first."""
        self.keep_up()
        table = self._table
        if table.places:
            cosines = table.rows @ self._models.encoder.encode(text)
            for row in np.argsort(-cosines, kind="stable")[:limit].tolist():
                if passage := passage_at(self._graph, *table.places[row]):
                    yield passage

    def cosine(self, text: str, passage: Passage) -> float | None:
        """None for a passage that has no vector."""
        own = [self._vectors.get(short_hash(each)) for each in _meanings(passage)]
        encode = self._models.encoder.encode
        return max((float(each @ encode(text)) for each in own if each is not None), default=None)

    def _graph_state(self) -> object:
        graph, meta = self._graph, self._graph.snapshot.meta
        return meta["identity"], meta["version"], graph.rule.valid_until, graph.index.indexed

    def _catch_up(self) -> None:
        state = self._graph_state()
        with suppress(UnavailableError):  # the next question tries again
            saved = self._vectors = self._vectors or self._load()
            known, posts, count = len(saved), {}, 0
            for post_id, version in self._graph.index.versions(self._wanted()).items():
                if self._graph.index.is_closing or count >= MOST_VECTORS:
                    break
                own = self._posts.get(post_id)
                posts[post_id] = (
                    own
                    if own and own.version == version and own.keys
                    else (self._encoded(post_id, version))
                )
                count += len(posts[post_id].keys)
            has_grown = len(saved) > known
            if not self._graph.index.is_closing:
                self._publish(posts)
                self._made_for = state
            if has_grown or len(self._vectors) < known:
                self._save()

    def _wanted(self) -> list[str]:
        index = self._graph.index
        written = sorted(self._graph.snapshot.overlay.targets(Aspect.WRITTEN), reverse=True)
        size, others = index.count_passages(), []
        if size <= MODEST_GRAPH:
            dated = set(index.posts(PostFilter(since=EARLIEST))) if size > SMALL_GRAPH else set()
            others = [key for key in index.posts(_NEWS) if key not in dated]
        return list(dict.fromkeys([*written, *index.posts(PAGES, MOST_VECTORS), *others]))

    def _encoded(self, post_id: str, version: int) -> _PostVectors:
        post, sentences = self._graph.post(post_id), self._graph.sentences(post_id)
        said: list[Sentence | None] = [s for s in sentences if s.form is not SentenceForm.HEADING]
        passages = [Passage(post, each) for each in [None, *said]] if post else []
        texts = [(each.position, text) for each in passages for text in _meanings(each) if text]
        keys = [short_hash(text) for _, text in texts]
        for key, (_, text) in zip(keys, texts, strict=True):
            if key not in self._vectors:
                self._vectors[key] = self._models.encoder.encode(text)
        return _PostVectors(version, [position for position, _ in texts], keys)

    def _publish(self, posts: dict[str, _PostVectors]) -> None:
        keys = [key for own in posts.values() for key in own.keys]
        rows = np.array([self._vectors[key] for key in keys], np.float32).reshape(-1, DIMENSIONS)
        places = [(post_id, at) for post_id, own in posts.items() for at in own.positions]
        self._posts, self._table = posts, _Table(places, rows)
        self._vectors = dict(zip(keys, rows, strict=True))

    def _load(self) -> dict[str, Vector]:
        # A file that is missing, or was cut short by a kill, is made again.
        with suppress(OSError, ValueError, EOFError, BadZipFile), np.load(self._file) as saved:
            return dict(zip(saved["keys"].tolist(), saved["rows"], strict=True))
        return {}

    def _save(self) -> None:
        try:
            with FileLock(f"{self._file}.lock"):
                np.savez(self._file, keys=list(self._vectors), rows=list(self._vectors.values()))
        except OSError as error:
            log.warning("Passage vectors could not be saved, so will be made again: %s", error)


def _meanings(passage: Passage) -> list[str]:
    """A passage is taken with its heading. An FAQ is also near to its question alone."""
    sentence = passage.sentence
    asked = sentence.question if sentence and sentence.form is SentenceForm.FAQ else None
    # An address holds the site's name, which would draw every question on the site's theme.
    text = " ".join("email" if "@" in word[1:] else word for word in passage.text.split(" "))
    if asked:
        return [text, asked]
    heading = sentence.section[-1] if sentence and sentence.section else ""
    return [text if text.startswith(heading) else f"{heading}: {text}"]
