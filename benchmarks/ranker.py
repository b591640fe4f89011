"""Prints the rankers' precision@1 by training target, and the curve over training size."""

from collections.abc import Sequence
from pathlib import Path

import typer

from benchmarks.dual_encoder import fit_dual_encoder
from language.models import Models
from learning.dialogues import Dialogue
from learning.ranking.examples import Target
from learning.ranking.linear import training_rows
from learning.ranking.measure import precision
from learning.ranking.models import Scorer, cosine, handcrafted, scorer_from
from learning.ranking.training import fit
from training.ranker import licensed_split, rated_dialogues

SIZES = (100, 400)  # dialogues; the first table has the full size
HEADER = "\n| Ranker | {} | Random | Own set | Disliked | Same dialogue |\n" + "|---" * 6 + "|"


def main(data: Path) -> None:
    dialogues, models = rated_dialogues(data), Models()
    fitting, unseen = licensed_split(dialogues)

    def show(name: str, condition: object, scorer: Scorer) -> None:
        found = precision(scorer, unseen, among=dialogues)
        shares = (found.against_random, found.against_own_set)
        cells = [
            f"{share:.3f}" for share in (*shares, found.against_disliked, found.within_dialogue)
        ]
        print(f"| {name} | {condition} | {' | '.join(cells)} |", flush=True)

    def show_fitted(condition: object, some: Sequence[Dialogue], target: Target) -> None:
        show("Linear", condition, scorer_from(fit(some, models, "linear", target), models))
        show("Neural", condition, scorer_from(fit(some, models, "neural", target), models))

    print(HEADER.format("Target"))
    show("Handcrafted", "", handcrafted)
    show("MiniLM cosine", "", cosine(models))
    for target in Target:
        show_fitted(target, fitting, target)
        show("Dual encoder", target, fit_dual_encoder(training_rows(fitting, target)))
    print(HEADER.format(f"Dialogues, of {len(fitting):,}"))
    for size in SIZES:
        for target in (Target.COMBINED, Target.LENGTH):
            show_fitted(f"{size}, {target}", fitting[:: len(fitting) // size][:size], target)


if __name__ == "__main__":
    typer.run(main)
