"""A planned question put into words, as a direct question and as an embedded clause."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cache
from typing import TYPE_CHECKING

from ingest.questions.clauses import Clause
from ingest.questions.phrases import lemma
from language.imports import lemminflect

if TYPE_CHECKING:
    from spacy.tokens import Token

_DO_SUPPORT = {"VBD": "did", "VBZ": "does", "VBP": "do"}


@dataclass(frozen=True, slots=True)
class QuestionForms:
    direct: str  # "what did the study find"
    embedded: str  # "what the study found"
    answer: Token | None = None  # the head of the answer, where that is one phrase
    names_matter: bool = True  # "what she said" and "what she did" offer nothing


def without_matter(wording: QuestionForms | None) -> QuestionForms | None:
    return wording and replace(wording, names_matter=False)


def ask(
    clause: Clause, wh: str, *tail: str, verb: str | None = None, answer: Token | None = None
) -> QuestionForms | None:
    """Ask for something other than the subject. `verb` stands in for the clause's own."""
    subject = clause.subject_text
    if subject is None or (wh == "how" and subject.startswith(("many ", "much ", "few "))):
        return None
    base = verb or clause.lemma
    form = _inflect(verb, clause.verb.tag_) if verb else _verb_words(clause)
    negation = "not" if clause.negated and wh != "whether" else ""
    opening = "" if wh == "whether" else wh
    if clause.auxiliaries:
        first, *others = clause.auxiliaries
        direct = _join(opening, first, subject, negation, *others, form, *tail)
        if first in _DO_SUPPORT.values() and not negation:
            tag = next(tag for tag, word in _DO_SUPPORT.items() if word == first)
            embedded = _join(wh, subject, _inflect(base, tag), *tail)
        else:
            embedded = _join(wh, subject, first, negation, *others, form, *tail)
    elif base == "be":
        direct = _join(opening, form, subject, negation, *tail)
        embedded = _join(wh, subject, form, negation, *tail)
    else:
        direct = _join(opening, _DO_SUPPORT[clause.verb.tag_], subject, base, *tail)
        embedded = _join(wh, subject, form, *tail)
    names_matter = bool(tail) or wh != "what" or subject not in ("he", "she", "they")
    return QuestionForms(direct, embedded, answer, names_matter)


def ask_subject(clause: Clause, wh: str, *tail: str, answer: Token) -> QuestionForms:
    """Ask for the subject, which leaves the word order alone."""
    words = _join(wh, *clause.auxiliaries, _verb_words(clause), *tail)
    return QuestionForms(words, words, answer)


def ask_event(clause: Clause, *tail: str) -> QuestionForms | None:
    """Ask "what happened", in the clause's own tense."""
    first = clause.auxiliaries[0] if clause.auxiliaries else _DO_SUPPORT[clause.verb.tag_]
    if first in ("will", "would", "could", "may", "might"):
        happened = f"{first} happen"
    elif first in ("has", "have"):
        happened = "has happened"
    elif first in ("is", "are") and (
        clause.auxiliaries[-1] == "being" or clause.verb.tag_ == "VBG"
    ):
        happened = "is happening"
    elif first in ("did", "was", "were", "had"):
        happened = "happened"
    else:
        return None
    words = _join("what", happened, *tail)
    return QuestionForms(words, words)


def _verb_words(clause: Clause) -> str:
    return clause.verb.lower_ + clause.lemma.removeprefix(lemma(clause.verb))


@cache
def _inflect(verb: str, tag: str) -> str:
    word, _, particle = verb.partition(" ")
    return _join(lemminflect().getInflection(word, tag)[0], particle)


def _join(*words: str) -> str:
    return " ".join(word for word in words if word)
