"""Words and their stems, for comparing sentences without parsing them."""

import re
from functools import lru_cache

from language.coreference.vocabulary import FUNCTION_WORDS

WORD = re.compile(r"[^\W_]+")
_ENDING = re.compile(r"(?<=\w{3})(?:ies|ied|ing|ed|es|(?<!s)s|e|y)$")
_STEM_LENGTH = 6


@lru_cache(maxsize=65536)
def stem(word: str) -> str:
    """A rough stem of a lower-case word: "votes", "voted" and "voting" share one."""
    return _ENDING.sub("", word)[:_STEM_LENGTH]


def content_stems(text: str) -> frozenset[str]:
    return frozenset(map(stem, set(WORD.findall(text.lower())) - FUNCTION_WORDS))


def is_title_case(text: str) -> bool:
    words = [word for word in WORD.findall(text)[1:] if len(word) > 3 and word.isalpha()]
    return len(words) >= 2 and sum(word[0].isupper() for word in words) >= 0.85 * len(words)
