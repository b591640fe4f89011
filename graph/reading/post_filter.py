"""Which posts are wanted, and in what order. Conversations and the API share this one filter."""

from dataclasses import dataclass
from enum import StrEnum

from graph.model import PostKind


class Order(StrEnum):
    BEST = "best"
    NEWEST = "newest"
    OLDEST = "oldest"


@dataclass(frozen=True, slots=True, kw_only=True)
class PostFilter:
    """A post must meet every condition that is set."""

    topics: tuple[str, ...] = ()  # ids: the post is joined to each of them
    mainly: bool = False  # and is about each, not only mentioning it
    words: str | None = None  # it has every one
    in_title: str | None = None  # its title has every one
    kinds: tuple[PostKind, ...] = ()
    since: int | None = None  # both ends count, and leave out undated posts
    until: int | None = None
    publishers: tuple[str, ...] = ()  # any of these names: "BBC" fits "BBC News"
    among: tuple[str, ...] | None = None  # post ids
    source: str | None = None
    without_topics: tuple[str, ...] = ()
    without_words: tuple[str, ...] = ()  # it has every word of none of these
    without_publishers: tuple[str, ...] = ()
    order: Order = Order.BEST
