"""How well a passage answers a question, by a cross-encoder."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from language.minilm import MiniLM, Tensors, Vector, adapted_tensors

if TYPE_CHECKING:
    from tokenizers import Encoding

ADAPTERS = Path(__file__).parent / "weights" / "reranker.npz"
MAX_PAIR_TOKENS = 192
_BODY = "bert."
_HEAD = (
    "bert.pooler.dense.weight",
    "bert.pooler.dense.bias",
    "classifier.weight",
    "classifier.bias",
)


@dataclass(frozen=True, slots=True)
class Relevance:
    score: float  # a logit: about 10 for a plain answer, and -11 for an unrelated passage
    tokens: "Encoding"
    states: Vector  # a row for each token, from the layer that best shows where an answer lies


class Reranker:
    def __init__(self, model: MiniLM, weights_file: Path) -> None:
        from safetensors import safe_open

        self._model = model
        with safe_open(weights_file, "numpy") as weights:
            self._head = [weights.get_tensor(name) for name in _HEAD]

    def read(self, question: str, passage: str) -> Relevance:
        tokens = self._model.tokenizer.encode(question, passage)
        last, before_last = self._model.layers(tokens, first=1)
        pooler, pooler_bias, classifier, bias = self._head
        score = classifier @ np.tanh(pooler @ last[0] + pooler_bias) + bias
        return Relevance(float(score[0]), tokens, before_last)


def with_lead(lead: str, passage: str) -> str:
    """A heading or an earlier sentence says what the passage is about, but is not the answer."""
    return f"{lead} [SEP] {passage}" if lead else passage


def reranker_tensors(weights_file: Path, adapters: Path | None, own: Tensors) -> Tensors:
    from safetensors.numpy import load_file

    tensors = load_file(weights_file)
    plain = {name: tensors[_BODY + name] for name in own}
    return {**plain, **adapted_tensors(adapters, plain)} if adapters else plain
