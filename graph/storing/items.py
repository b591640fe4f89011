"""Wikidata items. A later delivery adds to an earlier one and replaces only what it covers."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from graph.engines import Row, Transaction
from graph.model import Item, Property, Topic, TopicKind
from graph.storing.changes import Change
from graph.storing.rows import as_row, statements_from, strings, to_json, topic_from, topic_row
from graph.storing.schema import FACT, PROPERTY, RECORD, TOPIC
from graph.storing.topics import add_names, drop_unused_names, drop_unused_topics

SITELINKS_PER_STATEMENT = 2  # to guess the fame of an item whose sitelinks are unknown


def store_properties(change: Change, properties: Iterable[Property]) -> None:
    wanted = {given.id: given for given in properties}
    stored = change.graph.fetch(PROPERTY, wanted)
    rows: list[Row] = []
    for key, given in wanted.items():
        aliases = given.aliases or strings(stored.get(key, {}).get("aliases"))
        row = {"id": key, "label": given.label, "aliases": to_json(aliases)}
        if row != stored.get(key):
            rows.append(row)
    if rows:
        change.graph.save(PROPERTY, rows, stored)
        change.touch()


def store_items(change: Change, items: Sequence[Item]) -> Counter[str]:
    graph = change.graph
    ids = [item.topic.id for item in items]
    topics = {key: topic_from(row) for key, row in graph.fetch(TOPIC, ids).items()}
    before = {
        key: Item(topic=topics[key], statements=statements_from(row["statements"]))
        for key, row in graph.fetch(RECORD, topics).items()
    }
    after: dict[str, Item] = {}
    for key, item in zip(ids, items, strict=True):
        after[key] = _combined(after.get(key) or before.get(key), item)
    changed = {key: item for key, item in after.items() if item != before.get(key)}
    if changed:
        write_topics(change, changed, topics)
        write_statements(graph, changed, before)
        change.touch("names", "items")
    added = len(changed.keys() - before.keys())
    return Counter(added=added, updated=len(changed) - added, unchanged=len(items) - len(changed))


def remove_items(change: Change, items: Sequence[Item]) -> int:
    """Remove those that still have just these statements. One that is in use keeps its name."""
    graph = change.graph
    records = graph.fetch(RECORD, (item.topic.id for item in items))
    stated = {key: set(statements_from(row["statements"])) for key, row in records.items()}
    same = [item for item in items if stated.get(item.topic.id) == set(item.statements)]
    ids = [item.topic.id for item in same]
    graph.each_id("writing.clear_facts", ids)
    graph.remove(RECORD, ids)
    graph.update(TOPIC, ({"id": key, "version": None} for key in ids))
    drop_unused_topics(graph, {*ids, *_objects(same)})
    change.touch("names", "items")
    return len(ids)


def _combined(old: Item | None, new: Item) -> Item:
    statements = dict.fromkeys(new.statements)
    topic = new.topic
    if old:
        earlier = () if new.is_whole else old.statements
        covered = {statement.property for statement in statements}
        statements |= dict.fromkeys(s for s in earlier if s.property not in covered)
        given = {name: part for name, part in as_row(topic).items() if part not in (None, (), "")}
        topic = replace(old.topic, **given)
    return Item(topic=topic, statements=tuple(sorted(statements, key=lambda s: s.property)))


def write_topics(change: Change, items: dict[str, Item], stored: dict[str, Topic]) -> None:
    graph = change.graph
    rows = [
        topic_row(item.topic) | {"fame": _fame(item), "version": change.version}
        for item in items.values()
    ]
    graph.save(TOPIC, rows, stored)
    renamed = [
        item.topic
        for key, item in items.items()
        if key not in stored
        or (stored[key].label, stored[key].aliases) != (item.topic.label, item.topic.aliases)
    ]
    former = [old for topic in renamed if (old := stored.get(topic.id)) and old.label]
    graph.each_id("writing.clear_names", (topic.id for topic in former))
    add_names(graph, renamed)
    drop_unused_names(graph, former)


def _fame(item: Item) -> int:
    return item.topic.sitelinks or SITELINKS_PER_STATEMENT * len(item.statements)


def write_statements(graph: Transaction, items: dict[str, Item], old: dict[str, Item]) -> None:
    restated = {
        key: item
        for key, item in items.items()
        if key not in old or old[key].statements != item.statements
    }
    records = [
        {"id": key, "statements": to_json(item.statements)} for key, item in restated.items()
    ]
    graph.save(RECORD, records, old)
    replaced = [old[key] for key in restated if key in old]
    graph.each_id("writing.clear_facts", (item.topic.id for item in replaced))

    objects = _objects(restated.values())
    awaited = sorted(objects - graph.fetch(TOPIC, objects, "kind").keys())
    graph.insert(TOPIC, ({"id": key, "label": "", "kind": TopicKind.ITEM} for key in awaited))
    graph.insert(
        FACT,
        (
            {"start": key, "end": statement.object_id, **as_row(statement)}
            for key, item in restated.items()
            for statement in item.statements
            if statement.object_id
        ),
    )
    drop_unused_topics(graph, _objects(replaced) - objects)


def _objects(items: Iterable[Item]) -> set[str]:
    return {s.object_id for item in items for s in item.statements if s.object_id}
