"""A finite clause taken apart: its subject, auxiliaries, verb and polarity."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from ingest.questions.phrases import Heard, child, children, lemma, noun_phrase, subject_phrase
from ingest.questions.word_classes import WORDS

if TYPE_CHECKING:
    from spacy.tokens import Token

FINITE = ("VBD", "VBZ", "VBP", "MD")
_DO = ("do", "does", "did")
_BE = ("is", "are", "was", "were", "be", "been", "being")
_HAVE = ("has", "have", "had")


@dataclass(frozen=True, slots=True, kw_only=True)
class Clause:
    verb: Token
    subject: Token
    subject_text: str | None  # None if the listener could not follow it
    auxiliaries: tuple[str, ...]
    negated: bool
    heard: Heard

    @property
    def lemma(self) -> str:
        """The verb with its particle: "rule out"."""
        return " ".join([lemma(self.verb), *(t.lower_ for t in children(self.verb, "prt"))])

    @property
    def passive(self) -> bool:
        return self.verb.tag_ == "VBN" and bool(self.auxiliaries) and self.auxiliaries[-1] in _BE

    def phrase(self, head: Token | None) -> str | None:
        return None if head is None else noun_phrase(head, self.heard)


def read_clause(verb: Token, heard: Heard) -> Clause | None:
    """None unless the parse is that of a plain statement, whose verb forms fit together."""
    subjects = _subjects(verb)
    helpers = children(verb, "aux", "auxpass")
    if len(subjects) != 1 or not _is_finite(verb, helpers) or verb.text[0] in "'’":
        return None
    subject = subjects[0]
    if subject.i > (helpers[0] if helpers else verb).i and (helpers or not is_reporting(verb)):
        return None
    if _is_misparsed(verb, subject):
        return None
    adverbs = (t for t in children(verb, "advmod", "neg", "preconj"))
    if any(adverb.lower_ in WORDS["limiting"] or adverb.dep_ == "preconj" for adverb in adverbs):
        return None
    auxiliaries = tuple(t.lower_ if t.lower_ in (*_DO, *_HAVE) else t.norm_ for t in helpers)
    if auxiliaries[:1] == ("'s",) and (verb.tag_ == "VBG" or "been" in auxiliaries):
        auxiliaries = ("has" if "been" in auxiliaries else "is", *auxiliaries[1:])
    # "'s" and "'d" have two readings, and so has "may have won".
    if not all(map(str.isalpha, auxiliaries)) or auxiliaries[:2] == ("may", "have"):
        return None
    return Clause(
        verb=verb,
        subject=subject,
        subject_text=subject_phrase(subject, heard),
        auxiliaries=auxiliaries,
        negated=child(verb, "neg") is not None,
        heard=heard,
    )


def _subjects(verb: Token) -> list[Token]:
    """Its own, or the one that it shares: "The firm is small but plans to grow"."""
    own = [t for t in children(verb, "nsubj", "nsubjpass") if t.lower_ not in ("both", "all")]
    if own or verb.dep_ != "conj":
        return own
    shares_auxiliary = child(verb.head, "aux", "auxpass") and not child(verb, "aux", "auxpass")
    start = min(t.i for t in (verb, *children(verb, "aux", "auxpass", "advmod")))
    joined = start > 0 and verb.doc[start - 1].tag_ == "CC"
    return [] if shares_auxiliary or not joined else _subjects(verb.head)


def _is_misparsed(verb: Token, subject: Token) -> bool:
    disagrees = verb.tag_ == "VBZ" and subject.tag_ == "NNS" and subject.is_lower
    is_singular = "VBZ" in (verb.tag_, *(t.tag_ for t in children(verb, "aux", "auxpass")))
    disagrees |= is_singular and any(t.lower_ == "and" for t in children(subject, "cc"))
    adrift = any(t.i > verb.i + 1 for t in children(verb, "prt")) and not child(verb, "dobj")
    between = verb.doc[subject.i : verb.i].text
    return disagrees or adrift or between.count("(") > between.count(")")


def is_reporting(verb: Token) -> bool:
    return lemma(verb) in WORDS["reporting"] or lemma(verb) in WORDS["saying"]


def _is_finite(verb: Token, helpers: list[Token]) -> bool:
    if not helpers:
        return verb.tag_ in FINITE[:3]
    last = helpers[-1]
    if helpers[0].tag_ not in FINITE or last.i > verb.i:
        return False
    if last.tag_ == "MD" or last.lower_ in _DO:
        return verb.tag_ == "VB"
    if last.norm_ in _HAVE:
        return verb.tag_ == "VBN"
    return last.norm_ in (*_BE, "'s") and verb.tag_ in ("VBN", "VBG")
