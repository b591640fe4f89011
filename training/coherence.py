"""Fits the shipped coherence evaluator to self_dialogue and to convai2017's thumbs."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import typer
from sklearn.linear_model import LogisticRegression

from language.encoder import DIMENSIONS, Vector
from language.models import Models
from learning.coherence.evaluator import NAME, Evaluator
from learning.coherence.features import (
    AFFINITIES,
    ReplyInContext,
    of_words,
    pair_states,
    sentence_vector,
    word_pairs,
)
from learning.model_store import SHIPPED_FOLDER, Weights, packed
from training.rows import read_rows

ENCODED_ONE_IN = 5  # conversations; encoding is the slow part
JUDGED_ONE_IN = 8  # of those: kept from the maps and affinities, so that the heads see them fairly
RANK = 96
RIDGE = 1e-3
SMOOTHING = 10
PROBE_SHARE = 0.5
AFFINITY_STEPS = 16  # to a unit of log-odds


def exchanges_in(conversations: Sequence[Sequence[str]]) -> list[ReplyInContext]:
    return [ReplyInContext.of(t[:end], t[end]) for t in conversations for end in range(1, len(t))]


def affinities(exchanges: Sequence[ReplyInContext]) -> Weights:
    """How much likelier each pair of words is in a true exchange than in a shuffled one."""
    counts = np.full((2, AFFINITIES), float(SMOOTHING))
    others = random.Random(0).sample(exchanges, len(exchanges))
    for own, other in zip(exchanges, others, strict=True):
        counts[0, word_pairs(own.last, own.reply)] += 1
        counts[1, word_pairs(other.last, own.reply)] += 1
    return {"affinities": (AFFINITY_STEPS * np.log(counts[0] / counts[1])).round().astype(np.int8)}


def maps(exchanges: Sequence[ReplyInContext], models: Models) -> Weights:
    """Canonical correlation: the directions in which a context best predicts its reply."""
    texts = [text for each in exchanges for text in (each.earlier, each.last, each.reply)]
    vectors = np.array([sentence_vector(text, models) for text in texts]).reshape(
        len(exchanges), -1
    )
    means = vectors.mean(axis=0)
    contexts, replies = np.hsplit(vectors - means, [2 * DIMENSIONS])
    first, second = _whitening(contexts), _whitening(replies)
    left, strengths, right = np.linalg.svd(first.T @ contexts.T @ replies @ second / len(replies))
    found = {
        "context_mean": means[: 2 * DIMENSIONS],
        "reply_mean": means[2 * DIMENSIONS :],
        "context_map": first @ left[:, :RANK] * strengths[:RANK] ** 0.5,
        "reply_map": second @ right[:RANK].T * strengths[:RANK] ** 0.5,
    }
    return {name: array.astype(np.float16) for name, array in found.items()}


def _whitening(rows: Vector) -> Vector:
    spreads, directions = np.linalg.eigh(rows.T @ rows / len(rows))
    return np.asarray(directions / np.sqrt(spreads + RIDGE), np.float32)


def spoiled(exchanges: Sequence[ReplyInContext]) -> Iterator[ReplyInContext]:
    """The ways in which bots go wrong: off the subject, an echo, or a stutter."""
    dice = random.Random(0)
    for each in exchanges:
        words = each.reply.split()
        stutter = " ".join(words + words[dice.randint(0, len(words)) // 2 :])
        echo = dice.choice([each.earlier or each.last, each.last])
        faults = (dice.choice(exchanges).reply, echo, stutter)
        yield replace(each, reply=dice.choices(faults, (6, 1, 1))[0])


def thumbed(data: Path) -> Iterator[tuple[ReplyInContext, bool]]:
    for row in read_rows(data / "dialog/rated.jsonl.gz"):
        said = [turn["text"] for turn in row["turns"]]
        for end, turn in enumerate(row["turns"]):
            if row["set"] == "convai2017" and end and turn["speaker"] == "bot" and turn["thumb"]:
                yield ReplyInContext.of(said[:end], said[end]), turn["thumb"] > 0


def head(inputs: Vector, good: Sequence[bool], width: int) -> Vector:
    means, spreads = inputs.mean(axis=0), inputs.std(axis=0)
    model = LogisticRegression(C=0.002, max_iter=300).fit((inputs - means) / spreads, good)
    slopes = model.coef_[0] / spreads
    return np.concatenate([slopes, np.zeros(width - len(slopes)), [-means @ slopes]], dtype="f4")


def fit(data: Path, models: Models) -> Weights:
    rows = read_rows(data / "dialog/conversations.jsonl.gz")
    talks = [row["turns"] for row in rows if row["set"] == "self_dialogue"]
    kept_out = ENCODED_ONE_IN * JUDGED_ONE_IN
    others = {number: talk for number, talk in enumerate(talks) if number % kept_out}
    encoded = [talk for number, talk in others.items() if number % ENCODED_ONE_IN == 0]
    base = {
        **affinities(exchanges_in(list(others.values()))),
        **maps(exchanges_in(encoded), models),
    }
    true = exchanges_in(talks[::kept_out])
    examples = [*((e, True) for e in true), *((e, False) for e in spoiled(true)), *thumbed(data)]
    evaluator, good = Evaluator(base, models), [is_good for _, is_good in examples]
    inputs = np.array([evaluator.inputs(exchange) for exchange, _ in examples])
    states = np.array([pair_states(exchange, models) for exchange, _ in examples])
    words = len(of_words(true[0], base))
    full = head(inputs[:, :-DIMENSIONS], good, inputs.shape[1])
    return {
        **base,
        "kind": np.array("linear"),
        "fitted": np.zeros((0, 2), int),
        "words": head(inputs[:, :words], good, words),
        "full": full,
        "probe": head(states, good, states.shape[1]),
        # The probe has seen these examples, so fitting its share to them would flatter it.
        "read": np.insert(full * (1 - PROBE_SHARE), -1, PROBE_SHARE),
    }


def main(data: Path) -> None:
    (SHIPPED_FOLDER / f"{NAME}.npz").write_bytes(packed(fit(data, Models())))


if __name__ == "__main__":
    typer.run(main)
