"""Cutting a turn into clauses, and matching each against the patterns."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path
from typing import Any

from dialog.understanding.lexicon import mend_typo
from dialog.understanding.types import Intent
from dialog.understanding.wording import Word, Words, joined
from language.wordlists import with_macros


@dataclass(frozen=True, slots=True)
class Clause:
    words: Words
    intent: Intent | None = None  # None where no pattern matches
    detail: str | None = None
    slot: Words = ()  # the subject, or the user's name
    sure: bool = False  # matched by a precise pattern


@dataclass(frozen=True, slots=True)
class _Rule:
    intent: Intent
    detail: str | None
    pattern: re.Pattern[str]


_FILE = tomllib.loads(Path(__file__).with_name("patterns.toml").read_text(encoding="utf-8"))
_SLOTS = {"s": "(.+?)", "name": r"(\S+(?: \S+){0,2}?)"}
_NOUN_PHRASE = re.compile(r"(?!(?:i|you|he|she|it|we|they|that|my)\b)\S+( \S+){0,4}")
_LONGEST_COMMAND = 30  # words; keeps the cost of matching bounded


def _expand(pattern: str) -> str:
    """Fill in the macros, leaving the slots as the only groups that capture."""
    uncaptured = re.sub(r"\((?!\?)", "(?:", pattern)
    return with_macros(uncaptured, lambda name: _SLOTS.get(name) or _expand(_FILE["macros"][name]))


def _compile(rules: list[dict[str, Any]]) -> list[_Rule]:
    return [
        _Rule(
            Intent(rule["intent"]), rule.get("detail"), re.compile(_expand("|".join(rule["match"])))
        )
        for rule in rules
    ]


def _edge(template: str) -> re.Pattern[str]:
    return re.compile(_expand(template.format_map(_FILE["edges"])))


_PRECISE, _LOOSE = _compile(_FILE["rules"]), _compile(_FILE["loose"])
_FILLER, _POLITE, _OPENER = _edge("{filler} "), _edge("{polite} "), _edge("{opener} ")
_CLOSER, _BINDER = _edge("( {closer})+$"), _edge("{binder}")
_DOUBT = _edge(r"\b{doubt}\b")
_STARTER, _ONLY_FILLERS = _edge(r"(?<= ){starter}\b"), _edge("({filler} ?|{closer} ?|{tag}){{1,3}}")


def find_clauses(phrases: Sequence[Words]) -> list[Clause]:
    clauses = [
        clause for phrase in phrases for run in _split_run_on(phrase) for clause in _read(run)
    ]
    spoken = [clause for clause in clauses if not _is_filler(clause)]
    if any(clause.intent is None for clause in spoken):  # "whisky, gin, and things like that"
        spoken = [
            Clause(c.words) if c.intent is Intent.FOLLOW_UP and not c.sure else c for c in spoken
        ]
    return spoken or clauses


def _is_filler(clause: Clause) -> bool:
    return clause.intent is not Intent.THANKS and bool(
        _ONLY_FILLERS.fullmatch(joined(clause.words))
    )


def _split_run_on(words: Words) -> list[Words]:
    text = joined(words)
    starts = [text.count(" ", 0, starter.start()) for starter in _STARTER.finditer(text)]
    cuts = [start for start in starts if not _carries_on(words[:start], words[start])]
    return [words[start:end] for start, end in pairwise([0, *cuts, len(words)])]


def _carries_on(before: Words, word: Word) -> bool:
    """Whether `word` carries a clause on: "what music | do you like", "the man | who was"."""
    if word.plain not in ("and", "but") and _BINDER.fullmatch(before[-1].plain):
        return True
    opened = any(earlier.plain in ("what", "which", "how", "who") for earlier in before[-5:])
    relative = word.plain == "who" and any(w.plain in ("the", "a", "my") for w in before[-2:-1])
    return relative or (opened and word.plain in ("do", "can", "could", "who"))


def _read(words: Words) -> Iterator[Clause]:
    """Set aside openers one at a time, until what is left matches or has none."""
    after_and = False
    while not (clause := _match(words, _PRECISE)):
        text = joined(words)
        if filler := _FILLER.match(text):
            after_and = after_and or filler[0] == "and "
            words = words[filler[0].count(" ") :]
        elif opener := _OPENER.match(text):
            size = opener[0].count(" ")
            yield _match(words[:size], _PRECISE) or Clause(words[:size])
            words = words[size:]
        else:
            clause = _match_mended(words) or _match(words, _LOOSE) or Clause(_trimmed(words))
            break
    if after_and and clause.intent is None and _NOUN_PHRASE.fullmatch(joined(clause.words)):
        clause = replace(clause, intent=Intent.FOLLOW_UP, slot=clause.words)
    yield clause


def _match_mended(words: Words) -> Clause | None:
    mended = [word._replace(plain=mend_typo(word.plain)) for word in words]
    return _match(mended, _PRECISE) if mended != words else None


def _trimmed(words: Words) -> Words:
    closer = _CLOSER.search(joined(words[-6:]))
    return words[: -closer[0].count(" ")] if closer else words


def _match(words: Words, rules: list[_Rule]) -> Clause | None:
    if rules is _PRECISE and len(words) > _LONGEST_COMMAND:
        return None
    trimmed = _trimmed(words)
    forms = [trimmed, words] if len(trimmed) < len(words) else [words]
    if polite := _POLITE.match(joined(trimmed)):
        forms.append(trimmed[polite[0].count(" ") :])
    texts = [(form, joined(form)) for form in forms]
    for rule in rules:
        for form, text in texts:
            if match := rule.pattern.fullmatch(text):
                slot = _slot(match, form)
                sure = rules is _PRECISE and not _DOUBT.search(joined(slot))
                return Clause(form, rule.intent, rule.detail, slot, sure)
    return None


def _slot(match: re.Match[str], words: Words) -> Words:
    if match.lastindex is None:
        return ()
    start, end = (match.string.count(" ", 0, edge) for edge in match.span(match.lastindex))
    return words[start : end + 1]
