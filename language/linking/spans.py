"""Finds every run of words that could be a name."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from language.linking.index import Meaning, NameIndex
from language.words import FUNCTION_WORDS, Token, is_dictionary_word, singulars, usage


@dataclass(frozen=True, slots=True)
class NameSpan:
    first: int  # token positions
    last: int
    end: int  # in characters; past the 's of "McDonald's"
    key: str  # the name as it is indexed
    meanings: tuple[Meaning, ...]
    respelt: bool = False
    inflected: bool = False  # a plural, or a possessive without its apostrophe

    def __len__(self) -> int:
        return self.last - self.first + 1

    def overlaps(self, other: "NameSpan") -> bool:
        return self.first <= other.last and other.first <= self.last


def find_spans(index: NameIndex, tokens: Sequence[Token]) -> list[NameSpan]:
    """In order of their first word. A name as written comes before any guess at it."""
    spans = []
    for first in range(len(tokens)):
        found = list(_extend(index, tokens, first, first, "", respelt=False))
        exact = {span.last for span in found if not span.respelt}
        spans += [span for span in found if not span.respelt or span.last not in exact]
    return spans


def _extend(
    index: NameIndex, tokens: Sequence[Token], first: int, last: int, before: str, *, respelt: bool
) -> Iterator[NameSpan]:
    token = tokens[last]
    forms = [(token.key, token.end, respelt)]
    if token.possessive:
        forms.append((f"{token.key}s", token.end + 2, respelt))
    if not respelt and not is_dictionary_word(token.key):
        forms += [(word, token.end, True) for word in index.respellings(token.key)]
    for word, end, is_respelt in forms:
        key = before + word
        if meanings := index.meanings(key):
            yield NameSpan(first, last, end, key, meanings, is_respelt)
        if last + 1 < len(tokens) and index.continues(key):
            yield from _extend(index, tokens, first, last + 1, f"{key} ", respelt=is_respelt)
    if token.key not in FUNCTION_WORDS:
        for word in singulars(token.key):
            if last + 1 < len(tokens) and usage(word) and index.continues(before + word):
                longer = _extend(
                    index, tokens, first, last + 1, f"{before}{word} ", respelt=respelt
                )
                yield from (replace(span, inflected=True) for span in longer)
            if meanings := index.meanings(before + word):
                yield NameSpan(
                    first, last, token.end, before + word, meanings, respelt, inflected=True
                )
                break
