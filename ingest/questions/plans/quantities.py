"""How many, and how much."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ingest.questions.clauses import Clause
from ingest.questions.phrases import child, children, lemma, spoken
from ingest.questions.plans.predicate import (
    COMPLEMENTS,
    objects_of,
    predicate,
)
from ingest.questions.plans.reports import reported_clause
from ingest.questions.realise import QuestionForms, ask, ask_subject
from ingest.questions.word_classes import WORDS

if TYPE_CHECKING:
    from spacy.tokens import Token


def _counted(noun: Token | None, clause: Clause) -> tuple[str, Token] | None:
    """For "at least 40 oil workers": "how many oil workers", and the number."""
    if noun is None or noun.tag_ != "NNS" or lemma(noun) in WORDS["units"] or noun.ent_type_:
        return None
    number = child(noun, "nummod")
    if number is None or number.ent_type_ != "CARDINAL" or children(noun, "det", "poss", "conj"):
        return None
    if any(token.lower_ in ("times", "twice") for token in noun.doc[noun.left_edge.i : noun.i]):
        return None  # "four times more phones" counts none
    words = list(noun.doc[number.right_edge.i + 1 : noun.i + 1])
    plain = all(t.is_alpha and t.lower_ not in WORDS["leaning"] for t in words)
    if not 0 < len(words) <= 3 or not plain or any(t.lower_ == "of" for t in noun.rights):
        return None
    return f"how many {spoken(words, clause.heard)}", number


def how_many_subjects(clause: Clause) -> QuestionForms | None:
    clause = reported_clause(clause) or clause
    counted = _counted(clause.subject, clause)
    if counted is None or clause.negated or "would" in clause.auxiliaries:
        return None
    wh, number = counted
    tail = predicate(clause, number)
    return None if tail is None else ask_subject(clause, wh, *tail, answer=number)


def how_many_objects(clause: Clause) -> QuestionForms | None:
    counted = _counted(child(clause.verb, "dobj"), clause)
    if counted is None or clause.negated or clause.passive or children(clause.verb, *COMPLEMENTS):
        return None
    if clause.lemma in WORDS["light"] - {"have"}:
        return None
    return ask(clause, counted[0], answer=counted[1])


def how_much(clause: Clause) -> QuestionForms | None:
    if clause.negated:
        return None
    amounts = [*children(clause.verb, "dobj", "npadvmod"), *objects_of(clause, "by")]
    for amount in amounts:
        is_itself = all(each == amount for each in children(clause.verb, "dobj"))
        if clause.lemma in WORDS["changing"] and amount.ent_type_ == "PERCENT" and is_itself:
            return ask(clause, "how much", answer=amount)
        money = amount.ent_type_ == "MONEY" and amount.dep_ == "dobj"
        if money and clause.lemma in WORDS["costing"]:
            return ask(clause, "how much", answer=amount)
    return None


def what_figure(clause: Clause) -> QuestionForms | None:
    """ "What the firm's profits were", "how much the deal is worth"."""
    if clause.lemma != "be" or clause.negated:
        return None
    for complement in clause.verb.rights:
        if complement.lower_ == "worth" and any(t.is_currency for t in complement.subtree):
            return ask(clause, "how much", "worth")
    figure = child(clause.verb, "attr")
    if figure is None or not (figure.ent_type_ == "PERCENT" or figure.left_edge.is_currency):
        return None
    return ask(clause, "what", answer=figure)
