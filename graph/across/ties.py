"""Short paths between two topics, along statements and through the stories that they share."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from graph.across.stories import Stories
from graph.model import TopicKind
from graph.reading.post_filter import PostFilter
from graph.reading.snapshot import Snapshot, cached
from graph.storing.rows import statements_from
from graph.storing.schema import RECORD

HUB = 300  # statements and posts that point at a topic
FEW = 10  # that point at a topic, which then joins as closely as any can
STORIES = 25  # read for the topics that share them
LEAST_ABOUT = 0.2
BRIDGES = 40  # beside each end, whose own statements are read
PATHS = 8  # of each length, whose bridges are weighed
DETOUR = 1.3  # the cost of a step through a shared story, where a statement's is 1
PER_TENFOLD = 0.6  # the cost of passing through a topic, for each tenfold that point at it

# Having the same class, sex, country, language, job, faith or first name connects nobody.
SAYS_LITTLE = frozenset(
    {"P31", "P279", "P21", "P17", "P27", "P30", "P495", "P37", "P103", "P364", "P407", "P1412"}
    | {"P106", "P413", "P641", "P1303", "P140", "P172", "P734", "P735", "P400", "P530", "P421"}
)
# Many strangers share a birthplace, a school, a prize, an office, a party or a genre.
LOOSE = frozenset(
    {"P19", "P20", "P119", "P551", "P131", "P159", "P740", "P840", "P915", "P69", "P166", "P1411"}
    | {"P102", "P39", "P136", "P452", "P414", "P264", "P750", "P272", "P1308", "P1346"}
    | {"P937", "P1344", "P1454", "P6379", "P135", "P101", "P509", "P1196", "P1050", "P607", "P737"}
)


class Tie(NamedTuple):
    """One step. It names nothing, and what it rests on is read through the rule before use."""

    start: str
    end: str
    route: str | None = None  # "P57", or "~P57" against the statement; None for a shared story

    @property
    def cost(self) -> float:
        return 1.0 if self.route else DETOUR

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
    def __init__(self, stories: Stories) -> None:
        self._stories = stories

    @property
    def snapshot(self) -> Snapshot:
        return self._stories.snapshot

    def paths(self, start: str, end: str) -> Iterator[Path]:
        """Of up to four steps, the best first. The dearer kinds are found only if asked for."""
        here, there = self._stated(start), self._stated(end)
        direct = {tie for tie in (*here, *map(Tie.reversed, there)) if tie[:2] == (start, end)}
        yield from ((tie,) for tie in sorted(direct, key=lambda tie: (tie.says_little, tie)))
        # A story that is about both says more than a detour; one that only names them says less.
        story = (Tie(start, end),)
        if self._stories.sketched(PostFilter(topics=(start, end), mainly=True), 1):
            yield story
        near, far = _close(here), _close(there)
        yield from self._meeting(near, far)
        yield story
        nearby, faraway = self._onward(near), self._onward(far)
        yield from self._meeting(self._by_story(start) | near, self._by_story(end) | far)
        yield from self._meeting(nearby, far)
        yield from self._meeting(near, faraway)
        yield from self._meeting(nearby, faraway)
        # Last, what both merely have in common, such as a school.
        shared = {tie[1:] for tie in here if tie.is_loose} & {tie[1:] for tie in there}
        yield from self._best_first(
            (Tie(start, *each), Tie(end, *each).reversed()) for each in sorted(shared)
        )

    @cached
    def companions(self, topic_id: str) -> Sequence[str]:
        """The names that its stories are also about, the most often first."""
        worth: defaultdict[str, float] = defaultdict(float)
        unnamed = (f"{TopicKind.CATEGORY}:", f"{TopicKind.PHRASE}:")
        for post in self._stories.sketched(PostFilter(topics=(topic_id,)), STORIES):
            for key, about in post.topics.items():
                if about >= LEAST_ABOUT and key != topic_id and not key.startswith(unnamed):
                    worth[key] += about * post.topics.get(topic_id, 0)
        return sorted(worth, key=lambda key: (-worth[key], key))

    @cached
    def crowd(self, topic_id: str) -> int:
        """How many statements and posts point at it, counted only as far as `HUB`."""
        found = self.snapshot.engine.run("reading.topic", id=topic_id)
        return len(self._pointing_at(topic_id)) + sum(row.get("posts") or 0 for (row,) in found)

    @cached
    def having(self, property_id: str, topic_id: str) -> Mapping[str, int]:
        """The best-known topics that have this value, each with its fame."""
        overlay, run = self.snapshot.overlay, self.snapshot.engine.run
        return {
            overlay.resolve(subject): fame or 0
            for key in overlay.members(topic_id)
            for subject, fame, *_ in run(
                "reading.facts_about", id=key, property=property_id, limit=HUB
            )
        }

    @cached
    def _pointing_at(self, topic_id: str) -> Sequence[Tie]:
        overlay, run = self.snapshot.overlay, self.snapshot.engine.run
        keys = overlay.members(topic_id)
        edges = (edge for key in keys for edge in run("reading.ties_to", id=key, limit=HUB))
        ties = (Tie(topic_id, overlay.resolve(end), f"~{by}") for end, by in edges)
        # Wikidata's earliest items, which have the shortest ids, are its best known.
        return sorted(ties, key=lambda tie: (len(tie.end), tie))

    def _pointing_from(self, topic_ids: Iterable[str]) -> list[Tie]:
        overlay = self.snapshot.overlay
        keys = [key for topic_id in topic_ids for key in overlay.members(topic_id)]
        records = self.snapshot.engine.fetch(RECORD, keys, "statements")
        return [
            Tie(overlay.resolve(key), overlay.resolve(statement.object_id), statement.property)
            for key in filter(records.__contains__, keys)
            for statement in statements_from(records[key]["statements"] or "[]")
            if statement.object_id
        ]

    def _stated(self, topic_id: str) -> list[Tie]:
        return [*self._pointing_at(topic_id), *self._pointing_from([topic_id])]

    def _by_story(self, topic_id: str) -> dict[str, Path]:
        return {key: (Tie(topic_id, key),) for key in self.companions(topic_id)}

    def _onward(self, reached: Mapping[str, Path]) -> dict[str, Path]:
        """One step further, along the statements that the nearest topics make."""
        steps = _close(self._pointing_from(islice(reached, BRIDGES)))
        return {key: reached[step[0].start] + step for key, step in steps.items()}

    def _meeting(self, near: Mapping[str, Path], far: Mapping[str, Path]) -> list[Path]:
        """Each maps a topic to the path by which it is reached from one of the ends."""
        paths = ((*near[key], *map(Tie.reversed, reversed(far[key]))) for key in near if key in far)
        return self._best_first(p for p in paths if len({p[0].start, *_ends(p)}) > len(p))

    def _best_first(self, paths: Iterable[Path]) -> list[Path]:
        costs = {}
        for path in sorted(paths, key=lambda path: sum(tie.cost for tie in path))[:PATHS]:
            crowds = [self.crowd(key) for key in _ends(path)[:-1]]
            if max(crowds) < HUB:
                crowding = PER_TENFOLD * sum(math.log10(max(crowd, FEW)) for crowd in crowds)
                costs[path] = sum(tie.cost for tie in path) + crowding
        return sorted(costs, key=costs.__getitem__)


def _close(ties: Iterable[Tie]) -> dict[str, Path]:
    """By its end, the first tie that says something of both."""
    close: dict[str, Path] = {}
    for tie in ties:
        if not (tie.says_little or tie.is_loose):
            close.setdefault(tie.end, (tie,))
    return close


def _ends(path: Path) -> list[str]:
    return [tie.end for tie in path]
