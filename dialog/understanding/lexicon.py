"""Which words are ordinary English, and so neither a name, a typo nor noise."""

import re
from collections.abc import Iterator
from pathlib import Path

WORDS_FILE = Path(__file__).parent / "weights" / "words.txt"

_ORDINARY = frozenset(WORDS_FILE.read_text(encoding="utf-8").split())
_COMMAND_WORDS = """
tell about talk talking joke jokes fact facts news another more something else what please stop
repeat help next yes thanks goodbye hello headline headlines latest interesting change topic subject
continue story name anything different forget remember again going know think where when like love
same
"""
_KEYBOARD_MASH = re.compile(
    r"[^aeiouy\d\W]{5}|^[^aeiouy\d\W]{4,}$|q[^uaib ]|asd|sdf|jkl|lkj|zx|(..)\1\1"
)


def _slips(word: str) -> Iterator[str]:
    for at in range(1, len(word)):
        yield word[: at - 1] + word[at] + word[at - 1] + word[at + 1 :]
        yield word[:at] + word[at] + word[at:]
        if len(word) > 3:
            yield word[:at] + word[at + 1 :]
        if len(word) > 4 and word[at] in "aeiou":
            yield from (word[:at] + vowel + word[at + 1 :] for vowel in "aeiou")


_TYPOS = {
    slip: word for word in _COMMAND_WORDS.split() for slip in _slips(word) if slip not in _ORDINARY
}


def is_ordinary(word: str) -> bool:
    return word in _ORDINARY


def mend_typo(word: str) -> str:
    """The command word that `word` is one slip away from, or `word` itself."""
    return _TYPOS.get(word, word)


def is_mashed(word: str) -> bool:
    return word not in _ORDINARY and bool(_KEYBOARD_MASH.search(word))
