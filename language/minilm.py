"""MiniLM on onnxruntime, and the step that gives it other weights without torch."""

import os
from collections.abc import Callable, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from onnx import GraphProto
    from tokenizers import Encoding

# Read once, at import. Without it, onnxruntime keeps a device id and reports to its makers.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

Vector = NDArray[np.float32]
Tensors = Mapping[str, Vector]  # named and shaped as in torch's BertModel
Retuning = Callable[[Tensors], Tensors]  # from MiniLM's own tensors to those that replace them

_LAYER_BEFORE_LAST = "/encoder/layer.4/output/LayerNorm/Add_1_output_0"
_AFTER_ATTENTION = {  # the last layer's nodes, and which of their inputs has a row for each token
    "/encoder/layer.5/attention/output/dense/MatMul": 0,
    "/encoder/layer.5/attention/output/Add": 1,
}


class MiniLM:
    def __init__(self, model_file: Path, tokenizer_file: Path, max_tokens: int) -> None:
        import onnxruntime
        from tokenizers import Tokenizer

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # turns and ingest workers already share the cores
        self._session = onnxruntime.InferenceSession(model_file, options)
        self.tokenizer = Tokenizer.from_file(str(tokenizer_file))
        self.tokenizer.no_padding()
        self.tokenizer.enable_truncation(max_tokens)

    def states(self, tokens: "Encoding") -> Vector:
        """The last layer's row for each token of a text, or of a pair of texts."""
        return self.layers(tokens)[0]

    def layers(self, tokens: "Encoding") -> list[Vector]:
        """The last layer and, in a model from `build_int8`, the one before it."""
        # One text a run: the int8 model scales by the whole batch, so neighbours would change it.
        inputs = {
            "input_ids": np.array([tokens.ids], dtype=np.int64),
            "attention_mask": np.array([tokens.attention_mask], dtype=np.int64),
            "token_type_ids": np.array([tokens.type_ids], dtype=np.int64),
        }
        return [layer[0] for layer in self._session.run(None, inputs)]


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


def build_int8(float_model: Path, retune: Retuning, target: Path, pooled: bool) -> None:
    """Write MiniLM's graph to `target`, with the tensors that `retune` returns.

    `pooled` finishes the last layer for the first token alone, which saves an eighth of the time.
    """
    import onnx
    from onnx.numpy_helper import from_array, to_array
    from onnxruntime.quantization import quantize_dynamic
    from onnxruntime.quantization.quant_utils import add_pre_process_metadata

    model = onnx.load(float_model)
    stored = {tensor.name: tensor for tensor in model.graph.initializer}
    # The export kept a linear layer's name only on its node, and transposed its weights.
    linear = {
        ".".join([*node.name.split("/")[1:-1], "weight"]): stored.pop(node.input[1])
        for node in model.graph.node
        if node.op_type == "MatMul" and node.input[1] in stored
    }
    own = {name: to_array(tensor) for name, tensor in stored.items()}
    own |= {name: to_array(tensor).T for name, tensor in linear.items()}
    for name, values in retune(own).items():
        if values.shape != own[name].shape:
            raise ValueError(f"{name} has the shape {values.shape}, not {own[name].shape}.")
        tensor, laid_out = (linear[name], values.T) if name in linear else (stored[name], values)
        tensor.CopyFrom(from_array(laid_out.astype(own[name].dtype), tensor.name))
    model.graph.output.add(name=_LAYER_BEFORE_LAST, type=model.graph.output[0].type)
    if pooled:
        _keep_first_token(model.graph)
    add_pre_process_metadata(model)  # or it logs advice that users cannot act on
    with TemporaryDirectory(dir=target.parent) as scratch:
        built = Path(scratch) / target.name
        # Seven bits, because eight overflow on processors without VNNI.
        quantize_dynamic(model, built, per_channel=True, reduce_range=True)
        built.rename(target)


def _keep_first_token(graph: "GraphProto") -> None:
    from onnx.helper import make_node
    from onnx.numpy_helper import from_array

    graph.initializer.append(from_array(np.array([0], np.int64), "first_token"))
    for at, node in reversed(list(enumerate(graph.node))):
        if (which := _AFTER_ATTENTION.get(node.name)) is not None:
            whole, node.input[which] = node.input[which], f"{node.name}/first"
            gather = make_node("Gather", [whole, "first_token"], [node.input[which]], axis=1)
            graph.node.insert(at, gather)
    del graph.value_info[:]
    graph.output[0].type.tensor_type.shape.dim[1].dim_value = 1
