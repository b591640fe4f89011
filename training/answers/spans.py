"""Fits the head that finds a short answer among the reranker's token states."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize

from dialog.answering.question import read_question, terms_in
from dialog.answering.spans import token_features
from ingest.reading.splitting import split_sentences
from language.minilm import Vector
from language.reranker import Reranker
from training.rows import Row

SHRINKAGE = 0.01


@dataclass(frozen=True, slots=True)
class SpanExample:
    states: Vector
    ends: tuple[int, int] = (0, 0)  # the rows of the answer's first and last tokens; 0 for none


def examples_of(reranker: Reranker, paragraph: str, asked: Row) -> Iterator[SpanExample]:
    """The sentence that answers, and the one that looks most like it and does not."""
    question, answer = read_question(asked["question"]), asked["answers"][0]
    others = []
    for sentence in split_sentences(paragraph):
        start = answer["start"] - paragraph.find(sentence)
        if not 0 <= start <= len(sentence) - len(answer["text"]):
            others += [sentence] * (answer["text"] not in sentence)
            continue
        read = reranker.read(question.text, sentence)
        rows, features = token_features(question, read, sentence, 0)
        last = start + len(answer["text"]) - 1
        first, last = read.tokens.char_to_token(start, 1), read.tokens.char_to_token(last, 1)
        if first in rows and last in rows:
            yield SpanExample(features, (rows.index(first), rows.index(last)))
    if others:
        decoy = max(others, key=lambda sentence: len(terms_in(sentence) & question.terms.keys()))
        read = reranker.read(question.text, decoy)
        yield SpanExample(token_features(question, read, decoy, 0)[1])


def fit_span_head(examples: Sequence[SpanExample]) -> Vector:
    states = np.concatenate([example.states for example in examples])
    lengths = [len(example.states) for example in examples]
    starts = np.cumsum([0, *lengths[:-1]])
    right = np.zeros((len(states), 2), np.float32)
    right[starts[:, None] + np.array([example.ends for example in examples]), [0, 1]] = 1

    def loss(flat: Vector) -> tuple[float, Vector]:
        head = flat.reshape(-1, 2).astype(np.float32)
        odds = np.exp(states @ head, dtype=np.float64)
        chances = odds / np.repeat(np.add.reduceat(odds, starts), lengths, axis=0)
        count = 2 * len(examples)
        value = -np.log(chances[right > 0]).sum() / count + SHRINKAGE * (flat**2).sum()
        slope = (states.T @ (chances - right).astype(np.float32)).ravel() / count
        return float(value), slope + 2 * SHRINKAGE * flat

    start = np.zeros(2 * states.shape[1])
    fitted = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 60})
    head: Vector = fitted.x.reshape(-1, 2).astype(np.float32)
    return head
