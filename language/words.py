"""Words: splitting a text into them, how ordinary each is, and their stems, forms and typos.

The linker's and the chain's weights were fitted with these lists and patterns, so refit them after
a change. The stemmer is the search index's, which is Snowball's.
"""

import re
from collections.abc import Collection
from dataclasses import dataclass
from enum import IntFlag
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from graph.names import name_key
from graph.searching.fields import stem as stem
from language.imports import lemminflect
from language.wordlists import word_set

LEXICON = Path(__file__).parent / "weights" / "words.npz"

# As people type them to the bot.
FUNCTION_WORDS = word_set("""
    a an the this that these those some any all each every no not nor and or but if so as than then
    of in on at to for from by with about into onto over under up down out off i me my mine we us
    our you your yours u ur he him his she her hers it its they them their there here who whom whose
    what which when where why how whos whats wheres whens hows is are was were am be been being do
    does did done has have had will would can could should shall may might must im ive id youre hes
    shes thats dont doesnt didnt isnt wasnt cant wont lets s one ones also too very just please pls
    yes yeah ok okay oh um uh er well lol btw tho though now
""")
# As they stand in edited prose, once `WORD` has split it.
PROSE_FUNCTION_WORDS = word_set("""
    a about above according across after again against all almost along already also although am
    among amid an and another any anyone anything are around as at be because been before behind
    being below between both but by can could despite did do does doing down during each earlier
    either even ever every few for from further had has have having he her here hers herself him
    himself his how however i if in including inside instead into is it its itself just last later
    least less like many may me meanwhile might more most much must my near neither never next no
    nor not now of off on once one only onto or other others our out outside over own per rather
    said same say says several shall she should since so some something still such than that the
    their them themselves then there these they this those though through thus to today told too
    toward towards under unless unlike until up upon us very via was we were what when where
    whether which while who whom whose why will with within without would yesterday yet you your
    s t d ll m re ve don didn doesn isn wasn aren mr mrs ms
""")
_UNITS = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBER_WORDS = dict(
    zip(f"{_UNITS} {_TENS}".split(), [*range(1, 20), *range(20, 100, 10)], strict=True)
)

WORD = re.compile(r"[^\W_]+")
_TOKEN = re.compile(r"\b(?:[^\W\d_]\.){2,}(?!\w)|[^\W_]+(?:['’.\u0300-\u036f]+[^\W_]+)*[+#]*|&")
_POSSESSIVE = ("'s", "’s", "'S", "’S")
_cached_name_key = lru_cache(maxsize=65536)(name_key)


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
        if key := _cached_name_key(word):
            tokens.append(Token(match.start(), match.start() + len(word), word, key, possessive))
    return tokens


@cache
def _lexicon() -> dict[str, tuple[float, int]]:
    with np.load(LEXICON) as saved:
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


def near_spellings(word: str, known: Collection[str], slips: int = 1, most: int = 1) -> list[str]:
    """The known words that it may be a typo for, nearest first. Swapped letters are one slip."""
    found = process.extract(word, known, scorer=OSA.distance, score_cutoff=slips, limit=most)
    return [choice for choice, _, _ in found]


def content_words(text: str) -> list[str]:
    return [word for word in name_key(text).split() if word not in FUNCTION_WORDS]


@lru_cache(maxsize=65536)
def lemmas(word: str) -> dict[str, tuple[str, ...]]:
    """The dictionary forms of a lower-case word by part of speech; empty for most names."""
    return dict(lemminflect().getAllLemmas(word))


@lru_cache(maxsize=50_000)
def base_form(word: str, tag: str) -> str:
    """The dictionary form of a lower-case word with a Penn tag: "found", VBD gives "find"."""
    if tag in ("VBD", "VBN", "VBG", "VBZ", "VBP", "NNS", "NNPS") and word != "people":
        part = "VERB" if tag.startswith("V") else "NOUN"
        forms = lemmas(word).get(part, ())
        if forms and not (tag == "VBP" and word in forms):
            return forms[0]
    return word


@lru_cache(maxsize=50_000)
def word_key(word: str) -> str:
    """One key for a word's singular and plural, where no tag is at hand."""
    return base_form(word.lower(), "NNS")


def content_stems(text: str) -> frozenset[str]:
    return frozenset(map(stem, set(WORD.findall(text.lower())) - PROSE_FUNCTION_WORDS))


def is_title_case(text: str) -> bool:
    words = [word for word in WORD.findall(text)[1:] if len(word) > 3 and word.isalpha()]
    return len(words) >= 2 and sum(word[0].isupper() for word in words) >= 0.85 * len(words)
