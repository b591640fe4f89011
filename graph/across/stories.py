"""The posts that fit a filter: one by one, as events, and as other reports of one story."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice, pairwise

from graph.across.events import EVENT_LASTS, events_in, likeness
from graph.across.sketches import Sketch, sketches
from graph.model import NEWS_KINDS, Post, TopicKind
from graph.ranking.entries import merit
from graph.reading.overlay import Aspect
from graph.reading.post_filter import Order, PostFilter
from graph.reading.snapshot import HasSnapshot, Snapshot, cached
from graph.searching.index import SearchIndex

DEEPEST = 5_000  # posts looked at when curation has silenced most of a list
RANKED = 60  # posts
GROUPED = 180  # posts
STRETCHES = 6  # of time, from each of which a long history gives an equal number of posts
REPORTS_PER_TOPIC = 12


class Stories:
    def __init__(
        self, reader: HasSnapshot, index: SearchIndex, sayable: Callable[[str], Post | None]
    ) -> None:
        self._reader = reader
        self._index = index
        self._sayable = sayable

    @property
    def snapshot(self) -> Snapshot:
        return self._reader.snapshot

    def fitting(self, wanted: PostFilter) -> Iterator[Post]:
        """In the filter's order, with the copies of a story."""
        ids: Iterable[str] = self._ids(wanted, DEEPEST)
        if wanted.order is Order.BEST and wanted.words is None:
            pins = tuple(self.snapshot.overlay.targets(Aspect.PINNED))
            pinned = self._ids(replace(wanted, among=pins), len(pins)) if pins else ()
            ids = chain(pinned, self._best_of_the_newest(wanted), ids)
        return self._said(ids)

    def events(self, wanted: PostFilter) -> Iterator[Post]:
        """One post for each dated event. The latest comes first, and then the most reported."""
        events = self._events(wanted)
        latest = max(events, key=lambda event: event[0].published or 0, default=None)
        for event in sorted(events, key=lambda event: event is not latest):
            yield from islice(self._said(post.id for post in event), 1)

    def distinct(self, posts: Sequence[Post]) -> list[Post]:
        """The first of them on each event, in the order given."""
        by_id = {post.id: post for post in reversed(posts)}
        places = {key: at for at, key in enumerate(dict.fromkeys(post.id for post in posts))}
        events = events_in(sketches(self.snapshot, places), PostFilter())
        firsts = (min((post.id for post in event), key=places.__getitem__) for event in events)
        return [by_id[key] for key in sorted(firsts, key=places.__getitem__)]

    def reports_like(self, post: Post) -> Iterator[Post]:
        """News of the same days on the same things, copies and then the most alike first."""
        own = sketches(self.snapshot, [post.id])
        topics = [(-about, key) for each in own for key, about in each.topics.items()]
        main = [key for _, key in sorted(topics) if not key.startswith(f"{TopicKind.CATEGORY}:")]
        near = PostFilter(kinds=NEWS_KINDS)
        if post.published is not None:
            near = replace(
                near, since=post.published - EVENT_LASTS, until=post.published + EVENT_LASTS
            )
        filters = [replace(near, topics=pair) for pair in pairwise(main[:3])]
        filters += [replace(near, topics=(key,)) for key in main[:3]]
        filters += [replace(near, words=post.title)] if post.title else []
        found = (key for wanted in filters for key in self._ids(wanted, REPORTS_PER_TOPIC))
        others = sketches(self.snapshot, (key for key in found if key != post.id))
        scores = likeness([*own, *others])[0, 1:] if others else ()
        scored = zip(others, scores, strict=True)
        order = sorted(scored, key=lambda each: (each[0].story != post.story, -each[1]))
        return self._said(other.id for other, _ in order)

    def _best_of_the_newest(self, wanted: PostFilter) -> list[str]:
        newest = replace(wanted, order=Order.NEWEST)
        found = self._ids(replace(newest, mainly=True), RANKED)
        pool = sketches(self.snapshot, found)
        pool.sort(key=lambda post: -merit(post.about(wanted), post.rank))
        return [post.id for post in pool]

    @cached
    def _grouped(self, wanted: PostFilter, ids: tuple[str, ...]) -> Sequence[Sequence[Sketch]]:
        dated = [post for post in sketches(self.snapshot, ids) if post.published is not None]
        return events_in(dated, wanted)

    def _events(self, wanted: PostFilter) -> Sequence[Sequence[Sketch]]:
        if wanted.words is not None:
            return self._grouped(wanted, tuple(self._ids(wanted, RANKED)))
        newest = replace(wanted, order=Order.NEWEST)
        ids = list(self._ids(newest, GROUPED + 1))
        if len(ids) > GROUPED:
            ends = sketches(
                self.snapshot, [*self._ids(replace(wanted, order=Order.OLDEST), 1), ids[0]]
            )
            first, last = ends[0].published or 0, ends[-1].published or 0
            untils = (first + (last - first) * (at + 1) // STRETCHES for at in range(STRETCHES))
            stretches = (replace(newest, until=until) for until in untils)
            ids = [key for each in stretches for key in self._ids(each, GROUPED // STRETCHES)]
        return self._grouped(wanted, tuple(ids))

    def _ids(self, wanted: PostFilter, limit: int) -> Iterator[str]:
        self._index.keep_up(self.snapshot.meta)
        return self._index.posts(wanted, limit, self.snapshot.overlay.members)

    def _said(self, ids: Iterable[str]) -> Iterator[Post]:
        seen = set()
        for key in ids:
            if (post := self._sayable(key)) and post.id not in seen:
                seen.add(post.id)
                yield post
