"""The question that a sentence answers, and the teaser that offers the sentence."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ingest.questions.clauses import Clause, read_clause
from ingest.questions.phrases import Heard, lemma
from ingest.questions.plans import PLANS
from ingest.questions.realise import Wording
from ingest.questions.reports import what_was_said
from ingest.questions.words import WORDS

if TYPE_CHECKING:
    from spacy.tokens import Span

OPENING = "Do you want to know"
MAX_WORDS = 11


@dataclass(frozen=True, slots=True)
class Asked:
    question: str
    teaser: str | None  # None where a teaser would make a riddle of somebody's suffering


def ask_about(sentence: Span, heard: str) -> Asked | None:
    """The best question on a parsed sentence, for a listener who has `heard` only that text.

    It reads tags, dependencies and entities. When in doubt it asks nothing.
    """
    if not len(sentence) or sentence.text.rstrip("\"'”’ ").endswith("?"):
        return None
    clause = read_clause(sentence.root, Heard.of(heard))
    if clause is None:
        return None
    best = next(_wordings(clause), None)
    if best is None:
        return None
    grave = any(lemma(token) in WORDS["grave"] for token in sentence)
    teased = what_was_said(clause) if grave else best
    best = teased or best
    question = f"{best.direct[0].upper()}{best.direct[1:]}?"
    return Asked(question, f"{OPENING} {teased.embedded}?" if teased else None)


def _wordings(clause: Clause) -> Iterator[Wording]:
    for plan in PLANS:
        wording = plan(clause)
        if wording and len(wording.embedded.split()) <= MAX_WORDS and _is_news(wording, clause):
            yield wording


def _is_news(wording: Wording, clause: Clause) -> bool:
    """Whether the answer holds something that neither the story nor the question has given."""
    if wording.answer is None:
        return True
    asked = wording.embedded.lower().split()
    content = [t for t in wording.answer.subtree if t.tag_.startswith(("NN", "CD", "JJ", "VB"))]
    return wording.answer.lower_ not in asked and not all(map(clause.heard.knows, content))
