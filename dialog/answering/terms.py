"""Text reduced to the stems on which a question and a sentence can match."""

import tomllib
from functools import cache, lru_cache
from pathlib import Path

from tantivy import Filter, TextAnalyzerBuilder, Tokenizer

from graph.names import name_key

_WORDS = tomllib.loads(Path(__file__).with_name("words.toml").read_text("utf-8"))
_EMPTY = frozenset(_WORDS["empty"].split())
_BASE_FORMS = {
    form: forms[0] for forms in map(str.split, _WORDS["irregular"].split(",")) for form in forms
}


@lru_cache(maxsize=100_000)
def stem(word: str) -> str:
    # An analyzer cannot be shared between threads, and is cheap to build.
    stemmer = TextAnalyzerBuilder(Tokenizer.raw()).filter(Filter.stemmer("english")).build()
    return "".join(stemmer.analyze(_BASE_FORMS.get(word, word)))


def terms(text: str) -> tuple[str, ...]:
    """The stems of the content words, in order."""
    return tuple(stem(word) for word in name_key(text).split() if word not in _EMPTY)


def synonyms(term: str) -> frozenset[str]:
    return _synonym_table().get(term, frozenset())


@cache
def _synonym_table() -> dict[str, frozenset[str]]:
    table: dict[str, frozenset[str]] = {}
    for group in map(terms, _WORDS["synonyms"].split(",")):
        for term in group:
            table[term] = table.get(term, frozenset()).union(group)
    return table
