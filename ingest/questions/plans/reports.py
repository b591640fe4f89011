"""Questions about reported speech: what somebody said, found or fears."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ingest.questions.clauses import FINITE, Clause, is_reporting, read_clause
from ingest.questions.matter import Reach, matter_of
from ingest.questions.phrases import child, children, lemma
from ingest.questions.realise import QuestionForms, ask, without_matter
from ingest.questions.word_classes import WORDS

if TYPE_CHECKING:
    from spacy.tokens import Token


def reported_clause(clause: Clause) -> Clause | None:
    content = child(clause.verb, "ccomp")
    if content is None or clause.negated or not is_reporting(clause.verb):
        return None
    return read_clause(content, clause.heard)


def what_was_said(clause: Clause) -> QuestionForms | None:
    if clause.negated or clause.passive or not _reports(clause):
        return None
    verb = clause.lemma if clause.lemma in WORDS["reporting"] else "say"
    if verb == "say" and not _may_report(clause):
        return None
    if matter := reported_matter(clause):
        return ask(clause, "what", "about", matter, verb=verb if verb in WORDS["about"] else "say")
    return without_matter(ask(clause, "what", verb=verb))


def went_on_to_say(clause: Clause) -> QuestionForms | None:
    more = child(clause.verb, "xcomp", "advcl") if clause.lemma == "go on" else None
    return without_matter(ask(clause, "what", "to say")) if more and is_reporting(more) else None


def according_to(clause: Clause) -> QuestionForms | None:
    for opener in children(clause.verb, "prep"):
        to = child(opener, "prep") if opener.lower_ == "according" else None
        source = child(to, "pobj") if to else None
        if source and (text := clause.phrase(source)) and not child(source, "conj"):
            verb = "show" if lemma(source) in WORDS["evidence"] else "say"
            plural = source.tag_ == "NNS" or source.lower_ == "police"
            matter = matter_of(clause.verb, clause.heard, besides=text)
            about = f" about {matter}" if matter else ""
            direct = f"what {'do' if plural else 'does'} {text} {verb}{about}"
            embedded = f"what {text} {verb}{'' if plural else 's'}{about}"
            return QuestionForms(direct, embedded, names_matter=bool(matter))
    return None


def _reports(clause: Clause) -> bool:
    verb = clause.verb
    if clause.lemma not in WORDS["reporting"] | WORDS["saying"]:
        return False
    if clause.lemma == "say":
        return True
    if content := child(verb, "ccomp"):
        # "Expects sales to rise" and "found it hard" have no finite clause to report.
        return any(t.tag_ in FINITE for t in (content, *children(content, "aux", "auxpass")))
    # The parser loses many reported clauses; "that" or a quotation mark gives them away.
    that = any(_opens_report(token, clause) for token in verb.doc[verb.i + 1 : verb.i + 9])
    has_object = clause.lemma != "tell" and child(verb, "dobj") is not None
    return that or (not has_object and any(t.is_quote for t in verb.children))


def _opens_report(token: Token, clause: Clause) -> bool:
    """Not the "that" of "ruled on a lawsuit that ...", which belongs to its noun."""
    before = token.nbor(-1)
    relative = before.tag_ in ("NN", "NNS") and not before.ent_type_ and clause.lemma != "tell"
    return token.lower_ == "that" and token.tag_ == "IN" and not relative


def _may_report(clause: Clause) -> bool:
    """ "Continue" and "add" mean "say" only after the words that they report, or before "that"."""
    content = child(clause.verb, "ccomp")
    if content is None or clause.lemma not in ("continue", "add", "maintain", "observe"):
        return True
    return content.i < clause.verb.i or child(clause.verb, "dobj") is None


def reported_matter(clause: Clause) -> str | None:
    """What the report is about. The parser may have hung the speaker beneath the speech."""
    verb, speaker = clause.verb, clause.subject_text or ""
    content = children(verb, "ccomp") or ([] if verb.dep_ == "ROOT" else [verb.head])
    content += [partner for each in content[:1] for partner in children(each, "conj")]
    matters = (matter_of(each, clause.heard, speaker, Reach.DEEP) for each in content or [verb])
    return next(filter(None, matters), None)
