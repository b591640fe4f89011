"""The dual-encoder baseline: one GRU reads the context, another the reply. Needs torch."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from learning.descent import descend, seeded
from learning.ranking.features import Proposal, RankingContext
from learning.ranking.linear import Row
from learning.ranking.models import Scorer
from learning.texts import bucket, text_of

VOCABULARY, WIDTH, TOKENS = 8192, 32, 20


class DualEncoder(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.embedding = nn.Embedding(VOCABULARY + 1, WIDTH, padding_idx=0)
        self.context = nn.GRU(WIDTH, WIDTH, batch_first=True)
        self.reply = nn.GRU(WIDTH, WIDTH, batch_first=True)
        self.bias = nn.Parameter(torch.zeros(1))

    def forward(self, tokens: Tensor) -> Tensor:
        embedded = self.embedding(tokens)
        context, reply = self.context(embedded[:, 0])[1][0], self.reply(embedded[:, 1])[1][0]
        scores: Tensor = (context * reply).sum(dim=1) + self.bias
        return scores


def fit_dual_encoder(rows: Sequence[Row]) -> Scorer:
    tokens = torch.tensor([_tokens(context, proposal) for context, proposal, _ in rows])
    values = torch.tensor([value for _, _, value in rows])
    with seeded():
        network = DualEncoder()

        def loss(chosen: list[int]) -> Tensor:
            scores = network(tokens[chosen])
            return nn.functional.binary_cross_entropy_with_logits(scores, values[chosen])

        descend(network, loss, len(rows), epochs=4, batch=256, rate=0.02)

    @torch.no_grad()
    def score(context: RankingContext, proposals: Sequence[Proposal]) -> list[float]:
        return list(network(torch.tensor([_tokens(context, each) for each in proposals])).tolist())

    return score


def _tokens(context: RankingContext, proposal: Proposal) -> list[list[int]]:
    users, bots = context.texts
    heard = (*bots[0].words, "|", *users[0].words)[-TOKENS:]
    return [
        [0] * (TOKENS - len(words)) + [1 + bucket(word, VOCABULARY) for word in words]
        for words in (heard, text_of(proposal.text).words[:TOKENS])
    ]
