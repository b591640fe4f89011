"""The graph as curators see it: everything stored, whether or not it may be said."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from graph.curation import details, duplicates, neighbourhoods, silences
from graph.curation.cards import filter_parameters, post_cards, topic_cards
from graph.curation.edits import Edit, edit_from, shelved_reading
from graph.curation.views import (
    Doubt,
    Duplicate,
    Neighbourhood,
    Overtaken,
    Page,
    Paging,
    PostCard,
    PostDetail,
    TopicCard,
    TopicDetail,
    Unsaid,
)
from graph.errors import NotFoundError
from graph.model import Reading, Topic, TopicKind
from graph.names import name_key
from graph.reading.overlay import Aspect
from graph.reading.post_filter import PostFilter
from graph.reading.reader import GraphReader
from graph.reading.snapshot import Snapshot
from graph.reading.stored import stored_post
from graph.searching.index import SearchIndex
from graph.storing.posts import load_readings
from graph.storing.rows import topic_from
from graph.storing.schema import EDIT, SHELF, TOPIC

EVERYTHING = PostFilter()
FIRST_PAGE = Paging()


class Catalog:
    def __init__(self, reader: GraphReader, index: SearchIndex) -> None:
        self._reader = reader
        self._index = index

    def posts(
        self, text: str = "", filters: PostFilter = EVERYTHING, paging: Paging = FIRST_PAGE
    ) -> Page[PostCard]:
        """Posts with every word, the last as a prefix. With no text, all posts by rank."""
        snapshot = self._now()
        if not text.strip():
            parameters = filter_parameters(filters)
            rows = snapshot.engine.run("catalog.posts", limit=paging.needed, **parameters)
            return _posts(snapshot, (key for (key,) in rows), paging)
        self._index.catch_up(snapshot.meta)
        found = self._index.posts(replace(filters, words=text), as_typed=True)
        return _posts(snapshot, found, paging)

    def topics(
        self, text: str = "", kinds: Sequence[TopicKind] = (), paging: Paging = FIRST_PAGE
    ) -> Page[TopicCard]:
        """Topics with a name, or a word of one, that begins so; the most mentioned first."""
        snapshot, key = self._now(), name_key(text)
        overlay = snapshot.overlay
        limit = paging.needed + len(overlay.targets(Aspect.MERGED_TOPIC))
        run = partial(snapshot.engine.run, kinds=list(map(str, kinds or TopicKind)), limit=limit)
        if not text.strip():
            rows = run("catalog.mentioned_topics")
            rows = rows if len(rows) == limit else run("catalog.topics")
            return _topics(snapshot, (found for (found,) in rows), paging)
        rows = run("catalog.topics_beginning", key=key, word=f" {key}") if key else []
        aliases = (alias for alias in overlay.aliased if key and f" {key}" in f" {alias}")
        aliased = (topic_id for alias in aliases for topic_id in overlay.aliased[alias])
        exact = topic_cards(snapshot, [text.strip(), *aliased])  # an id may be pasted in
        first = [card.topic.id for card in exact if not kinds or card.topic.kind in kinds]
        return _topics(snapshot, [*first, *(found for (found,) in rows)], paging)

    def post(self, post_id: str, *, deleted_too: bool = False) -> PostDetail:
        return details.post_detail(self._now(), post_id, deleted_too=deleted_too)

    def topic_card(self, topic_id: str) -> TopicCard:
        """A merged topic's id gives the topic that it was merged into."""
        if not (cards := topic_cards(self._now(), [topic_id])):
            raise NotFoundError(f"There is no topic {topic_id!r}.")
        return cards[0]

    def as_delivered(self, ids: Collection[str]) -> dict[str, Reading | Topic]:
        """Posts, deleted ones too, and topics, by id and with no curator's edit laid over them."""
        graph = self._now().engine
        readings = (
            *load_readings(graph, ids),
            *map(shelved_reading, graph.fetch(SHELF, ids).values()),
        )
        topics = (topic_from(row) for row in graph.fetch(TOPIC, ids).values() if row["label"])
        return {reading.post.id: reading for reading in readings} | {t.id: t for t in topics}

    def topic(self, topic_id: str, paging: Paging = FIRST_PAGE) -> TopicDetail:
        card, snapshot = self.topic_card(topic_id), self._reader.snapshot
        head, *merged = members = snapshot.overlay.members(topic_id)
        aliases = (snapshot.overlay.parts(Aspect.TOPIC_ALIAS, key).values() for key in members)
        enough = 2 * paging.needed  # a post may both mention a topic and be tagged with it
        posts = neighbourhoods.posts_on(snapshot, head, EVERYTHING, enough)
        others = tuple(map(topic_from, snapshot.engine.fetch(TOPIC, merged).values()))
        rows = (key for topic in (card.topic, *others) for key in topic.sources)
        return TopicDetail(
            card=card,
            merged=others,
            corrected=frozenset(
                p for key in rows for p in snapshot.overlay.parts(Aspect.FACT, key)
            ),
            added_aliases=tuple(alias for given in aliases for alias in given),
            facts=tuple(details.topic_facts(snapshot, head)),
            posts=_posts(snapshot, dict.fromkeys(edge.start for edge in posts), paging),
        )

    def neighbourhood(
        self, node_id: str, filters: PostFilter = EVERYTHING, paging: Paging = FIRST_PAGE
    ) -> Neighbourhood:
        """The edges around a post or topic. The filters apply to posts."""
        snapshot, properties = self._now(), self._reader.properties()
        return neighbourhoods.neighbourhood(snapshot, node_id, filters, paging, properties)

    def sources(self) -> dict[str, int]:
        """How many posts each source has brought."""
        return dict(map(tuple, self._now().engine.run("catalog.sources")))

    def held(self, paging: Paging = FIRST_PAGE) -> Page[PostCard]:
        """Posts that screening held back and no curator has yet released or hidden."""
        snapshot = self._now()
        rows = snapshot.engine.run("catalog.held")
        return _posts(snapshot, _undecided(snapshot, rows, or_barred=True), paging)

    def unapproved(self, paging: Paging = FIRST_PAGE) -> Page[PostCard]:
        """The queue for approved-only mode, best ranked first."""
        snapshot = self._now()
        decided = sum(len(snapshot.overlay.targets(a)) for a in (Aspect.APPROVED, Aspect.HIDDEN))
        rows = snapshot.engine.run("catalog.revisions", limit=paging.needed + decided)
        return _posts(snapshot, _undecided(snapshot, rows), paging)

    def overtaken(self, paging: Paging = FIRST_PAGE) -> Page[Overtaken]:
        """Rewordings whose source has changed. Rewording again, or with None, settles one."""
        snapshot = self._now()
        found = (
            change
            for reading in load_readings(snapshot.engine, snapshot.overlay.reworded)
            for card in post_cards(snapshot, [reading.post.id])
            for change in details.overtaken(snapshot, card, reading)
        )
        return paging.page(found, list)

    def doubts(self, paging: Paging = FIRST_PAGE) -> Page[Doubt]:
        """Names that may or may not mean a blocked topic."""
        snapshot = self._now()
        self._index.catch_up(snapshot.meta)
        return paging.page(silences.open_doubts(snapshot, self._index), list)

    def unsaid_after(self, edit: Edit) -> list[Unsaid]:
        return list(silences.unsaid_after(self._now(), edit))

    def duplicate_topics(self, paging: Paging = FIRST_PAGE) -> Page[Duplicate]:
        snapshot = self._now()
        pairs = duplicates.likely_duplicates(snapshot)
        return paging.page(pairs, partial(duplicates.with_evidence, snapshot, pairs))

    def unlinked_names(self, paging: Paging = FIRST_PAGE) -> Page[TopicCard]:
        """Those that wait for a decision, the most mentioned first."""
        snapshot = self._now()
        overlay, kinds = snapshot.overlay, [str(TopicKind.NAME)]
        merged, left = map(overlay.targets, (Aspect.MERGED_TOPIC, Aspect.UNLINKED_TOPIC))
        decided = {*merged, *left, *overlay.blocked_topics}
        limit = paging.needed + len(decided)
        rows = snapshot.engine.run("catalog.topics", kinds=kinds, limit=limit)
        ids = [*(key for (key,) in rows), *map(overlay.resolve, merged)]  # a merge adds up posts
        cards = topic_cards(snapshot, (key for key in ids if key not in decided))
        names = (card for card in cards if card.topic.kind is TopicKind.NAME)
        return paging.page(sorted(names, key=lambda card: -card.posts), list)

    def names_left_unlinked(self, paging: Paging = FIRST_PAGE) -> Page[TopicCard]:
        snapshot = self._now()
        return _topics(snapshot, sorted(snapshot.overlay.targets(Aspect.UNLINKED_TOPIC)), paging)

    def marked_posts(self, aspect: Aspect, paging: Paging = FIRST_PAGE) -> Page[PostCard]:
        """The posts that are hidden, pinned, deleted, embargoed, written or approved."""
        snapshot = self._now()
        return _posts(snapshot, reversed(list(snapshot.overlay.targets(aspect))), paging)

    def blocked_topics(self, paging: Paging = FIRST_PAGE) -> Page[TopicCard]:
        snapshot = self._now()
        return _topics(snapshot, sorted(snapshot.overlay.blocked_topics), paging)

    def blocked_publishers(self) -> list[str]:
        return sorted(self._now().overlay.targets(Aspect.BLOCKED_PUBLISHER))

    def history(self, target: str | None = None, paging: Paging = FIRST_PAGE) -> Page[Edit]:
        """Edits, newest first: all of them, or those of one post or topic."""
        graph = self._now().engine
        among = f"|{target}|" if target else "|"
        found = graph.run("catalog.history", target=among, limit=paging.needed)

        def edits(ids: Sequence[str]) -> list[Edit]:
            rows = graph.fetch(EDIT, ids)
            return [edit_from(rows[key]) for key in ids]

        return paging.page((key for (key,) in found), edits)

    def edit(self, edit_id: str) -> Edit:
        if not (row := self._now().engine.fetch(EDIT, [edit_id]).get(edit_id)):
            raise NotFoundError(f"There is no edit {edit_id!r}.")
        return edit_from(row)

    def _now(self) -> Snapshot:
        self._reader.refresh()
        return self._reader.snapshot


def _posts(snapshot: Snapshot, ids: Iterable[str], paging: Paging) -> Page[PostCard]:
    return paging.page(ids, partial(post_cards, snapshot))


def _topics(snapshot: Snapshot, ids: Iterable[str], paging: Paging) -> Page[TopicCard]:
    heads = dict.fromkeys(map(snapshot.overlay.resolve, ids))
    return paging.page(heads, partial(topic_cards, snapshot))


def _undecided(
    snapshot: Snapshot, revisions: Iterable[Sequence[str]], *, or_barred: bool = False
) -> Iterator[str]:
    for key, revision in revisions:
        if snapshot.overlay.get(Aspect.HIDDEN, key):
            continue
        if not snapshot.rule.is_approved({"id": key, "revision": revision}):
            yield key
        elif or_barred and (post := stored_post(snapshot.engine, key)):
            yield from [key] if snapshot.rule.barred_word_of(post) else []
