"""Fitting the linear ranker, and the rows that every ranker is fitted to."""

import random
from collections.abc import Sequence

import numpy as np
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import expit

from language.encoder import Vector
from learning.dialogues import Dialogue
from learning.model_store import Weights
from learning.ranking.examples import RandomReplies, Target, examples_in
from learning.ranking.features import BUCKETS, Features, Proposal, RankingContext
from learning.ranking.models import linear_inputs

MOST_REPLIES = 15_000
RIVALS = 8
PENALTY = 2.0
SIGNAL_PENALTY = 0.05

Row = tuple[RankingContext, Proposal, float]


def training_rows(dialogues: Sequence[Dialogue], target: Target) -> list[Row]:
    """Each reply with its value, and random replies in the place of the good ones with none."""
    pool = RandomReplies(dialogues)
    valued = [(e, value) for e in examples_in(dialogues) if (value := e.value(target)) is not None]
    rows: list[Row] = []
    for example, value in random.Random(0).sample(valued, min(len(valued), MOST_REPLIES)):
        rivals = pool.rivals_of(example, round(RIVALS * value))
        rows += [(example.context, example.proposal, value)]
        rows += [(example.context, rival, 0.0) for rival in rivals]
    return rows


def fit_linear(features: Sequence[Features], values: Vector) -> Weights:
    """Logistic regression on values between 0 and 1, which scikit-learn's does not take."""
    dense = np.array([linear_inputs(each) for each in features])
    counts = np.array([len(each.terms) for each in features])
    columns = np.concatenate([each.terms for each in features])
    scaled = np.repeat(counts**-0.5, counts).astype(np.float32)
    terms = sparse.csr_array(
        (scaled, columns, np.append(0, counts.cumsum())), (len(dense), BUCKETS)
    )
    penalties = np.full(1 + dense.shape[1] + BUCKETS, PENALTY)
    penalties[: 1 + len(features[0].signals)] = SIGNAL_PENALTY

    def parts(flat: Vector) -> list[Vector]:
        return np.split(flat.astype(np.float32), [1, 1 + dense.shape[1]])

    def loss(flat: Vector) -> tuple[float, Vector]:
        bias, input_weights, term_weights = parts(flat)
        scores = bias + dense @ input_weights + terms @ term_weights
        errors = expit(scores) - values
        slope = np.concatenate([[errors.sum()], errors @ dense, errors @ terms])
        misfit = (np.logaddexp(0, scores) - values * scores).sum(dtype=float)
        return misfit + penalties @ flat**2 / 2, slope + penalties * flat

    start = np.zeros(len(penalties))
    best = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 150})
    bias, input_weights, term_weights = parts(best.x)
    return {
        "kind": np.array("linear"),
        "bias": bias[0],
        "inputs": input_weights,
        "terms": term_weights.astype(np.float16),
    }
