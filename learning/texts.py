"""What the models know of one utterance. All of it is cheap, or else cached and bounded."""

import re
import zlib
from dataclasses import dataclass
from functools import cache, lru_cache

from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from graph.names import name_key
from language.encoder import Vector
from language.models import Models
from language.words import FUNCTION_WORDS, WORD, content_stems

SHORT = 16  # words; encoding a longer text would cost more than the rest of the turn
LONGEST = 1000  # characters that are read

_NAME = re.compile(r"(?<=[a-z,] )[A-Z]\w+|\b\d{3,}")
_LOOSE_MARK = re.compile(r" [.,?!]")


@dataclass(frozen=True, slots=True)
class Text:
    words: tuple[str, ...]
    vocabulary: frozenset[str]
    stems: frozenset[str]  # of the words that carry content
    names: frozenset[str]  # stems of names and large numbers
    positive: float
    negative: float
    asks: bool
    voice: tuple[bool, ...]  # habits of case and punctuation
    short_form: str | None  # its bare words, if they are few enough to encode in a turn

    def vector(self, models: Models) -> Vector | None:
        return models.encoder.encode(self.short_form) if self.short_form else None


@lru_cache(maxsize=4096)
def text_of(said: str) -> Text:
    said = said[:LONGEST]
    words = tuple(WORD.findall(said.lower()))
    vocabulary = frozenset(words)
    feelings = [valence for word in words if (valence := _valences().get(word))]
    return Text(
        words=words,
        vocabulary=vocabulary,
        stems=content_stems(" ".join(vocabulary - FUNCTION_WORDS)),
        names=content_stems(" ".join(_NAME.findall(said))),
        positive=min(1, sum(valence for valence in feelings if valence > 0) / 4),
        negative=min(1, sum(-valence for valence in feelings if valence < 0) / 4),
        asks="?" in said,
        voice=(said.islower(), bool(_LOOSE_MARK.search(said)), said[-1:].isalnum()),
        short_form=name_key(said) if len(words) <= SHORT else None,
    )


def overlap(first: frozenset[str], second: frozenset[str]) -> float:
    shared = len(first & second)
    return shared and float(shared / (len(first) * len(second)) ** 0.5)


def fingerprint(text: str) -> int:
    return zlib.crc32(text.encode(errors="replace"))


def bucket(term: str, buckets: int) -> int:
    """Terms are hashed, so that a model trained on the logs holds none of the users' words."""
    return fingerprint(term) % buckets


@cache
def _valences() -> dict[str, float]:
    return dict(SentimentIntensityAnalyzer().lexicon)
