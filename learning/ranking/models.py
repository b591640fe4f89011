"""The rankers as they serve: NumPy only. A score is the log-odds of a good reply."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from language.encoder import Vector
from language.models import Models
from learning.model_store import Weights
from learning.ranking.features import Features, Proposal, RankingContext, features_of
from learning.texts import overlap, text_of

Scorer = Callable[[RankingContext, Sequence[Proposal]], Sequence[float]]

NAME = "ranker"
PRODUCT_SCALE = 8  # brings a product of two unit vectors to about the size of one


def scorer_from(weights: Weights, models: Models) -> Scorer:
    exact = {name: array.astype(np.float32) for name, array in weights.items() if name != "kind"}
    score = partial(_neural if weights["kind"] == "neural" else _linear, exact)
    return lambda context, proposals: [score(features_of(context, p, models)) for p in proposals]


def linear_inputs(features: Features) -> Vector:
    product = features.reply * features.user * PRODUCT_SCALE
    return np.concatenate([features.signals, features.reply, product])


def handcrafted(context: RankingContext, proposals: Sequence[Proposal]) -> list[float]:
    """Stay on the subject, say something, be pleasant, and don't repeat."""
    users, bots = context.texts
    return [
        2 * overlap(reply.stems, users[0].stems)
        + max(overlap(reply.stems, text.stems) for text in (*users, *bots))
        + any(reply.names & text.names for text in (*users, *bots))
        + 0.1 * min(len(reply.stems), 3)
        + 0.2 * (reply.asks and not users[0].asks)
        + 0.2 * (reply.positive - reply.negative)
        - 2 * any(reply.words == text.words for text in (*users, *bots))
        for reply in (text_of(proposal.text) for proposal in proposals)
    ]


def cosine(models: Models) -> Scorer:
    """The baseline: how near a reply is to the user's last turn, by MiniLM, at any length."""

    def score(context: RankingContext, proposals: Sequence[Proposal]) -> list[float]:
        heard = models.encoder.encode((*context.user, *context.bot, "")[0])
        return [float(heard @ models.encoder.encode(each.text)) for each in proposals]

    return score


def _linear(weights: Weights, features: Features) -> float:
    terms = weights["terms"][list(features.terms)].sum() / len(features.terms) ** 0.5
    return float(terms + linear_inputs(features) @ weights["inputs"] + weights["bias"])


def _neural(weights: Weights, features: Features) -> float:
    """The forward pass of `neural.Network`, which a test holds it to."""
    bag = weights["bag.weight"]
    words = bag[np.array(features.terms) % len(bag)].mean(axis=0)
    reply, user, bot = (
        weights[f"{part}.weight"] @ vector
        for part, vector in (
            ("reply", features.reply),
            ("user", features.user),
            ("bot", features.bot),
        )
    )
    joined = np.concatenate([features.signals, words, reply, reply * user, reply * bot])
    hidden = np.maximum(0, weights["hidden.weight"] @ joined + weights["hidden.bias"])
    return float((weights["out.weight"] @ hidden + weights["out.bias"])[0])
