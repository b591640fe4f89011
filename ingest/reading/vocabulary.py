"""The word lists in vocabulary.toml."""

import tomllib
from pathlib import Path

from language.wordlists import word_set

_LISTS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))

VAGUE_NOUNS = word_set(_LISTS["vague_nouns"])
EMPTY_NOUNS = word_set(_LISTS["empty_nouns"])
VAGUE_MODIFIERS = word_set(_LISTS["vague_modifiers"])
SUBJECTS = frozenset(subject.strip() for subject in _LISTS["subjects"].split("|"))
CATEGORY_WORDS = {label: word_set(words) for label, words in _LISTS["categories"].items()}
