"""Fitting the classifiers of `language.linear`, and reading what they are fitted to."""

import random
import re
import tomllib
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from language.linear import Classifier, term_value, terms_of
from language.models import Models

Example = tuple[str, str]  # text, label

_FILLINGS = 5
_VECTOR_SCALE = 1.5  # above 1, so that meaning is penalised less than wording


def written_examples(name: str, fillings: int = _FILLINGS, seed: int = 0) -> list[Example]:
    """The model-written examples in examples/NAME.toml, with each {slot} filled in some ways."""
    written, dice = read_written(name), random.Random(seed)
    return [
        (filled, label)
        for label, texts in written["labels"].items()
        for text in entries(texts)
        for filled in fill(text, written["slots"], fillings, dice)
    ]


def read_written(name: str) -> dict[str, dict[str, str]]:
    path = Path(__file__).parent / "examples" / f"{name}.toml"
    return tomllib.loads(path.read_text(encoding="utf-8"))


def fill(text: str, slots: Mapping[str, str], fillings: int, dice: random.Random) -> list[str]:
    if not (slot := re.search(r"\{(\w+)\}", text)):
        return [text]
    return [text.replace(slot[0], each) for each in dice.sample(entries(slots[slot[1]]), fillings)]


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
