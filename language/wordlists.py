"""Writing down lists of words, and patterns made of them."""

import re
from collections.abc import Callable

MONTH = "(?:January|February|March|April|May|June|July|August|September|October|November|December)"
WEEKDAY = "(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day"


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def with_macros(pattern: str, meaning_of: Callable[[str], str]) -> str:
    """The pattern with each <name> in it filled in."""
    return re.sub(r"<(\w+)>", lambda macro: meaning_of(macro[1]), pattern)
