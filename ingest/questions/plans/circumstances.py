"""Why, whether, when and where, and what came before or after."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from ingest.questions.clauses import Clause, is_reporting, read_clause
from ingest.questions.phrases import child, children, is_agent, is_name, lemma, spoken
from ingest.questions.plans.predicate import (
    PLACES,
    objects_of,
    predicate,
)
from ingest.questions.realise import QuestionForms, ask, ask_event, ask_subject, without_matter
from ingest.questions.word_classes import WORDS
from language.wordlists import MONTH, WEEKDAY

if TYPE_CHECKING:
    from spacy.tokens import Token

_DAY = f"{WEEKDAY}(?: (?:morning|afternoon|evening|night))?"
_SPAN = "(?:second|minute|hour|day|night|morning|week|weekend|month|year|season|summer|decade)"
_MOMENT = re.compile(
    rf"(?:on )?(?:last )?{_DAY}|on (?:{MONTH} \d\d?|\d\d? {MONTH})(?:,? \d{{4}})?"
    rf"|in (?:(?:early |late )?{MONTH}(?: \d{{4}})?|\d{{4}}|the \d{{4}}s|the \w+ (?:minute|half))"
    rf"|(?:late )?(?:last|earlier this|the next|the following) (?:{_SPAN}|{MONTH})"
    rf"|(?:(?:just |a few |an? |\w+ ){{1,2}})?{_SPAN}s? (?:later|earlier|ago)|yesterday"
    r"|after \w+ minutes"
)


def why(clause: Clause) -> QuestionForms | None:
    for reason in children(clause.verb, "advcl", "prep"):
        marker = child(reason, "mark") or reason
        if marker.lower_ in ("because", "due"):
            quality = child(clause.verb, "acomp")
            bare = quality is not None and quality.n_lefts + quality.n_rights == 0
            tail = [quality.lower_] if quality and bare else predicate(clause, reason)
            return None if tail is None else ask(clause, "why", *tail)
    return None


def whether(clause: Clause) -> QuestionForms | None:
    if not clause.negated or not clause.auxiliaries:
        return None
    tail = predicate(clause, clause.verb)
    return ask(clause, "whether", *tail) if tail or (clause.passive and tail == []) else None


def what_followed(clause: Clause) -> QuestionForms | None:
    """ "What happened when the ship docked", "what will happen if the talks fail"."""
    for event in children(clause.verb, "advcl"):
        marker = event.left_edge
        inner = read_clause(event, clause.heard)
        if marker.lower_ not in ("when", "after", "if") or event.i > clause.verb.i:
            continue
        if inner is None or inner.negated or inner.subject_text is None or clause.lemma == "be":
            continue
        tail = predicate(inner, clause.verb)
        if tail is not None and not child(event, "conj"):
            statement = ask_subject(inner, inner.subject_text, *tail, answer=clause.verb)
            return ask_event(clause, marker.lower_, statement.embedded)
    return None


def when_or_where(clause: Clause) -> QuestionForms | None:
    if clause.negated or "would" in clause.auxiliaries:
        return None
    for answer in [*objects_of(clause, "in", "on", "at"), *children(clause.verb, "npadvmod")]:
        if answer.ent_type_ in PLACES and answer.dep_ == "pobj" and answer.head.lower_ != "on":
            wh = "where"
        elif answer.ent_type_ == "DATE" and _is_point_in_time(answer):
            wh = "when"
        else:
            continue
        tail = predicate(clause, answer)
        perfect = clause.auxiliaries[:1] in (("has",), ("have",))
        if wh == "where" and tail and len(tail) > 1:
            continue
        if tail is not None and not perfect and clause.lemma not in WORDS["changing"]:
            return ask(clause, wh, *tail, answer=answer)
    return None


def _is_point_in_time(head: Token) -> bool:
    if is_name(head) or (head.is_digit and len(head) == 4):
        return True
    return head.left_edge.lower_ in ("next", "last") and head.tag_ == "NN"  # not "the last year"


def what_happened_then(clause: Clause) -> QuestionForms | None:
    """ "What the firm did in 1998", "what happened to its shares two days later"."""
    is_past = clause.verb.tag_ == "VBD" or clause.auxiliaries in (("was",), ("were",))
    is_event = clause.passive or lemma(clause.verb) not in WORDS["eventless"]
    if not is_past or not is_event or clause.negated or is_reporting(clause.verb):
        return None
    if clause.verb.tag_ == "VBG" or (clause.passive and lemma(clause.verb) in WORDS["eventless"]):
        return None
    for adverbial in children(clause.verb, "prep", "npadvmod", "advmod"):
        words = spoken(adverbial.subtree, clause.heard)
        if _MOMENT.fullmatch(words):
            when, subject = f"on {words}" if words.istitle() else words, clause.subject_text
            if subject and is_agent(clause.subject) and not clause.passive:
                return ask(clause, "what", when, verb="do")
            if subject and " " in subject and (clause.passive or clause.lemma in WORDS["changing"]):
                return ask_event(clause, "to", subject, when)
            return without_matter(ask_event(clause, when))
    return None


def what_came_before(clause: Clause) -> QuestionForms | None:
    follows = clause.lemma == "follow" and child(clause.verb, "dobj") and not clause.passive
    comes_after = clause.lemma == "come" and any(
        (child(t, "mark") or t).lower_ in ("after", "amid", "following") for t in clause.verb.rights
    )
    if (
        not (follows or comes_after)
        or clause.negated
        or lemma(clause.subject) not in WORDS["events"]
    ):
        return None
    words = f"what led up to {clause.subject_text}"
    return QuestionForms(words, words) if clause.subject_text else None


def what_it_led_to(clause: Clause) -> QuestionForms | None:
    effect = child(clause.verb, "dobj")
    if clause.lemma not in ("spark", "prompt", "trigger", "cause", "provoke") or clause.negated:
        return None
    if effect is None or is_agent(effect) or is_agent(clause.subject):
        return None
    return ask(clause, "what", verb="lead to")
