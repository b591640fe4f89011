"""Fits the weights that rank a story's sentences: python -m training.answers DATA"""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import typer
from sklearn.linear_model import LogisticRegression

from benchmarks.answers import Case, load_cases
from dialog.answering.kinds import read_question
from dialog.answering.retrieval import FEATURES, MEANING, WEIGHTS_FILE, features, matches, meanings
from language.models import Models


def fit(cases: Sequence[Case], models: Models) -> dict[str, float]:
    """Logistic regression on the difference between a right sentence and each wrong one."""
    differences = []
    for case in cases:
        question = read_question(case.question)
        if not case.right or not question.terms:
            continue
        for sentences in (case.passage, case.story):
            by_words = features(question, sentences, matches(question, sentences))
            rows = np.column_stack([by_words, meanings(question.words, sentences, models)])
            right = np.array([sentence.id in case.right for sentence in sentences])
            differences.append(rows[right][rows[right, 0].argmax()] - rows[~right])
    better = np.concatenate(differences)
    labels = np.repeat([1, 0], len(better))
    model = LogisticRegression(C=0.3, fit_intercept=False).fit(np.vstack([better, -better]), labels)
    return dict(zip((*FEATURES, MEANING), model.coef_[0].round(3).tolist(), strict=True))


def main(data: Path) -> None:
    models = Models()
    fitted = fit(load_cases(data, models, held_out=False), models)
    WEIGHTS_FILE.write_text(json.dumps(fitted, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    typer.run(main)
