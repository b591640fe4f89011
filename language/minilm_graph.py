"""MiniLM's ONNX graph in int8, built from any weights without torch.

It reads one text at a time, so it needs no mask, and it is a tenth faster than torch's export.
"""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import helper
from onnx.numpy_helper import from_array, to_array

from language.minilm import Tensors

HEADS, WIDTH = 12, 384
_OPSET, _IR_VERSION = 20, 9  # the first with Gelu


def tensors_of(exported: Path) -> Tensors:
    """The weights in torch's export of MiniLM."""
    graph = onnx.load(exported).graph
    tensors = {tensor.name: to_array(tensor) for tensor in graph.initializer}
    # The export kept a linear layer's name only on its node, and transposed its weights.
    for node in graph.node:
        if node.op_type == "MatMul" and node.input[1] in tensors:
            layer = ".".join(node.name.split("/")[1:-1])
            tensors[f"{layer}.weight"] = tensors.pop(node.input[1]).T
    return tensors


def write_int8(tensors: Tensors, target: Path) -> None:
    from onnxruntime.quantization import quantize_dynamic
    from onnxruntime.quantization.quant_utils import add_pre_process_metadata

    opsets = [helper.make_opsetid("", _OPSET)]
    model = helper.make_model(_Graph(tensors).whole(), opset_imports=opsets, ir_version=_IR_VERSION)
    add_pre_process_metadata(model)  # or it logs advice that users cannot act on
    with TemporaryDirectory(dir=target.parent) as scratch:
        built = Path(scratch) / target.name
        # Seven bits, because eight overflow on processors without VNNI.
        quantize_dynamic(model, built, ["MatMul", "Gather"], per_channel=True, reduce_range=True)
        built.rename(target)


class _Graph:
    """Each method adds nodes, and returns the name of their result."""

    def __init__(self, tensors: Tensors) -> None:
        self._tensors = tensors
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[onnx.TensorProto] = []

    def whole(self) -> onnx.GraphProto:
        inputs = {"word": "words", "position": "positions", "token_type": "sides"}
        word, position, side = (
            self._op("Gather", self._tensors[f"embeddings.{kind}_embeddings.weight"], given)
            for kind, given in inputs.items()
        )
        states = self._normed("embeddings", word, self._op("Add", position, side))
        depth = sum(name.endswith(".query.weight") for name in self._tensors)
        for number in range(depth - 1):
            states = self._layer(f"encoder.layer.{number}", states, None)
        last = self._layer(f"encoder.layer.{depth - 1}", states, "wanted")
        info, kinds = helper.make_tensor_value_info, onnx.TensorProto
        return helper.make_graph(
            self._nodes,
            "minilm",
            [info(name, kinds.INT64, [None]) for name in (*inputs.values(), "wanted")],
            [info(name, kinds.FLOAT, [None, WIDTH]) for name in (last, states)],
            self._constants,
        )

    def _layer(self, name: str, states: str, wanted: str | None) -> str:
        """Every token is attended to, but only those at the places `wanted` get a new row."""
        op, size = self._op, WIDTH // HEADS
        parts = (f"{name}.attention.self.{part}" for part in ("query", "key", "value"))
        joined = op("Reshape", self._linear(states, *parts), np.array([-1, 3, HEADS, size]))
        by_head = op("Transpose", joined, perm=[1, 2, 0, 3])
        queries, keys, values = (op("Gather", by_head, np.array(part)) for part in range(3))
        if wanted:
            queries, states = op("Gather", queries, wanted, axis=1), op("Gather", states, wanted)
        scores = op("MatMul", queries, op("Transpose", keys, perm=[0, 2, 1]))
        shares = op("Softmax", op("Mul", scores, np.array(size**-0.5, np.float32)))
        by_token = op("Transpose", op("MatMul", shares, values), perm=[1, 0, 2])
        attended = op("Reshape", by_token, np.array([-1, WIDTH]))
        attended = self._linear(attended, f"{name}.attention.output.dense")
        states = self._normed(f"{name}.attention.output", attended, states)
        wide = op("Gelu", self._linear(states, f"{name}.intermediate.dense"))
        return self._normed(f"{name}.output", self._linear(wide, f"{name}.output.dense"), states)

    def _linear(self, given: str, *names: str) -> str:
        """Several layers' results lie side by side."""
        weight, bias = (
            np.concatenate([self._tensors[f"{name}.{part}"] for name in names])
            for part in ("weight", "bias")
        )
        return self._op("Add", self._op("MatMul", given, weight.T), bias)

    def _normed(self, name: str, change: str, states: str) -> str:
        weight, bias = (self._tensors[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        summed = self._op("Add", change, states)
        return self._op("LayerNormalization", summed, weight, bias, epsilon=1e-12)

    def _op(self, kind: str, *given: str | NDArray[Any], **attributes: Any) -> str:
        inputs = [each if isinstance(each, str) else self._constant(each) for each in given]
        name = f"{kind}_{len(self._nodes)}"
        self._nodes.append(helper.make_node(kind, inputs, [name], name, **attributes))
        return name

    def _constant(self, values: NDArray[Any]) -> str:
        self._constants.append(from_array(values, f"constant_{len(self._constants)}"))
        return self._constants[-1].name
