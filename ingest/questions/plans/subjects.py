"""Questions about the subject: who it is, what it did and what became of it."""

from __future__ import annotations

import re

from ingest.questions.clauses import Clause
from ingest.questions.phrases import child, children, is_agent, is_name, is_person, lemma
from ingest.questions.plans.predicate import (
    MEASURES,
    objects_of,
    predicate,
)
from ingest.questions.realise import Wording, ask, ask_event, ask_subject
from ingest.questions.words import WORDS
from language.coreference.names import given_names

MAX_TOPIC_WORDS = 6
_SAID = r"(?:said|says|told)\b"
_OBJECT_FORMS = {"he": "him", "she": "her", "they": "them"}


def who_did_it(clause: Clause) -> Wording | None:
    """The subject is worth asking for when it is somebody new, and the rest is familiar."""
    subject, thing = clause.subject, child(clause.verb, "dobj", "attr")
    if clause.negated or clause.passive or thing is None or clause.heard.knows(subject):
        return None
    if not (is_name(subject) and subject.ent_type_ == "PERSON") or child(subject, "conj"):
        return None
    tail = predicate(clause, subject)
    singular = clause.verb.tag_ != "VBP" and not {"are", "were", "have"} & {*clause.auxiliaries}
    return ask_subject(clause, "who", *tail, answer=subject) if tail and singular else None


def who_was_chosen(clause: Clause) -> Wording | None:
    """ "Who was named best actor"."""
    title = child(clause.verb, "oprd")
    chosen = clause.passive and clause.lemma in ("name", "appoint", "elect", "crown", "vote")
    if not chosen or clause.negated or clause.auxiliaries[0] in ("were", "are", "have"):
        return None
    text = clause.phrase(title)
    wh = "who" if is_person(clause.subject) else None
    return ask_subject(clause, wh, text, answer=clause.subject) if wh and text else None


def by_whom(clause: Clause) -> Wording | None:
    agents = objects_of(clause, "by") if clause.passive and not clause.negated else []
    if not agents or clause.lemma not in WORDS["authoring"] or not is_agent(agents[0]):
        return None
    return ask(clause, "who", "by", answer=agents[0])


def what_happened_to(clause: Clause) -> Wording | None:
    text = clause.subject_text
    if clause.negated or text is None or children(clause.verb, "ccomp", "xcomp"):
        return None
    if clause.passive:
        animate = is_agent(clause.subject) and lemma(clause.verb) not in WORDS["describing"]
        befell = animate or lemma(clause.verb) in WORDS["altering"]
    else:
        moved = clause.lemma in WORDS["changing"] or clause.lemma in WORDS["befalling"]
        befell = moved and child(clause.verb, "dobj") is None
    if not befell or child(clause.subject, "nummod") or text.startswith(("a ", "an ")):
        return None
    return ask_event(clause, "to", _OBJECT_FORMS.get(text, text))


def what_they_did(clause: Clause) -> Wording | None:
    is_doer = is_agent(clause.subject) or clause.subject_text == "they" or _is_somebody(clause)
    is_vague = re.fullmatch(r"an? \w+", clause.subject_text or "")  # "what a team did"
    if clause.negated or clause.passive or is_vague or not is_doer:
        return None
    if lemma(clause.verb) in WORDS["states"] or clause.verb.tag_ in ("VBZ", "VBP"):
        return None
    return (
        None
        if {"had", "may", "might"} & {*clause.auxiliaries} or child(clause.verb, "oprd")
        else ask(clause, "what", verb="do")
    )


def _is_somebody(clause: Clause) -> bool:
    """The entity model misses many a surname, but the story has given it a title or a voice."""
    if not is_name(clause.subject):
        return False
    name = re.escape(clause.subject.text)
    proof = rf"\b(?:Mrs?|Ms|Dr|President|Sen|Rep|Gov)\.? (?:[A-Z]\w+ )?{name}\b|\b{name} {_SAID}"
    first = re.search(rf"\b([A-Z]\w+) {name}\b", clause.heard.text)
    return bool(re.search(proof, clause.heard.text) or (first and first[1] in given_names()))


def more_about(clause: Clause) -> Wording | None:
    """The last resort, for a description of something that the listener knows by now."""
    text, subject = clause.subject_text, clause.subject
    if text is None or len(text.split()) > MAX_TOPIC_WORDS or child(subject, "conj"):
        return None
    known = (
        clause.heard.knows(subject)
        if subject.tag_ != "PRP"
        else text.split()[-1] in clause.heard.text
    )
    definite = text[0].isupper() or text.startswith("the ") or child(subject, "poss")
    if (
        not known
        or not definite
        or subject.ent_type_ in MEASURES
        or lemma(subject) in WORDS["units"]
    ):
        return None
    return Wording(f"what else is known about {text}", f"more about {text}")
