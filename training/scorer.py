"""Fits the shipped scorer to convai2017, less the held-back fifth."""

from dialog.learning.scoring.measure import observe_rated
from dialog.learning.scoring.training import fit
from dialog.learning.shelf import SHIPPED_FOLDER, packed
from language.models import Models
from training.ranker import licensed_split, rated_dialogues


def main() -> None:
    fitting, _ = licensed_split(rated_dialogues(__doc__))
    weights = fit(observe_rated(fitting, Models()), "linear")
    (SHIPPED_FOLDER / "scorer.npz").write_bytes(packed(weights))


if __name__ == "__main__":
    main()
