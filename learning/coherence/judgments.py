"""Measuring the evaluator against people's scores of replies, and fitting it to them."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from pydantic import BaseModel, Field, FiniteFloat

from language.encoder import DIMENSIONS, Vector
from language.models import Models
from learning.coherence.evaluator import NAME, Evaluator, chance
from learning.coherence.features import ReplyInContext, sentence_vector
from learning.coherence.word_vectors import WordVectors
from learning.contest import TooFewError, Verdict, replace_if_better
from learning.files import read_rows
from learning.model_store import ModelStore, Weights, shipped
from learning.texts import fingerprint

FOLDS = 5
FEWEST_GROUPS = 50
PENALTY = 100
VECTOR_WEIGHT = 3  # of the reply's vector, beside features of unit spread
LOG_ODDS_PER_SD = 1.7  # the logistic curve that is nearest to the normal one


class Judged(BaseModel):
    context: list[str] = Field(min_length=1)
    response: str
    rating: FiniteFloat
    set: str = "all"
    group: str | int | None = None  # replies that share a dialogue or a context

    @property
    def keys(self) -> tuple[int, int]:
        """Fingerprints of its group and of its context."""
        context = fingerprint("\n".join(self.context))
        return context if self.group is None else fingerprint(f"{self.set}/{self.group}"), context


def read_judged(path: Path) -> list[Judged]:
    return list(read_rows(path, Judged))


def correlations(rows: Sequence[Judged], scores: ArrayLike) -> dict[str, float]:
    """Pearson's r in each set whose ratings vary."""
    found = {}
    for name, own in _sets(rows).items():
        ratings, given = _ratings(rows)[own], np.asarray(scores)[own]
        if len(own) > 2 and np.ptp(ratings):
            found[name] = float(np.corrcoef(given, ratings)[0, 1]) if np.ptp(given) else 0.0
    if not found:
        raise TooFewError(
            "A correlation needs a set of three or more replies whose ratings differ."
        )
    return found


def mean_r(rows: Sequence[Judged], scores: ArrayLike) -> float:
    return float(np.mean(list(correlations(rows, scores).values())))


def sentence_cosines(rows: Sequence[Judged], models: Models) -> list[float]:
    """Of each reply and the turn before it."""
    return [
        float(sentence_vector(row.context[-1], models) @ sentence_vector(row.response, models))
        for row in rows
    ]


def fair_scores(evaluator: Evaluator, rows: Sequence[Judged]) -> tuple[list[float], int]:
    """A row that was fitted to is scored by the head that left its group out. Counts those rows."""
    weights, widest = evaluator.weights, evaluator.widest
    folds = dict(weights["fitted"].tolist())
    left_out = [next((folds[key] for key in row.keys if key in folds), None) for row in rows]
    scores = [
        chance(_inputs(evaluator, row), widest if fold is None else weights["folds"][fold])
        for row, fold in zip(rows, left_out, strict=True)
    ]
    return scores, sum(fold is not None for fold in left_out)


def evaluate(
    model_store: ModelStore, models: Models, rows: Sequence[Judged], vectors: WordVectors | None
) -> dict[str, Any]:
    version, weights = model_store.load(NAME)
    scores, fitted_to = fair_scores(Evaluator(weights, models), rows)
    by_words = vectors and [vectors.coherence(row.context, row.response) for row in rows]
    note = "Rows that were fitted to are scored by cross-validation, with their group left out."
    return {
        "score": mean_r(rows, scores),
        "baseline": mean_r(rows, sentence_cosines(rows, models)),
        "n": len(rows),
        "model": version,
        "fitted_to": fitted_to,
        "note": note if fitted_to else None,
        "word_vectors": mean_r(rows, by_words) if by_words else None,
        "sets": correlations(rows, scores),
    }


def train(model_store: ModelStore, models: Models, rows: Sequence[Judged], now: int) -> Verdict:
    """Fit to every row, and put the result to use if cross-validation says that it is better."""
    if (groups := len({row.keys[0] for row in rows})) < FEWEST_GROUPS:
        raise TooFewError(f"Training needs {FEWEST_GROUPS} groups of replies; there are {groups}.")

    def judge(weights: Weights) -> float:
        return mean_r(rows, fair_scores(Evaluator(weights, models), rows)[0])

    fitted = fit(shipped(NAME), models, rows)
    return replace_if_better(model_store, NAME, fitted, judge, (len(rows), len(rows)), now)


def fit(base: Weights, models: Models, rows: Sequence[Judged]) -> Weights:
    evaluator = Evaluator(base, models)
    inputs = np.array([_inputs(evaluator, row) for row in rows])
    scale = inputs.std(axis=0) + 1e-3
    scale[-1 - DIMENSIONS : -1] = 1 / VECTOR_WEIGHT
    # Sets have scales and habits of their own, so each is compared only with itself.
    centred, ratings = inputs / scale, _ratings(rows)
    for own in _sets(rows).values():
        centred[own] -= centred[own].mean(axis=0)
        ratings[own] = (ratings[own] - ratings[own].mean()) / (ratings[own].std() or 1)

    def head(chosen: NDArray[np.bool_], width: int) -> Vector:
        given = centred[chosen, :width]
        slopes = np.linalg.solve(
            given.T @ given + PENALTY * np.eye(width), given.T @ ratings[chosen]
        )
        slopes *= LOG_ODDS_PER_SD / scale[:width]
        return np.append(slopes, -inputs[:, :width].mean(axis=0) @ slopes).astype(np.float32)

    folds = np.array([row.keys[0] % FOLDS for row in rows])
    return {
        **base,
        **{name: head(folds >= 0, len(base[name]) - 1) for name in ("words", "full", "read")},
        "folds": np.array([head(folds != fold, len(scale)) for fold in range(FOLDS)]),
        "fitted": np.array([(key, row.keys[0] % FOLDS) for row in rows for key in row.keys]),
    }


def _inputs(evaluator: Evaluator, row: Judged) -> Vector:
    return evaluator.all_inputs(ReplyInContext.of(row.context, row.response))


def _ratings(rows: Sequence[Judged]) -> NDArray[np.float64]:
    return np.array([row.rating for row in rows])


def _sets(rows: Sequence[Judged]) -> dict[str, list[int]]:
    places: dict[str, list[int]] = {}
    for place, row in enumerate(rows):
        places.setdefault(row.set, []).append(place)
    return places
