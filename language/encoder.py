"""Sentence vectors from MiniLM, on onnxruntime."""

import os
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Vector = NDArray[np.float32]

DIMENSIONS = 384
MAX_TOKENS = 128
NO_VECTOR = np.zeros(DIMENSIONS, np.float32)


class SentenceEncoder:
    def __init__(self, model_file: Path, tokenizer_file: Path) -> None:
        # Read once, at import. Without it, onnxruntime keeps a device id and reports to its makers.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime
        from tokenizers import Tokenizer

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # turns and ingest workers already share the cores
        self._session = onnxruntime.InferenceSession(model_file, options)
        self._tokenizer = Tokenizer.from_file(str(tokenizer_file))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(MAX_TOKENS)
        self.encode = lru_cache(maxsize=16384)(self._encode)

    def _encode(self, text: str) -> Vector:
        # One text a run: the int8 model scales by the whole batch, so neighbours would change it.
        ids = np.array([self._tokenizer.encode(text).ids], dtype=np.int64)
        inputs = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
        }
        vector: Vector = self._session.run(None, inputs)[0][0].mean(axis=0)
        vector /= np.linalg.norm(vector)
        vector.flags.writeable = False
        return vector

    def encode_all(self, texts: Sequence[str]) -> Vector:
        """A row of unit length for each text."""
        rows = [self.encode(text) for text in texts]
        return np.array(rows, dtype=np.float32).reshape(-1, DIMENSIONS)
