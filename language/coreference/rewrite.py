"""Rewording a sentence for a listener who has not heard everything before it."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from language.coreference.names import NameBook
from language.coreference.pronouns import Resolution, narration
from language.coreference.vocabulary import HONORIFICS

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

_Edit = tuple[int, int, str]  # characters of the sentence, and what takes their place


def with_full_names(
    sentence: "Span", resolution: Resolution | None, book: NameBook, heard: str
) -> str:
    """Name the resolved pronoun and any surname not yet `heard`. Quotations stay as said."""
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
    for token in bare_surnames(sentence, book):
        if token.text not in heard + sentence.doc[: token.i].text:
            full = book.full_name(token.text)
            if full and full not in sentence.text:
                first = token.nbor(-1) if _follows_honorific(token) else token
                yield first.idx, token.idx + len(token), full


def bare_surnames(sentence: "Span", book: NameBook) -> list["Token"]:
    return [token for token in narration(sentence) if _is_bare_surname(token, book)]


def _follows_honorific(token: "Token") -> bool:
    return token.i > 0 and token.nbor(-1).lower_.rstrip(".") in HONORIFICS


def _is_bare_surname(token: "Token", book: NameBook) -> bool:
    if token.tag_ != "NNP" or token.dep_ in ("compound", "nmod"):
        return False
    if _follows_honorific(token):
        return True
    starts_name = token.i == 0 or token.nbor(-1).tag_ not in ("NNP", "HYPH", "DT")
    return starts_name and (
        token.ent_type_ == "PERSON" or (token.ent_type_ != "GPE" and book.is_person(token.text))
    )
