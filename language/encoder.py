"""Sentence vectors from MiniLM, on onnxruntime."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from language.minilm import MiniLM
from language.minilm import Vector as Vector

DIMENSIONS = 384
MAX_TOKENS = 128
NO_VECTOR = np.zeros(DIMENSIONS, np.float32)


class SentenceEncoder:
    def __init__(self, model: MiniLM) -> None:
        self._model = model
        self.encode = lru_cache(maxsize=16384)(self._encode)

    def _encode(self, text: str) -> Vector:
        vector: Vector = self._model.states(self._model.tokenizer.encode(text)).mean(axis=0)
        vector /= np.linalg.norm(vector)
        vector.flags.writeable = False
        return vector

    def encode_all(self, texts: Sequence[str]) -> Vector:
        """A row of unit length for each text."""
        rows = [self.encode(text) for text in texts]
        return np.array(rows, dtype=np.float32).reshape(-1, DIMENSIONS)
