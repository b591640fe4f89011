"""Curators' aliases, merges and blocks, laid over the index so that no edit has to rebuild it."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial

from graph.model import Topic
from graph.reading.reader import GraphReader
from language.linking.build import TRUST
from language.linking.index import Meaning, NameIndex, clues_of
from language.linking.kinds import kind_of
from language.linking.own import own_first
from language.linking.variants import variants
from language.words import content_words

_LONGEST_CLUE = 60  # characters of a value that may tell two things of one name apart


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
    """Only the meanings that may be said; and of a name that a curator added, only theirs."""

    def meanings(key: str) -> tuple[Meaning, ...]:
        found = index.meanings(key)
        if given := {topic.id for topic in graph.topics_aliased(key)}:
            found = tuple(meaning for meaning in found if meaning.topic.id in given)
        said = ((m, m.topic if m.topic.is_own else graph.rule.said_topic(m.topic)) for m in found)
        return tuple(m if t is m.topic else replace(m, topic=t) for m, t in said if t)

    said = index.amended(meanings, ())
    if index.has_own:
        said.meanings = partial(_with_own_as_now, said.meanings, graph)
    return said


def _with_own_as_now(
    meanings: Callable[[str], tuple[Meaning, ...]], graph: GraphReader, key: str
) -> tuple[Meaning, ...]:
    """An own thing comes and goes with its posts, so it is looked up afresh."""
    found = meanings(key)
    own = [meaning for meaning in found if meaning.topic.is_own]
    if not own:
        return found
    now = [meaning for meaning in found if not meaning.topic.is_own]
    for meaning in own:
        topic = graph.topic(meaning.topic.id)
        if topic and (topic.sources or graph.facts_pointing_at(topic.id)):
            facts = graph.facts(topic.id) if len(own) > 1 else ()
            values = " ".join(fact.words for fact in facts if len(fact.words) < _LONGEST_CLUE)
            clues = clues_of(topic).union(content_words(values))
            now.append(replace(meaning, topic=topic, clues=clues))
    return own_first(now)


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
