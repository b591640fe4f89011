"""Writing replies a word at a time."""

from collections.abc import Callable

import torch
from torch import Tensor

from learning.generation.design import END, PAD
from learning.generation.network import LATENT, REPLY_WORDS, Encoded, GeneratorNetwork

Choose = Callable[[Tensor], Tensor]

MMI_WORDS = 5  # further in, a penalty on the language model only breaks the grammar
PLAUSIBLE = 0.1  # MMI chooses among words at least this likely, relative to the likeliest


def likeliest(scores: Tensor) -> Tensor:
    return scores.argmax(-1)


def sampled(scores: Tensor) -> Tensor:
    # One draw a row; `multinomial` makes one for every word of the vocabulary.
    chances = scores.softmax(-1).cumsum(-1)
    draws = 1 - torch.rand(len(scores), 1, device=scores.device)
    return torch.searchsorted(chances, draws * chances[:, -1:])[:, 0]


def draw_z(
    network: GeneratorNetwork, encoded: Encoded, dice: torch.Generator | None = None
) -> Tensor:
    noise = torch.randn(len(encoded.summary), LATENT, generator=dice, device=encoded.summary.device)
    if not network.is_cvae:
        return noise
    prior = network.expect(encoded)
    return (prior.loc + prior.scale * noise).detach()


@torch.no_grad()
def write(
    network: GeneratorNetwork,
    encoded: Encoded,
    z: Tensor,
    c: Tensor,
    choose: Choose,
    mmi: tuple[float, Encoded] | None = None,
) -> Tensor:
    """`mmi` is a weight, and the encoding of empty contexts that it is to penalise."""
    words = torch.full((len(c), 1), END, device=c.device)
    ended = torch.zeros_like(c, dtype=torch.bool)
    prefix = blind_prefix = None
    for place in range(REPLY_WORDS):
        last = words[:, -1:]
        output, prefix = network.decode(encoded, z, c, last, prefix)
        scores = network.logits(output[:, 0])
        scores[:, : END + (place == 0)] = -torch.inf
        repeats = words[:, 1:].masked_fill(words[:, :-1] != last, PAD)  # no word pair comes twice
        scores = scores.scatter(1, repeats.masked_fill(repeats == END, PAD), -torch.inf)
        if mmi and place < MMI_WORDS:
            output, blind_prefix = network.decode(mmi[1], z, c, last, blind_prefix)
            unlikely = (scores - scores.amax(-1, keepdim=True)).exp() < PLAUSIBLE
            scores = (scores - mmi[0] * network.logits(output[:, 0])).masked_fill(
                unlikely, -torch.inf
            )
        word = choose(scores).masked_fill(ended, PAD)
        words = torch.cat([words, word[:, None]], 1)
        ended |= word == END
        if ended.all():
            break
    return words[:, 1:]
