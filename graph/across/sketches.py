"""Just enough of many posts to choose among them. A sketch is never said."""

import json
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from graph.reading.post_filter import PostFilter
from graph.reading.snapshot import Snapshot
from graph.searching.fields import stems
from graph.storing.schema import OUTLINE, POST

IN_PASSING = 0.3  # how much a post is about words that its title lacks
LONGEST_HEADLINE = 20  # words


class Sketch(NamedTuple):
    id: str
    story: str
    published: int | None
    rank: float
    title: frozenset[str]  # stems
    topics: Mapping[str, float]  # how much it is about each
    is_plain: bool  # its title is a short statement that nobody disputes

    def about(self, wanted: PostFilter) -> float:
        """How much it is about what the filter asks for, from 0 to 1."""
        shares = [self.topics.get(topic, 0) for topic in wanted.topics]
        if words := stems(wanted.words or ""):
            shares.append(max(IN_PASSING, len(self.title.intersection(words)) / len(words)))
        return min(shares, default=1.0)


def sketches(snapshot: Snapshot, post_ids: Iterable[str]) -> list[Sketch]:
    """In the order given."""
    ids, resolve = list(dict.fromkeys(post_ids)), snapshot.overlay.resolve
    columns = "story", "published", "rank", "title", "title_rebutted_by"
    posts = snapshot.engine.fetch(POST, ids, *columns)
    outlines = snapshot.engine.fetch(OUTLINE, posts, "links")
    return [
        Sketch(
            key,
            post["story"] or key,
            post["published"],
            post["rank"] or 0.0,
            frozenset(stems(post["title"] or "")),
            {resolve(topic): about for topic, about in json.loads(outlines[key]["links"] or "[]")},
            post["title_rebutted_by"] is None and _is_a_headline(post["title"] or ""),
        )
        for key in ids
        if (post := posts.get(key)) and key in outlines
    ]


def _is_a_headline(title: str) -> bool:
    is_a_round_up = title.count(",") > 1
    return 0 < title.count(" ") < LONGEST_HEADLINE and "?" not in title and not is_a_round_up
