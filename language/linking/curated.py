"""Curators' aliases, merges and blocks, laid over the index so that no edit has to rebuild it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace

from graph.model import Topic
from graph.reader import GraphReader
from language.linking.build import TRUST
from language.linking.index import Meaning, NameIndex
from language.linking.kinds import kind_of
from language.linking.variants import variants


def curated(delivered: NameIndex, graph: GraphReader) -> NameIndex:
    """With aliases and merges. Blocked topics stay, or their names would go to namesakes."""
    edited = graph.edited_topics()
    given = _given_meanings(delivered, edited)

    def as_edited(key: str) -> Iterator[Meaning]:
        for meaning in delivered.meanings(key):
            topic = edited.get(meaning.topic.id, meaning.topic)
            if topic.id == meaning.topic.id:
                yield meaning if topic is meaning.topic else replace(meaning, topic=topic)

    def meanings(key: str) -> tuple[Meaning, ...]:
        found = {meaning.topic.id: meaning for meaning in as_edited(key)}
        for meaning in given.get(key, ()):
            if meaning.via < found.setdefault(meaning.topic.id, meaning).via:
                found[meaning.topic.id] = meaning
        return tuple(sorted(found.values(), key=lambda meaning: -meaning.weight))

    return delivered.amended(meanings, given)


def sayable(index: NameIndex, graph: GraphReader) -> NameIndex:
    """Only the meanings that may be said."""

    def meanings(key: str) -> tuple[Meaning, ...]:
        said = ((meaning, graph.rule.said_topic(meaning.topic)) for meaning in index.meanings(key))
        return tuple(m if t is m.topic else replace(m, topic=t) for m, t in said if t)

    return index.amended(meanings, ())


def _given_meanings(index: NameIndex, edited: Mapping[str, Topic]) -> Mapping[str, list[Meaning]]:
    """By name. A topic with no item in it has no row here; the graph finds that by its names."""
    rows: dict[Topic, int] = {}
    for key, topic in edited.items():
        if key in index.rows:
            rows.setdefault(topic, index.rows.get(topic.id, index.rows[key]))
    given = defaultdict(list)
    for topic, row in rows.items():
        for name, via in variants(topic, kind_of(topic)).items():
            meaning = index.meaning(0, row, via, False)
            given[name].append(replace(meaning, topic=topic, weight=meaning.fame * TRUST[via]))
    return given
