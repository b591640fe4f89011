"""The edges around a post or topic, a page at a time."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, zip_longest

from graph.curation.cards import filter_parameters, post_cards, topic_cards
from graph.curation.details import related_posts
from graph.curation.views import Edge, Neighbourhood, Node, Paging
from graph.engines import Values, clean_row, fill
from graph.errors import NotFoundError
from graph.model import Post, Property, TopicKind
from graph.reading.post_filter import PostFilter
from graph.reading.snapshot import Snapshot
from graph.reading.stored import stored_post
from graph.storing.schema import MENTIONS, TAGGED

SPARE = 200  # edges that may turn out to be repeats, or to join a merged topic to itself


def neighbourhood(
    snapshot: Snapshot,
    node_id: str,
    filters: PostFilter,
    paging: Paging,
    properties: Mapping[str, Property],
) -> Neighbourhood:
    if not (found := nodes_of(snapshot, [node_id])):
        raise NotFoundError(f"There is no post or topic {node_id!r}.")
    centre = found[0]
    if centre.is_post:
        edges = list(_around_post(snapshot, centre.id, filters))
        beyond = 0
    else:
        # A hub has tens of thousands of edges: only enough to fill the page are built.
        enough = paging.needed + SPARE
        mentions = posts_on(snapshot, centre.id, filters, enough)
        facts, more_facts = _facts(snapshot, centre.id, properties, enough)
        edges = list(filter(None, chain.from_iterable(zip_longest(mentions, facts))))  # in turn
        beyond = more_facts
        if len(mentions) == enough:
            beyond += _count_posts_on(snapshot, centre.id, filters) - enough
    edges = [edge for edge in dict.fromkeys(edges) if edge.start != edge.end]
    page = paging.page(edges, list)
    others = {edge.end if edge.start == centre.id else edge.start: None for edge in page.items}
    nodes = tuple(nodes_of(snapshot, list(others)))
    return Neighbourhood(
        centre=centre, nodes=nodes, edges=page.items, total=len(edges) + beyond, next=page.next
    )


def posts_on(snapshot: Snapshot, topic_id: str, filters: PostFilter, limit: int) -> list[Edge]:
    """The edges from the posts that are most about a topic."""
    found = _ask_of_posts(snapshot, "catalog.posts_on", topic_id, filters, limit=limit)
    best = sorted((-merit, key, label) for label, (key, merit) in found)
    return list(dict.fromkeys(Edge(key, label, topic_id) for _, key, label in best))[:limit]


def _count_posts_on(snapshot: Snapshot, topic_id: str, filters: PostFilter) -> int:
    found = _ask_of_posts(snapshot, "catalog.count_posts_on", topic_id, filters)
    return sum(count for _, (count,) in found)


def _ask_of_posts(
    snapshot: Snapshot, query: str, topic_id: str, filters: PostFilter, **more: int
) -> Iterator[tuple[str, Values]]:
    """For each topic merged with this one and each kind of edge, whose label comes first."""
    parameters = clean_row(filter_parameters(filters)) | more
    for member in snapshot.overlay.members(topic_id):
        for table, label in ((MENTIONS, "mentions"), (TAGGED, "tagged")):
            for row in snapshot.engine.execute(fill(query, table), {"id": member, **parameters}):
                yield label, row


def _facts(
    snapshot: Snapshot, topic_id: str, properties: Mapping[str, Property], limit: int
) -> tuple[list[Edge], int]:
    """The best known in each direction, and how many more there are."""
    run, members = snapshot.engine.run, snapshot.overlay.members(topic_id)
    edges, total = [], 0
    for way in ("from", "to"):
        found = [row for key in members for row in run(f"catalog.facts_{way}", id=key, limit=limit)]
        total += sum(run(f"catalog.count_facts_{way}", id=key)[0][0] for key in members)
        for key, property_id, _ in sorted(found, key=lambda f: (-f[2], f[0], f[1]))[:limit]:
            label = properties[property_id].label if property_id in properties else property_id
            other = snapshot.overlay.resolve(key)
            start, end = (topic_id, other) if way == "from" else (other, topic_id)
            edges.append(Edge(start, label, end))
    return edges, total - len(edges)


def _around_post(snapshot: Snapshot, post_id: str, filters: PostFilter) -> Iterator[Edge]:
    for link in related_posts(snapshot, post_id):
        if _passes(link.post, filters):
            yield Edge(post_id, f"related by {link.shared.label}", link.post.id)
    stored = stored_post(snapshot.engine, post_id)
    for row in stored.topic_rows if stored else ():
        label = "tagged" if row["kind"] == TopicKind.CATEGORY else "mentions"
        yield Edge(post_id, label, snapshot.overlay.resolve(row["id"]))


def _passes(post: Post, filters: PostFilter) -> bool:
    wanted = filter_parameters(filters)
    dated = post.published is not None and wanted["since"] <= post.published <= wanted["until"]
    sourced = wanted["source"] in ("", post.source)
    return post.kind in wanted["kinds"] and sourced and (dated or not wanted["dated"])


def nodes_of(snapshot: Snapshot, ids: Sequence[str]) -> list[Node]:
    posts = [
        Node(
            id=c.post.id,
            label=c.label,
            is_post=True,
            kind=c.post.kind,
            rank=c.post.rank,
            silent=bool(c.silent),
        )
        for c in post_cards(snapshot, ids)
    ]
    topics = [
        Node(
            id=c.topic.id,
            label=c.topic.label,
            is_post=False,
            kind=c.topic.kind,
            rank=c.posts,
            silent=c.blocked,
        )
        for c in topic_cards(snapshot, ids)
    ]
    return posts + topics
