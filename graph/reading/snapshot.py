"""One version of the graph as a reader sees it: its edits, its rule, and what is cached."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, wraps
from itertools import islice
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar

from graph.batching import batches
from graph.engines import Engine, Row
from graph.model import Post, PostKind, Topic
from graph.reading.overlay import Aspect, Overlay
from graph.reading.stored import StoredPost, whole_topic
from graph.storing.rows import post_from
from graph.storing.schema import OUTLINE, POST
from graph.vetting.rule import Rule
from graph.vetting.screen import Screen

CACHE_ENTRIES = 80_000
READ_SINGLY, READ_AHEAD = 16, 100  # posts of a list


class Snapshot:
    def __init__(
        self,
        engine: Engine,
        meta: Row,
        overlay: Overlay,
        screen: Screen,
        now: float,
        approved_only: bool,
    ) -> None:
        self.meta = meta
        self.overlay = overlay
        self.approved_only = approved_only
        self.cache: dict[Any, Any] = {}
        self.engine = engine
        self.rule = Rule(engine, meta, overlay, screen, now, approved_only)

    def sayable(self, stored: StoredPost) -> Post | None:
        if self.rule.why_silent(stored):
            return None
        post = post_from(stored.row)
        is_playful = post.kind in (PostKind.JOKE, PostKind.THOUGHT)
        if post.grave and is_playful and self.rule.is_approved(stored.row):
            post = replace(post, grave=False)  # that is what it was held for, and then released
        if post.id in self.overlay.reworded:
            return replace(post, title=self.overlay.title(post.id, post.title))
        return post

    def shown_topics(self, rows: Iterable[Row]) -> list[Topic]:
        """Stored topics as they may be named: merged, not blocked, and each once."""
        shown = (self.shown_topic(row) for row in rows)
        return list({topic.id: topic for topic in shown if topic}.values())

    def shown_topic(self, row: Row) -> Topic | None:
        if not (topic := self.topic_at_hand(row["id"])) and row["label"]:
            topic = self.rule.said_topic(whole_topic(self.engine, self.overlay, row))
            self.cache[Topic, row["id"]] = topic
        return topic

    def topic_at_hand(self, topic_id: str) -> Topic | None:
        """One that came with an earlier read, as most that a turn looks up did."""
        return self.cache.get((Topic, topic_id))

    def reading_ahead(self, post_ids: Iterable[str]) -> Iterator[str]:
        """The same ids. Once a caller has gone past the first few, posts are read in bulk."""
        rest = iter(post_ids)
        yield from islice(rest, READ_SINGLY)
        for batch in batches(rest, READ_AHEAD):
            unread = (key for key in batch if (StoredPost, key) not in self.cache)
            for key, row in self.engine.fetch(POST, unread).items():
                self.cache[StoredPost, key] = StoredPost(self.engine, row)
            yield from batch

    @cached_property
    def promoted(self) -> Sequence[str]:
        """Posts that must be offered although ranking may not have listed them."""
        unlisted = [key for key, at in self.overlay.relisted.items() if at > self.meta["ranked"]]
        deleted = self.overlay.targets(Aspect.DELETED).keys()
        return sorted({*self.overlay.targets(Aspect.PINNED), *unlisted} - deleted)

    @cached_property
    def spokesposts(self) -> Mapping[str, str]:
        """For a story, the copy that a curator pinned, which is told in place of the others."""
        outlines = self.engine.fetch(OUTLINE, self.overlay.targets(Aspect.PINNED), "story")
        return {outlines[key]["story"] or key: key for key in sorted(outlines)}


class HasSnapshot(Protocol):
    @property
    def snapshot(self) -> Snapshot: ...


P = ParamSpec("P")
R = TypeVar("R", bound=HasSnapshot)
T = TypeVar("T")


def cached(
    read: Callable[Concatenate[R, P], T],
) -> Callable[Concatenate[R, P], T]:
    """Keep a read's result until the graph changes."""

    @wraps(read)
    def remembering(reader: R, /, *args: P.args, **kwargs: P.kwargs) -> T:
        cache, key = reader.snapshot.cache, (read, *args, *kwargs.items())
        try:
            result: T = cache[key]
        except KeyError:
            if len(cache) > CACHE_ENTRIES:
                cache.clear()
            result = cache[key] = read(reader, *args, **kwargs)
        return result

    return remembering


def cached_lazily(
    listing: Callable[Concatenate[R, P], Iterator[T]],
) -> Callable[Concatenate[R, P], Iterator[T]]:
    """Keep the start of a list that is dear to read whole, doubling it when a caller reads on."""

    @cached
    def first(reader: R, count: int, /, *args: P.args, **kwargs: P.kwargs) -> list[T]:
        return list(islice(listing(reader, *args, **kwargs), count))

    @wraps(listing)
    def resuming(reader: R, /, *args: P.args, **kwargs: P.kwargs) -> Iterator[T]:
        given, count = 0, 1
        while len(start := first(reader, count, *args, **kwargs)) == count:
            yield from start[given:]
            given, count = count, 2 * count
        yield from start[given:]

    return resuming
