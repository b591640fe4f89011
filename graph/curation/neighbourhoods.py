"""The edges around a post or topic, a page at a time."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, zip_longest

from graph.curation.cards import filter_parameters, post_cards, topic_cards
from graph.curation.details import related_posts
from graph.curation.views import Edge, Neighbourhood, Node, Paging
from graph.engines import clean_row, fill
from graph.errors import NotFoundError
from graph.model import Post, Property, TopicKind
from graph.ranking.entries import merit
from graph.schema import MENTIONS, TAGGED
from graph.search import Filters
from graph.snapshot import Snapshot


def neighbourhood(
    snapshot: Snapshot,
    node_id: str,
    filters: Filters,
    paging: Paging,
    properties: Mapping[str, Property],
) -> Neighbourhood:
    if not (found := nodes_of(snapshot, [node_id])):
        raise NotFoundError(f"There is no post or topic {node_id!r}.")
    centre = found[0]
    if centre.is_post:
        edges = list(_around_post(snapshot, centre.id, filters))
    else:
        lists = posts_on(snapshot, centre.id, filters), _facts(snapshot, centre.id, properties)
        edges = list(filter(None, chain.from_iterable(zip_longest(*lists))))  # some of each
    edges = [edge for edge in dict.fromkeys(edges) if edge.start != edge.end]
    page = paging.page(edges, list)
    others = {edge.end if edge.start == centre.id else edge.start: None for edge in page.items}
    nodes = tuple(nodes_of(snapshot, list(others)))
    return Neighbourhood(
        centre=centre, nodes=nodes, edges=page.items, total=len(edges), next=page.next
    )


def posts_on(snapshot: Snapshot, topic_id: str, filters: Filters) -> list[Edge]:
    """Every post joined to a topic, those most about it first."""
    parameters = clean_row(filter_parameters(filters))
    found = [
        (-merit(about, rank), key, label)
        for member in snapshot.overlay.members(topic_id)
        for table, label in ((MENTIONS, "mentions"), (TAGGED, "tagged"))
        for key, about, rank in snapshot.engine.execute(
            fill("catalog.posts_on", table), {"id": member, **parameters}
        )
    ]
    return [Edge(key, label, topic_id) for _, key, label in sorted(found)]


def _facts(snapshot: Snapshot, topic_id: str, properties: Mapping[str, Property]) -> list[Edge]:
    edges = []
    for query in ("catalog.facts_from", "catalog.facts_to"):
        members = snapshot.overlay.members(topic_id)
        found = [fact for member in members for fact in snapshot.engine.run(query, id=member)]
        for key, property_id, _ in sorted(found, key=lambda f: (-(f[2] or 0), f[0], f[1])):
            label = properties[property_id].label if property_id in properties else property_id
            other = snapshot.overlay.resolve(key)
            start, end = (topic_id, other) if query == "catalog.facts_from" else (other, topic_id)
            edges.append(Edge(start, label, end))
    return edges


def _around_post(snapshot: Snapshot, post_id: str, filters: Filters) -> Iterator[Edge]:
    for link in related_posts(snapshot, post_id):
        if _passes(link.post, filters):
            yield Edge(post_id, f"related by {link.shared.label}", link.post.id)
    for row in snapshot.topic_rows(post_id):
        label = "tagged" if row["kind"] == TopicKind.CATEGORY else "mentions"
        yield Edge(post_id, label, snapshot.overlay.resolve(row["id"]))


def _passes(post: Post, filters: Filters) -> bool:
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
