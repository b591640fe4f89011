"""Examples as tensors, and the loss on them."""

import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import torch
from tokenizers import Encoding, Tokenizer
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from dialog.understanding.network import ACTS, NONE, REQUEST, SPANS, model_input, word_starts
from dialog.understanding.types import Intent
from training.frames.example import ANY_DETAIL, Example
from training.frames.turns import PAIRED_ACTS
from training.frames.written import CHOOSING_HEADS, SPAN_MARKS

Labels = Mapping[str, Sequence[str]]

_BATCH_TOKENS = 560
_IGNORED = -100
_SMOOTHING = 0.02
_WEIGHTS = {ACTS: 0.3, "act": 1, "concern": 1, "sentiment": 0.3, SPANS: 0.7, REQUEST: 0.2}


@dataclass(frozen=True)
class Batch:
    inputs: dict[str, Tensor]
    said: Tensor
    targets: dict[str, Tensor]


def labels_of(examples: Sequence[Example]) -> Labels:
    chosen = {
        head: sorted({label for each in examples for label in each.labels.get(head, ())})
        for head in CHOOSING_HEADS
    }
    chosen["act"] = sorted(a for a in {*chosen["act"], *PAIRED_ACTS} if not a.endswith(ANY_DETAIL))
    intents = [intent.value for intent in Intent]
    return {**chosen, ACTS: intents, SPANS: list(SPAN_MARKS.values()), REQUEST: [NONE, REQUEST]}


def batches(
    examples: Sequence[Example], labels: Labels, tokenizer: Tokenizer, dice: random.Random
) -> Iterator[Batch]:
    """Each of one length, so that nothing is spent on padding."""
    by_length: dict[int, list[tuple[Example, Encoding]]] = {}
    for example in dice.sample(examples, len(examples)):
        tokens = tokenizer.encode(*model_input(example.text, example.prompt))
        if 0 in tokens.sequence_ids and not tokens.overflowing:
            by_length.setdefault(len(tokens), []).append((example, tokens))
    chunks = [
        rows[start : start + _BATCH_TOKENS // length]
        for length, rows in by_length.items()
        for start in range(0, len(rows), _BATCH_TOKENS // length)
    ]
    dice.shuffle(chunks)
    return (_batch(chunk, labels) for chunk in chunks)


def loss_of(scores: Mapping[str, Tensor], batch: Batch) -> Tensor:
    """Summed over the rows, so that a short batch counts for less."""
    total = torch.zeros(())
    for head, target in batch.targets.items():
        if head in (SPANS, REQUEST):
            loss = cross_entropy(scores[head].transpose(1, 2), target, reduction="sum")
        elif head == ACTS:
            known = target >= 0
            loss = binary_cross_entropy_with_logits(
                scores[head][known], target[known], reduction="sum"
            )
        else:  # the odds of any label that would be right
            odds = scores[head].log_softmax(dim=1)[~target.all(dim=1)]
            right = odds.masked_fill(~target[~target.all(dim=1)], -torch.inf).logsumexp(dim=1)
            loss = -(right + _SMOOTHING * odds.mean(dim=1)).sum()
        total = total + _WEIGHTS.get(head, 0.5) * loss
    return total


def _batch(rows: Sequence[tuple[Example, Encoding]], labels: Labels) -> Batch:
    targets = {
        head: torch.tensor([_right_labels(example, head, labels) for example, _ in rows])
        for head in CHOOSING_HEADS
    }
    targets[ACTS] = torch.tensor([_acts(example, labels) for example, _ in rows])
    marks = torch.tensor([_marks(example, tokens, labels) for example, tokens in rows])
    targets[SPANS], targets[REQUEST] = marks[..., 0], marks[..., 1]
    inputs = {
        "input_ids": torch.tensor([tokens.ids for _, tokens in rows]),
        "token_type_ids": torch.tensor([tokens.type_ids for _, tokens in rows]),
    }
    said = [[float(side == 0) for side in tokens.sequence_ids] for _, tokens in rows]
    return Batch(inputs, torch.tensor(said), targets)


def _right_labels(example: Example, head: str, labels: Labels) -> list[bool]:
    right = example.labels.get(head)
    if right is None:
        return [True] * len(labels[head])
    return [each in right or each.partition(".")[0] + ANY_DETAIL in right for each in labels[head]]


def _acts(example: Example, labels: Labels) -> list[float]:
    if example.also is None or example.intent is None:
        return [-1.0] * len(labels[ACTS])
    return [float(act == example.intent or act in example.also) for act in labels[ACTS]]


def _marks(example: Example, tokens: Encoding, labels: Labels) -> list[tuple[int, int]]:
    marks = [(_IGNORED, _IGNORED)] * len(tokens)
    pieces = [piece for piece in example.pieces for _ in piece.text]
    offsets = tokens.offsets
    for at in word_starts(tokens):
        piece = pieces[offsets[at][0]]
        if example.is_marked:
            marks[at] = (labels[SPANS].index(piece.span), int(piece.is_request))
        elif example.intent == "question":
            marks[at] = (_IGNORED, int(piece.is_request))
    return marks
