"""Names to items, in memory. It is derived from the graph and can always be rebuilt."""

import hashlib
import json
import zipfile
from collections import defaultdict
from collections.abc import Callable, Iterable
from copy import copy
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Self

import marisa_trie
import numpy as np
from filelock import FileLock

from graph.model import OWN, Topic
from language.linking.build import Tables
from language.linking.kinds import Kind, title_qualifier
from language.linking.variants import Via
from language.words import content_words, near_spellings, zipf

FORMAT = 8  # moves whenever `build_tables` would give something else
_NAMES_CACHED = 32_768


@dataclass(frozen=True, slots=True)
class Meaning:
    """One item that a name may stand for."""

    row: int
    topic: Topic
    kind: Kind
    fame: float  # about the number of Wikipedias that cover it
    weight: float  # how likely it is to be meant, against the name's other meanings
    via: Via
    primary: bool  # Wikipedia's article of this very name is about it
    clues: frozenset[str]  # the words that describe it, beyond its name
    home: int  # the row of its country, or NOWHERE


class NameIndex:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._ids = tables["ids"].tobytes().decode().split()
        self.rows = {topic_id: row for row, topic_id in enumerate(self._ids)}
        self._names = marisa_trie.Trie().frombytes(tables["names"].tobytes())
        words = tables["words"].tobytes().decode().split()
        self._words = frozenset(words)
        self._words_by_shape: dict[tuple[str, int], list[str]] = defaultdict(list)
        for word in words:
            self._words_by_shape[word[0], len(word)].append(word)
        self.meanings: Callable[[str], tuple[Meaning, ...]] = lru_cache(_NAMES_CACHED)(
            self._meanings
        )
        self.has_own = any(
            topic_id.startswith(OWN) for topic_id in self._ids[-1:]
        )  # they sort last
        self._added_starts: set[str] = set()
        self.respellings = lru_cache(maxsize=4096)(self._respellings)

    def amended(self, meanings: Callable[[str], tuple[Meaning, ...]], added: Iterable[str]) -> Self:
        """The same tables, looked up through `meanings`, which also knows the `added` names."""
        index = copy(self)
        index.meanings = lru_cache(_NAMES_CACHED)(meanings)
        index._added_starts = self._added_starts | {
            name[:at] for name in added for at, letter in enumerate(name) if letter == " "
        }
        return index

    def _meanings(self, key: str) -> tuple[Meaning, ...]:
        """Likeliest first."""
        number = self._names.get(key)
        if number is None:
            return ()
        start, end = self._tables["meaning_starts"][number : number + 2]
        return tuple(self.meaning(*each) for each in self._tables["meanings"][start:end].tolist())

    def meaning(self, weight: float, row: int, via: int, primary: bool) -> Meaning:
        start, end = self._tables["record_starts"][row : row + 2]
        record = json.loads(self._tables["records"][start:end].tobytes())
        label, description, aliases, types, sitelinks, title, *sources = record
        topic = Topic(
            id=self._ids[row],
            label=label,
            description=description,
            aliases=tuple(aliases),
            types=tuple(types),
            sitelinks=sitelinks,
            wikipedia_title=title,
            sources=tuple(sources),
        )
        kind = Kind(int(self._tables["kinds"][row]))
        fame = float(self._tables["fame"][row])
        home = int(self._tables["homes"][row])
        return Meaning(row, topic, kind, fame, weight, Via(via), primary, clues_of(topic), home)

    def _respellings(self, word: str) -> tuple[str, ...]:
        """Words of names that an unknown word may be a slip for."""
        if len(word) < 5 or not word.isalpha() or zipf(word) >= 3:
            return ()
        slips = 1 if len(word) < 9 or word in self._words else 2
        choices = [
            choice
            for length in range(len(word) - slips, len(word) + slips + 1)
            for choice in self._words_by_shape.get((word[0], length), ())
        ]
        return tuple(each for each in near_spellings(word, choices, slips, 12) if each != word)

    def id_at(self, row: int) -> str:
        return self._ids[row]

    def continues(self, key: str) -> bool:
        """Whether some longer name starts with these words."""
        return key in self._added_starts or next(self._names.iterkeys(f"{key} "), None) is not None

    def are_joined(self, row: int, other: int) -> bool:
        """Whether a statement runs between two items."""
        edges = self._tables["edges"]
        edge = min(row, other) << 32 | max(row, other)
        place = edges.searchsorted(edge)
        return bool(place < len(edges) and edges[place] == edge)

    def fame(self, topic: Topic) -> float:
        row = self.rows.get(topic.id)
        return 0.0 if row is None else float(self._tables["fame"][row])

    def gender(self, topic: Topic) -> int:
        """1 for male, -1 for female, 0 if there is no telling."""
        row = self.rows.get(topic.id)
        return 0 if row is None else int(self._tables["genders"][row])


def clues_of(topic: Topic) -> frozenset[str]:
    described = content_words(f"{topic.description or ''} {title_qualifier(topic)}")
    return frozenset(described).difference(content_words(topic.label))


def open_index(folder: Path, version: str, build: Callable[[], Tables]) -> NameIndex:
    """Load the index of this version of the graph, building and saving it if need be."""
    digest = hashlib.sha256(f"{FORMAT}/{version}".encode()).hexdigest()[:16]
    path = folder / f"names-{digest}.npz"
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / "names.lock"):
        try:
            with path.open("rb") as file, np.load(file) as saved:
                return NameIndex(dict(saved))
        except (OSError, ValueError, EOFError, zipfile.BadZipFile):
            tables = build()
        for stale in folder.glob("names-*.npz"):
            stale.unlink()
        np.savez(path, allow_pickle=False, **tables)
    return NameIndex(tables)
