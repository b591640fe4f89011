"""Fitting the classifiers of `language.linear`, and reading what they are fitted to."""

import random
import re
import tomllib
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from language.linear import Classifier, term_value, terms_of
from language.models import Models

Example = tuple[str, str]  # text, label

_FILLINGS = 5
_VECTOR_SCALE = 1.5  # above 1, so that meaning is penalised less than wording


def written_examples(name: str) -> list[Example]:
    """The model-written examples in examples/NAME.toml."""
    path = Path(__file__).parent / "examples" / f"{name}.toml"
    written = tomllib.loads(path.read_text(encoding="utf-8"))
    subjects, dice = entries(written["subjects"]), random.Random(0)
    return [
        (text.replace("{x}", subject), label)
        for label, texts in written["labels"].items()
        for text in entries(texts)
        for subject in dice.sample(subjects, _FILLINGS if "{x}" in text else 1)
    ]


def entries(text: str) -> list[str]:
    return re.split(r"[|\n]", text.strip())


def fit(
    examples: Sequence[Example], models: Models, *, terms: int, strength: float, balance: float = 0
) -> Classifier:
    """Keeps the commonest `terms`; `balance`, from 0 to 1, weights the rare labels up."""
    term_lists = [terms_of(text) for text, _ in examples]
    labels = [label for _, label in examples]
    common = Counter(term for listed in term_lists for term in listed).most_common(terms)
    rows = {term: row for row, (term, _) in enumerate(sorted(common))}
    words = sparse.lil_array((len(examples), len(rows)), dtype=np.float32)
    for index, listed in enumerate(term_lists):
        words[index, [rows[term] for term in listed if term in rows]] = term_value(listed)
    vectors = models.encoder.encode_all([text for text, _ in examples])
    counts = Counter(labels)
    weights = {label: (len(labels) / len(counts) / n) ** balance for label, n in counts.items()}
    model = LogisticRegression(C=strength, class_weight=weights, max_iter=300)
    model.fit(sparse.hstack([words, sparse.csr_array(vectors * _VECTOR_SCALE)]).tocsr(), labels)
    coefficients, bias = model.coef_.T, model.intercept_
    if len(counts) == 2:  # scikit-learn keeps only the second label's side
        coefficients, bias = np.hstack([0 * coefficients, coefficients]), np.append(0, bias)
    return Classifier(
        labels=tuple(model.classes_),
        rows=rows,
        term_weights=coefficients[: len(rows)],
        vector_weights=coefficients[len(rows) :] * _VECTOR_SCALE,
        bias=bias,
    )
