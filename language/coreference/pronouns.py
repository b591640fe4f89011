"""The name behind a pronoun whose antecedent is in an earlier sentence."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from language.coreference.names import without_titles
from language.coreference.vocabulary import (
    CALENDAR_WORDS,
    FEMALE_TITLES,
    MALE_TITLES,
    PERSON_NOUNS,
    REPORTING_VERBS,
)

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

_MALE = frozenset({"he", "his", "him", "himself"})
_FEMALE = frozenset({"she", "her", "hers", "herself"})
_SUBJECTS = ("nsubj", "nsubjpass")
_QUOTE_MARKS = frozenset('"“”')


@dataclass(frozen=True, slots=True)
class Resolution:
    pronoun: "Token"
    antecedent: "Span"

    @property
    def name(self) -> str:
        return without_titles(self.antecedent.text)


def resolve_pronoun(sentence: "Span", earlier: Sequence["Span"]) -> Resolution | None:
    """Name the "he", "she", "his", "her" or speaking "it" that `sentence` leans on.

    `earlier` holds the sentences just before it, in order. The antecedent has to be the subject of
    the last of them, with nobody else there whom the pronoun could mean.
    """
    pronoun = _leaning_pronoun(sentence)
    if pronoun is None or not earlier:
        return None
    if pronoun.lower_ == "it":
        antecedent = _organisation_speaking(earlier[-1])
    else:
        antecedent = _person_in_focus(earlier, female=pronoun.lower_ in _FEMALE)
    if antecedent is None or any(token.text == antecedent[-1].text for token in sentence):
        return None  # somebody named beside the pronoun is somebody else
    return Resolution(pronoun, antecedent)


def main_subject(sentence: "Span") -> "Token | None":
    """The subject of the main verb; for a quotation, its speaker."""
    for token in sentence:
        if token.dep_ in _SUBJECTS and token.head.dep_ == "ROOT":
            return token
    return None


def narration(sentence: "Span") -> list["Token"]:
    tokens, quoted = [], False
    for token in sentence:
        if token.text in _QUOTE_MARKS:
            quoted = not quoted
        elif not quoted:
            tokens.append(token)
    return tokens


def _leaning_pronoun(sentence: "Span") -> "Token | None":
    subject = main_subject(sentence)
    if subject is None:
        return None
    if subject.lower_ == "it" and subject.dep_ == "nsubj":
        return subject if subject.head.lower_ in REPORTING_VERBS else None
    for token in narration(sentence):
        if token.lower_ in _MALE | _FEMALE:
            owns_subject = token.dep_ == "poss" and token.head == subject
            about_it = token == subject or owns_subject or subject.lower_ in ("he", "she")
            return token if about_it and token.lower_ in ("he", "she", "his", "her") else None
        if _may_be_person(token):
            return None
    return None


def _may_be_person(token: "Token") -> bool:
    if token.dep_ == "compound" and token.ent_type_ != "PERSON":
        return False
    if token.ent_type_ == "PERSON" or token.lower_ in PERSON_NOUNS:
        return True
    # The model often takes a bare surname for a company or a place.
    return (
        token.tag_ == "NNP"
        and token.lower_ not in CALENDAR_WORDS
        and token.dep_ in (*_SUBJECTS, "dobj", "poss")
        and not any(child.dep_ == "det" for child in token.children)
    )


def _person_in_focus(earlier: Sequence["Span"], *, female: bool) -> "Span | None":
    same, other = (_FEMALE, _MALE | MALE_TITLES) if female else (_MALE, _FEMALE | FEMALE_TITLES)
    for sentence in reversed(earlier):
        subject = main_subject(sentence)
        if subject is None or any(token.lower_.rstrip(".") in other for token in sentence):
            return None
        described = _description_of(subject)
        if any(_may_be_person(token) and token.i not in described for token in sentence):
            return None
        if subject.lower_ not in same:
            return _entity_at(subject, "PERSON")
    return None


def _description_of(subject: "Token") -> set[int]:
    """The tokens that name or describe the subject: "Mayor Ann Lee, a former teacher, ..."."""
    heads = [subject, *(child for child in subject.children if child.dep_ == "appos")]
    heads += [
        child
        for child in subject.head.children
        if child.dep_ in ("attr", "oprd") and child.tag_ == "NN"
    ]
    modifiers = [
        token
        for head in heads
        for child in head.lefts
        if child.dep_ in ("compound", "nmod")
        for token in child.subtree
    ]
    return {token.i for token in heads + modifiers}


def _organisation_speaking(sentence: "Span") -> "Span | None":
    subject = main_subject(sentence)
    if subject is None or subject.head.lower_ not in REPORTING_VERBS:
        return None
    rivals = [
        token
        for token in sentence
        if token != subject and token.ent_type_ == "ORG" and token.dep_ in _SUBJECTS
    ]
    articled = any(child.dep_ == "det" for child in subject.children)
    return None if rivals or articled else _entity_at(subject, "ORG")


def _entity_at(subject: "Token", label: str) -> "Span | None":
    if any(child.dep_ == "conj" for child in subject.children):
        return None
    for entity in subject.doc.ents:
        if entity.label_ == label and entity.start <= subject.i < entity.end:
            name = subject.doc[entity.start : subject.i + 1]
            return name if subject.tag_ == "NNP" and entity.end == name.end else None
    return None
