"""Just enough of many posts to choose among them. A sketch is never said."""

import json
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from graph.reading.post_filter import PostFilter
from graph.reading.snapshot import Snapshot
from graph.searching.fields import stems
from graph.storing.schema import OUTLINE, POST

IN_PASSING = 0.3  # how much a post is about words that its title lacks


class Sketch(NamedTuple):
    id: str
    story: str
    published: int | None
    rank: float
    title: frozenset[str]  # stems
    topics: Mapping[str, float]  # how much it is about each

    def about(self, wanted: PostFilter) -> float:
        """How much it is about what the filter asks for, from 0 to 1."""
        shares = [self.topics.get(topic, 0) for topic in wanted.topics]
        if words := stems(wanted.words or ""):
            shares.append(max(IN_PASSING, len(self.title.intersection(words)) / len(words)))
        return min(shares, default=1.0)


def sketches(snapshot: Snapshot, post_ids: Iterable[str]) -> list[Sketch]:
    """In the order given."""
    ids, resolve = list(dict.fromkeys(post_ids)), snapshot.overlay.resolve
    posts = snapshot.engine.fetch(POST, ids, "story", "published", "rank", "title")
    outlines = snapshot.engine.fetch(OUTLINE, posts, "links")
    return [
        Sketch(
            key,
            post["story"] or key,
            post["published"],
            post["rank"] or 0.0,
            frozenset(stems(post["title"] or "")),
            {resolve(topic): about for topic, about in json.loads(outlines[key]["links"] or "[]")},
        )
        for key in ids
        if (post := posts.get(key)) and key in outlines
    ]
