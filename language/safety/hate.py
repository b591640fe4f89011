"""Hatred in any words. A glance picks a few sentences, and a retuned MiniLM judges those."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import accumulate
from pathlib import Path

import numpy as np

from language.encoder import MAX_TOKENS, Vector
from language.linear import sigmoid
from language.models import TOKENIZER, Models
from language.safety.offences import classifier_text

WEIGHTS = Path(__file__).parent / "weights" / "hate.npz"
GLANCE_WEIGHTS = WEIGHTS.with_name("hate_glance.npz")
HATEFUL, ABHORRENT = VERDICTS = ("hateful", "abhorrent")
LIKED = "My interest: {}"
_WORTH_JUDGING = 1.0  # about one real sentence in forty, each of which costs 4 ms


@dataclass(frozen=True)
class Glance:
    """Each word piece has some traits, and a sentence has the strongest of each among its pieces.

    The traits are learnt from MiniLM's word vectors, so a word that is in no example has them too.
    """

    traits: Vector  # a row for each piece
    weights: Vector
    bias: float

    def scores(self, sentences: Sequence[Sequence[int]]) -> Vector:
        starts = [0, *accumulate(map(len, sentences[:-1]))]
        traits = self.traits[[piece for sentence in sentences for piece in sentence]]
        scores: Vector = np.maximum.reduceat(traits, starts) @ self.weights + self.bias
        return scores

    def save(self, path: Path) -> None:
        traits = self.traits.astype(np.float16)
        np.savez_compressed(path, traits=traits, weights=self.weights, bias=self.bias)


def hatefulness(sentences: Sequence[str], models: Models) -> dict[int, float]:
    """By their places in the list, the odds of those sentences that are worth judging."""
    if not sentences:
        return {}
    scores = _glance().scores([pieces_of(sentence, models) for sentence in sentences])
    places = np.flatnonzero(scores >= _WORTH_JUDGING).tolist()
    return {at: _judge(models)(sentences[at])[HATEFUL] for at in places}


def abhorrence(interest: str, models: Models) -> float:
    """The odds that liking it is liking cruelty or hatred."""
    return _judge(models)(LIKED.format(interest))[ABHORRENT]


def pieces_of(sentence: str, models: Models) -> list[int]:
    """Never empty: the first is the padding piece."""
    pieces = _piece_finder(models)
    return [0, *(piece for token in sentence.split() for piece in pieces(token))]


@cache
def _piece_finder(models: Models) -> Callable[[str], list[int]]:
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(str(models.encoder_folder() / TOKENIZER))
    tokenizer.no_padding()

    @lru_cache(100_000)
    def pieces(token: str) -> list[int]:
        return list(tokenizer.encode(classifier_text(token), add_special_tokens=False).ids)

    return pieces


@cache
def _glance() -> Glance:
    with np.load(GLANCE_WEIGHTS) as stored:
        return Glance(stored["traits"].astype(np.float32), stored["weights"], stored["bias"].item())


@cache
def _judge(models: Models) -> Callable[[str], dict[str, float]]:
    minilm = models.adapted("hate", WEIGHTS, MAX_TOKENS)
    with np.load(WEIGHTS) as stored:
        weights, bias = (
            stored[f"heads.acts.{part}"].astype(np.float32) for part in ("weight", "bias")
        )

    @lru_cache(20_000)
    def verdicts(text: str) -> dict[str, float]:
        states = minilm.states(minilm.tokenizer.encode(classifier_text(text)))
        odds = sigmoid(weights @ np.concatenate([states[0], states.mean(axis=0)]) + bias)
        return dict(zip(VERDICTS, odds.tolist(), strict=True))

    return verdicts
