"""What training and evaluating have in common, for the ranker and the scorer."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from graph.errors import SegueError
from learning.dialogues import Dialogue
from learning.model_store import ModelStore, Weights

FITTED = "fitted"  # the entry of a model's weights that lists the dialogues it was fitted to


class TooFewError(SegueError):
    """There is too little to learn from, or to judge by; nothing was changed."""


@dataclass(frozen=True)
class Verdict:
    replaced: bool
    version: str  # in use now
    score: float  # the new model's, on the held-back conversations
    baseline: float  # that of the model that was in use
    fitted_to: int  # conversations
    held_back: int


def replace_if_better(
    model_store: ModelStore,
    name: str,
    new: Weights,
    judge: Callable[[Weights], float],
    sizes: tuple[int, int],
    now: int,
) -> Verdict:
    version, old = model_store.load(name)
    score, baseline = judge(new), judge(old)
    if score > baseline:
        version = model_store.put(name, new, now)
    return Verdict(score > baseline, version, score, baseline, *sizes)


def noting_fitted(weights: Weights, dialogues: Iterable[Dialogue]) -> Weights:
    return {**weights, FITTED: np.array(sorted(d.fingerprint for d in dialogues), np.uint32)}


def unseen_by(weights: Weights, dialogues: Sequence[Dialogue]) -> list[Dialogue]:
    fitted = set(weights[FITTED].tolist())
    return [dialogue for dialogue in dialogues if dialogue.fingerprint not in fitted]
