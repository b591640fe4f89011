"""The learned evaluator: a score from 0 to 1 for how well a reply follows."""

from collections.abc import Sequence
from statistics import fmean

import numpy as np

from language.encoder import Vector
from language.linear import sigmoid
from language.models import Models
from learning.coherence.features import ReplyInContext, of_meaning, of_words, sentence_vector
from learning.dialogues import Dialogue
from learning.model_store import Weights
from learning.texts import text_of

NAME = "coherence"


class Evaluator:
    """Linear heads, each ending in its bias: "full" sees everything, and "words" no vectors."""

    def __init__(self, weights: Weights, models: Models) -> None:
        self.weights = {
            name: array.astype(np.float32) if array.dtype == np.float16 else array
            for name, array in weights.items()
        }
        self._models = models

    def __call__(self, context: Sequence[str], reply: str) -> float:
        return chance(self.inputs(ReplyInContext.of(context, reply)), self.weights["full"])

    def quickly(self, context: Sequence[str], reply: str) -> float:
        """What a turn can afford: only short texts are encoded, and the ranker has those cached."""
        exchange = ReplyInContext.of(context, reply)
        if text_of(reply).short_form and text_of(exchange.last).short_form:
            earlier = exchange.earlier if text_of(exchange.earlier).short_form else ""
            return chance(self.inputs(exchange, earlier), self.weights["full"])
        return chance(np.array(of_words(exchange, self.weights), np.float32), self.weights["words"])

    def of_bot(self, dialogue: Dialogue) -> float | None:
        """The mean over the bot's replies to the user, if there are any."""
        said = dialogue.utterances
        scores = [
            self.quickly([each.text for each in said[max(0, end - 2) : end]], said[end].text)
            for end in range(1, len(said))
            if said[end - 1].by_user and not said[end].by_user
        ]
        return fmean(scores) if scores else None

    def inputs(self, exchange: ReplyInContext, earlier: str | None = None) -> Vector:
        """The features of words, then those of meaning, then the reply's vector."""
        texts = (exchange.earlier if earlier is None else earlier, exchange.last, exchange.reply)
        before, last, reply = (sentence_vector(text, self._models) for text in texts)
        meaning = of_meaning(before, last, reply, self.weights)
        return np.concatenate([of_words(exchange, self.weights), meaning, reply], dtype=np.float32)


def chance(inputs: Vector, head: Vector) -> float:
    return float(sigmoid(float(inputs @ head[:-1] + head[-1])))
