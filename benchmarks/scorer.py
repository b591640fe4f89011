"""Prints the scorers' correlations with ratings within each set, and those of the acts."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import typer

from language.models import Models
from learning.scoring import measure
from learning.scoring.features import Observed
from learning.scoring.linear import levelled_ratings
from learning.scoring.measure import Correlation
from learning.scoring.models import Scorer
from learning.scoring.training import fit
from training.ranker import LICENSED, rated_dialogues


def main(data: Path) -> None:
    rated = measure.observe_rated(rated_dialogues(data), Models())
    fitting = [seen for seen in rated if not seen.dialogue.is_held_back]
    held_back = [seen for seen in rated if seen.dialogue.is_held_back]
    licensed = [seen for seen in fitting if seen.dialogue.set == LICENSED]
    rest = [seen for seen in rated if seen.dialogue.is_held_back or seen.dialogue.set != LICENSED]
    compare(f"Fitted to {LICENSED}", licensed, rest)
    compare("Fitted to every set", fitting, held_back)
    print(f"\n| Act ({len(rated):,} dialogues) | Turns | Count | Share |\n|---|---|---|---|")
    counts, lengths = [seen.act_counts for seen in rated], [*map(measure.length, rated)]
    for row in measure.act_correlations(np.array(counts), lengths, levelled_ratings(rated)):
        print(f"| {row.act} | {row.turns:,} | {interval(row.count)} | {interval(row.share)} |")


def compare(title: str, fitting: Sequence[Observed], tests: Sequence[Observed]) -> None:
    scorers: dict[str, Callable[[Observed], float]] = {
        "Length": measure.length,
        "Linear": Scorer(fit(fitting, "linear")).conversation,
        "BiLSTM": Scorer(fit(fitting, "bilstm")).conversation,
    }
    results = {name: measure.within_sets(score, tests) for name, score in scorers.items()}
    sets = [f"{name} ({each and each.n})" for name, each in results["Length"].items()]
    print(f"\n| {title} | {' | '.join(sets)} | Mean |\n|{'---|' * (len(sets) + 2)}")
    for name, result in results.items():
        cells = [each.r if each else 0 for each in result.values()]
        cells.append(measure.mean_r(result.values()))
        print(f"| {name} | {' | '.join(f'{r:.2f}' for r in cells)} |", flush=True)


def interval(found: Correlation | None) -> str:
    return f"{found.r:.2f} ({found.low:.2f} to {found.high:.2f})" if found else ""


if __name__ == "__main__":
    typer.run(main)
