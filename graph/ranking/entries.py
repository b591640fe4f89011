"""What ranking is given and what it returns: plain values that can cross to another process."""

from dataclasses import dataclass
from typing import NamedTuple

BEST_PER_KIND = 20  # a topic with no more posts than this needs no list of its best
FRONT_PAGE = 300
UNRANKED = 1.0  # a post that is not yet ranked counts as fresh news


class RankingEntry(NamedTuple):
    id: str
    kind: str | None  # None for what is left of a deleted post
    published: int | None
    links: str | None  # JSON: [[topic id, aboutness], ...]
    signature: str | None
    title_key: str | None
    engagement: float | None


@dataclass(frozen=True, slots=True)
class Ranking:
    stories: dict[str, str]
    ranks: dict[str, float]
    related: dict[str, list[tuple[str, str]]]  # post -> [(post, shared topic)], best first
    best: dict[str, dict[str, float]]  # hub topic -> post -> aboutness
    front_pages: dict[str, list[str]]  # by kind
    top_topics: list[str]
    topic_counts: dict[str, int]


def merit(about: float, rank: float) -> float:
    """How good a post is for a topic. Being about it counts for more than rank."""
    return float(about**2 * (rank or UNRANKED) ** 0.25)
