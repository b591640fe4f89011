"""The word classes of word_classes.toml."""

import tomllib
from pathlib import Path

from language.words import lemmas

WORDS = {
    name: frozenset(word.replace("_", " ") for word in words.split())
    for name, words in tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8")).items()
}


def is_ordinary_word(word: str) -> bool:
    return bool(lemmas(word)) or word in ("many", "several", "most", "more", "people")
