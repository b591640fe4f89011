"""Chooses among the meanings of words that are known to be a name."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise
from math import inf

from graph.model import Topic
from graph.names import name_key
from language.linking.index import Meaning, NameIndex
from language.linking.kinds import MUSIC, PLACE, SOMEONE, WORK, Kind, kind_named
from language.linking.spans import NameSpan, find_spans
from language.linking.variants import Via
from language.words import FUNCTION_WORDS, Token, singulars, tokenize, usage, zipf

PLAUSIBLE = 0.4  # of the best meaning's weight; below this, fame settles it
MAX_RIVALS = 2
WELL_KNOWN = 60  # sitelinks

_KNOWN_BY_FIRST_NAME = 40  # sitelinks
_IN_CONTEXT = 8.0
_NEAR_CONTEXT = 2.6


def rivals_of(best: Meaning, meanings: Iterable[Meaning]) -> tuple[Topic, ...]:
    """The other meanings that a listener would have to ask about."""
    rivals = [
        other.topic
        for other in meanings
        if other.row != best.row and other.weight >= _share_needed(other, best) * best.weight
    ]
    return tuple(rivals[:MAX_RIVALS])


def _share_needed(other: Meaning, best: Meaning) -> float:
    """How much of the best meaning's weight another needs, to be worth a question."""
    is_offshoot = (
        (best.kind & (SOMEONE | Kind.BAND) and other.kind & MUSIC)  # named for its singer
        or (best.kind & other.kind & Kind.COUNTRY and best.via == Via.LABEL)  # its former self
        or (other.kind & Kind.CONCEPT and other.via > Via.LABEL)
    )
    if is_offshoot or not (other.clues or other.kind):
        return inf
    if other.via == Via.NICKNAME and other.fame >= 0.7 * best.fame:
        return PLAUSIBLE / 3  # Tom Hardy, or the equally famous Thomas
    if best.kind & other.kind & Kind.PERSON and other.via == best.via:
        return PLAUSIBLE * (0.65 if other.fame >= WELL_KNOWN / 2 else 1)
    is_plain_meaning = best.primary and not best.kind & (WORK | SOMEONE)
    return 2 * PLAUSIBLE if is_plain_meaning or other.via > max(best.via, Via.ALIAS) else PLAUSIBLE


def weigh(index: NameIndex, span: NameSpan, context: Sequence[str]) -> list[Meaning]:
    """A span's meanings, likeliest first, given the topics of the conversation."""
    rows = [index.rows[topic_id] for topic_id in context[:6] if topic_id in index.rows]
    trust = (0.3 if span.respelt else 1.0) * (0.8 if span.inflected else 1.0)
    weighed = []
    for meaning in _with_sole_first_name(span):
        if meaning.row in rows:
            boost = _IN_CONTEXT * (4 if meaning.via >= Via.SURNAME else 1)
        elif not _is_credible(meaning, span):
            continue
        else:
            near = not meaning.kind & PLACE and any(
                index.are_joined(meaning.row, row) for row in rows[:2]
            )
            boost = _NEAR_CONTEXT if near else 1.0
        weighed.append(replace(meaning, weight=meaning.weight * trust * boost))
    return sorted(weighed, key=lambda meaning: -meaning.weight)


def _with_sole_first_name(span: NameSpan) -> Iterable[Meaning]:
    """A first name that only one known person bears does the work of a surname: "Serena"."""
    bearers = [each for each in span.meanings if each.via == Via.FIRST_NAME]
    known = [each for each in bearers if each.fame >= _KNOWN_BY_FIRST_NAME]
    if len(known) != 1 or len(bearers) > 2 or usage(span.key) or span.respelt or span.inflected:
        return span.meanings
    raised = replace(known[0], via=Via.SURNAME, weight=6 * known[0].weight)
    return [raised if each is known[0] else each for each in span.meanings]


def _is_credible(meaning: Meaning, span: NameSpan) -> bool:
    """A loose match must be to something well known: "cooking" is no one's surname."""
    is_word = len(span) == 1 and bool(usage(span.key))
    if len(span.key) <= 2 and meaning.via != Via.LABEL:  # two letters stand for many things
        initials = "".join(word[0] for word in name_key(meaning.topic.label).split())
        return span.key in initials and meaning.fame >= WELL_KNOWN
    if meaning.via == Via.FIRST_NAME:
        return meaning.fame >= WELL_KNOWN and zipf(span.key) < 4.2 and not is_word
    if is_word and meaning.via == Via.ALIAS and meaning.kind & Kind.PERSON:
        return span.key in meaning.topic.label.lower().split()
    if span.inflected and is_word:
        return meaning.via <= Via.ALIAS and (meaning.primary or bool(meaning.kind & Kind.CONCEPT))
    if is_word and (meaning.via >= Via.ACRONYM or span.respelt):
        return meaning.fame >= WELL_KNOWN / (2 if meaning.via == Via.SHORT else 1)
    return not (span.respelt and meaning.via >= Via.SURNAME and meaning.fame < WELL_KNOWN)


def is_everyday_word(words: str, topic: Topic, fame: float) -> bool:
    """Said alone, "love" is not the little-known film of that name."""
    word = name_key(words)
    is_common = bool(usage(word)) and zipf(word) > 4.5
    return is_common and not topic.label.islower() and fame < 0.75 * WELL_KNOWN


def describes(word: str, kind: Kind, clues: frozenset[str]) -> bool:
    """Whether a word such as "movie", "1984" or "herbert" fits a meaning."""
    if word in clues or not clues.isdisjoint(singulars(word)):
        return True
    named = kind_named(word)
    return bool(named & kind)


def read_name(index: NameIndex, words: str, context: Sequence[str]) -> list[Meaning]:
    """The meanings of a name, alone or with words that describe it: "the novel the shining"."""
    tokens = tokenize(words)
    readings: dict[int, list[Meaning]] = {}
    is_label = any(each.via == Via.LABEL for each in index.meanings(name_key(words)))
    for span in find_spans(index, tokens):
        keys = [token.key for token in tokens[span.first : span.last + 1]]
        rest = _described_as(tokens, span)
        if len(span) < len(tokens) and not rest and FUNCTION_WORDS.issuperset(keys):
            continue
        for meaning in weigh(index, span, context):
            if span.inflected and meaning.via == Via.DEMONYM and is_label:
                continue  # "Americans" have an item of their own
            is_title = meaning.via <= Via.SHORT or bool(meaning.kind & SOMEONE)
            if all(is_title and describes(word, meaning.kind, meaning.clues) for word in rest):
                exactness = 1 + 3 * len(meaning.clues.intersection(rest))
                weight = meaning.weight * exactness * (1 if span.first == 0 or rest else 0.5)
                readings.setdefault(len(rest), []).append(replace(meaning, weight=weight))
    found = readings[min(readings)] if readings else _spelled_by_ear(index, tokens)
    ranked = sorted(found, key=lambda each: -each.weight)
    first_places = {meaning.row: meaning for meaning in reversed(ranked)}
    return [meaning for meaning in ranked if first_places[meaning.row] is meaning]


def with_names_respelt(index: NameIndex, text: str) -> str:
    """The text, with any name that was spelled by ear put right."""
    for first, last in reversed(list(pairwise(tokenize(text)))):
        found = _spelled_by_ear(index, (first, last))
        if found and not index.meanings(f"{first.key} {last.key}"):
            return text[: first.start] + found[0].topic.label.lower() + text[last.end :]
    return text


def _spelled_by_ear(index: NameIndex, tokens: Sequence[Token]) -> list[Meaning]:
    """A famous surname after a first name that sounds right: "Steven Hawking"."""
    if len(tokens) != 2 or tokens[0].key in FUNCTION_WORDS:
        return []
    first, last = tokens
    return [
        replace(each, via=Via.NICKNAME)
        for each in index.meanings(last.key)
        if each.via == Via.SURNAME
        and each.kind & Kind.PERSON
        and each.fame >= WELL_KNOWN
        and _sound(name_key(each.topic.label).split()[0]) == _sound(first.key)
    ]


def _sound(name: str) -> str:
    """The consonants, and a last vowel, which is often all that tells Michelle from Michael."""
    for letters, sound in _SOUNDS:
        name = re.sub(letters, sound, name)
    return name


def _described_as(tokens: Sequence[Token], span: NameSpan) -> list[str]:
    rest = [token.key for token in (*tokens[: span.first], *tokens[span.last + 1 :])]
    return [word for word in rest if word not in _GLUE]


_SOUNDS = (
    (r"ph|v", "f"),
    (r"c|q", "k"),
    (r"z", "s"),
    (r"(?<=.)(?:ie|ey|ee|y)$", "i"),
    (r"(?<=.)h|(?<=.)[aeiouy](?=.)", ""),
    (r"(.)\1", r"\1"),
)
_GLUE = frozenset(
    {"the", "a", "an", "by", "from", "in", "of", "with", "one", "called", "named", "video", "that"}
    | {"mr", "mrs", "ms", "dr", "sir", "please", "pls", "instead", "again", "now", "then", "lol"}
)
