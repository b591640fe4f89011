"""Rewording a sentence for a listener who has not heard everything before it."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from language.coreference.names import NameBook
from language.coreference.pronouns import Resolution, narration
from language.coreference.vocabulary import REPORTING_VERBS, word_set

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

_HONORIFICS = word_set("mr mrs ms miss")

_Edit = tuple[int, int, str]  # characters of the sentence, and what takes their place


def with_full_names(
    sentence: "Span", resolution: Resolution | None, book: NameBook, heard: str
) -> str:
    """Name the resolved pronoun, and give a surname not yet `heard` in full. Quotes stay as said."""
    edits = list(_surname_edits(sentence, book, heard))
    if resolution:
        edits.append(_pronoun_edit(resolution, book, heard))
    text = sentence.text
    for start, end, words in sorted(edits, reverse=True):
        text = text[: start - sentence.start_char] + words + text[end - sentence.start_char :]
    return text


def _pronoun_edit(resolution: Resolution, book: NameBook, heard: str) -> _Edit:
    pronoun, name = resolution.pronoun, resolution.name
    if name not in heard and pronoun.lower_ != "it":
        name = book.full_name(name) or name
    end = pronoun.idx + len(pronoun)
    return pronoun.idx, end, f"{name}'s" if pronoun.lower_ in ("his", "her") else name


def _surname_edits(sentence: "Span", book: NameBook, heard: str) -> Iterator[_Edit]:
    known = heard
    for token in narration(sentence):
        if token.tag_ == "NNP" and token.text not in known and _is_bare_surname(token):
            full = book.full_name(token.text)
            if full and full not in sentence.text:
                first = token.nbor(-1) if _follows_honorific(token) else token
                yield first.idx, token.idx + len(token), full
        known += f" {token.text}"


def _follows_honorific(token: "Token") -> bool:
    return token.i > 0 and token.nbor(-1).lower_.rstrip(".") in _HONORIFICS


def _is_bare_surname(token: "Token") -> bool:
    if token.dep_ in ("compound", "nmod"):
        return False
    if _follows_honorific(token):
        return True
    speaks = token.dep_ == "nsubj" and token.head.lower_ in REPORTING_VERBS
    starts_name = token.i == 0 or token.nbor(-1).tag_ not in ("NNP", "HYPH", "DT")
    return starts_name and (token.ent_type_ == "PERSON" or (speaks and token.ent_type_ != "GPE"))
