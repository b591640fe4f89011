"""Fits the shipped scorer to convai2017, less the held-back fifth."""

from pathlib import Path
from statistics import fmean

import typer

from language.models import Models
from learning.model_store import SHIPPED_FOLDER, packed
from learning.scoring.measure import observe_rated
from learning.scoring.models import Scorer
from learning.scoring.training import fit
from training.ranker import licensed_split, rated_dialogues


def main(data: Path) -> None:
    fitting, _ = licensed_split(rated_dialogues(data))
    rated = observe_rated(fitting, Models())
    weights = fit(rated, "linear")
    # How harshly that set's bots were rated says nothing of Segue, so the usual becomes 3 of 5.
    usual = fmean(map(Scorer(weights).conversation, rated))
    centred = {**weights, "bias": weights["bias"] + 0.5 - usual}
    (SHIPPED_FOLDER / "scorer.npz").write_bytes(packed(centred))


if __name__ == "__main__":
    typer.run(main)
