"""Posts and topics as they are stored, before anything has decided whether they may be said."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TypeVar

from graph.engines import Engine, Row, Values
from graph.model import Comment, Sentence, Topic
from graph.reading.overlay import Aspect, Overlay
from graph.storing.rows import comment_from, sentence_from, topic_from

T = TypeVar("T")


class StoredPost:
    """A post's row, and its other parts as they are needed."""

    def __init__(self, engine: Engine, row: Row) -> None:
        self.id: str = row["id"]
        self.row = row
        self._engine = engine
        self._has_parts = False

    @cached_property
    def sentences(self) -> Sequence[Sentence]:
        stored = (sentence_from(row) for (row,) in self._part("reading.sentences"))
        return sorted(stored, key=lambda sentence: sentence.position)

    @cached_property
    def topic_rows(self) -> Sequence[Row]:
        links = self._part("reading.topics_of")
        return [topic for _, topic in sorted(links, key=lambda link: link[0])]

    @cached_property
    def comments(self) -> Sequence[Comment]:
        rows = [row for (row,) in self._part("reading.comments")]
        return list(map(comment_from, sorted(rows, key=lambda row: (row["place"], row["key"]))))

    def whole(self, read: Callable[["StoredPost"], T]) -> T | None:
        """What `read` makes of one version of the post, or None if the post has gone.

        Each part takes a query, and an ingest may replace the post between two of them.
        """
        post: StoredPost | None = StoredPost(self._engine, self.row)
        while post:
            result = read(post)
            if not post._has_parts or post._is_latest():
                return result
            post = stored_post(self._engine, self.id)
        return None

    def _is_latest(self) -> bool:
        found = self._engine.run("reading.post_version", id=self.id)
        return any(version == self.row["version"] for (version,) in found)

    def _part(self, query: str) -> Sequence[Values]:
        self._has_parts = True
        return self._engine.run(query, id=self.id)


def stored_post(engine: Engine, post_id: str) -> StoredPost | None:
    found = engine.run("reading.post", id=post_id)
    return StoredPost(engine, found[0][0]) if found else None


def whole_topic(engine: Engine, overlay: Overlay, row: Row) -> Topic:
    """A topic with the names of those merged with it and the aliases curators gave it."""
    members = overlay.members(row["id"])
    if len(members) == 1 and not overlay.parts(Aspect.TOPIC_ALIAS, row["id"]):
        return topic_from(row)
    rows = [found for key in members for (found,) in engine.run("reading.topic", id=key)]
    head, *merged = [topic_from(found) for found in rows or [row]]
    names = [*head.aliases, *(name for t in merged for name in (t.label, *t.aliases))]
    for member in members:
        names += overlay.parts(Aspect.TOPIC_ALIAS, member).values()
    return replace(head, id=members[0], aliases=tuple(dict.fromkeys(filter(None, names))))
