"""A linear classifier over a text's words and its sentence vector."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from language.encoder import Vector

Odds = TypeVar("Odds", float, NDArray[Any])


def sigmoid(log_odds: Odds) -> Odds:
    """Through tanh, which cannot overflow."""
    return cast(Odds, (1 + np.tanh(log_odds / 2)) / 2)


def terms_of(text: str) -> list[str]:
    """Words and pairs of words, with the two ends of the text marked."""
    words = text.split()
    return sorted({*words, *map(" ".join, pairwise(["^", *words, "$"]))})


def term_value(terms: list[str]) -> float:
    """What each term counts for, so that a long text weighs no more than a short one."""
    return float(len(terms) ** -0.5)


@dataclass(frozen=True)
class Classifier:
    labels: tuple[str, ...]
    rows: Mapping[str, int]  # each known term's row in `term_weights`
    term_weights: Vector
    vector_weights: Vector
    bias: Vector

    def probabilities(self, text: str, vector: Vector) -> dict[str, float]:
        terms = terms_of(text)
        known = [self.rows[term] for term in terms if term in self.rows]
        scores = self.term_weights[known].sum(axis=0) * term_value(terms)
        scores += vector @ self.vector_weights + self.bias
        odds = np.exp(scores - scores.max())
        return dict(zip(self.labels, (odds / odds.sum()).tolist(), strict=True))

    def save(self, path: Path) -> None:
        np.savez_compressed(
            path,
            labels=np.array(self.labels),
            terms=np.array("\n".join(self.rows).encode()),
            # Rounding costs no accuracy, and halves the compressed size.
            term_weights=(np.round(self.term_weights * 8) / 8).astype(np.float16),
            vector_weights=self.vector_weights.astype(np.float16),
            bias=self.bias.astype(np.float32),
        )


@cache
def load_classifier(path: Path) -> Classifier:
    with np.load(path) as stored:
        terms = stored["terms"].item().decode().split("\n")
        return Classifier(
            labels=tuple(stored["labels"].tolist()),
            rows={term: row for row, term in enumerate(terms)},
            term_weights=stored["term_weights"].astype(np.float32),
            vector_weights=stored["vector_weights"].astype(np.float32),
            bias=stored["bias"],
        )
