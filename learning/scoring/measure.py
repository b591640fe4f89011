"""Correlations with ratings: of scores, of length, and of each act."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean

import numpy as np
from numpy.typing import ArrayLike

from language.models import Models
from learning.dialogues import Dialogue
from learning.scoring.acts import Act
from learning.scoring.features import Observed, observe

FEWEST = 4  # pairs of values for which an interval exists
Z_95 = 1.96


@dataclass(frozen=True)
class Correlation:
    r: float
    low: float  # the 95% interval, by Fisher's transformation
    high: float
    n: int


@dataclass(frozen=True)
class ActCorrelation:
    act: Act
    turns: int
    count: Correlation | None  # None with too few ratings, or nothing that varies
    share: Correlation | None


def correlation(
    first: ArrayLike, second: ArrayLike, independent: int | None = None
) -> Correlation | None:
    """Pearson's r. `independent` is how many observations the values stem from, if fewer."""
    pairs = np.array([first, second], float)
    n = independent or pairs.shape[1]
    if n < FEWEST or np.ptp(pairs, axis=1).min() < 1e-9:
        return None
    r = float(np.corrcoef(pairs)[0, 1])
    centre, spread = math.atanh(r * (1 - 1e-12)), Z_95 / math.sqrt(n - 3)
    return Correlation(r, min(r, math.tanh(centre - spread)), max(r, math.tanh(centre + spread)), n)


def act_correlations(
    counts: ArrayLike, lengths: ArrayLike, ratings: ArrayLike
) -> list[ActCorrelation]:
    """`counts` has a row for each conversation, and a column for each act."""
    columns = np.reshape(counts, (-1, len(Act))).T
    return [
        ActCorrelation(
            act,
            int(column.sum()),
            correlation(column, ratings),
            correlation(column / np.maximum(1, lengths), ratings),
        )
        for act, column in zip(Act, columns, strict=True)
    ]


def observe_rated(dialogues: Iterable[Dialogue], models: Models) -> list[Observed]:
    return [observe(d, models) for d in dialogues if d.rating is not None and d.is_two_sided]


def within_sets(
    score: Callable[[Observed], float], rated: Sequence[Observed]
) -> dict[str, Correlation | None]:
    sets = {
        name: [seen for seen in rated if seen.dialogue.set == name]
        for name in sorted({seen.dialogue.set for seen in rated})
    }
    return {
        name: correlation([*map(score, its)], [seen.dialogue.rating or 0 for seen in its])
        for name, its in sets.items()
        if len(its) >= FEWEST and len({seen.dialogue.rating for seen in its}) > 1
    }


def mean_r(correlations: Iterable[Correlation | None]) -> float:
    """A score that never varies tells nothing, and counts as 0."""
    return fmean([each.r if each else 0 for each in correlations] or [0])


def length(seen: Observed) -> float:
    return seen.dialogue.length
