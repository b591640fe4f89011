"""What may be said now, in the curator's wording."""

import heapq
import json
import threading
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import TypeVar

from graph.across.stories import DEEPEST, Stories
from graph.across.ties import Ties
from graph.engines import Engine, Values
from graph.model import (
    Comment,
    Post,
    PostKind,
    Related,
    Sentence,
    Topic,
    TopicKind,
)
from graph.ranking.entries import BEST_PER_KIND, FRONT_PAGE, merit
from graph.reading.overlay import Aspect, Overlay
from graph.reading.snapshot import Snapshot, cached, cached_lazily
from graph.reading.stored import StoredPost, stored_post
from graph.reading.topic_reader import TopicReader
from graph.searching.fields import MAINLY_ABOUT
from graph.searching.index import SearchIndex
from graph.storing import schema
from graph.storing.changes import read_meta
from graph.storing.rows import strings, topics_from
from graph.vetting.screen import Screen

T = TypeVar("T")


class GraphReader(TopicReader):
    """Thread-safe. Whatever comes out of it has passed the rule of what may be said."""

    def __init__(
        self,
        engine: Engine,
        index: SearchIndex,
        screen: Screen,
        clock: Callable[[], float],
        approved_only: bool,
    ) -> None:
        self._engine = engine
        self.index = index
        self._clock = clock
        self._refreshing = threading.Lock()
        self.stories = Stories(self, index, self.post_or_stand_in)
        self.ties = Ties(self.stories)
        overlay = Overlay().caught_up(engine)
        self.snapshot = Snapshot(engine, read_meta(engine), overlay, screen, clock(), approved_only)

    def refresh(self) -> None:
        """Notice changes, other replicas' too, and embargoes that have ended."""
        moved = self._engine.shared() and (
            self._engine.glance("reading.meta")[0][0]["version"] != self.snapshot.meta["version"]
        )
        if moved or self._clock() >= self.rule.valid_until:
            self.reload()

    def reload(self) -> None:
        with self._refreshing:
            old, meta = self.snapshot, read_meta(self._engine)
            overlay = old.overlay if meta["identity"] == old.meta["identity"] else Overlay()
            if meta["edits"] > overlay.version:
                overlay = overlay.caught_up(self._engine)
            self.snapshot = Snapshot(
                self._engine, meta, overlay, old.rule.screen, self._clock(), old.approved_only
            )

    @cached
    def post(self, post_id: str) -> Post | None:
        return self._read(post_id, self.snapshot.sayable)

    def post_or_stand_in(self, post_id: str) -> Post | None:
        """For lists, which may name any copy of a story that a curator has reworded."""
        if post := self.post(post_id):
            return post
        stored = self._stored(post_id)
        stand_in = self.rule.stand_in_for(stored.row) if stored else None
        return self.post(stand_in) if stand_in else None

    @cached
    def sentences(self, post_id: str) -> Sequence[Sentence]:
        """Without those that may not be said, so a position is no index into them."""
        overlay, sentences = self.snapshot.overlay, self._read(post_id, self.rule.said_sentences)
        if sentences and overlay.targets(Aspect.MERGED_TOPIC):
            return [replace(s, subjects=tuple(map(overlay.resolve, s.subjects))) for s in sentences]
        return sentences or ()

    @cached
    def comments(self, post_id: str) -> Sequence[Comment]:
        if not self.post(post_id) or not (stored := self._stored(post_id)):
            return ()
        comments = [*self.snapshot.overlay.written_comments(post_id), *stored.comments]
        return [c for c in comments if not self.rule.why_comment_silent(post_id, c)]

    @cached
    def topics_of(self, post_id: str) -> Sequence[Topic]:
        """Mentions by weight, then tags."""
        if not self.post(post_id) or not (stored := self._stored(post_id)):
            return ()
        return self.snapshot.shown_topics(stored.topic_rows)

    @cached
    def related(self, post_id: str) -> Sequence[Related]:
        if not (post := self.post(post_id)):
            return ()
        related = {}
        edges = self._engine.run("reading.related", id=post_id)
        for _, shared, row in sorted(edges, key=lambda edge: edge[0]):
            other = StoredPost(self._engine, row).whole(self.snapshot.sayable)
            other, topic = other or self.post_or_stand_in(row["id"]), self.topic(shared)
            if other and topic and other.story != post.story:
                related[other.story] = Related(post=self._spokespost(other), shared=topic)
        return list(related.values())

    def front_page(self, kinds: Sequence[PostKind]) -> Iterable[Post]:
        """Pinned posts, then the best, one for each story."""
        return self._front_page(tuple(kinds))

    def best_posts(self, topic_id: str, kinds: Sequence[PostKind]) -> Iterable[Post]:
        """The posts most about a topic, pinned ones first, one for each story."""
        return self._best_posts(topic_id, tuple(kinds))

    def is_about(self, post_id: str, topic_id: str) -> bool:
        """Rather than only mentioning it. Quick for one of the topic's best posts."""
        shares = (self._aboutness(topic_id, every).get(post_id) for every in (False, True))
        return next(filter(None, shares), 0) >= MAINLY_ABOUT

    @cached
    def entries_on(self, topic_id: str) -> Sequence[Post]:
        """A topic's own encyclopedia posts, and not those that only mention it."""
        posts = list(self.best_posts(topic_id, [PostKind.ENCYCLOPEDIA]))
        if not posts or not (topic := self.topic(topic_id)):
            return ()
        names = (topic.label, topic.wikipedia_title, *topic.aliases)
        members = self.snapshot.overlay.members(topic_id)
        outlines = self._engine.fetch(schema.OUTLINE, (post.id for post in posts), "tags")
        tags = {key: topics_from(outline["tags"] or "[]") for key, outline in outlines.items()}
        return [
            post
            for post in posts
            if any(tag.id in members for tag in tags.get(post.id, ()))
            or (post.title and post.title in names)
        ]

    @cached
    def top_topics(self) -> Sequence[Topic]:
        """Those with most to say, without categories."""
        snapshot = self.snapshot
        if snapshot.approved_only:
            approved = sorted(snapshot.overlay.targets(Aspect.APPROVED))
            counts = Counter(topic for key in approved for topic in self.topics_of(key)[:3])
            return [topic for topic, _ in counts.most_common() if topic.kind != TopicKind.CATEGORY]
        topics = self._topics(strings(snapshot.meta["top_topics"]))
        if snapshot.overlay.version:
            kinds = tuple(PostKind)
            return [t for t in topics if next(iter(self.best_posts(t.id, kinds)), None)]
        return topics

    def edition(self) -> int:
        """A number that every curator's edit raises."""
        return self.snapshot.overlay.version

    def is_reworded_since(self, post_id: str, edition: int) -> bool:
        return self.snapshot.overlay.reworded_at.get(post_id, 0) > edition

    def is_blocked(self, topic_id: str) -> bool:
        return topic_id in self.snapshot.overlay.blocked_topics

    def digests(self, post_ids: Iterable[str]) -> Mapping[str, str]:
        """Of the posts that are stored, whether or not they may be said."""
        stored = self._engine.fetch(schema.POST, post_ids, "digest")
        return {key: row["digest"] for key, row in stored.items()}

    def is_pinned(self, post_id: str) -> bool:
        return bool(self.snapshot.overlay.get(Aspect.PINNED, post_id))

    def is_vouched_for(self, post_id: str) -> bool:
        """Whether a curator wrote, approved or pinned it, so that no matter of taste bars it."""
        stored = self._stored(post_id)
        return self.is_pinned(post_id) or bool(stored and self.rule.is_approved(stored.row))

    def is_deleted(self, post_id: str) -> bool:
        return bool(self.snapshot.overlay.get(Aspect.DELETED, post_id))

    def post_ids_from(self, source: str) -> Sequence[str]:
        return [key for (key,) in self._engine.run("reading.post_ids_from", source=source)]

    def stats(self) -> dict[str, int]:
        """Counts of what is stored, whether or not it may be said."""
        return dict(self._stats())

    @cached
    def _stats(self) -> Mapping[str, int]:
        graph = self._engine
        posts = Counter(dict(map(tuple, graph.run("reading.count_posts"))))
        topics = Counter(dict(map(tuple, graph.run("reading.count_topics"))))
        return {
            "posts": posts.total(),
            "topics": topics.total(),
            "edges": sum(map(graph.count, schema.EDGE_TABLES)),
            "items": topics[TopicKind.ITEM],
            "sentences": graph.count(schema.SENTENCE),
            "questions": graph.count(schema.QUESTION),
            "comments": graph.count(schema.COMMENT),
            "names": graph.count(schema.NAME),
            "edits": graph.count(schema.EDIT),
            **{f"{kind}_posts": posts[kind] for kind in PostKind},
        }

    @cached
    def _stored(self, post_id: str) -> StoredPost | None:
        return self.snapshot.cache.get((StoredPost, post_id)) or stored_post(self._engine, post_id)

    def _read(self, post_id: str, read: Callable[[StoredPost], T]) -> T | None:
        stored = self._stored(post_id)
        return stored.whole(read) if stored else None

    def _posts(self, ids: Iterable[str], limit: int) -> Iterator[Post]:
        posts = map(self.post_or_stand_in, self.snapshot.reading_ahead(ids))
        return islice(self._one_per_story(filter(None, posts)), limit)

    def _one_per_story(self, *lists: Iterable[Post]) -> Iterator[Post]:
        told = set()
        for posts in lists:
            for post in posts:
                if post.story not in told:
                    told.add(post.story)
                    yield self._spokespost(post)

    def _spokespost(self, post: Post) -> Post:
        chosen = self.post(self.snapshot.spokesposts.get(post.story, post.id))
        return chosen if chosen and chosen.kind == post.kind else post

    @cached
    def _promoted(self) -> Sequence[Post]:
        overlay = self.snapshot.overlay
        ids = [
            key
            for key in self.snapshot.promoted
            if overlay.get(Aspect.PINNED, key) or overlay.get(Aspect.WRITTEN, key)
        ]
        posts = filter(None, map(self.post, ids))
        return sorted(posts, key=lambda post: (not overlay.get(Aspect.PINNED, post.id), -post.rank))

    @cached
    def _promoted_by_topic(self) -> Mapping[str, Sequence[Values]]:
        by_topic = defaultdict(list)
        posts = self._engine.fetch(schema.POST, self.snapshot.promoted, "kind", "rank")
        for key, outline in self._engine.fetch(schema.OUTLINE, posts, "links").items():
            for topic_id, about in json.loads(outline["links"] or "[]"):
                by_topic[topic_id].append((key, posts[key]["kind"], about, posts[key]["rank"]))
        return by_topic

    @cached_lazily
    def _front_page(self, kinds: tuple[PostKind, ...]) -> Iterator[Post]:
        promoted = [post for post in self._promoted() if post.kind in kinds]
        pages = [self._posts(self._front_page_ids(kind), FRONT_PAGE) for kind in kinds]
        return self._one_per_story(promoted, heapq.merge(*pages, key=lambda post: -post.rank))

    def _front_page_ids(self, kind: PostKind) -> Iterator[str]:
        yield from self._featured(kind)
        yield from self._by_rank(kind)

    @cached
    def _featured(self, kind: PostKind) -> Sequence[str]:
        return [
            key for _, key in sorted(map(tuple, self._engine.run("reading.front_page", kind=kind)))
        ]

    @cached
    def _by_rank(self, kind: PostKind) -> Sequence[str]:
        """Reached only when the front page runs short."""
        if self.snapshot.approved_only:
            approved = self.snapshot.overlay.targets(Aspect.APPROVED)
            rows = self._engine.fetch(schema.POST, approved, "kind", "rank").values()
            order = sorted((-(row["rank"] or 0), row["id"]) for row in rows if row["kind"] == kind)
            return [key for _, key in order]
        return [
            key for (key,) in self._engine.run("reading.posts_by_rank", kind=kind, limit=DEEPEST)
        ]

    @cached_lazily
    def _best_posts(self, topic_id: str, kinds: tuple[PostKind, ...]) -> Iterator[Post]:
        return self._posts(self._best_post_ids(topic_id, kinds), BEST_PER_KIND * len(kinds))

    def _best_post_ids(self, topic_id: str, kinds: tuple[PostKind, ...]) -> Iterator[str]:
        if topic_id in self.snapshot.overlay.blocked_topics:
            return
        listed = self._ordered_posts(topic_id, kinds, False)
        yield from listed
        if len(listed) >= BEST_PER_KIND and not all(map(self.post, listed)):
            yield from self._ordered_posts(topic_id, kinds, True)

    @cached
    def _ordered_posts(self, topic_id: str, kinds: tuple[PostKind, ...], every: bool) -> list[str]:
        overlay = self.snapshot.overlay
        pinned, approved = overlay.targets(Aspect.PINNED), overlay.targets(Aspect.APPROVED)
        found = [
            (key not in pinned, -merit(about, rank), key)
            for member in overlay.members(topic_id)
            for key, kind, about, rank in self._posts_on(member, every)
            if kind in kinds and (key in approved or not self.snapshot.approved_only)
        ]
        return [key for *_, key in sorted(found)[:DEEPEST]]

    @cached
    def _aboutness(self, topic_id: str, every: bool) -> Mapping[str, float]:
        members = self.snapshot.overlay.members(topic_id)
        edges = (edge for member in members for edge in self._posts_on(member, every))
        return {key: about for key, _, about, _ in sorted(edges, key=lambda edge: edge[2])}

    @cached
    def _posts_on(self, topic_id: str, every: bool) -> Sequence[Values]:
        """A hub's best posts. Other topics have no such list, and few enough posts to read."""
        run = self._engine.run
        every = every or self.snapshot.approved_only
        if not every and (best := run("reading.best_posts", id=topic_id)):
            return [*best, *self._promoted_by_topic().get(topic_id, ())]
        return run("reading.posts_mentioning", id=topic_id)
