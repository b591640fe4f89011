"""The posts that fit a filter: one by one, as events, and as other reports of one story."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, chain, combinations, groupby, islice

from graph.across.events import EVENT_LASTS, events_in, likeness
from graph.across.sketches import Sketch, sketches
from graph.model import Post, PostKind, TopicKind
from graph.ranking.entries import merit
from graph.reading.overlay import Aspect
from graph.reading.post_filter import Order, PostFilter
from graph.reading.snapshot import HasSnapshot, Snapshot, cached
from graph.searching.fields import stems
from graph.searching.index import SearchIndex

DEEPEST = 5_000  # posts looked at when curation has silenced most of a list
RANKED = 50  # posts
GROUPED = 150  # posts
STRETCHES = 12  # into which a long history is cut, each with a like share of its posts
REPORTS_PER_SEARCH = 10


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
        if wanted.order is Order.BEST and (wanted.words is None or wanted.in_title):
            pins = tuple(self.snapshot.overlay.targets(Aspect.PINNED))
            pinned = self._ids(replace(wanted, among=pins), len(pins)) if pins else ()
            ids = chain(pinned, self._best(wanted), ids)
        return self._said(ids)

    def events(self, wanted: PostFilter) -> Iterator[Post]:
        """One post for each dated event, the most reported first."""
        for event in self._grouped(wanted, tuple(self._through_time(wanted))):
            yield from islice(self._said(post.id for post in event), 1)

    def distinct(self, posts: Sequence[Post]) -> list[Post]:
        """The first of them on each event, in the order given."""
        by_id = {post.id: post for post in reversed(posts)}
        places = {key: at for at, key in enumerate(dict.fromkeys(post.id for post in posts))}
        events = events_in(sketches(self.snapshot, places), PostFilter())
        firsts = (min((post.id for post in event), key=places.__getitem__) for event in events)
        return [by_id[key] for key in sorted(firsts, key=places.__getitem__)]

    def reports_like(self, post: Post, among: PostFilter) -> Iterator[tuple[Post, float]]:
        """Posts of the same days on the same things, the most alike first. A copy counts 1."""
        own = sketches(self.snapshot, [post.id])
        topics = [(-about, key) for each in own for key, about in each.topics.items()]
        main = [key for _, key in sorted(topics) if not key.startswith(f"{TopicKind.CATEGORY}:")]
        if post.published is not None:
            since, until = post.published - EVENT_LASTS, post.published + EVENT_LASTS
            among = replace(among, since=since, until=until)
        words = dict.fromkeys(stems(post.title or ""), 1.0)
        by_words = self._searched().posts_with_any(words, among)
        found = [key for key, _ in islice(by_words, 2 * REPORTS_PER_SEARCH)]
        for pair in (*combinations(main[:3], 2), main[:1]):
            found += self._ids(replace(among, topics=tuple(pair)), REPORTS_PER_SEARCH)
        others = sketches(self.snapshot, (key for key in found if key != post.id))
        cosines = likeness([*own, *others])[0, 1:].tolist() if own and others else ()
        scores = {
            other.id: 1.0 if other.story == post.story else cosine
            for other, cosine in zip(others, cosines, strict=False)
        }
        for key in sorted(scores, key=lambda key: (-scores[key], key)):
            yield from ((other, scores[key]) for other in self._said([key]))

    def sketched(self, wanted: PostFilter, limit: int) -> list[Sketch]:
        return sketches(self.snapshot, self._ids(wanted, limit))

    def _best(self, wanted: PostFilter) -> list[str]:
        """Of the newest, and of those on the front page, since the index knows no ranks."""
        ids = list(self._ids(replace(wanted, order=Order.NEWEST, mainly=True), RANKED))
        if len(ids) == RANKED and not wanted.topics and wanted.among is None:
            featured = self._featured(wanted.kinds or tuple(PostKind))
            fit = set(self._ids(replace(wanted, among=featured), len(featured)))
            ids += islice(filter(fit.__contains__, featured), RANKED // 2)
        pool = sketches(self.snapshot, ids)
        pool.sort(key=lambda post: -merit(post.about(wanted), post.rank))
        return [post.id for post in pool]

    @cached
    def _featured(self, kinds: tuple[PostKind, ...]) -> tuple[str, ...]:
        pages = (self.snapshot.engine.run("reading.front_page", kind=kind) for kind in kinds)
        return tuple(key for _, key in sorted(map(tuple, chain.from_iterable(pages))))

    @cached
    def _grouped(self, wanted: PostFilter, ids: tuple[str, ...]) -> Sequence[Sequence[Sketch]]:
        return events_in(sketches(self.snapshot, ids), wanted)

    def _through_time(self, wanted: PostFilter) -> Iterator[str]:
        """Its dated posts or, if they are many, some from the busiest days of each stretch."""
        counts = self._searched().counts_by_time(wanted, self.snapshot.overlay.members, EVENT_LASTS)
        starts = sorted(counts)
        periods = [(starts[0], starts[-1])] if starts else []
        if sum(counts.values()) > GROUPED:
            # By square roots, so that a few busy days do not take up every stretch.
            shares = list(accumulate((counts[start] ** 0.5 for start in starts), initial=0.0))
            stretch = {day: shares[at] * STRETCHES // shares[-1] for at, day in enumerate(starts)}
            busiest = (
                max(days, key=counts.__getitem__) for _, days in groupby(starts, stretch.get)
            )
            periods = [(start, start) for start in busiest]
        for first, last in periods:
            since = first if wanted.since is None else max(first, wanted.since)
            until = last + EVENT_LASTS - 1
            until = until if wanted.until is None else min(until, wanted.until)
            within = replace(wanted, since=since, until=until, order=Order.BEST)
            yield from self._ids(within, GROUPED // len(periods))

    def _ids(self, wanted: PostFilter, limit: int) -> Iterator[str]:
        return self._searched().posts(wanted, limit, self.snapshot.overlay.members)

    def _searched(self) -> SearchIndex:
        self._index.keep_up(self.snapshot.meta)
        return self._index

    def _said(self, ids: Iterable[str]) -> Iterator[Post]:
        seen = set()
        for key in ids:
            if (post := self._sayable(key)) and post.id not in seen:
                seen.add(post.id)
                yield post
