"""The word classes of words.toml, and the base forms by which they are looked up."""

import tomllib
from functools import lru_cache
from pathlib import Path

from language.dictionary import lemmas

WORDS = {
    name: frozenset(word.replace("_", " ") for word in words.split())
    for name, words in tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8")).items()
}


@lru_cache(maxsize=50_000)
def base_form(word: str, tag: str) -> str:
    """The dictionary form of a lower-case word with a Penn tag: "found", VBD gives "find"."""
    if tag in ("VBD", "VBN", "VBG", "VBZ", "VBP", "NNS", "NNPS") and word != "people":
        part = "VERB" if tag.startswith("V") else "NOUN"
        forms = lemmas(word).get(part, ())
        if forms and not (tag == "VBP" and word in forms):
            return forms[0]
    return word


def is_dictionary_word(word: str) -> bool:
    return bool(lemmas(word)) or word in ("many", "several", "most", "more", "people")


@lru_cache(maxsize=50_000)
def word_key(word: str) -> str:
    """One key for a word's singular and plural, where no tag is at hand."""
    return base_form(word.lower(), "NNS")
