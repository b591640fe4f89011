"""The learned evaluator: a score from 0 to 1 for how well a reply follows."""

from collections.abc import Sequence
from random import Random
from statistics import fmean

import numpy as np

from language.encoder import Vector
from language.linear import sigmoid
from language.models import Models
from learning.coherence.features import (
    ReplyInContext,
    of_meaning,
    of_words,
    pair_states,
    sentence_vector,
)
from learning.dialogues import Dialogue
from learning.model_store import Weights
from learning.texts import text_of

NAME = "coherence"
REPLIES_SAMPLED = 2  # of a conversation; each costs about as much as a turn


class Evaluator:
    """Linear heads, each ending in its bias, and each seeing more than the one before.

    "words" sees no vectors, "full" sees each text's own, and "read" also sees what a linear "probe"
    finds in the reranker's reading of the pair. A model from the first release has no "read".
    """

    def __init__(self, weights: Weights, models: Models) -> None:
        self.weights = {
            name: array.astype(np.float32) if array.dtype == np.float16 else array
            for name, array in weights.items()
        }
        self._models = models

    @property
    def widest(self) -> Vector:
        return self.weights.get("read", self.weights["full"])

    def __call__(self, context: Sequence[str], reply: str) -> float:
        return chance(self.all_inputs(ReplyInContext.of(context, reply)), self.widest)

    def quickly(self, context: Sequence[str], reply: str) -> float:
        """What a turn can afford: only short texts are encoded, and the ranker has those cached."""
        exchange = ReplyInContext.of(context, reply)
        if text_of(reply).short_form and text_of(exchange.last).short_form:
            earlier = exchange.earlier if text_of(exchange.earlier).short_form else ""
            return chance(self.inputs(exchange, earlier), self.weights["full"])
        return chance(np.array(of_words(exchange, self.weights), np.float32), self.weights["words"])

    def of_bot(self, dialogue: Dialogue) -> float | None:
        """The mean over a sample of the bot's replies to the user, if there are any."""
        said = dialogue.utterances
        ends = [at for at in range(1, len(said)) if said[at - 1].by_user and not said[at].by_user]
        scores = [
            self([each.text for each in said[max(0, end - 2) : end]], said[end].text)
            for end in Random(dialogue.id).sample(ends, min(len(ends), REPLIES_SAMPLED))
        ]
        return fmean(scores) if scores else None

    def all_inputs(self, exchange: ReplyInContext) -> Vector:
        """Those of the widest head."""
        if "read" not in self.weights:
            return self.inputs(exchange)
        probe = self.weights["probe"]
        found = pair_states(exchange, self._models) @ probe[:-1] + probe[-1]
        return np.append(self.inputs(exchange), found)

    def inputs(self, exchange: ReplyInContext, earlier: str | None = None) -> Vector:
        """The features of words, then those of meaning, then the reply's vector."""
        texts = (exchange.earlier if earlier is None else earlier, exchange.last, exchange.reply)
        before, last, reply = (sentence_vector(text, self._models) for text in texts)
        meaning = of_meaning(before, last, reply, self.weights)
        return np.concatenate([of_words(exchange, self.weights), meaning, reply], dtype=np.float32)


def chance(inputs: Vector, head: Vector) -> float:
    return float(sigmoid(float(inputs @ head[:-1] + head[-1])))
