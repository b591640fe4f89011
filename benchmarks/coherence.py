"""Each measure of coherence against people's scores: Pearson's r in each set, and the mean."""

from pathlib import Path

import numpy as np
import typer

from language.models import Models
from learning.coherence.evaluator import NAME, Evaluator, chance
from learning.coherence.features import ReplyInContext
from learning.coherence.judgments import (
    FOLDS,
    correlations,
    fair_scores,
    fit,
    mean_r,
    read_judged,
    sentence_cosines,
)
from learning.coherence.word_vectors import word_vectors
from learning.model_store import shipped


def main(data: Path) -> None:
    rows = read_judged(data / "dialog/judged_responses.jsonl.gz")
    models, weights = Models(), shipped(NAME)
    vectors, evaluator = word_vectors(models, None), Evaluator(weights, models)
    measures = {
        "word vectors": [vectors.coherence(row.context, row.response) for row in rows],
        "sentence vectors": sentence_cosines(rows, models),
        "shipped, in a turn": [evaluator.quickly(row.context, row.response) for row in rows],
        "without the reranker": [
            chance(evaluator.inputs(ReplyInContext.of(row.context, row.response)), weights["full"])
            for row in rows
        ],
        "shipped": [evaluator(row.context, row.response) for row in rows],
        "cross-validated": fair_scores(Evaluator(fit(weights, models, rows), models), rows)[0],
    }
    for side, half in enumerate(("The watched half", "The other half")):
        places = [at for at, row in enumerate(rows) if row.keys[0] // FOLDS % 2 == side]
        own = [rows[at] for at in places]
        print(f"{half}: {len(own)} replies")
        for name, every in measures.items():
            scores = np.array(every)[places]
            each = "  ".join(f"{of} {r:.2f}" for of, r in correlations(own, scores).items())
            print(f"{name:20} {mean_r(own, scores):.3f}  {each}")


if __name__ == "__main__":
    typer.run(main)
