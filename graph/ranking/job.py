"""Read the posts, rank them, and write back only what changed."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence

from graph.apart import computed
from graph.batching import batches
from graph.engines import Row, Transaction
from graph.ranking.entries import Ranking, RankingEntry
from graph.storing.changes import Changes, read_meta
from graph.storing.rows import short_hash, to_json
from graph.storing.schema import BEST, FEATURES, OUTLINE, PAGE, POST, RELATED, TOPIC, Table

OWN_PROCESS_ABOVE = 2_000  # posts; more would keep the GIL from turns for too long
ROWS_PER_CHANGE = 20_000
LISTS_PER_CHANGE = 2_000
_OUTLINED = ("links", "signature", "title_key", "engagement")


def rank(changes: Changes, now: int, may_go_apart: bool) -> None:
    graph = changes.engine
    meta = read_meta(graph)
    if meta["posts"] <= meta["ranked"]:
        return
    columns = ("id", "kind", "published", "version", "story", "rank")
    posts = {row["id"]: row for row in graph.scan(POST, *columns)}
    outlines = {r["id"]: r for r in graph.scan(OUTLINE, "id", "story", "related_key", *_OUTLINED)}
    entries = [
        RankingEntry(
            key,
            posts.get(key, {}).get("kind"),
            posts.get(key, {}).get("published"),
            *(outline[column] for column in _OUTLINED),
        )
        for key, outline in outlines.items()
    ]
    common_nouns = dict(map(tuple, graph.run("writing.common_nouns")))
    apart = may_go_apart and len(entries) > OWN_PROCESS_ABOVE
    ranking = computed(apart, _compute, entries, common_nouns, now)

    stories, ranks = ranking.stories, ranking.ranks
    _update(changes, OUTLINE, outlines, ({"id": key, "story": stories[key]} for key in stories))
    ranked = ({"id": key, "story": stories[key], "rank": ranks[key]} for key in ranks)
    _update(changes, POST, posts, ranked)
    _write_topic_counts(changes, ranking.topic_counts)
    _write_related(changes, ranking, posts, outlines)
    _write_best(changes, ranking.best)
    with changes.begin() as change:
        _write_front_pages(change.graph, ranking.front_pages)
        change.new_meta.update(ranked=meta["version"], top_topics=to_json(ranking.top_topics))
        change.touch()


def _compute(entries: Sequence[RankingEntry], common_nouns: Mapping[str, str], now: int) -> Ranking:
    from graph.ranking.compute import compute_ranking  # networkx and scipy are slow to import

    return compute_ranking(entries, common_nouns, now)


def _in_steps(
    changes: Changes,
    keys: Iterable[str],
    size: int,
    write: Callable[[Transaction, list[str]], None],
) -> None:
    """Many short transactions, so that a curator's edit need not wait for the whole job."""
    for batch in batches(keys, size):
        with changes.begin() as change:
            write(change.graph, batch)
            change.touch()


def _update(changes: Changes, table: Table, stored: Mapping[str, Row], rows: Iterable[Row]) -> None:
    changed = {row["id"]: row for row in rows if row.items() - stored.get(row["id"], {}).items()}
    _in_steps(
        changes,
        changed,
        ROWS_PER_CHANGE,
        lambda graph, keys: graph.update(table, (changed[key] for key in keys)),
    )


def _write_topic_counts(changes: Changes, counts: Mapping[str, int]) -> None:
    stored = dict(map(tuple, changes.engine.run("writing.topic_counts")))
    changed = (key for key in {**stored, **counts} if stored.get(key) != counts.get(key))
    _update(changes, TOPIC, {}, ({"id": key, "posts": counts.get(key, 0)} for key in changed))


def _write_related(
    changes: Changes, ranking: Ranking, posts: Mapping[str, Row], outlines: Mapping[str, Row]
) -> None:
    """A hash of each list stands in for reading its edges back."""

    def list_key(post: str) -> str | None:
        if not (related := ranking.related.get(post)):
            return None
        # Replacing a post can drop its edges, so a list is stale when any member's version moves.
        members = (post, *(other for other, _ in related))
        return short_hash(related, [posts[member]["version"] for member in members])

    def write(graph: Transaction, ids: list[str]) -> None:
        graph.each_id("writing.clear_related", (p for p in ids if outlines[p]["related_key"]))
        edges = (
            {"start": post, "end": other, "place": place, "shared": shared}
            for post in ids
            for place, (other, shared) in enumerate(ranking.related.get(post, ()))
        )
        graph.insert(RELATED, edges)
        graph.update(OUTLINE, ({"id": post, "related_key": list_key(post)} for post in ids))

    changed = [post for post in ranking.ranks if list_key(post) != outlines[post]["related_key"]]
    _in_steps(changes, changed, LISTS_PER_CHANGE, write)


def _write_best(changes: Changes, best: Mapping[str, Mapping[str, float]]) -> None:
    stored: dict[str, dict[str, float]] = defaultdict(dict)
    for edge in changes.engine.scan(BEST):
        stored[edge["start"]][edge["end"]] = edge["about"]

    def write(graph: Transaction, topics: list[str]) -> None:
        graph.each_id("writing.clear_best", (topic for topic in topics if topic in stored))
        edges = (
            {"start": topic, "end": post, "about": about}
            for topic in topics
            for post, about in best.get(topic, {}).items()
        )
        graph.insert(BEST, edges)

    changed = sorted(key for key in {*stored, *best} if stored.get(key) != best.get(key))
    _in_steps(changes, changed, LISTS_PER_CHANGE, write)


def _write_front_pages(graph: Transaction, pages: Mapping[str, Sequence[str]]) -> None:
    for kind, posts in pages.items():
        if set(enumerate(posts)) != set(map(tuple, graph.run("reading.front_page", kind=kind))):
            graph.remove(PAGE, [kind])
            graph.insert(PAGE, [{"id": kind}] if posts else [])
            edges = ({"start": kind, "end": post, "place": at} for at, post in enumerate(posts))
            graph.insert(FEATURES, edges)
