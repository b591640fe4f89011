"""The name behind a pronoun whose antecedent is in an earlier sentence."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from language.coreference.names import NameBook, without_titles
from language.coreference.vocabulary import (
    CALENDAR_WORDS,
    PERSON_NOUNS,
    REPORTING_VERBS,
    TITLES,
)

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

_MALE = frozenset({"he", "his", "him", "himself"})
_FEMALE = frozenset({"she", "her", "hers", "herself"})
_SUBJECTS = ("nsubj", "nsubjpass")
_PROMINENT = (*_SUBJECTS, "dobj", "dative", "attr", "oprd")
_MOST_RIVALS = 2  # people mentioned in passing, after the subject
_QUOTE_MARKS = frozenset('"“”')


@dataclass(frozen=True, slots=True)
class Resolution:
    pronoun: "Token"
    antecedent: "Span"

    @property
    def name(self) -> str:
        return without_titles(self.antecedent.text)


def resolve_pronoun(
    sentence: "Span", earlier: Sequence["Span"], book: NameBook
) -> Resolution | None:
    """Name the "he", "she", "his", "her" or speaking "it" that `sentence` leans on.

    `earlier` holds the sentences just before it, in order. The antecedent has to be the subject of
    the last of them, with nobody else prominent there whom the pronoun could mean.
    """
    pronoun = _leaning_pronoun(sentence)
    if pronoun is None or not earlier:
        return None
    if pronoun.lower_ == "it":
        antecedent = _organisation_speaking(earlier[-1], book)
    else:
        antecedent = _person_in_focus(pronoun, earlier, book)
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
    if token.tag_.startswith("NN") and (
        token.ent_type_ == "PERSON" or token.lower_ in PERSON_NOUNS
    ):
        return True
    # The model often takes a bare surname for a company or a place.
    return (
        token.tag_ == "NNP"
        and token.lower_ not in CALENDAR_WORDS
        and token.dep_ in (*_SUBJECTS, "dobj", "poss")
        and not any(child.dep_ == "det" for child in token.children)
    )


def _person_in_focus(pronoun: "Token", earlier: Sequence["Span"], book: NameBook) -> "Span | None":
    meant = "she" if pronoun.lower_ in _FEMALE else "he"
    same, other = (_FEMALE, _MALE) if meant == "she" else (_MALE, _FEMALE)
    rivals: list[Token] = []
    for sentence in reversed(earlier):
        subject = main_subject(sentence)
        if subject is None:
            return None
        # A speaker who goes on speaking is not confused with the people spoken of.
        goes_on = {subject.head.lower_, pronoun.head.lower_} <= REPORTING_VERBS
        tokens = narration(sentence) if goes_on else list(sentence)
        if any(token.lower_ in other for token in tokens):
            return None
        described = _description_of(subject)
        rivals += [
            token
            for token in tokens
            if token.i not in described
            and token.dep_ != "compound"
            and _may_be_person(token)
            and book.pronoun_for(token.text) in (meant, None)
        ]
        if subject.lower_ not in same:
            name = _name_at(subject)
            if name is None or (pronoun.dep_ == "poss" and not book.pronoun_for(name.text)):
                return None  # "her painting" follows the focus less surely than "she"
            return name if _is_sure(name, meant, rivals, book, goes_on) else None
    return None


def _is_sure(
    name: "Span", meant: str, rivals: Sequence["Token"], book: NameBook, goes_on: bool
) -> bool:
    known = book.pronoun_for(without_titles(name.text))
    if known is None:
        return not rivals and (name[-1].ent_type_ == "PERSON" or book.is_person(name[-1].text))
    minor = all(rival.dep_ not in _PROMINENT and rival.i > name.end for rival in rivals)
    unaddressed = goes_on and name[-1].head.lower_ in ("said", "says", "added")
    return known == meant and (unaddressed or (minor and len(rivals) <= _MOST_RIVALS))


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


def _organisation_speaking(sentence: "Span", book: NameBook) -> "Span | None":
    subject = main_subject(sentence)
    if subject is None or subject.head.lower_ not in REPORTING_VERBS:
        return None
    rivals = [
        token
        for token in sentence
        if token != subject and token.ent_type_ == "ORG" and token.dep_ in _SUBJECTS
    ]
    is_company = subject.ent_type_ == "ORG" and not book.is_person(subject.text)
    return _name_at(subject) if is_company and not rivals else None


def _name_at(subject: "Token") -> "Span | None":
    """The whole name that a subject ends, unless it is one of several or takes an article."""
    if subject.tag_ != "NNP" or subject.lower_.rstrip(".") in TITLES:
        return None
    if any(child.dep_ in ("conj", "det", "poss") for child in subject.children):
        return None
    for entity in subject.doc.ents:
        if entity.start <= subject.i < entity.end:
            return entity if entity.end == subject.i + 1 else None
    return None if subject.n_lefts else subject.doc[subject.i : subject.i + 1]
