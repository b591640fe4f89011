"""What a post is about: its names and key phrases, merged and weighed over the whole text."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from graph.model import Mention
from graph.names import name_key
from ingest.reading.candidates import PHRASE, UNTYPED, MentionCandidate, names_in, phrases_in
from ingest.reading.cleaning import outlet_key
from language.coreference.names import NameBook, given_names
from language.coreference.vocabulary import REPORTING_VERBS
from language.safety import is_sayable
from language.wordlists import word_set
from language.words import lemmas

if TYPE_CHECKING:
    from spacy.tokens import Span

MOST_NAMES = 14
MOST_PHRASES = 5
_SHORT_POST = 700  # characters; in a longer text a key phrase has to recur
_IN_HEADLINE, _IN_LEAD = 2.0, 0.8
_PLACE_DISCOUNT, _PHRASE_DISCOUNT, _NOUN_DISCOUNT = 0.8, 0.8, 0.6
_AGENCIES = word_set("ap associatedpress reuters afp agencefrancepresse gettyimages")
_COMPANY_WORDS = word_set("Motor Motors Foods Holdings Group Airlines Airways Systems Technologies")
_COMPANY_SUFFIX = re.compile(r",? (?:Inc|Corp|Co|Ltd|Plc|PLC|LLC)\.?$")
_SUBJECT_PREFIX = re.compile(
    r"(?:(?:[A-Z][^,\"]{0,50}, )?(?:[Tt]he |[a-z-]+ ){0,3}|[A-Z][\w.-]* (?:[a-z-]+ ){0,2})"
    r"(?:[A-Z][\w.-]* ){0,5}"
)
_NOT_A_SUBJECT = re.compile(
    r"\b(?:of|in|at|to|for|from|with|by|on|about|against|under|like|after|before|than|as|is|was"
    r"|are|were|has|have|had|\w+ed) (?:the )?(?:[A-Z][\w.-]* )*$",
    re.IGNORECASE,
)
_SPEAKS = re.compile(rf"\"\",? (?:(?:{'|'.join(sorted(REPORTING_VERBS))}) )?(?:[\w.-]+ ){{0,4}}$")


@dataclass
class _Subject:
    """One name or phrase, with every way in which the text writes it."""

    text: str
    roles: Counter[str] = field(default_factory=Counter)
    forms: set[str] = field(default_factory=set)

    @property
    def role(self) -> str:
        return max(self.roles, key=lambda role: (role != UNTYPED, self.roles[role]))


def find_mentions(
    spans: Sequence["Span"],
    *,
    headline: str,
    narration: Sequence[str],
    body: str,
    book: NameBook,
    publishers: frozenset[str],
) -> tuple[Mention, ...]:
    """The subjects found in `spans`, most central first.

    `body` is the whole text, a sentence a line, and `narration` the same sentences by position.
    """
    outlets = publishers | _AGENCIES
    names = [name for span in spans for name in names_in(span)]
    names = [name for name in names if outlet_key(name.text) not in outlets]
    for run in sorted({run for runs in book.runs for _, run in runs if " " in run}):
        if outlet_key(run) in outlets:  # lest "USA Today" count as "USA"
            body = body.replace(run, "")
    phrases = [phrase for span in spans for phrase in phrases_in(span)]
    scored = _score_names(_merge_names(names, book), headline, body)[:MOST_NAMES]
    taken = {word for _, subject in scored for word in name_key(subject.text).split()}
    phrases = [phrase for phrase in phrases if not {phrase.text, phrase.written} & taken]
    scored += _score_phrases(phrases, headline.lower(), body.lower())
    scored.sort(key=lambda pair: -pair[0])
    return tuple(
        Mention(
            text=subject.text,
            role=_role(subject, book),
            weight=round(score / max(scored[0][0], _IN_HEADLINE), 3),
            subject_of=() if subject.role == PHRASE else _subject_of(subject, narration),
        )
        for score, subject in scored
        if is_sayable(subject.text)
    )


def _merge_names(names: Sequence[MentionCandidate], book: NameBook) -> list[_Subject]:
    subjects: dict[str, _Subject] = {}
    for name in names:
        full = _COMPANY_SUFFIX.sub("", _full_form(name, names, book))
        subject = subjects.setdefault(name_key(full), _Subject(full))
        subject.forms |= {full, name.written}
        last = full.rpartition(" ")[2]
        if (
            name.role != "WORK_OF_ART"
            and book.is_person(last)
            and book.full_name(last) in (full, None)
        ):
            subject.roles["PERSON"] += 10
        subject.roles[name.role] += 3 if full == name.text else 1  # a whole name is typed better
    for subject in subjects.values():
        subject.forms.update(_short_forms(subject, book))
    return list(subjects.values())


def _full_form(name: MentionCandidate, names: Sequence[MentionCandidate], book: NameBook) -> str:
    if spelled := book.spelled_out(name.text):
        return spelled
    last = name.text.rpartition(" ")[2]
    full = book.full_name(last) or ""
    if " " in name.text:
        return full if full and book.is_person(last) and name.text.endswith(full) else name.text
    if book.is_shared(last):
        return name.text
    unusual = name.role != "GPE" and not any(map(_is_ordinary, full.split()))
    if full and (
        unusual or book.is_person(last) or MentionCandidate(full, "PERSON", full) in names
    ):
        return full
    return next((other.text for other in names if _shortens(name, other, book)), name.text)


def _shortens(name: MentionCandidate, other: MentionCandidate, book: NameBook) -> bool:
    """ "Ford" for "Ford Motor", "Ann" for "Ann Lee", "Lee" for the first Lee to be named."""
    first, *rest = other.text.split()
    if not rest:
        return False
    if other.role != "PERSON":
        is_surname = name.role == "PERSON" and rest == [name.text] and not _is_ordinary(first)
        return is_surname or (name.text == first and set(rest) <= _COMPANY_WORDS)
    if rest[-1].rstrip(".") in ("Jr", "Sr"):  # a titled surname may well be the father
        return rest[-2:-1] == [name.text] and not book.is_person(name.text)
    return name.text == rest[-1] or (name.text == first and name.role == "PERSON")


def _is_ordinary(name: str) -> bool:
    return all(map(lemmas, name.lower().split()))


def _role(subject: _Subject, book: NameBook) -> str:
    """The model calls many a brand or team a person, and a wrong type misleads the linker."""
    words = subject.text.split()
    too_long = sum(not word.endswith(".") for word in words) > 3
    doubtful = len(words) == 1 or too_long or _is_ordinary(subject.text)
    unproven = not book.is_person(words[-1])
    given = not too_long and words[0] in given_names()
    return (
        UNTYPED
        if subject.role == "PERSON" and doubtful and unproven and not given
        else subject.role
    )


def _short_forms(subject: _Subject, book: NameBook) -> Iterable[str]:
    *first, last = subject.text.split()
    if first and subject.role == "PERSON" and book.full_name(last):
        yield last
    initials = "".join(word[0] for word in (*first, last) if word[0].isupper())
    if (
        len(initials) > 1
        and subject.role != "PERSON"
        and book.spelled_out(initials) == subject.text
    ):
        yield from (initials, ".".join(initials))


def _score_names(
    subjects: Sequence[_Subject], headline: str, body: str
) -> list[tuple[float, _Subject]]:
    scored = [
        (
            _score(subject, headline, body) * (_PLACE_DISCOUNT if subject.role == "GPE" else 1),
            subject,
        )
        for subject in _outermost(subjects, f"{headline}\n{body}")
        if _is_real_name(subject, body)
    ]
    return sorted((pair for pair in scored if pair[0] > 0), key=lambda pair: -pair[0])


def _outermost(subjects: Sequence[_Subject], text: str) -> Iterable[_Subject]:
    """Leave out a name that occurs only inside longer ones: "Pride" in "Pride and Prejudice"."""
    for subject in subjects:
        rest = text
        for other in subjects:
            if other is not subject and subject.text in other.text:
                rest = rest.replace(other.text, "")
        if rest is text or _occurrences(subject, rest):
            yield subject


def _is_real_name(subject: _Subject, body: str) -> bool:
    """A long text shows up false names: it lacks them, or has them more often in lower case."""
    if len(body) < _SHORT_POST:
        return True
    count = len(_occurrences(subject, body))
    lowered = _Subject(subject.text, forms={subject.text.lower()})
    needed = 2 if subject.role == UNTYPED else int(_is_ordinary(subject.text))
    return count >= needed and (not count or count > len(_occurrences(lowered, body)))


def _score_phrases(
    phrases: Sequence[MentionCandidate], headline: str, body: str
) -> list[tuple[float, _Subject]]:
    subjects: dict[str, _Subject] = {}
    for phrase in phrases:
        subject = subjects.setdefault(phrase.text, _Subject(phrase.text, Counter([PHRASE])))
        subject.forms |= {phrase.text, f"{phrase.text}s", phrase.written}
    settled = {phrase.text for phrase in phrases if phrase.settled}
    scored = []
    for subject in subjects.values():
        is_term = " " in subject.text
        needed = 1 if len(body) < _SHORT_POST else 2 if is_term else 3
        count = len(_occurrences(subject, body)) + len(_occurrences(subject, headline))
        if count >= needed and (count > 1 or subject.text in settled):
            discount = _PHRASE_DISCOUNT if is_term else _NOUN_DISCOUNT
            scored.append((discount * _score(subject, headline, body), subject))
    scored.sort(key=lambda pair: -pair[0])
    kept: list[tuple[float, _Subject]] = []
    for score, subject in scored:
        if (
            not any(subject.text in other.text.split() for _, other in kept)
            or len(body) < _SHORT_POST
        ):
            kept.append((score, subject))
    return kept[:MOST_PHRASES]


def _score(subject: _Subject, headline: str, body: str) -> float:
    found = _occurrences(subject, body)
    in_lead = bool(found) and "\n" not in body[: found[0]]
    in_headline = bool(_occurrences(subject, headline))
    return math.sqrt(len(found)) + _IN_LEAD * in_lead + _IN_HEADLINE * in_headline


def _occurrences(subject: _Subject, text: str) -> list[int]:
    """Where each of its forms starts as whole words; a surname inside the full name is not one."""
    starts: dict[int, int] = {}
    for form in sorted(subject.forms, key=len):
        start = text.find(form)
        while start >= 0:
            end = start + len(form)
            if not (text[start - 1 : start].isalnum() or text[end : end + 1].isalnum()):
                starts[end] = start
            start = text.find(form, end)
    return sorted(set(starts.values()))


def _subject_of(subject: _Subject, narration: Sequence[str]) -> tuple[int, ...]:
    """The sentences that open with the name or quote it. Most are never parsed."""
    return tuple(
        position
        for position, told in enumerate(narration)
        if any(form in told for form in subject.forms)
        and any(_is_subject(told[:start]) for start in _occurrences(subject, told)[:2])
    )


def _is_subject(before: str) -> bool:
    if len(before) > 120:
        return False
    if _SPEAKS.search(before):
        return True
    return bool(_SUBJECT_PREFIX.fullmatch(before)) and not _NOT_A_SUBJECT.search(before)
