"""Other publishers' reports of the event that a post reports, and where they differ from it."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice, takewhile

import numpy as np
from numpy.typing import NDArray

from dialog.across.listing import heading
from dialog.planning.turn import Turn
from graph.model import NEWS_KINDS, Post, Sentence, SentenceForm, chain_of
from graph.names import publisher_key
from graph.reading.post_filter import PostFilter
from graph.searching.fields import stem, stems
from language.words import NUMBER_WORDS, content_words

POSTS_COMPARED = 6
ALIKE = 0.18  # the likeness of two posts' topics and title words
# Nearness is that likeness, plus the cosine of what the two headlines mean.
SAME_MATTER, SAME_EVENT = 0.8, 0.95
OPENING = 12  # sentences
SAME_WORDS = 0.4  # the share of a sentence's words that another has
NEW_WORDS = 0.6
SENTENCE_WORDS = range(6, 45)

_DIGITS = {word: str(number) for word, number in NUMBER_WORDS.items() if 1 < number < 20}
_COUNT = re.compile(
    rf"(?<![\w.,-])([$£€]?\d[\d,]*(?:\.\d+)?|{'|'.join(_DIGITS)})"
    r"(?: (million|billion|percent|per cent)|%)? ([a-z]{4,})",
    re.I,
)


def other_reports(turn: Turn, post: Post, publishers: tuple[str, ...] = ()) -> dict[Post, float]:
    """One from each other publisher, or from those named, with its nearness. The nearest first."""
    among = PostFilter(kinds=NEWS_KINDS, publishers=publishers)
    alike = takewhile(lambda each: each[1] >= ALIKE, turn.graph.stories.reports_like(post, among))
    own = publisher_key(post.publisher or "")

    @cache
    def meaning(report: Post) -> NDArray[np.float32]:
        return turn.models.encoder.encode(report.title or heading(turn, report).text)

    others = (each for each in alike if publisher_key(each[0].publisher or "") not in ("", own))
    nearness = {
        other: likeness + float(meaning(post) @ meaning(other))
        for other, likeness in islice(others, POSTS_COMPARED)
    }
    reports: dict[str, Post] = {}
    for other in sorted(nearness, key=lambda other: -nearness[other]):
        if nearness[other] >= SAME_MATTER:
            reports.setdefault(publisher_key(other.publisher or ""), other)
    return {other: nearness[other] for other in reports.values()}


def rival_figures(turn: Turn, one: Post, other: Post) -> tuple[Sentence, Sentence] | None:
    """A sentence from each that count the same thing, with figures that the other post lacks."""
    ours, theirs = _opening(turn, one), _opening(turn, other)
    our_counts, their_counts = (
        {count for sentence in each for count in _counts(sentence)} for each in (ours, theirs)
    )
    for sentence in ours:
        things = {thing for _, thing in _counts(sentence) - their_counts}
        for rival in theirs:
            if things & {thing for _, thing in _counts(rival) - our_counts} and (
                _share(_words(rival), _words(sentence)) >= SAME_WORDS
            ):
                return sentence, rival
    return None


def additions(turn: Turn, one: Post, other: Post) -> Iterator[Sentence]:
    """The main sentences of `other` whose matter is mostly missing from `one`."""
    known = set(stems(" ".join([one.title or "", *(s.text for s in turn.graph.sentences(one.id))])))
    for sentence in chain_of(turn.graph.sentences(other.id)):
        is_fit = sentence.standalone and sentence.text.count(" ") in SENTENCE_WORDS
        if is_fit and 1 - _share(_words(sentence), known) >= NEW_WORDS:
            yield sentence


def _opening(turn: Turn, post: Post) -> Sequence[Sentence]:
    sentences = turn.graph.sentences(post.id)
    return [each for each in sentences if each.form is SentenceForm.PROSE][:OPENING]


def _counts(sentence: Sentence) -> set[tuple[str, str]]:
    """Each figure, and the stem of what it counts."""
    return {
        (_DIGITS.get(figure.lower(), figure.replace(",", "")) + scale[:3], stem(thing.lower()))
        for figure, scale, thing in _COUNT.findall(sentence.text)
        if scale or content_words(thing)
    }


def _words(sentence: Sentence) -> set[str]:
    return set(map(stem, content_words(sentence.text)))


def _share(words: set[str], among: set[str]) -> float:
    return len(words & among) / max(len(words), 1)
