"""Questions about reported speech: what somebody said, found or fears."""

import re

from ingest.questions.clauses import Clause, is_reporting, read_clause
from ingest.questions.phrases import child, children, is_name, lemma
from ingest.questions.realise import Wording, ask
from ingest.questions.words import WORDS

MAX_TOPIC_WORDS = 4
_SPOKE = r"\b(?:said|says|told|added)\b"


def reported_clause(clause: Clause) -> Clause | None:
    content = child(clause.verb, "ccomp")
    if content is None or clause.negated or not is_reporting(clause.verb):
        return None
    return read_clause(content, clause.heard)


def what_was_said(clause: Clause) -> Wording | None:
    if clause.negated or clause.passive or not _reports(clause):
        return None
    verb = clause.lemma if clause.lemma in WORDS["reporting"] else "say"
    if verb == "say" and not _may_report(clause):
        return None
    topic = _topic(clause) if verb in WORDS["about"] else None
    if topic:
        return ask(clause, "what", "about", topic, verb=verb)
    return ask(clause, "what else" if verb == "say" and _has_spoken(clause) else "what", verb=verb)


def _reports(clause: Clause) -> bool:
    if clause.lemma not in WORDS["reporting"] | WORDS["saying"]:
        return False
    content = child(clause.verb, "ccomp")
    if content is None:
        return False
    # "Expects sales to rise" and "found it hard" have no finite clause to report.
    finite = [content, *children(content, "aux", "auxpass")]
    return lemma(clause.verb) == "say" or any(
        token.tag_ in ("VBD", "VBZ", "VBP", "MD") for token in finite
    )


def _may_report(clause: Clause) -> bool:
    """ "Continue" and "add" mean "say" only after the words that they report, or before "that"."""
    content = child(clause.verb, "ccomp")
    if content is None or clause.lemma not in ("continue", "add", "maintain", "observe"):
        return True
    return content.i < clause.verb.i or child(clause.verb, "dobj") is None


def _topic(clause: Clause) -> str | None:
    """What the report is about, if the listener knows it already and it is not the speaker."""
    inner = reported_clause(clause)
    if inner is None or inner.subject_text is None or not clause.heard.knows(inner.subject):
        return None
    words = inner.subject_text.split()
    specific = is_name(inner.subject) or words[0] == "the"
    counted = any(token.like_num for token in inner.subject.subtree)
    if not specific or counted or len(words) > MAX_TOPIC_WORDS:
        return None
    return None if inner.subject.text in (clause.subject_text or "") else inner.subject_text


def _has_spoken(clause: Clause) -> bool:
    speaker = re.escape(clause.subject.text)
    return bool(
        re.search(rf"\b{speaker} (?:\w+ )?{_SPOKE}|{_SPOKE} {speaker}\b", clause.heard.text)
    )
