"""`segue train ranker` and `segue evaluate ranker`."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any, Literal

import numpy as np

from language.models import Models, require_torch
from learning import contest
from learning.dialogues import Dialogue, split
from learning.model_store import ModelStore, Weights
from learning.ranking.examples import Target, examples_in
from learning.ranking.features import features_of
from learning.ranking.linear import fit_linear, training_rows
from learning.ranking.measure import LIKED, precision
from learning.ranking.models import NAME, cosine, scorer_from

Kind = Literal["linear", "neural"]

FEWEST_TO_FIT = (20, 60)  # conversations with a good reply, and good replies
FEWEST_TO_JUDGE = (5, 15)


def fit(dialogues: Sequence[Dialogue], models: Models, kind: Kind, target: Target) -> Weights:
    fitter = fit_linear
    if kind == "neural":
        require_torch("neural ranker")
        from learning.ranking.neural import fit_neural

        fitter = fit_neural
    rows = training_rows(dialogues, target)
    features = [features_of(context, proposal, models) for context, proposal, _ in rows]
    values = np.array([value for _, _, value in rows], np.float32)
    return contest.noting_fitted(fitter(features, values), dialogues)


def train(
    model_store: ModelStore,
    models: Models,
    dialogues: Sequence[Dialogue],
    now: int,
    kind: Kind = "linear",
    target: Target = Target.COMBINED,
) -> contest.Verdict:
    fitting, held_back = split(dialogues)
    _require(fitting, target, FEWEST_TO_FIT, "to learn from")
    _require(held_back, target, FEWEST_TO_JUDGE, "in the fifth that is held back")

    def judge(weights: Weights) -> float:
        return precision(scorer_from(weights, models), held_back, target).overall

    new, sizes = fit(fitting, models, kind, target), (len(fitting), len(held_back))
    return contest.replace_if_better(model_store, NAME, new, judge, sizes, now)


def evaluate(
    model_store: ModelStore, models: Models, dialogues: Sequence[Dialogue]
) -> dict[str, Any]:
    version, weights = model_store.load(NAME)
    unseen = contest.unseen_by(weights, dialogues)
    ours = precision(scorer_from(weights, models), unseen, among=dialogues)
    if ours.against_random is None:
        raise contest.TooFewError(
            "Nothing to measure: that takes a reply with a thumb up or followed by praise, in a "
            "dialogue that the ranker was not fitted to, and another dialogue to draw rivals from."
        )
    baseline = precision(cosine(models), unseen, among=dialogues)
    return {
        "score": ours.against_random,
        "baseline": baseline.against_random,
        "against_disliked": ours.against_disliked,
        "against_disliked_baseline": baseline.against_disliked,
        "n": ours.liked,
        "model": version,
        "left_out_as_fitted": len(dialogues) - len(unseen),
        "ranker": asdict(ours),
        "minilm_cosine": asdict(baseline),
    }


def _require(
    dialogues: Sequence[Dialogue], target: Target, fewest: tuple[int, int], purpose: str
) -> None:
    good = [e.dialogue.id for e in examples_in(dialogues) if (e.value(target) or 0) >= LIKED]
    if len(set(good)) < fewest[0] or len(good) < fewest[1]:
        raise contest.TooFewError(
            f"Too few conversations {purpose}: {len(good)} good replies in {len(set(good))} "
            f"conversations, where {fewest[1]} in {fewest[0]} are needed. A good reply has a thumb "
            "up or praise, or is in a well-rated or long conversation, as --target says. "
            "The ranker in use is unchanged."
        )
