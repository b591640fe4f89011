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
    edited = graph.edited_topics()
    given = _given_meanings(delivered, edited)

    def as_shown(key: str) -> Iterator[Meaning]:
        for meaning in delivered.meanings(key):
            topic = edited.get(meaning.topic.id, meaning.topic)
            if topic and topic.id == meaning.topic.id:
                is_described = graph.snapshot.may_describe(topic.id)
                topic = topic if is_described else replace(topic, description=None)
                yield meaning if topic is meaning.topic else replace(meaning, topic=topic)

    def meanings(key: str) -> tuple[Meaning, ...]:
        found = {meaning.topic.id: meaning for meaning in as_shown(key)}
        for meaning in given.get(key, ()):
            if meaning.via < found.setdefault(meaning.topic.id, meaning).via:
                found[meaning.topic.id] = meaning
        return tuple(sorted(found.values(), key=lambda meaning: -meaning.weight))

    return delivered.amended(meanings, given)


def _given_meanings(
    index: NameIndex, edited: Mapping[str, Topic | None]
) -> Mapping[str, list[Meaning]]:
    """By name. A topic with no item in it has no row here; the graph finds that by its names."""
    rows: dict[Topic, int] = {}
    for key, topic in edited.items():
        if topic and key in index.rows:
            rows.setdefault(topic, index.rows.get(topic.id, index.rows[key]))
    given = defaultdict(list)
    for topic, row in rows.items():
        for name, via in variants(topic, kind_of(topic)).items():
            meaning = index.meaning(0, row, via, False)
            given[name].append(replace(meaning, topic=topic, weight=meaning.fame * TRUST[via]))
    return given
