"""One version of the graph as a reader sees it: what is cached, and what may be said."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, wraps
from itertools import islice
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar

from graph.engines import Engine, Row
from graph.model import Comment, Post, Sentence, Topic
from graph.names import name_key
from graph.overlay import Aspect, Overlay
from graph.ranking.signatures import Signatures, are_copies, unpack
from graph.rows import comment_from, post_from, sentence_from, topic_from
from graph.schema import OUTLINE

CACHE_ENTRIES = 80_000


def publisher_key(publisher: str) -> str:
    return name_key(publisher).removeprefix("the ")


class Snapshot:
    def __init__(
        self, engine: Engine, meta: Row, overlay: Overlay, now: float, approved_only: bool
    ) -> None:
        self.meta = meta
        self.overlay = overlay
        self.approved_only = approved_only
        self.cache: dict[Any, Any] = {}
        self.engine = engine
        embargoes = {key: parts[""] for key, parts in overlay.targets(Aspect.EMBARGO).items()}
        self._embargoed = {key: until for key, until in embargoes.items() if until > now}
        self.valid_until: float = min(self._embargoed.values(), default=math.inf)

    def sayable(self, row: Row) -> Post | None:
        if self.why_silent(row):
            return None
        post = post_from(row)
        if post.id in self.overlay.reworded:
            return replace(post, title=self.overlay.title(post.id, post.title))
        return post

    def why_silent(self, row: Row) -> str | None:
        """The reason that a stored post may not be said now, if there is one."""
        overlay, post_id = self.overlay, row["id"]
        if (row.get("held") or self.approved_only) and not self.is_approved(row):
            return "held" if row.get("held") else "not approved"
        if not overlay.version:
            return None
        if overlay.get(Aspect.HIDDEN, post_id):
            return "hidden"
        if post_id in self._embargoed:
            return "embargoed"
        if overlay.get(Aspect.BLOCKED_PUBLISHER, publisher_key(row.get("publisher") or "")):
            return "blocked publisher"
        if self._copies_withdrawn(row):
            return "copy of a withdrawn post"
        if overlay.blocked_topics and any(
            topic["id"] in overlay.blocked_topics for topic in self.topic_rows(post_id)
        ):
            return "blocked topic"
        return None

    def is_approved(self, row: Row) -> bool:
        approval = self.overlay.get(Aspect.APPROVED, row["id"])
        return bool(approval) and approval["revision"] == row["revision"]

    def topic_rows(self, post_id: str) -> list[Row]:
        links = self.engine.run("reading.topics_of", id=post_id)
        return [topic for _, topic in sorted(links, key=lambda link: link[0])]

    def source_sentences(self, post_id: str) -> list[Sentence]:
        stored = (sentence_from(s) for (s,) in self.engine.run("reading.sentences", id=post_id))
        return sorted(stored, key=lambda sentence: sentence.position)

    def source_comments(self, post_id: str) -> list[Comment]:
        rows = [row for (row,) in self.engine.run("reading.comments", id=post_id)]
        return list(map(comment_from, sorted(rows, key=lambda row: (row["place"], row["key"]))))

    def whole_topic(self, row: Row) -> Topic:
        """A topic with the names of those merged with it and the aliases curators gave it."""
        members = self.overlay.members(row["id"])
        if len(members) == 1 and not self.overlay.parts(Aspect.TOPIC_ALIAS, row["id"]):
            return topic_from(row)
        rows = [found for key in members for (found,) in self.engine.run("reading.topic", id=key)]
        head, *merged = [topic_from(found) for found in rows or [row]]
        names = [*head.aliases, *(name for t in merged for name in (t.label, *t.aliases))]
        for member in members:
            names += self.overlay.parts(Aspect.TOPIC_ALIAS, member).values()
        return replace(head, id=members[0], aliases=tuple(dict.fromkeys(filter(None, names))))

    def shown_topics(self, rows: Iterable[Row]) -> list[Topic]:
        """Stored topics as they may be named: merged, not blocked, and each once."""
        shown = (self.shown_topic(row) for row in rows)
        return list({topic.id: topic for topic in shown if topic}.values())

    def shown_topic(self, row: Row) -> Topic | None:
        if not row["label"] or row["id"] in self.overlay.blocked_topics:
            return None
        if not (topic := self.topic_at_hand(row["id"])):
            topic = self.whole_topic(row)
            topic = topic if self.may_describe(topic.id) else replace(topic, description=None)
            self.cache[Topic, row["id"]] = topic
        return topic

    def topic_at_hand(self, topic_id: str) -> Topic | None:
        """One that came with an earlier read, as most that a turn looks up did."""
        return self.cache.get((Topic, topic_id))

    def may_describe(self, topic_id: str) -> bool:
        return not self.approved_only or bool(self.overlay.get(Aspect.APPROVED_TOPIC, topic_id))

    @cached_property
    def promoted(self) -> Sequence[str]:
        """Posts that must be offered although ranking may not have listed them."""
        unlisted = [key for key, at in self.overlay.relisted.items() if at > self.meta["ranked"]]
        deleted = self.overlay.targets(Aspect.DELETED).keys()
        return sorted({*self.overlay.targets(Aspect.PINNED), *unlisted} - deleted)

    @cached_property
    def spokesposts(self) -> Mapping[str, str]:
        """For a story, the copy that a curator worked on, which is told in place of the others."""
        chosen = self.overlay.reworded | self.overlay.targets(Aspect.PINNED).keys()
        outlines = self.engine.fetch(OUTLINE, chosen, "story")
        return {outlines[key]["story"] or key: key for key in sorted(outlines)}

    def _copies_withdrawn(self, row: Row) -> bool:
        stories, signatures = self._withdrawn
        if row.get("story") in stories:
            return True
        if row["version"] <= self.meta["ranked"] or not len(signatures):
            return False
        # Ranking has not yet placed this post in a story.
        found = self.engine.run("reading.signature", id=row["id"])
        return any(are_copies(unpack([own]), signatures).any() for (own,) in found if own)

    @cached_property
    def _withdrawn(self) -> tuple[set[str], Signatures]:
        hidden, deleted = map(self.overlay.targets, (Aspect.HIDDEN, Aspect.DELETED))
        ids = [*hidden, *deleted, *self._embargoed]
        outlines = self.engine.fetch(OUTLINE, ids, "story", "signature").values()
        stories = {outline["story"] for outline in outlines if outline["story"]}
        return stories, unpack([o["signature"] for o in outlines if o["signature"]])


class HasSnapshot(Protocol):
    snapshot: Snapshot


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
