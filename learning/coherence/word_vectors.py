"""Coherence as the cosine of averaged word vectors."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from graph.errors import InvalidRequestError
from language.encoder import Vector

if TYPE_CHECKING:
    from language.models import Models


SPACY_VECTORS = "en_core_web_md"
DIMENSIONS_PER_SHARED = 50
STOPS = (".", "!", "?")

_SPLIT_CONTRACTION = re.compile(r" ?['’] ?(?=(?:s|m|t|d|re|ve|ll)\b)")
_TOKEN = re.compile(r"\w+(?:['-]\w+)*|[.,!?]")


def spelled_tokens(text: str) -> list[str]:
    """Words and stops. Text that was tokenised already ("do n't") gives the same ones."""
    return _TOKEN.findall(_SPLIT_CONTRACTION.sub("'", text).replace(" n't", "n't"))


def tokens(text: str) -> list[str]:
    return spelled_tokens(text.lower())


def cosine(first: Vector, second: Vector) -> float:
    lengths = float(first @ first) * float(second @ second)
    return float(first @ second) / lengths**0.5 if lengths else 0.0


class WordVectors:
    def __init__(self, table: Vector, row_of: Callable[[str], int | None]) -> None:
        from spacy.lang.en.stop_words import STOP_WORDS

        self._row_of = row_of
        self._stop_words = frozenset(STOP_WORDS)
        # All words share a few directions. Left in, they put mean + 2 sd above the highest cosine.
        rows = [row for row in map(row_of, sorted(STOP_WORDS)) if row is not None]
        shared = np.linalg.svd(table[rows], full_matrices=False).Vh
        shared = shared[: table.shape[1] // DIMENSIONS_PER_SHARED]
        self._table: Vector = table - table @ shared.T @ shared
        self._sum_of = lru_cache(maxsize=64)(self._sum)  # a turn recurs in the next few contexts

    def of_words(self, words: Iterable[str]) -> Vector:
        """A row for each word; zero for an unknown one."""
        unknown = np.zeros_like(self._table[0])
        return np.array(
            [unknown if (r := self._row_of(w)) is None else self._table[r] for w in words]
        )

    def has_content(self, word: str) -> bool:
        return word not in self._stop_words and word.replace("-", "").isalnum()

    def coherence(self, context: Sequence[str], reply: str) -> float:
        """Stop words are left out: with them, every two texts come out alike."""
        return cosine(sum(map(self._sum_of, context), self._sum_of("")), self._sum_of(reply))

    def _sum(self, text: str) -> Vector:
        rows = [self._row_of(word) for word in tokens(text) if self.has_content(word)]
        total: Vector = self._table[[row for row in rows if row is not None]].sum(axis=0)
        return total


def word_vectors(models: "Models", glove: Path | None) -> WordVectors:
    return from_glove(glove) if glove else from_spacy(models.spacy_folder(SPACY_VECTORS))


def from_spacy(folder: Path) -> WordVectors:
    from spacy.strings import hash_string  # type: ignore[attr-defined]
    from spacy.vectors import Vectors  # type: ignore[import-not-found]

    vectors = Vectors()
    vectors.from_disk(folder / "vocab", exclude=["strings"])
    rows = vectors.key2row
    return WordVectors(vectors.data, lambda word: rows.get(hash_string(word)))


def from_glove(file: Path) -> WordVectors:
    """A text file with a word and its numbers on each line."""
    found: dict[str, Vector] = {}
    size = 0
    try:
        with file.open(encoding="utf-8-sig") as lines:
            for line in filter(None, map(str.rstrip, lines)):
                size = size or line.count(" ")
                word, *numbers = line.rsplit(" ", size)  # a few of GloVe's words hold spaces
                found[word] = np.array(numbers, np.float32).reshape(size)
        table = np.stack(list(found.values()))
        if size < 2 or not np.isfinite(table).all():
            raise ValueError("each word needs two or more finite numbers")
    except (OSError, ValueError) as error:
        raise InvalidRequestError(f"Cannot read GloVe vectors from {file}: {error}") from None
    return WordVectors(table, {word: row for row, word in enumerate(found)}.get)
