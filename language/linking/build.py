"""Derives the linker's tables from the items of a graph."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from statistics import median
from typing import Any

import marisa_trie
import numpy as np
from numpy.typing import NDArray

from graph.model import Topic
from graph.names import name_key
from language.linking.countries import ENGLISH_SPEAKING, Statement, demonyms, homes
from language.linking.kinds import WORK, Kind, kind_of
from language.linking.variants import Via, initials, variants
from language.words import is_generic

Tables = dict[str, NDArray[Any]]
Edge = tuple[str, str, str]  # subject, property, object
Entry = tuple[float, int, int, bool]  # weight, row, via, primary

MEANINGS_KEPT = 8  # for each name
GENDERS = {"Q6581097": 1, "Q2449503": 1, "Q6581072": -1, "Q1052281": -1}
_WIKIMEDIA_PAGES = {"Q4167410", "Q4167836", "Q13406463"}  # disambiguations, categories, lists

TRUST = {
    Via.LABEL: 1.0,
    Via.ALIAS: 0.6,
    Via.ACRONYM: 0.4,
    Via.SHORT: 0.5,
    Via.DEMONYM: 0.3,
    Via.INITIALS: 0.2,
    Via.NICKNAME: 0.3,
    Via.SURNAME: 0.3,
    Via.TITLE_PART: 0.2,
    Via.FIRST_NAME: 0.05,
}
_WORK_ALIAS = 0.5  # an instalment often has the name of its series as an alias
_NEAR_BODY = 2.0  # in English, "Congress" is seldom India's
_SMALL_GRAPH = 1000  # items
_FAME_FOR_INITIALS = 40
_OWN_FAME = 60  # to its owners, their thing is well known
_PRIMARY_BONUS = 1.5  # Wikipedia gives the bare name to the meaning that most readers want


def build_tables(items: Iterable[Topic], edges: Iterable[Edge]) -> Tables:
    things = (topic for topic in items if _WIKIMEDIA_PAGES.isdisjoint(topic.types))
    topics = sorted(things, key=lambda topic: topic.id)
    rows = {topic.id: row for row, topic in enumerate(topics)}
    known = [(rows[start], prop, end) for start, prop, end in edges if start in rows]
    pairs = np.array([(row, rows[end]) for row, _, end in known if end in rows], np.int64)
    pairs = pairs.reshape(-1, 2)
    degrees = np.bincount(pairs.ravel(), minlength=len(topics)).tolist()
    assumed = _assumed_fame(topics)
    fame = [_fame(topic, degree, assumed) for topic, degree in zip(topics, degrees, strict=True)]
    kinds = [kind_of(topic) for topic in topics]
    names = [variants(topic, kind) for topic, kind in zip(topics, kinds, strict=True)]
    adjectives = {word: rows[qid] for word, qid in demonyms(topics, known) if qid in rows}
    for word, row in adjectives.items():
        names[row][word] = Via.DEMONYM
    countries = homes(topics, kinds, known, adjectives)
    return {
        "ids": _packed(" ".join(rows)),
        "fame": np.array(fame, np.float32),
        "kinds": np.array(kinds, np.int32),
        "genders": np.array(_genders(topics, known), np.int8),
        "homes": np.array(countries, np.int32),
        "edges": np.unique(pairs.min(axis=1) << 32 | pairs.max(axis=1)),
        **_topic_tables(topics),
        **_name_tables(topics, kinds, names, fame, countries),
    }


def _assumed_fame(topics: Sequence[Topic]) -> float:
    """A small graph holds only well-known things, and too few statements to show it."""
    known = [topic.sitelinks for topic in topics if topic.sitelinks is not None]
    return float(median(known or [100])) * min(1, _SMALL_GRAPH / max(len(topics), 1))


def _fame(topic: Topic, degree: int, assumed: float) -> float:
    """In sitelinks. Where they are unknown, the statements that touch it give an estimate."""
    if topic.is_own:
        return _OWN_FAME
    estimate: float = 6 * max(degree, 1) ** 0.6
    if topic.sitelinks is not None:
        return max(topic.sitelinks, estimate / 2, 1)
    return max(estimate + min(len(topic.aliases), 5) + 5 * bool(topic.wikipedia_title), assumed)


def _genders(topics: Sequence[Topic], edges: Sequence[Statement]) -> list[int]:
    """As stated, or else as is usual for the first name. Only for reading a user's pronouns."""
    stated = {row: GENDERS.get(end, 0) for row, prop, end in edges if prop == "P21"}
    first_names = [topic.label.partition(" ")[0] for topic in topics]
    for row, topic in enumerate(topics):
        if "actress" in (topic.description or ""):
            stated.setdefault(row, -1)
    votes: Counter[str] = Counter()
    for row, gender in stated.items():
        votes[first_names[row]] += gender
    usual = [
        int(np.sign(votes[name])) if kind_of(topic) & Kind.PERSON else 0
        for name, topic in zip(first_names, topics, strict=True)
    ]
    return [stated.get(row, gender) for row, gender in enumerate(usual)]


def _topic_tables(topics: Sequence[Topic]) -> Tables:
    records = [
        json.dumps(
            [t.label, t.description, t.aliases, t.types, t.sitelinks, t.wikipedia_title, *t.sources]
        )
        for t in topics
    ]
    return {
        "records": _packed("".join(records)),
        "record_starts": np.cumsum([0, *map(len, records)]),
    }


def _name_tables(
    topics: Sequence[Topic],
    kinds: Sequence[Kind],
    names: Sequence[dict[str, Via]],
    fame: Sequence[float],
    countries: Sequence[int],
) -> Tables:
    meanings: dict[str, list[Entry]] = defaultdict(list)
    for row, topic in enumerate(topics):
        title = name_key(topic.label if topic.is_own else topic.wikipedia_title or "")
        is_qualified = "(" in (topic.wikipedia_title or "")
        home = topics[countries[row]].id if countries[row] >= 0 else None
        for key, via in names[row].items():
            primary = not is_qualified and title in (key, f"the {key}")
            trust = TRUST[via] * _PRIMARY_BONUS if primary else _trust(key, via, topic, kinds[row])
            if home and kinds[row] & Kind.INSTITUTION and is_generic(key):
                trust *= _NEAR_BODY if home in ENGLISH_SPEAKING else 1 / _NEAR_BODY
            weight = fame[row] * trust
            if via != Via.INITIALS or (fame[row] >= _FAME_FOR_INITIALS and not topic.is_own):
                meanings[key].append((weight, row, via, primary))
    trie = marisa_trie.Trie(meanings)
    kept = [_likeliest(meanings[trie.restore_key(number)], topics) for number in range(len(trie))]
    words = {word for key in meanings for word in key.split() if word.isalpha()}
    return {
        "names": np.frombuffer(trie.tobytes(), np.uint8),
        "meanings": np.array([each for group in kept for each in group], "f4,i4,i1,?"),
        "meaning_starts": np.cumsum([0, *map(len, kept)]),
        "words": _packed(" ".join(sorted(words))),
    }


def _likeliest(entries: list[Entry], topics: Sequence[Topic]) -> list[Entry]:
    """However many famous namesakes it has, an own thing keeps its name."""
    entries.sort(reverse=True)
    own = [entry for entry in entries[MEANINGS_KEPT:] if topics[entry[1]].is_own]
    return entries[:MEANINGS_KEPT] + own[:MEANINGS_KEPT]


def _trust(key: str, via: Via, topic: Topic, kind: Kind) -> float:
    """How often the name means this item, which Wikipedia does not file under it."""
    if via == Via.ACRONYM and len(key) > 2 and initials(topic.label).startswith(key):
        return TRUST[Via.LABEL]  # the FBI is better known as that
    return TRUST[via] * (_WORK_ALIAS if via == Via.ALIAS and kind & WORK else 1)


def _packed(text: str) -> NDArray[np.uint8]:
    return np.frombuffer(text.encode(), np.uint8)
