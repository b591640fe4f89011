"""An attention encoder-decoder, with a latent z, a coherence variable c and a context gate."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.distributions import Normal
from torch.nn import functional

from learning.generation.corpus import CONTEXT_TURNS, ReplyPair
from learning.generation.design import END, PAD, Design, Vocabulary

CONTEXT_WORDS = 40
REPLY_WORDS = 24
LATENT = 32
CONDITION = 32  # the size of c's embedding, and of a persona's


class PairBatch(NamedTuple):
    context: Tensor  # pair, utterance, word; one long utterance unless hierarchical
    reply: Tensor  # pair, word
    people: Tensor  # pair, (speaker, addressee)

    def rows(self, chosen: Tensor | slice) -> "PairBatch":
        return PairBatch(*(part[chosen].long() for part in self))

    def without_context(self, chosen: Tensor) -> "PairBatch":
        """The same model then gives the plain language model that MMI needs."""
        blank = torch.full_like(self.context, PAD)
        blank[..., 0] = END
        return self._replace(context=torch.where(chosen[:, None, None], blank, self.context))


class Encoded(NamedTuple):
    states: Tensor
    embedded: Tensor
    padding: Tensor
    summary: Tensor
    meaning: Tensor  # the sum of the context's word vectors
    persona: Tensor


class Prefix(NamedTuple):
    """What the decoder keeps of the words so far."""

    state: tuple[Tensor, Tensor]
    meaning: Tensor


def batch_of(
    pairs: Sequence[ReplyPair], vocabulary: Vocabulary, network: "GeneratorNetwork"
) -> PairBatch:
    def padded(numbers: list[int], size: int) -> list[int]:
        return numbers + [PAD] * (size - len(numbers))

    def context(pair: ReplyPair) -> list[list[int]]:
        turns = [
            vocabulary.numbers(t) for t in (("",) * CONTEXT_TURNS + pair.context)[-CONTEXT_TURNS:]
        ]
        if not network.design.hierarchical:
            turns = [[number for turn in turns for number in turn]]
        size = REPLY_WORDS if network.design.hierarchical else CONTEXT_WORDS
        return [padded(turn[-size:], size) for turn in turns]

    who = vocabulary.speaker_numbers
    parts = (
        [context(pair) for pair in pairs],
        [padded(vocabulary.numbers(pair.reply)[:REPLY_WORDS], REPLY_WORDS) for pair in pairs],
        [[who.get(pair.speaker, 0), who.get(pair.addressee, 0)] for pair in pairs],
    )
    device = network.meanings.device
    return PairBatch(*(torch.tensor(part, dtype=torch.int16, device=device) for part in parts))


class GeneratorNetwork(nn.Module):
    meanings: Tensor  # the fixed word vectors that coherence is measured with

    def __init__(self, design: Design, meanings: Tensor, speakers: int) -> None:
        super().__init__()
        self.design = design
        self.is_cvae = design.variant != "seq2seq"
        (words, size), hidden = meanings.shape, design.hidden // 2 * 2
        size = min(size, hidden)
        steering = self.is_cvae * (LATENT + CONDITION) + design.personas * CONDITION
        self.register_buffer("meanings", meanings)
        self.dropout = nn.Dropout(0)  # training sets it
        self.embedding = nn.Embedding(words, size)
        self.word_bias = nn.Parameter(torch.zeros(words))
        self.encoder = nn.LSTM(size, hidden // 2, batch_first=True, bidirectional=True)
        self.bridge = nn.Linear(hidden + steering, hidden)
        self.decoder = nn.LSTM(size + steering, hidden, batch_first=True)
        self.query = nn.Linear(hidden, hidden, bias=False)
        self.from_context = nn.Linear(hidden, size)
        self.from_words = nn.Linear(hidden, size)
        if design.hierarchical:
            self.dialogue = nn.GRU(hidden, hidden, batch_first=True)
        if design.personas:
            self.people = nn.Embedding(speakers, CONDITION)
            nn.init.zeros_(self.people.weight)  # so that a rare speaker stays near the usual
            self.manner = nn.Linear(2 * CONDITION, CONDITION)
        if self.is_cvae:
            self.prior = nn.Sequential(
                nn.Linear(hidden, hidden), nn.Tanh(), nn.Linear(hidden, 2 * LATENT)
            )
            self.posterior = nn.Linear(2 * hidden, 2 * LATENT)
            self.level = nn.Sequential(nn.Linear(1, CONDITION), nn.Tanh())
        if design.variant == "cgate":
            self.gate = nn.Linear(size + 2 * hidden, size)

    def encode(self, batch: PairBatch) -> Encoded:
        pairs, turns, _ = batch.context.shape
        words = batch.context.flatten(0, 1)
        embedded = self.embedding(words)
        states, summary = self._read(embedded, words)
        if self.design.hierarchical:
            history, last = self.dialogue(summary.view(pairs, turns, -1))
            states, summary = states + history.flatten(0, 1)[:, None], last[0]
        persona = summary[:, :0]
        if self.design.personas:
            persona = self.manner(self.people(batch.people).flatten(1)).tanh()
        words = batch.context.flatten(1)
        states, embedded = (each.reshape(*words.shape, -1) for each in (states, embedded))
        return Encoded(states, embedded, words == PAD, summary, self.meaning(words), persona)

    def meaning(self, words: Tensor) -> Tensor:
        return functional.embedding_bag(words, self.meanings, mode="sum")

    def coherence(self, encoded: Encoded, reply: Tensor) -> Tensor:
        return functional.cosine_similarity(encoded.meaning, self.meaning(reply))

    def expect(self, encoded: Encoded) -> Normal:
        """The prior: z from the context alone."""
        return _normal(self.prior(encoded.summary))

    def recognise(self, encoded: Encoded, embedded: Tensor, reply: Tensor) -> Normal:
        """The posterior: z from the context and a reply."""
        _, summary = self._read(embedded, reply)
        return _normal(self.posterior(torch.cat([encoded.summary, summary], -1)))

    def decode(
        self, encoded: Encoded, z: Tensor, c: Tensor, words: Tensor, prefix: Prefix | None = None
    ) -> tuple[Tensor, Prefix]:
        """An output after each of `words`, for `logits`. The plain variant ignores z and c."""
        steering = encoded.persona
        if self.is_cvae:
            steering = torch.cat([steering, z, self.level(4 * c[:, None] - 2)], -1)
        if prefix is None:
            start = self.bridge(torch.cat([encoded.summary, steering], -1))[None]
            prefix = Prefix((start.tanh(), start), torch.zeros_like(encoded.meaning))
        embedded = self.dropout(self.embedding(words))
        steering = steering[:, None].expand(-1, words.shape[1], -1)
        states, last = self.decoder(torch.cat([embedded, steering], -1), prefix.state)
        fit = self.query(states) @ encoded.states.mT / states.shape[-1] ** 0.25
        attention = fit.masked_fill(encoded.padding[:, None], -torch.inf).softmax(-1)
        attended = attention @ encoded.states
        so_far = prefix.meaning[:, None] + self.meanings[words].cumsum(1)
        gate: Tensor | float = 0.5
        if self.design.variant == "cgate":  # learned
            gate = self.gate(torch.cat([embedded, states, attended], -1)).sigmoid()
        elif self.design.variant == "xgate":  # opens while the reply is less coherent than c
            reached = functional.cosine_similarity(encoded.meaning[:, None], so_far, dim=-1)
            gate = (c[:, None] - reached).sigmoid()[..., None]
        # The words themselves go too: the output shares their embedding, so it can echo them.
        source = self.from_context(self.dropout(attended)) + attention @ encoded.embedded
        target = self.from_words(self.dropout(states))
        return (2 * torch.lerp(target, source, gate)).tanh(), Prefix(last, so_far[:, -1])

    def follow(self, encoded: Encoded, z: Tensor, c: Tensor, reply: Tensor) -> Tensor:
        """The output that predicts each word of a given reply."""
        return self.decode(encoded, z, c, functional.pad(reply[:, :-1], (1, 0), value=END))[0]

    def logits(self, outputs: Tensor) -> Tensor:
        return functional.linear(outputs, self.embedding.weight, self.word_bias)

    def _read(self, embedded: Tensor, words: Tensor) -> tuple[Tensor, Tensor]:
        """A state for each word, and a summary: their mean plus the last of them."""
        states, _ = self.encoder(self.dropout(embedded))
        real = words != PAD
        lengths = real.sum(1, keepdim=True)
        weights = real / lengths + functional.one_hot(lengths[:, 0] - 1, words.shape[1])
        return states, (weights[:, None] @ states)[:, 0]


def _normal(parameters: Tensor) -> Normal:
    mean, spread = parameters.chunk(2, -1)
    return Normal(mean, functional.softplus(spread) + 1e-3, validate_args=False)
