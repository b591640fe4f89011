"""MiniLM on onnxruntime, and the adapters that retune it."""

import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from tokenizers import Encoding

# Read once, at import. Without it, onnxruntime keeps a device id and reports to its makers.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

Vector = NDArray[np.float32]
Tensors = Mapping[str, Vector]  # named and shaped as in torch's BertModel
Retuning = Callable[[Tensors], Tensors]  # from MiniLM's own tensors to those that replace them

_SLOWER_THAN_THEIR_PARTS = ["SkipLayerNormFusion"]


class MiniLM:
    def __init__(self, model_file: Path, tokenizer_file: Path, max_tokens: int) -> None:
        import onnxruntime
        from tokenizers import Tokenizer

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # turns and ingest workers already share the cores
        self._session = onnxruntime.InferenceSession(
            model_file, options, disabled_optimizers=_SLOWER_THAN_THEIR_PARTS
        )
        self.tokenizer = Tokenizer.from_file(str(tokenizer_file))
        self.tokenizer.no_padding()
        self.tokenizer.enable_truncation(max_tokens)

    def states(self, tokens: "Encoding", first: int | None = None) -> Vector:
        """The last layer's row for each token of a text or a pair, or for the `first` so many."""
        return self.layers(tokens, first)[0]

    def layers(self, tokens: "Encoding", first: int | None = None) -> list[Vector]:
        """The last layer as `states` gives it, and the whole of the one before it."""
        # One text a run: the int8 model scales by the whole batch, so neighbours would change it.
        positions = np.arange(len(tokens), dtype=np.int64)
        inputs = {
            "words": np.array(tokens.ids, dtype=np.int64),
            "positions": positions,
            "sides": np.array(tokens.type_ids, dtype=np.int64),
            "wanted": positions[:first],
        }
        return list(self._session.run(None, inputs))


def adapted_tensors(weights: Path, own: Tensors) -> Tensors:
    """MiniLM's tensors, each replaced by a trained one or moved by its low-rank adapter."""
    with np.load(weights) as stored:
        trained = dict(stored)
    merged = {name: trained[name].astype(np.float32) for name in own if name in trained}
    for name in own:
        layer = name.removesuffix(".weight")
        if f"{layer}.up" in trained:
            up, down = (trained[f"{layer}.{part}"].astype(np.float32) for part in ("up", "down"))
            merged[name] = own[name] + up @ down
    return merged
