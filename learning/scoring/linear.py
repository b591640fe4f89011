"""Fitting the linear scorer to conversation ratings."""

from collections.abc import Sequence

import numpy as np

from language.encoder import Vector
from learning.model_store import Weights
from learning.scoring.acts import Act
from learning.scoring.features import FEATURES, Observed

PENALTY = 3.0
# Where each slope starts, and stays if the ratings say little: a data set in which no bot offers
# a topic cannot show that turning one down is bad.
EXPECTED: dict[str, float] = {
    Act.ACCEPT_TOPIC: 0.2,
    Act.REJECT_TOPIC: -0.3,
    Act.FOLLOW_AND_NON_NEGATIVE: 0.1,
    Act.INTERESTED_IN_CONTENT: 0.3,
    Act.NOT_INTERESTED_IN_CONTENT: -0.5,
    Act.POSITIVE_TO_CONTENT: 0.3,
    Act.NEGATIVE_TO_CONTENT: -0.1,
    Act.POSITIVE_TO_BOT: 0.3,
    Act.NEGATIVE_TO_BOT: -0.5,
}


def fit_linear(rated: Sequence[Observed]) -> Weights:
    means = usual_values(rated)
    inputs = np.array([seen.features(seen.whole, means) for seen in rated])
    expected = np.array([EXPECTED.get(name, 0.0) for name in (*FEATURES, "length")])
    unexplained = levelled_ratings(rated) - inputs @ expected
    centred = inputs - inputs.mean(axis=0, dtype=np.float64)  # so that the bias is not penalised
    ridge = centred.T @ centred + PENALTY * np.eye(len(expected))
    slopes = np.linalg.solve(ridge, centred.T @ unexplained)
    return {
        "kind": np.array("linear"),
        "means": means,
        "slopes": expected + slopes,
        "bias": np.array((unexplained - inputs @ slopes).mean()),
    }


def usual_values(rated: Sequence[Observed]) -> Vector:
    rows = np.vstack([seen.rows for seen in rated])
    means: Vector = np.nansum(rows, axis=0) / np.maximum(1, (~np.isnan(rows)).sum(axis=0))
    return means.astype(np.float32)


def levelled_ratings(rated: Sequence[Observed]) -> Vector:
    """Each set moved to the common mean, so that a generous set is not learned as a good one."""
    ratings = np.array([seen.dialogue.rating for seen in rated], np.float32)
    _, sets = np.unique([seen.dialogue.set for seen in rated], return_inverse=True)
    set_means = np.bincount(sets, ratings) / np.bincount(sets)
    levelled: Vector = ratings - set_means[sets] + ratings.mean()
    return levelled.astype(np.float32)
