"""Topics and their names: added as they are needed, removed when nothing needs them."""

from collections.abc import Iterable, Sequence

from graph.engines import Transaction
from graph.model import OWN, Topic, TopicKind
from graph.names import name_key
from graph.storing.changes import Change
from graph.storing.rows import strings, to_json, topic_from, topic_row
from graph.storing.schema import MAY_MEAN, NAME, TOPIC

LONGEST_KEY = 400  # characters; Neo4j cannot index a key of any length


def name_keys(topic: Topic) -> list[str]:
    keys = dict.fromkeys(map(name_key, (topic.label, *topic.aliases)))
    return [key for key in keys if 0 < len(key) <= LONGEST_KEY]


def ensure_topics(change: Change, topics: Sequence[Topic]) -> None:
    """Store the topics that posts point to.

    Of several spellings the greatest is kept, which is the least capitalised, whatever the order.
    """
    graph = change.graph
    wanted = {topic.id: topic for topic in sorted(topics, key=lambda topic: topic.label)}
    # Only the posts that describe an own thing give it more than its name and type.
    wanted |= {key: Topic(id=key, label=t.label) for key, t in wanted.items() if t.is_own}
    stored = graph.fetch(TOPIC, wanted, "label")
    new = [topic for topic in wanted.values() if topic.id not in stored]
    awaited = [wanted[key] for key, row in stored.items() if not row["label"]]
    respelt = [
        {"id": key, "label": wanted[key].label}
        for key, row in stored.items()
        if wanted[key].kind is not TopicKind.ITEM and wanted[key].label > row["label"]
    ]
    graph.insert(TOPIC, map(topic_row, new))
    graph.update(TOPIC, map(topic_row, awaited))
    graph.update(TOPIC, respelt)
    add_names(graph, new + awaited)
    _type_own_topics(change, [topic for topic in topics if topic.is_own])


def _type_own_topics(change: Change, topics: Sequence[Topic]) -> None:
    """One that is new, or is now known to be a person, is news to the linker."""
    stored = change.graph.fetch(TOPIC, (topic.id for topic in topics), "types", "version")
    types = {key: set(strings(row["types"])) for key, row in stored.items()}
    for topic in topics:
        types[topic.id].update(topic.types)
    rows = [
        {"id": key, "types": listed, "version": change.version}
        for key, row in stored.items()
        if (listed := to_json(sorted(types[key]))) != row["types"] or row["version"] is None
    ]
    if rows:
        change.graph.update(TOPIC, rows)
        change.touch("names", "items")


def add_names(graph: Transaction, topics: Sequence[Topic]) -> None:
    edges = [{"start": key, "end": topic.id} for topic in topics for key in name_keys(topic)]
    stored = graph.fetch(NAME, (edge["start"] for edge in edges))
    graph.insert(NAME, ({"id": edge["start"]} for edge in edges if edge["start"] not in stored))
    graph.insert(MAY_MEAN, edges)


def drop_unused_names(graph: Transaction, topics: Iterable[Topic]) -> None:
    keys = {key for topic in topics for key in name_keys(topic)}
    graph.remove(NAME, _lacking(graph, sorted(keys), "writing.still_a_name"))


def drop_unused_topics(graph: Transaction, topic_ids: Iterable[str]) -> None:
    """Remove those that no post or statement points to. A Wikidata item always stays."""
    stored = graph.fetch(TOPIC, sorted(topic_ids))
    unused = [key for key, row in stored.items() if row["version"] is None or key.startswith(OWN)]
    for use in ("writing.still_mentioned", "writing.still_tagged"):
        unused = _lacking(graph, unused, use)
    items = [key for key in unused if stored[key]["kind"] == TopicKind.ITEM]
    objects = {key for (key,) in graph.each_id("writing.still_an_object", items)}
    unused = [key for key in unused if key not in objects]
    graph.remove(TOPIC, unused)
    drop_unused_names(graph, (topic_from(stored[key]) for key in unused))


def _lacking(graph: Transaction, ids: Sequence[str], use: str) -> list[str]:
    used = {key for (key,) in graph.each_id(use, ids)}
    return [key for key in ids if key not in used]
