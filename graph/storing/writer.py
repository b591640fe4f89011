"""What ingest stores. It never touches what a curator changed."""

import math
import threading
from collections import Counter
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from dataclasses import replace

from graph.batching import batches
from graph.engines import Session
from graph.errors import InvalidRequestError
from graph.model import Comment, Item, Mention, Post, Property, Reading
from graph.names import name_key
from graph.ranking import job
from graph.ranking.signatures import title_key, url_key
from graph.reading.overlay import Aspect, override_id
from graph.searching.index import SearchIndex
from graph.storing import items as stored_items
from graph.storing.changes import Changes, read_meta
from graph.storing.former import erase_former, keep_replaced, withdraw
from graph.storing.posts import (
    load_readings,
    remove_comments,
    remove_posts,
    store_comments,
    store_posts,
)
from graph.storing.rows import strings
from graph.storing.schema import OUTLINE, OVERRIDE, POST, SHELF

POSTS_PER_CHANGE = 500
ITEMS_PER_CHANGE = 5_000


class GraphWriter:
    """Each call may be repeated: storing what is already stored changes nothing."""

    def __init__(self, changes: Changes, index: SearchIndex) -> None:
        self._changes = changes
        self._engine = changes.engine
        self._index = index
        self._ranking = threading.Lock()

    def store_readings(self, readings: Iterable[Reading], read_anew: Container[str] = ()) -> None:
        """Add or replace posts, except those that a curator deleted. What is replaced is kept.

        Those `read_anew` may differ from what is stored only because the reader does.
        """
        for batch in batches(readings, POSTS_PER_CHANGE):
            with self._changes.begin() as change:
                deleted = _marked(change.graph, Aspect.DELETED, (r.post.id for r in batch))
                wanted = [reading for reading in batch if reading.post.id not in deleted]
                keep_replaced(change, wanted, read_anew)
                store_posts(change, wanted)
            self._update_index(batch)

    def withdraw(self, reasons: Mapping[str, str]) -> list[Reading]:
        """Take out posts that their source took back, keeping each as a former version."""
        withdrawn: list[Reading] = []
        for batch in batches(reasons, POSTS_PER_CHANGE):
            with self._changes.begin() as change:
                withdrawn += withdraw(change, {key: reasons[key] for key in batch})
            self._update_index()
        return withdrawn

    def store_items(
        self, items: Iterable[Item], properties: Iterable[Property] = ()
    ) -> Counter[str]:
        """Count the items that were added, updated and unchanged."""
        if given := list(properties):
            with self._changes.begin() as change:
                stored_items.store_properties(change, given)
        counts: Counter[str] = Counter()
        for batch in batches(items, ITEMS_PER_CHANGE):
            with self._changes.begin() as change:
                counts += stored_items.store_items(change, batch)
        return counts

    def remove_items(self, items: Sequence[Item]) -> int:
        """Take back these items, except those that a later delivery has changed."""
        with self._changes.begin() as change:
            return stored_items.remove_items(change, items)

    def add_comments(
        self,
        url: str | None,
        title: str | None,
        comments_on: Callable[[Reading], Iterable[Comment]],
    ) -> bool:
        """Attach comments to the post at this URL, or else with this title, if there is one."""
        lookups = {"writing.posts_at_url": url_key(url), "writing.posts_titled": title_key(title)}
        for query, key in lookups.items():
            if key and (found := self._engine.run(query, key=key)):
                with self._changes.begin() as change:
                    readings = load_readings(change.graph, (post_id for (post_id,) in found))
                    comments = {r.post.id: tuple(comments_on(r)) for r in readings}
                    store_comments(change, comments, own=False)
                return bool(comments)
        return False

    def erase(self, ids: Iterable[str]) -> int:
        """Remove these posts or comments for good, with every copy that was kept of them."""
        erased = 0
        for batch in batches(ids, POSTS_PER_CHANGE):
            with self._changes.begin() as change:
                erased += remove_posts(change, batch) + remove_comments(change, batch)
                change.graph.remove(SHELF, batch)
                erase_former(change, batch)
        self._update_index()
        return erased

    def expire(self, before: int, forget: Callable[[list[str]], None] = lambda _: None) -> int:
        """Erase crawled news that was published, or else first seen, earlier. Pins stay.

        `forget` is given their ids first.
        """
        old = [key for (key,) in self._engine.run("writing.expired", before=before)]
        ids = sorted(set(old) - _marked(self._engine, Aspect.PINNED, old))
        forget(ids)
        return self.erase(ids)

    def relink(self, link: Callable[[Post, Sequence[Mention]], Sequence[Mention]]) -> None:
        """Link again the posts that use a name of an item stored since the last call."""
        meta = read_meta(self._engine)
        if meta["items"] <= meta["relinked"]:
            return
        for batch in batches(self._posts_naming_items(meta["relinked"]), POSTS_PER_CHANGE):
            old = {reading.post.id: reading for reading in load_readings(self._engine, batch)}
            mentions = {key: tuple(link(r.post, r.mentions)) for key, r in old.items()}
            moved = [key for key in old if _targets(mentions[key]) != _targets(old[key].mentions)]
            with self._changes.begin() as change:
                # One that was replaced or deleted meanwhile must not be put back as it was.
                same = [r for r in load_readings(change.graph, moved) if r == old[r.post.id]]
                store_posts(change, (replace(r, mentions=mentions[r.post.id]) for r in same))
        with self._changes.begin() as change:
            change.new_meta["relinked"] = meta["items"]
        self._update_index()

    def set_engagement(self, factors: Mapping[str, float]) -> None:
        """Multiply these posts' ranks from the next `rank`. Below 1, a post loses listeners."""
        if not all(0 <= factor < math.inf for factor in factors.values()):
            raise InvalidRequestError("An engagement factor must be a number from 0 upward.")
        with self._changes.begin() as change:
            stored = change.graph.fetch(OUTLINE, factors, "engagement")
            rounded = {key: round(float(factors[key]), 2) for key in stored}
            if moved := [key for key in stored if rounded[key] != stored[key]["engagement"]]:
                change.graph.update(OUTLINE, ({"id": k, "engagement": rounded[k]} for k in moved))
                change.touch("posts")

    def rank(self, now: int, may_go_apart: bool = True) -> None:
        """Work out stories, ranks, best and related posts, and the front page.

        With `may_go_apart`, a large graph is worked out in another process.
        """
        with self._ranking:
            job.rank(self._changes, now, may_go_apart)
        self._update_index()

    def _posts_naming_items(self, version: int) -> list[str]:
        if not self._engine.count(POST):
            return []
        items = self._engine.run("writing.items_changed_since", version=version)
        keys = {name_key(name) for label, aliases in items for name in (label, *strings(aliases))}
        return sorted(
            outline["id"]
            for outline in self._engine.scan(OUTLINE, "id", "name_keys")
            if outline["name_keys"] and not keys.isdisjoint(outline["name_keys"].split("|"))
        )

    def _update_index(self, at_hand: Sequence[Reading] = ()) -> None:
        self._index.catch_up(read_meta(self._engine), at_hand)


def _marked(graph: Session, aspect: Aspect, post_ids: Iterable[str]) -> set[str]:
    found = graph.fetch(OVERRIDE, (override_id(aspect, key) for key in post_ids), "target", "value")
    return {override["target"] for override in found.values() if override["value"]}


def _targets(mentions: Iterable[Mention]) -> list[tuple[str, str | None]]:
    return [(m.text, m.topic.id if m.topic else None) for m in mentions]
