"""Questions about the subject: who it is, what it did and what became of it."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from ingest.questions.clauses import Clause
from ingest.questions.matter import Reach, matter_of, matter_phrase
from ingest.questions.phrases import (
    Heard,
    child,
    children,
    is_agent,
    is_name,
    is_person,
    is_quoted,
    lemma,
)
from ingest.questions.plans.predicate import (
    objects_of,
    predicate,
)
from ingest.questions.plans.reports import reported_matter
from ingest.questions.realise import QuestionForms, ask, ask_event, ask_subject, without_matter
from ingest.questions.word_classes import WORDS
from language.coreference.names import given_names
from language.coreference.vocabulary import REPORTING_VERBS

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

_SAID = r"(?:said|says|told)\b"
_OBJECT_FORMS = {"he": "him", "she": "her", "they": "them"}


def who_did_it(clause: Clause) -> QuestionForms | None:
    """The subject is worth asking for when it is somebody new, and the rest is familiar."""
    subject, thing = clause.subject, child(clause.verb, "dobj", "attr")
    if clause.negated or clause.passive or thing is None or clause.heard.knows(subject):
        return None
    if not (is_name(subject) and subject.ent_type_ == "PERSON") or child(subject, "conj"):
        return None
    tail = predicate(clause, subject)
    singular = clause.verb.tag_ != "VBP" and not {"are", "were", "have"} & {*clause.auxiliaries}
    return ask_subject(clause, "who", *tail, answer=subject) if tail and singular else None


def who_was_chosen(clause: Clause) -> QuestionForms | None:
    """ "Who was named best actor"."""
    title = child(clause.verb, "oprd")
    chosen = clause.passive and clause.lemma in ("name", "appoint", "elect", "crown", "vote")
    if not chosen or clause.negated or clause.auxiliaries[0] in ("were", "are", "have"):
        return None
    text = clause.phrase(title)
    wh = "who" if is_person(clause.subject) else None
    return ask_subject(clause, wh, text, answer=clause.subject) if wh and text else None


def by_whom(clause: Clause) -> QuestionForms | None:
    agents = objects_of(clause, "by") if clause.passive and not clause.negated else []
    if not agents or clause.lemma not in WORDS["authoring"] or not is_agent(agents[0]):
        return None
    return ask(clause, "who", "by", answer=agents[0])


def what_happened_to(clause: Clause) -> QuestionForms | None:
    text = clause.subject_text
    if clause.negated or text is None or children(clause.verb, "ccomp", "xcomp"):
        return None
    if clause.passive:
        animate = is_agent(clause.subject) and lemma(clause.verb) not in WORDS["describing"]
        befell = animate or lemma(clause.verb) in WORDS["altering"]
    else:
        moved = clause.lemma in WORDS["changing"] or clause.lemma in WORDS["befalling"]
        befell = moved and child(clause.verb, "dobj") is None
    befell &= " " in text or clause.subject.tag_ != "NN"  # "what happened to work"
    if not befell or child(clause.subject, "nummod") or text.startswith(("a ", "an ")):
        return None
    return ask_event(clause, "to", _OBJECT_FORMS.get(text, text))


def what_they_did(clause: Clause) -> QuestionForms | None:
    is_doer = is_agent(clause.subject) or clause.subject_text == "they" or _is_somebody(clause)
    is_vague = re.fullmatch(r"an? \w+", clause.subject_text or "")  # "what a team did"
    if clause.negated or clause.passive or is_vague or not is_doer:
        return None
    if lemma(clause.verb) in WORDS["states"] or clause.verb.tag_ in ("VBZ", "VBP"):
        return None
    return (
        None
        if {"had", "may", "might"} & {*clause.auxiliaries} or child(clause.verb, "oprd")
        else without_matter(ask(clause, "what", verb="do"))
    )


def _is_somebody(clause: Clause) -> bool:
    """The entity model misses many a surname, but the story has given it a title or a voice."""
    if not is_name(clause.subject):
        return False
    name = re.escape(clause.subject.text)
    proof = rf"\b(?:Mrs?|Ms|Dr|President|Sen|Rep|Gov)\.? (?:[A-Z]\w+ )?{name}\b|\b{name} {_SAID}"
    first = re.search(rf"\b([A-Z]\w+) {name}\b", clause.heard.text)
    return bool(re.search(proof, clause.heard.text) or (first and first[1] in given_names()))


def about_its_matter(clause: Clause) -> QuestionForms | None:
    """The last resort: "about the firm's profits", "about Ana Diaz and the merger"."""
    subject, heard = clause.subject, clause.heard
    is_speech = child(clause.verb, "ccomp") and clause.verb.lower_ in REPORTING_VERBS
    if is_speech:  # by a speaker whom the listener could not follow
        matter = reported_matter(clause)
        words = f"what was said about {matter}"
        return QuestionForms(words, words) if matter else None
    own, doer = matter_phrase(subject, heard), clause.subject_text
    if (
        own
        and " " in own.removeprefix("a ").removeprefix("an ")
        and not all(map(heard.knows, _nouns(subject)))
    ):
        return _about(own) if not _is_a_mouthpiece(subject) else None
    besides = f"{doer} {subject.text}"
    matter = matter_of(clause.verb, heard, besides, Reach.DEEP)
    is_party = is_name(subject) or bool(own and own.startswith("the ") and is_agent(subject))
    if matter and doer and is_party and _is_pair(doer, matter, heard.text):
        return _about(f"{doer} and {matter}")
    matter = matter_of(clause.verb, heard, besides, Reach.CORE)
    if matter is None or matter.startswith(("a ", "an ")):
        return None  # it is the sentence's news
    is_stale = " " not in matter or all(word in heard.text for word in matter.split())
    return None if is_stale else _about(matter)  # it would only offer more of the same


def about_a_new_subject(sentence: Span, heard: Heard) -> QuestionForms | None:
    """Where no plan fits the main clause, a subject or an object that is specific will do."""
    main = [
        t
        for t in sentence
        if t.head.dep_ in ("ROOT", "ccomp", "conj") and t.head.tag_[0] == "V" and not is_quoted(t)
    ]
    subjects = [noun for noun in main if noun.dep_ in ("nsubj", "nsubjpass")]
    objects = [
        noun
        for noun in main
        if noun.dep_ == "dobj" and lemma(noun.head) not in WORDS["light"] | WORDS["incomplete"]
    ]
    for noun in (*subjects, *objects):
        text = None if _is_a_mouthpiece(noun) else matter_phrase(noun, heard)
        if not text or " " not in text or (noun in objects and text.startswith(("a ", "an "))):
            continue
        nouns = [t for t in noun.subtree if t.tag_.startswith("NN") and t.text in text]
        is_specific = len(nouns) > 1 or (noun in subjects and child(noun, "amod") is not None)
        is_specific &= len(nouns) > 1 or not text.startswith(("a ", "an "))
        if is_specific and not all(map(heard.knows, nouns)):
            return _about(text)
    return None


def _about(matter: str) -> QuestionForms:
    return QuestionForms(f"what is known about {matter}", f"about {matter}")


def _is_a_mouthpiece(noun: Token) -> bool:
    return noun.lower_.startswith("spokes")


def _is_pair(doer: str, other: str, heard: str) -> bool:
    last = other.split()[-1]
    is_definite = last[0].isupper() or other[0].isupper() or (other[:4] == "the " and last in heard)
    return is_definite and " and " not in f"{doer} {other}" and len(doer.split()) <= 3


def _nouns(head: Token) -> list[Token]:
    return [token for token in head.subtree if token.tag_.startswith("NN") and token.i <= head.i]
