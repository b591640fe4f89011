"""The training objectives. Each is a mean over the pairs of a batch."""

import torch
from torch import Tensor
from torch.distributions import kl_divergence
from torch.nn import functional

from learning.generation.decoding import draw_z, sampled, write
from learning.generation.design import PAD
from learning.generation.network import Encoded, GeneratorNetwork, PairBatch

FREE_NATS = 4.0  # z may carry this much at no cost; otherwise the decoder learns to ignore it
COHERENCE_WEIGHT = 10.0
DIVERSITY_WEIGHT = 1.0
REWARD_WEIGHT = 20.0


def likelihood(network: GeneratorNetwork, batch: PairBatch) -> tuple[Tensor, Tensor]:
    """The true reply's negative log-likelihood, and the posterior's divergence from the prior."""
    encoded = network.encode(batch)
    c = network.coherence(encoded, batch.reply)
    z, divergence = c, c.new_zeros(())
    if network.is_cvae:
        posterior = network.recognise(encoded, network.embedding(batch.reply), batch.reply)
        z = posterior.rsample()
        divergence = kl_divergence(posterior, network.expect(encoded)).sum(-1).mean()
    return _surprise(network, encoded, z, c, batch.reply).mean(), divergence


def generation_loss(network: GeneratorNetwork, batch: PairBatch) -> Tensor:
    surprise, divergence = likelihood(network, batch)
    return surprise + divergence.clamp(min=FREE_NATS)


def control_losses(network: GeneratorNetwork, batch: PairBatch) -> tuple[Tensor, Tensor]:
    """The model's own reply must be as coherent as c asks, and must give z away."""
    encoded = network.encode(batch)
    c = network.coherence(encoded, batch.reply).roll(1)  # a usual level, but not this reply's
    z = draw_z(network, encoded)
    reply = write(network, encoded, z, c, sampled)
    chances = network.logits(network.follow(encoded, z, c, reply)).softmax(-1)
    # Straight through: the words are those that were drawn, and the gradient is their chances'.
    chances = (chances - chances.detach()) * (reply != PAD)[..., None]
    meaning = network.meaning(reply) + chances.sum(1) @ network.meanings
    reached = functional.cosine_similarity(encoded.meaning, meaning, eps=1.0)
    embedded = network.embedding(reply) + chances @ network.embedding.weight
    recovered = network.recognise(encoded, embedded, reply).loc
    missed = (recovered - z) / network.expect(encoded).scale.detach()
    coherence_loss, diversity_loss = functional.mse_loss(reached, c), missed.square().mean()
    return COHERENCE_WEIGHT * coherence_loss, DIVERSITY_WEIGHT * diversity_loss


def reward_loss(network: GeneratorNetwork, batch: PairBatch) -> Tensor:
    """REINFORCE on coherence. Two replies are drawn, and each is the other's baseline."""
    encoded = network.encode(batch)
    c, z = network.coherence(encoded, batch.reply), draw_z(network, encoded)
    first, second = (write(network, encoded, z, c, sampled) for _ in range(2))
    advantage = network.coherence(encoded, first) - network.coherence(encoded, second)
    surprises = _surprise(network, encoded, z, c, first) - _surprise(network, encoded, z, c, second)
    return REWARD_WEIGHT * (advantage * surprises).mean() / 2


def _surprise(
    network: GeneratorNetwork, encoded: Encoded, z: Tensor, c: Tensor, reply: Tensor
) -> Tensor:
    rows, places = (reply != PAD).nonzero(as_tuple=True)
    logits = network.logits(network.follow(encoded, z, c, reply)[rows, places])
    each = functional.cross_entropy(logits, reply[rows, places], reduction="none")
    return torch.zeros_like(c).index_add(0, rows, each)
