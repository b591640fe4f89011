"""Fitting the glance, which picks the sentences that may be hateful from their words alone."""

import random
from collections.abc import Sequence

import numpy as np
import onnx
import torch
from onnx.numpy_helper import to_array
from torch.nn.functional import dropout, normalize

from language.models import FLOAT_MODEL, Models
from language.safety.hate import HATEFUL, Glance, pieces_of
from training.linear import Example

_TRAITS, _EPOCHS, _BATCH, _LONGEST = 32, 5, 64, 60
_LOOKED_AT = 0.05  # the share of real sentences that score above 0
_LENGTHENED = 0.4  # of the hateful examples, lest shortness itself look hateful
_DROPPED, _BLURRED = 0.15, 0.4  # of the words, and of each one's vector


def word_vectors(models: Models) -> torch.Tensor:
    model = onnx.load(models.encoder_folder() / FLOAT_MODEL)
    table = next(each for each in model.graph.initializer if "word_embeddings" in each.name)
    vectors = torch.tensor(to_array(table))
    return normalize(vectors - vectors.mean(0)) * 4


def fit_glance(examples: Sequence[Example], real: Sequence[str], models: Models) -> Glance:
    """Harmless talk of groups is left out of its examples: that is for the judge to tell."""
    dice, vectors = random.Random(0), word_vectors(models)
    ordinary = [pieces_of(text, models) for text in real]
    rows = [(pieces_of(text, models), 1.0) for text, label in examples if label == HATEFUL]
    rows += [(pieces[:_LONGEST], 0.0) for pieces in ordinary]
    traits, weigh = torch.nn.Linear(vectors.shape[1], _TRAITS), torch.nn.Linear(_TRAITS, 1)
    optimizer = torch.optim.AdamW([*traits.parameters(), *weigh.parameters()], 3e-3)
    loss = torch.nn.BCEWithLogitsLoss(pos_weight=torch.tensor(2.0))

    def varied(pieces: list[int], is_hateful: float) -> torch.Tensor:
        is_lengthened = is_hateful and dice.random() < _LENGTHENED
        return torch.tensor(pieces + (dice.choice(ordinary)[:15] if is_lengthened else []))

    for _ in range(_EPOCHS):
        dice.shuffle(rows)
        for start in range(0, len(rows), _BATCH):
            batch = rows[start : start + _BATCH]
            padded = torch.nn.utils.rnn.pad_sequence([varied(*row) for row in batch], True)
            padded *= torch.rand(padded.shape) > _DROPPED
            pieces, places = padded.unique(return_inverse=True)  # type: ignore[no-untyped-call]
            found = traits(dropout(vectors[pieces], _BLURRED)).relu()
            scores = weigh(found[places].amax(dim=1))[:, 0]
            optimizer.zero_grad()
            loss(scores, torch.tensor([is_hateful for _, is_hateful in batch])).backward()
            optimizer.step()
    # Rounding costs no accuracy, and makes the file small.
    table = (traits(vectors).relu() * 8).round().detach().numpy() / 8
    weights = weigh.weight.detach().numpy()[0]
    bar = np.quantile(Glance(table, weights, 0).scores(ordinary), 1 - _LOOKED_AT)
    return Glance(table, weights, -float(bar))
