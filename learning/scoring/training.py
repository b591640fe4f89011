"""`segue train scorer` and `segue evaluate scorer`."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any, Literal

from language.models import Models, require_torch
from learning import contest
from learning.dialogues import Dialogue, split
from learning.model_store import ModelStore, Weights
from learning.scoring.features import Observed
from learning.scoring.linear import fit_linear
from learning.scoring.measure import FEWEST, length, mean_r, observe_rated, within_sets
from learning.scoring.models import NAME, Scorer

Kind = Literal["linear", "bilstm"]

FEWEST_TO_FIT, FEWEST_TO_JUDGE = 50, 10


def fit(rated: Sequence[Observed], kind: Kind) -> Weights:
    fitter = fit_linear
    if kind == "bilstm":
        require_torch("BiLSTM")
        from learning.scoring.bilstm import fit_bilstm

        fitter = fit_bilstm
    return contest.noting_fitted(fitter(rated), (seen.dialogue for seen in rated))


def train(
    model_store: ModelStore,
    models: Models,
    dialogues: Sequence[Dialogue],
    now: int,
    kind: Kind = "linear",
) -> contest.Verdict:
    fitting, held_back = (observe_rated(part, models) for part in split(dialogues))
    if len(fitting) < FEWEST_TO_FIT or len(held_back) < FEWEST_TO_JUDGE:
        raise contest.TooFewError(
            f"Too few rated conversations: {len(fitting)} to learn from and {len(held_back)} held "
            f"back, where {FEWEST_TO_FIT} and {FEWEST_TO_JUDGE} are needed. "
            "The scorer in use is unchanged."
        )

    def judge(weights: Weights) -> float:
        return mean_r(within_sets(Scorer(weights).conversation, held_back).values())

    sizes = (len(fitting), len(held_back))
    return contest.replace_if_better(model_store, NAME, fit(fitting, kind), judge, sizes, now)


def evaluate(
    model_store: ModelStore, models: Models, dialogues: Sequence[Dialogue]
) -> dict[str, Any]:
    version, weights = model_store.load(NAME)
    unseen = contest.unseen_by(weights, dialogues)
    rated = observe_rated(unseen, models)
    ours, baseline = within_sets(Scorer(weights).conversation, rated), within_sets(length, rated)
    if not ours:
        raise contest.TooFewError(
            f"Nothing to measure: that takes a set of {FEWEST} or more dialogues, not all rated "
            "alike, in which both sides speak and to which the scorer was not fitted."
        )
    return {
        "score": mean_r(ours.values()),
        "baseline": mean_r(baseline.values()),
        "n": sum(seen.dialogue.set in ours for seen in rated),
        "model": version,
        "left_out_as_fitted": len(dialogues) - len(unseen),
        "scorer": {name: each and asdict(each) for name, each in ours.items()},
        "length": {name: each and asdict(each) for name, each in baseline.items()},
    }
