"""The question that a sentence answers, and the teaser that offers the sentence."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ingest.questions.clauses import Clause, read_clause
from ingest.questions.phrases import Heard, children, is_quoted, lemma
from ingest.questions.plans import LAST_RESORTS, PLANS, REPORTS, SOBER, Plan
from ingest.questions.plans.subjects import about_a_new_subject
from ingest.questions.realise import QuestionForms
from ingest.questions.word_classes import WORDS

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

OPENING = "Do you want to know"
MAX_WORDS = 13


@dataclass(frozen=True, slots=True)
class GeneratedQuestion:
    question: str
    teaser: str | None  # None where it would name nothing, or make a riddle of suffering


def ask_about(sentence: Span, heard: str, told: str = "") -> GeneratedQuestion | None:
    """The best question on a parsed sentence, for a listener who has `heard` only that text.

    `told` is the sentence as it will be spoken straight after `heard`, with its references
    resolved. Without it no question has a pronoun for its subject. When in doubt, None.
    """
    if not len(sentence) or sentence.text.rstrip("\"'”’ ").endswith("?"):
        return None
    listener = Heard.of(heard.strip(), told)
    untold: QuestionForms | None = None
    for plan, wording in _wordings(sentence, listener):
        if wording.names_matter and _is_tactful(plan, wording, sentence):
            return GeneratedQuestion(_direct(wording), f"{OPENING} {wording.embedded}?")
        untold = untold or wording
    if (fresh := about_a_new_subject(sentence, listener)) and not _grave_words(sentence):
        return GeneratedQuestion(_direct(untold or fresh), f"{OPENING} {fresh.embedded}?")
    return GeneratedQuestion(_direct(untold), None) if untold else None


def _direct(wording: QuestionForms) -> str:
    return f"{wording.direct[0].upper()}{wording.direct[1:]}?"


def _is_tactful(plan: Plan, wording: QuestionForms, sentence: Span) -> bool:
    """Death and injury are told plainly, never dangled; only a passing mention may be teased."""
    grave = _grave_words(sentence)
    if not grave or plan in REPORTS:
        return True
    words = wording.embedded.lower().split()
    central = any(token.head == sentence.root or token.lower_ in words for token in grave)
    return plan in SOBER and not central


def _grave_words(sentence: Span) -> list[Token]:
    return [t for t in sentence if lemma(t) in WORDS["grave"] or t.lower_ in WORDS["grave"]]


def _wordings(sentence: Span, heard: Heard) -> Iterator[tuple[Plan, QuestionForms]]:
    for clause, plans in _clauses(sentence, heard):
        for plan in plans:
            wording = plan(clause)
            if wording and len(wording.embedded.split()) <= MAX_WORDS and _is_news(wording, clause):
                yield plan, wording


def _clauses(sentence: Span, heard: Heard) -> Iterator[tuple[Clause, Sequence[Plan]]]:
    """The main clause, any attribution that the parser has hung beneath it, then its partners."""
    if main := read_clause(sentence.root, heard):
        yield main, PLANS
    for token in sentence:
        attributes = token.lower_ in ("said", "says", "say", "told") and token != sentence.root
        if attributes and token.dep_ in ("parataxis", "ccomp", "conj") and not is_quoted(token):
            clause = read_clause(token, heard)
            if clause and clause.subject.tag_ != "PRP":
                yield clause, REPORTS
    for verb in children(sentence.root, "conj"):
        if not is_quoted(verb) and (partner := read_clause(verb, heard)):
            yield partner, PLANS
    if main:
        yield main, LAST_RESORTS


def _is_news(wording: QuestionForms, clause: Clause) -> bool:
    """Whether the answer holds something that neither the story nor the question has given."""
    if wording.answer is None:
        return True
    asked = wording.embedded.lower().split()
    content = [t for t in wording.answer.subtree if t.tag_.startswith(("NN", "CD", "JJ", "VB"))]
    return wording.answer.lower_ not in asked and not all(map(clause.heard.knows, content))
