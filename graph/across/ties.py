"""Short paths between two topics, along statements and through the stories that they share."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from graph.across.sketches import sketches
from graph.model import TopicKind
from graph.reading.post_filter import PostFilter
from graph.reading.snapshot import HasSnapshot, Snapshot, cached
from graph.searching.index import SearchIndex

HUB = 300  # statements and posts that point at a topic
STORIES = 25  # read for the topics that share them
LEAST_ABOUT = 0.2
BRIDGES = 16  # that are looked into, of each kind
DETOUR = 1.3  # the cost of a loose or shared-story step, where a close statement's is 1
PER_TENFOLD = 0.6  # the cost of passing through a topic, for each tenfold that point at it

# Having the same class, sex, country, language, job, faith or first name connects nobody.
SAYS_LITTLE = frozenset(
    {"P31", "P279", "P21", "P17", "P27", "P30", "P495", "P37", "P103", "P364", "P407", "P1412"}
    | {"P106", "P413", "P641", "P1303", "P140", "P172", "P734", "P735", "P400", "P530", "P421"}
)
# Many strangers share a birthplace, a school, a prize, a party or a genre.
LOOSE = frozenset(
    {"P19", "P20", "P119", "P551", "P131", "P159", "P740", "P840", "P915", "P69", "P166", "P1411"}
    | {"P102", "P39", "P136", "P452", "P414", "P264", "P750"}
)


class Tie(NamedTuple):
    """One step. It names nothing, and what it rests on is read through the rule before use."""

    start: str
    end: str
    route: str | None = None  # "P57", or "~P57" against the statement; None for a shared story

    @property
    def cost(self) -> float:
        return DETOUR if self.route is None or self.is_loose else 1.0

    @property
    def is_loose(self) -> bool:
        return (self.route or "").lstrip("~") in LOOSE

    @property
    def says_little(self) -> bool:
        return (self.route or "").lstrip("~") in SAYS_LITTLE

    def reversed(self) -> "Tie":
        route = self.route and (self.route[1:] if self.route[0] == "~" else f"~{self.route}")
        return Tie(self.end, self.start, route)


Path = tuple[Tie, ...]


class Ties:
    def __init__(self, reader: HasSnapshot, index: SearchIndex) -> None:
        self._reader = reader
        self._index = index

    @property
    def snapshot(self) -> Snapshot:
        return self._reader.snapshot

    def paths(self, start: str, end: str) -> Iterator[Path]:
        """Of up to three steps, the best first. The dearer kinds are found only if asked for."""
        here, there = self._stated(start), self._stated(end)
        direct = [*here.get(end, ()), *(tie.reversed() for tie in there.get(start, ()))]
        yield from ((tie,) for tie in sorted(set(direct), key=lambda t: (t.says_little, t)))
        # A story that is about both says more than a detour; one that only names them says less.
        story = (Tie(start, end),)
        if self._posts(PostFilter(topics=(start, end), mainly=True), 1):
            yield story
        stated = self._through(self._telling(start), self._telling(end))
        yield from (path for path in stated if not any(tie.is_loose for tie in path))
        yield story
        near, far = self._neighbours(start), self._neighbours(end)
        yield from self._through(near, far)
        longer = list(self._across(near, far))
        longer += [tuple(t.reversed() for t in path[::-1]) for path in self._across(far, near)]
        yield from self._best_first([p for p in longer if {start, end}.isdisjoint(_inner(p))])

    @cached
    def companions(self, topic_id: str) -> Sequence[str]:
        """The names that its stories are also about, the most often first."""
        ids = self._posts(PostFilter(topics=(topic_id,)), STORIES)
        worth: defaultdict[str, float] = defaultdict(float)
        unnamed = (f"{TopicKind.CATEGORY}:", f"{TopicKind.PHRASE}:")
        for post in sketches(self.snapshot, ids):
            for key, about in post.topics.items():
                if about >= LEAST_ABOUT and key != topic_id and not key.startswith(unnamed):
                    worth[key] += about * post.topics.get(topic_id, 0)
        return sorted(worth, key=lambda key: (-worth[key], key))

    @cached
    def crowd(self, topic_id: str) -> int:
        """How many statements and posts point at it, counted only as far as `HUB`."""
        found = self.snapshot.engine.run("reading.topic", id=topic_id)
        return len(self.pointing_at(topic_id)) + sum(row.get("posts") or 0 for (row,) in found)

    @cached
    def pointing_at(self, topic_id: str) -> Sequence[Tie]:
        return self._ties("reading.ties_to", topic_id, "~")

    @cached
    def _pointing_from(self, topic_id: str) -> Sequence[Tie]:
        return self._ties("reading.ties_from", topic_id, "")

    def _ties(self, query: str, topic_id: str, direction: str) -> list[Tie]:
        overlay, run = self.snapshot.overlay, self.snapshot.engine.run
        edges = (e for key in overlay.members(topic_id) for e in run(query, id=key, limit=HUB))
        return sorted(Tie(topic_id, overlay.resolve(end), direction + by) for end, by in edges)

    def _stated(self, topic_id: str) -> Mapping[str, list[Tie]]:
        by_end = defaultdict(list)
        for tie in (*self._pointing_from(topic_id), *self.pointing_at(topic_id)):
            by_end[tie.end].append(tie)
        return by_end

    def _telling(self, topic_id: str) -> dict[str, Tie]:
        stated = (tie for ties in self._stated(topic_id).values() for tie in ties)
        closest_last = sorted(stated, key=lambda tie: -tie.cost)
        return {tie.end: tie for tie in closest_last if not tie.says_little}

    def _neighbours(self, topic_id: str) -> dict[str, Tie]:
        stated = self._telling(topic_id)
        by_story = {key: Tie(topic_id, key) for key in self.companions(topic_id)}
        return stated | {key: tie for key, tie in by_story.items() if key not in stated}

    def _through(self, near: Mapping[str, Tie], far: Mapping[str, Tie]) -> list[Path]:
        return self._best_first((near[key], far[key].reversed()) for key in near if key in far)

    def _across(self, near: Mapping[str, Tie], far: Mapping[str, Tie]) -> Iterator[Path]:
        for first in list(near.values())[:BRIDGES]:
            for middle in self._pointing_from(first.end):
                if middle.end in far and middle.end != first.end and not middle.says_little:
                    yield first, middle, far[middle.end].reversed()

    def _best_first(self, paths: Iterable[Path]) -> list[Path]:
        costs = {}
        for path in sorted(paths, key=lambda path: sum(tie.cost for tie in path))[:BRIDGES]:
            crowds = [self.crowd(key) for key in _inner(path)]
            if max(crowds) < HUB:
                crowding = PER_TENFOLD * sum(math.log10(1 + crowd) for crowd in crowds)
                costs[path] = sum(tie.cost for tie in path) + crowding
        return sorted(costs, key=costs.__getitem__)

    def _posts(self, wanted: PostFilter, limit: int) -> list[str]:
        self._index.keep_up(self.snapshot.meta)
        return list(self._index.posts(wanted, limit, self.snapshot.overlay.members))


def _inner(path: Path) -> list[str]:
    return [tie.end for tie in path[:-1]]
