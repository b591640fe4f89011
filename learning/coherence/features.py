"""What the learned evaluator sees of a reply, and of the two turns before it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from graph.names import name_key
from language.encoder import NO_VECTOR, Vector
from language.models import Models
from language.plain import plain
from learning.coherence.word_vectors import cosine
from learning.model_store import Weights
from learning.texts import LONGEST, Text, bucket, overlap, text_of

AFFINITIES = 2**18
PARAPHRASE = 0.6  # a cosine above this is likelier a restatement than an answer
FULL_REPLY = 30  # words
READ_TOGETHER = 40  # words of each side


@dataclass(frozen=True, slots=True)
class ReplyInContext:
    earlier: str
    last: str
    reply: str

    @classmethod
    def of(cls, context: Sequence[str], reply: str) -> "ReplyInContext":
        *_, earlier, last = ("", "", *context[-2:])
        return cls(earlier, last, reply)


def sentence_vector(said: str, models: Models) -> Vector:
    """Spelt as the ranker spells it, so that a turn's short texts are encoded once."""
    words = name_key(said[:LONGEST])
    return models.encoder.encode(words) if words else NO_VECTOR


def pair_states(exchange: ReplyInContext, models: Models) -> Vector:
    """What the reranker makes of the pair as a whole, and of the reply in the light of the turn."""
    last = exchange.last[-LONGEST:].split()[-READ_TOGETHER:]
    reply = exchange.reply[:LONGEST].split()[:READ_TOGETHER]
    read = models.reranker.read(plain(" ".join(last)), plain(" ".join(reply)))
    of_reply = read.states[np.array(read.tokens.type_ids) == 1]
    return np.concatenate([read.states[0], of_reply.mean(axis=0)])


def word_pairs(last: str, reply: str) -> NDArray[np.int64]:
    """A place in the table of affinities for each word said with each word of the reply."""
    return (_terms(last)[:, None] * 40_503 + _terms(reply)).ravel() % AFFINITIES


def of_words(exchange: ReplyInContext, weights: Weights) -> list[float]:
    earlier, last, reply = map(text_of, (exchange.earlier, exchange.last, exchange.reply))
    length, pairs = max(1, len(reply.words)), set(pairwise(reply.words))
    heard = {*pairwise(last.words), *pairwise(earlier.words)}
    affinities = weights["affinities"][word_pairs(exchange.last, exchange.reply)]
    return [
        math.tanh(affinities.sum() / len(affinities) ** 0.5 / 40),
        overlap(reply.stems, last.stems),
        overlap(reply.stems, earlier.stems),
        len(pairs & heard) / length,
        1 - (len(pairs) + 1) / length,
        1 - len(reply.vocabulary) / length,
        math.log1p(min(FULL_REPLY, len(reply.stems - last.stems - earlier.stems))),
        math.log1p(min(FULL_REPLY, length)),
        math.log1p(min(FULL_REPLY, len(last.words))),
        *(reply.asks, last.asks, reply.asks and last.asks),
        *(reply.positive, reply.negative, _mood(reply) * _mood(last)),
        reply.words.count("i") / length,
        "you" in reply.vocabulary,
    ]


def of_meaning(earlier: Vector, last: Vector, reply: Vector, weights: Weights) -> list[float]:
    """Nearness to each turn, and to the kind of reply that such turns usually get."""
    expected = (np.concatenate([earlier, last]) - weights["context_mean"]) @ weights["context_map"]
    given = (reply - weights["reply_mean"]) @ weights["reply_map"]
    near = [float(reply @ last), float(reply @ earlier)]
    return [cosine(expected, given), *near, *(max(0, each - PARAPHRASE) for each in near)]


def _mood(text: Text) -> float:
    return text.positive - text.negative


@lru_cache(maxsize=1024)
def _terms(said: str) -> NDArray[np.int64]:
    text = text_of(said)
    opening = f"{'?' if text.asks else '.'}{text.words[:1]}"
    terms = dict.fromkeys([opening, *text.words[:FULL_REPLY]])
    return np.array([bucket(term, 2**31) for term in terms], np.int64)
