"""Fitting the BiLSTM scorer. Needs torch; `models` serves the result without it."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_sequence, pad_packed_sequence, pad_sequence

from learning.descent import descend, exported, seeded
from learning.model_store import Weights
from learning.scoring.features import FEATURES, Observed
from learning.scoring.linear import levelled_ratings, usual_values
from learning.scoring.models import inputs_of

HIDDEN = 8
EPOCHS = 8
LEAST_SCALE = 0.1  # or a rare act would be blown up into a large input


class ScorerNetwork(nn.Module):
    """Scores each subdialog among its neighbours; their mean, max and min give the rating."""

    def __init__(self, usual_rating: float) -> None:
        super().__init__()
        self.lstm = nn.LSTM(len(FEATURES) + 1, HIDDEN, bidirectional=True)
        self.out = nn.Linear(2 * HIDDEN + len(FEATURES) + 1, 1, bias=False)
        self.pool = nn.Linear(3, 1)
        nn.init.zeros_(self.out.weight)
        self.pool.weight.data = torch.tensor([[0.3, 0.05, 0.05]])
        nn.init.constant_(self.pool.bias, usual_rating)

    def forward(self, conversations: list[Tensor]) -> Tensor:
        packed, _ = self.lstm(pack_sequence(conversations, enforce_sorted=False))
        states, lengths = pad_packed_sequence(packed)
        scores = self.out(torch.cat([states, pad_sequence(conversations)], dim=2))[..., 0]
        padding = torch.arange(len(scores))[:, None] >= lengths
        pooled = [
            scores.masked_fill(padding, 0).sum(dim=0) / lengths,
            scores.masked_fill(padding, -torch.inf).amax(dim=0),
            scores.masked_fill(padding, torch.inf).amin(dim=0),
        ]
        ratings: Tensor = self.pool(torch.stack(pooled, dim=1))
        return ratings[:, 0]


def fit_bilstm(rated: Sequence[Observed]) -> Weights:
    means, ratings = usual_values(rated), torch.from_numpy(levelled_ratings(rated))
    inputs = [inputs_of(seen, [part.span for part in seen.subdialogs], means) for seen in rated]
    scales = np.maximum(np.vstack(inputs).std(axis=0), LEAST_SCALE)
    conversations = [torch.from_numpy(each / scales) for each in inputs]
    with seeded():
        network = ScorerNetwork(float(ratings.mean()))

        def loss(rows: list[int]) -> Tensor:
            predicted = network([conversations[row] for row in rows])
            return nn.functional.mse_loss(predicted, ratings[rows])

        descend(network, loss, len(rated), epochs=EPOCHS, batch=64, rate=0.005)
    return exported(network) | {"kind": np.array("bilstm"), "means": means, "scales": scales}
