"""The scorers as they serve: NumPy only. A score is a predicted rating, from about 0 to 1."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from language.encoder import Vector
from language.linear import sigmoid
from learning.model_store import Weights
from learning.scoring.features import Observed

NAME = "scorer"


@dataclass(frozen=True)
class Scorer:
    weights: Weights

    def conversation(self, seen: Observed) -> float:
        if self.weights["kind"] == "linear":
            return self.segments(seen, [seen.whole])[0]
        scores = self._recurrent(seen, [subdialog.span for subdialog in seen.subdialogs])
        pooled = [scores.mean(), scores.max(), scores.min()]
        return float(self.weights["pool.weight"][0] @ pooled + self.weights["pool.bias"][0])

    def segments(self, seen: Observed, spans: Sequence[range]) -> list[float]:
        """`spans` cover the conversation in order: the BiLSTM reads each beside the others."""
        weights = self.weights
        if weights["kind"] == "linear":
            scores = inputs_of(seen, spans, weights["means"]) @ weights["slopes"] + weights["bias"]
        else:  # the rating of a conversation whose segments were all like this one
            scores = self._recurrent(seen, spans) * weights["pool.weight"].sum()
            scores += weights["pool.bias"]
        return [float(score) for score in scores]

    def _recurrent(self, seen: Observed, spans: Sequence[range]) -> Vector:
        """The forward pass of `bilstm.Network`, which a test holds it to."""
        inputs = inputs_of(seen, spans, self.weights["means"])
        inputs /= self.weights["scales"]
        both = [self._lstm(inputs, "l0"), self._lstm(inputs[::-1], "l0_reverse")[::-1], inputs]
        scores: Vector = np.hstack(both) @ self.weights["out.weight"][0]
        return scores

    def _lstm(self, inputs: Vector, direction: str) -> Vector:
        w_in, w_hidden, b_in, b_hidden = (
            self.weights[f"lstm.{part}_{direction}"].astype(np.float32)
            for part in ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
        )
        hidden = cell = np.zeros(w_hidden.shape[1], np.float32)
        states = []
        for given in inputs @ w_in.T + b_in + b_hidden:
            admit, keep, new, show = (given + w_hidden @ hidden).reshape(4, -1)
            cell = sigmoid(keep) * cell + sigmoid(admit) * np.tanh(new)
            hidden = sigmoid(show) * np.tanh(cell)
            states.append(hidden)
        return np.array(states)


def inputs_of(seen: Observed, spans: Sequence[range], means: Vector) -> Vector:
    return np.array([seen.features(span, means) for span in spans])


def in_stars(score: float) -> float:
    return round(1 + 4 * min(1.0, max(0.0, score)), 2)
