"""Fitting the neural ranker. Needs torch; `models` serves the result without it."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits

from language.encoder import DIMENSIONS, Vector
from learning.descent import descend, exported, seeded
from learning.model_store import Weights
from learning.ranking.features import SIGNALS, Features

BAG_ROWS, BAG_WIDTH, WIDTH, HIDDEN = 8192, 8, 48, 64
EPOCHS, RATE, DROPOUT = 3, 0.005, 0.5


class RankerNetwork(nn.Module):
    """Encodes the candidate and each side's last turn, adds the signals, and scores by an MLP."""

    def __init__(self) -> None:
        super().__init__()
        self.bag = nn.EmbeddingBag(BAG_ROWS, BAG_WIDTH)
        self.reply, self.user, self.bot = (nn.Linear(DIMENSIONS, WIDTH, bias=False) for _ in "123")
        self.hidden = nn.Linear(SIGNALS + BAG_WIDTH + 3 * WIDTH, HIDDEN)
        self.out = nn.Linear(HIDDEN, 1)
        self.dropout = nn.Dropout(DROPOUT)
        nn.init.zeros_(self.bag.weight)
        for encoder in (self.reply, self.user, self.bot):
            nn.init.normal_(encoder.weight, std=0.2)

    def forward(self, batch: Sequence[Features]) -> Tensor:
        def stacked(part: str) -> Tensor:
            return torch.from_numpy(np.array([getattr(each, part) for each in batch]))

        terms = torch.from_numpy(np.concatenate([each.terms for each in batch])) % BAG_ROWS
        starts = torch.from_numpy(np.cumsum([0, *(len(each.terms) for each in batch[:-1])]))
        reply, user, bot = (getattr(self, part)(stacked(part)) for part in ("reply", "user", "bot"))
        encoded = torch.cat([self.bag(terms, starts), reply, reply * user, reply * bot], dim=1)
        joined = torch.cat([stacked("signals"), self.dropout(encoded)], dim=1)
        scores: Tensor = self.out(self.hidden(joined).relu())
        return scores[:, 0]


def fit_neural(features: Sequence[Features], values: Vector) -> Weights:
    with seeded():
        network, wanted = RankerNetwork(), torch.from_numpy(values)

        def loss(rows: list[int]) -> Tensor:
            scores = network([features[row] for row in rows])
            return binary_cross_entropy_with_logits(scores, wanted[rows])

        descend(network, loss, len(features), epochs=EPOCHS, batch=128, rate=RATE)
    return exported(network) | {"kind": np.array("neural")}
