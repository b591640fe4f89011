"""Scores each sentence of a story against a question, with a small linear model."""

import json
import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from dialog.answering.kinds import Kind, Question, candidates
from dialog.answering.terms import synonyms, terms
from graph.model import Sentence
from language.models import Models

WEIGHTS_FILE = Path(__file__).parent / "weights" / "retrieval.json"
FEATURES = (
    "rare_words",
    "words",
    "word_pairs",
    "closeness",
    "carried_over",
    "next_words",
    "expected_kind",
    "number_or_date",
    "length",
)
MEANING = "meaning"  # the cosine of the sentence vectors; too slow for any but the closest calls
SYNONYM_MATCH = 0.75
PREFIX_MATCH = 0.6
PREFIX = 5  # "Canadian" and "Canada" share no stem
_NUMERIC = (Kind.COUNT, Kind.AMOUNT, Kind.AGE, Kind.DURATION, Kind.MEASURE, Kind.TIME)

Table = NDArray[np.float64]


@dataclass(frozen=True, slots=True)
class _Indexed:
    order: tuple[str, ...]
    terms: frozenset[str]
    prefixes: frozenset[str]
    pairs: frozenset[tuple[str, str]]


@lru_cache(maxsize=4096)
def _index(text: str) -> _Indexed:
    order = terms(text)
    prefixes = frozenset(term[:PREFIX] for term in order)
    return _Indexed(order, frozenset(order), prefixes, frozenset(pairwise(order)))


def matches(question: Question, sentences: Sequence[Sentence]) -> Table:
    """How well each sentence (row) holds each of the question's terms (column), from 0 to 1."""
    indexed = [_index(sentence.text) for sentence in sentences]
    return np.array([[_match(term, entry) for term in question.terms] for entry in indexed])


def _match(term: str, entry: _Indexed) -> float:
    if term in entry.terms:
        return 1.0
    if not synonyms(term).isdisjoint(entry.terms):
        return SYNONYM_MATCH
    return PREFIX_MATCH if len(term) >= PREFIX and term[:PREFIX] in entry.prefixes else 0.0


def holds_answer(question: Question, sentence: Sentence) -> bool:
    """Whether it has something of the expected kind, besides what the question itself names."""
    for candidate in candidates(question.kind, sentence.text):
        named = terms(candidate)
        if not named or question.kind is Kind.AGE or not set(named) <= set(question.terms):
            return True
    return False


def features(question: Question, sentences: Sequence[Sentence], matched: Table) -> Table:
    """A row of FEATURES for each sentence."""
    rarity = np.log((len(sentences) + 1) / (matched.sum(axis=0) + 0.5))
    rarity *= matched.any(axis=0)
    rarity /= rarity.sum() or 1
    padded = np.pad(matched, ((1, 1), (0, 0)))
    pairs = set(pairwise(question.terms))
    rows = np.zeros((len(sentences), len(FEATURES)))
    rows[:, 0] = matched @ rarity
    rows[:, 1] = matched.mean(axis=1)
    rows[:, 4] = np.maximum(padded[:-2] - matched, 0) @ rarity
    rows[:, 5] = np.maximum(padded[2:] - matched, 0) @ rarity
    for row, sentence in zip(rows, sentences, strict=True):
        entry = _index(sentence.text)
        row[8] = math.log1p(len(entry.order))
        if row[1] or row[4]:
            row[2] = len(pairs & entry.pairs) / (len(pairs) or 1)
            row[3] = _closeness(question, entry)
            row[7 if question.kind in _NUMERIC else 6] = holds_answer(question, sentence)
    return rows


def _closeness(question: Question, entry: _Indexed) -> float:
    """The largest share of the question's terms in one short stretch of the sentence."""
    places = [(place, term) for place, term in enumerate(entry.order) if term in question.terms]
    reach = len(question.terms) + 2
    stretches = ({t for p, t in places if start <= p < start + reach} for start, _ in places)
    return max(map(len, stretches), default=0) / len(question.terms)


@cache
def weights() -> Table:
    """Those of FEATURES, then that of MEANING."""
    stored = json.loads(WEIGHTS_FILE.read_text("utf-8"))
    return np.array([stored[name] for name in (*FEATURES, MEANING)])


def meanings(question: str, sentences: Sequence[Sentence], models: Models) -> Table:
    encoder = models.encoder
    cosines = encoder.encode_all([each.text for each in sentences]) @ encoder.encode(question)
    return cosines.astype(np.float64)
