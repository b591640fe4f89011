"""Words with their places in a text, and how ordinary each one is."""

import re
from dataclasses import dataclass
from enum import IntFlag
from functools import cache, lru_cache
from pathlib import Path

import numpy as np

from graph.names import name_key
from language.wordlists import word_set

WEIGHTS = Path(__file__).parent / "weights"

FUNCTION_WORDS = word_set("""
    a an the this that these those some any all each every no not nor and or but if so as than then
    of in on at to for from by with about into onto over under up down out off i me my mine we us
    our you your yours u ur he him his she her hers it its they them their there here who whom whose
    what which when where why how whos whats wheres whens hows is are was were am be been being do
    does did done has have had will would can could should shall may might must im ive id youre hes
    shes thats dont doesnt didnt isnt wasnt cant wont lets s one ones also too very just please pls
    yes yeah ok okay oh um uh er well lol btw tho though now
""")

_TOKEN = re.compile(r"\b(?:[^\W\d_]\.){2,}(?!\w)|[^\W_]+(?:['’.\u0300-\u036f]+[^\W_]+)*[+#]*|&")
_POSSESSIVE = ("'s", "’s", "'S", "’S")
_word_key = lru_cache(maxsize=65536)(name_key)


class Usage(IntFlag):
    NOUN = 1
    VERB = 2
    ADJ = 4
    ADV = 8


@dataclass(frozen=True, slots=True)
class Token:
    start: int
    end: int
    text: str
    key: str
    possessive: bool  # an 's follows `end`


def tokenize(text: str) -> list[Token]:
    tokens = []
    for match in _TOKEN.finditer(text):
        word = match.group()
        possessive = word.endswith(_POSSESSIVE)
        word = word[:-2] if possessive else word
        if key := _word_key(word):
            tokens.append(Token(match.start(), match.start() + len(word), word, key, possessive))
    return tokens


@cache
def _lexicon() -> dict[str, tuple[float, int]]:
    with np.load(WEIGHTS / "words.npz") as saved:
        entries = zip((saved["zipf"] / 10).tolist(), saved["usage"].tolist(), strict=True)
        return dict(zip(saved["words"].tobytes().decode().split(), entries, strict=True))


def zipf(word: str) -> float:
    """The log10 of its uses in a billion words: 7.7 for "the", 4 for "otter", 0 if rare."""
    return _lexicon().get(word, (0.0, 0))[0]


def usage(word: str) -> int:
    """The `Usage` bits that a dictionary gives it; none for a word that is only a name."""
    return _lexicon().get(word, (0.0, 0))[1]


def is_generic(key: str) -> bool:
    """Whether a name is a word or two that any country could use: "Senate", "Supreme Court"."""
    words = [word for word in key.split() if word not in FUNCTION_WORDS]
    return len(words) <= 2 and all(map(usage, words)) and not key.startswith("us ")


def singulars(word: str) -> list[str]:
    """What a word may be the plural of, likeliest first."""
    if len(word) < 4 or word[-1] != "s" or word.endswith("ss"):
        return []
    endings = (("ies", "y"), ("ves", "f"), ("s", ""), ("es", ""))
    return [word.removesuffix(old) + new for old, new in endings if word.endswith(old)]


def is_dictionary_word(word: str) -> bool:
    """Rare plurals are not listed, but their singulars are: "walruses"."""
    return bool(usage(word)) or (word.endswith("es") and any(map(usage, singulars(word))))


def content_words(text: str) -> list[str]:
    return [word for word in name_key(text).split() if word not in FUNCTION_WORDS]
