"""What the models know of one utterance. All of it is cheap, or else cached and bounded."""

import re
import zlib
from dataclasses import dataclass
from functools import cache, lru_cache

from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from language.encoder import Vector
from language.models import Models
from language.wordlists import word_set
from learning.spelling import plain_text

SHORT = 16  # words; encoding a longer text would cost more than the rest of the turn
LONGEST = 1000  # characters that are read
STEM = 5

_WORD = re.compile(r"\w+")
_NAME = re.compile(r"(?<=[a-z,] )[A-Z]\w+|\b\d{3,}")
_LOOSE_MARK = re.compile(r" [.,?!]")
_STOP_WORDS = word_set("""
    a about after all also am an and any are as at be been but by can could d did do does don for
    from had has have he her here him his how i if in into is it its just know like ll m me more my
    no not nt of oh ok on one or our out re really s she so some t than that the their them then
    there these they think this to too u up us ve very was we well were what when where which who
    why will with would yes you your
""")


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
    short_form: str | None  # as understanding spells it, so that the two share an encoding

    def vector(self, models: Models) -> Vector | None:
        return models.encoder.encode(self.short_form) if self.short_form else None


@lru_cache(maxsize=4096)
def text_of(said: str) -> Text:
    said = said[:LONGEST]
    words = tuple(_WORD.findall(said.lower()))
    vocabulary = frozenset(words)
    feelings = [valence for word in words if (valence := _valences().get(word))]
    return Text(
        words=words,
        vocabulary=vocabulary,
        stems=frozenset(word[:STEM].removesuffix("s") for word in vocabulary - _STOP_WORDS),
        names=frozenset(name.lower()[:STEM].removesuffix("s") for name in _NAME.findall(said)),
        positive=min(1, sum(valence for valence in feelings if valence > 0) / 4),
        negative=min(1, sum(-valence for valence in feelings if valence < 0) / 4),
        asks="?" in said,
        voice=(said.islower(), bool(_LOOSE_MARK.search(said)), said[-1:].isalnum()),
        short_form=plain_text(said) if len(words) <= SHORT else None,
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
