"""How often the next sentence is a good one, by feature set: python -m benchmarks.chains DATA"""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from statistics import fmean

import numpy as np
import typer

from ingest.reading.chain import FEATURES
from language.encoder import DIMENSIONS
from language.models import Models
from training.chains import Decision, Matrix, decisions, fit, highlighted_articles

_DISTANCE, _TEXTRANK = [FEATURES.index("distance")], [FEATURES.index("textrank")]
_PLAIN = list(range(len(FEATURES)))
_SENTENCE = list(range(len(FEATURES), len(FEATURES) + DIMENSIONS))
_CHAIN = [column + DIMENSIONS for column in _SENTENCE]
_ABLATION = {
    "Distance (read the next sentence)": _DISTANCE,
    "TextRank": _TEXTRANK,
    "Sentence embedding": _SENTENCE,
    "Chain embedding": _CHAIN,
    "Chain embedding + TextRank": _CHAIN + _TEXTRANK,
    "Those four": _DISTANCE + _TEXTRANK + _SENTENCE + _CHAIN,
    "Word features": _PLAIN,
    "Word features + both embeddings": _PLAIN + _SENTENCE + _CHAIN,
}
_STRENGTHS = (0.0001, 0.001, 0.02)  # wide feature sets need more regularisation


def all_features(decision: Decision, models: Models) -> Matrix:
    said = " ".join(line.text for line in decision.chain)
    alone = models.encoder.encode_all([line.text for line in decision.candidates])
    chained = models.encoder.encode_all([f"{said} {line.text}" for line in decision.candidates])
    return np.hstack([decision.features(), alone, chained])


def hits(scores: Iterable[Matrix], taken: Sequence[Decision]) -> list[bool]:
    return [each.good[int(np.argmax(row))] for row, each in zip(scores, taken, strict=True)]


def tuned(features: Sequence[Matrix], taken: Sequence[Decision]) -> Callable[[Matrix], Matrix]:
    """Fit with the regularisation that does best on the last third of the training decisions."""
    cut = len(taken) * 2 // 3

    def quality(strength: float) -> int:
        weights = fit(features[:cut], taken[:cut], strength)
        return sum(hits((rows @ weights for rows in features[cut:]), taken[cut:]))

    weights = fit(features, taken, max(_STRENGTHS, key=quality))
    return lambda rows: rows @ weights


def print_row(name: str, right: Sequence[bool], taken: Sequence[Decision]) -> None:
    groups = [
        [hit for hit, each in zip(right, taken, strict=True) if len(each.chain) in lengths]
        for lengths in ((1,), (2,), (1, 2))
    ]
    print(f"| {name} | " + " | ".join(f"{100 * fmean(group):.1f}" for group in groups) + " |")


def main(data: Path) -> None:
    models = Models()
    train, test = (
        [each for row in highlighted_articles(data, held_out=held_out) for each in decisions(row)]
        for held_out in (False, True)
    )
    seen, unseen = ([all_features(each, models) for each in taken] for taken in (train, test))
    print(f"{len(train)} decisions to fit, {len(test)} held out\n")
    print("| Features | First choice | Second choice | Both |\n|---|---|---|---|")
    for name, columns in _ABLATION.items():
        score = tuned([rows[:, columns] for rows in seen], train)
        print_row(name, hits((score(rows[:, columns]) for rows in unseen), test), test)
    shipped = (
        np.array([each.story.score(each.chain, line) for line in each.candidates]) for each in test
    )
    print_row("As shipped: word features + listening costs", hits(shipped, test), test)


if __name__ == "__main__":
    typer.run(main)
