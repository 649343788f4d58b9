"""A stack of BERT-style layers as an int8 ONNX graph, built from their PyTorch weights.

The graph takes the pieces of several sequences packed into one matrix, so that no linear layer
works on padding. Only attention sees them padded.
"""

from typing import Any

import numpy as np
import torch
from onnx import TensorProto, helper, numpy_helper

from .anatomy import Anatomy, Layer

_FUSED = "com.microsoft"
# Seven bits: with eight, the sums of products can overflow on processors without VNNI.
_LEVELS = 63


class _Builder:
    def __init__(self, epsilon: float) -> None:
        self.epsilon = epsilon
        self.nodes: list[Any] = []
        self.constants: list[Any] = []

    def op(self, kind: str, *inputs: str | np.ndarray | torch.Tensor, **attributes: Any) -> str:
        names = [x if isinstance(x, str) else self._constant(x) for x in inputs]
        output = f"node{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, names, [output], **attributes))
        return output

    def _constant(self, value: np.ndarray | torch.Tensor) -> str:
        array = value.detach().numpy() if isinstance(value, torch.Tensor) else value
        self.constants.append(numpy_helper.from_array(array, f"constant{len(self.constants)}"))
        return self.constants[-1].name

    def linear(self, x: str, weight: torch.Tensor, *bias: torch.Tensor) -> str:
        scale = (weight.abs().amax(1) / _LEVELS).clamp_min(1e-20)
        levels = (weight / scale[:, None]).round_().to(torch.int8).T
        return self.op("DynamicQuantizeMatMul", x, levels, scale, "", *bias, domain=_FUSED)

    def linear_by_row(self, x: str, sizes: str, weight: torch.Tensor) -> str:
        """With a scale for each piece. A few have values ten times the others' in these layers."""
        largest = self.op("ReduceMax", sizes, axes=[1])
        scale = self.op("Max", largest, np.array(0.2, np.float32))
        scaled = self.op("Mul", x, self.op("Reciprocal", scale))
        return self.op("Mul", self.linear(scaled, weight), scale)

    def add_and_norm(self, x: str, residual: str, norm: Any) -> str:
        total = self.op("Add", x, residual)
        return self.op("LayerNormalization", total, norm.weight, norm.bias, epsilon=self.epsilon)

    def feed_forward(self, x: str, layer: Layer) -> str:
        expanded = self.linear_by_row(x, self.op("Abs", x), layer.expand.weight)
        hidden = self.op("BiasGelu", expanded, layer.expand.bias, domain=_FUSED)
        contracted = self.linear_by_row(hidden, hidden, layer.contract.weight)
        return self.op("Add", contracted, layer.contract.bias)

    def attention(self, x: str, layer: Layer, heads: int) -> str:
        width = len(layer.query.weight)

        def by_head(projection: Any, order: list[int]) -> str:
            padded = self.op("Gather", self.linear(x, projection.weight, projection.bias), "grid")
            split = self.op("Reshape", padded, np.array([0, 0, heads, -1], np.int64))
            return self.op("Transpose", split, perm=order)

        query, key = by_head(layer.query, [0, 2, 1, 3]), by_head(layer.key, [0, 2, 3, 1])
        scores = self.op("FusedMatMul", query, key, alpha=(heads / width) ** 0.5, domain=_FUSED)
        weights = self.op("Softmax", self.op("Add", scores, "bias"))
        mixed = self.op("MatMul", weights, by_head(layer.value, [0, 2, 1, 3]))
        by_piece = self.op("Transpose", mixed, perm=[0, 2, 1, 3])
        rows = self.op("Reshape", by_piece, np.array([-1, width], np.int64))
        return self.linear(self.op("Gather", rows, "real"), layer.mix.weight, layer.mix.bias)


@torch.no_grad()
def build_graph(parts: Anatomy, heads: int) -> bytes:
    """The serialized model. `pieces` and `places` are each piece's two embeddings, `grid` has
    the row of each cell of the padded batch, `real` the cell of each row, and `bias` hides pads."""
    builder = _Builder(parts.epsilon)
    x = builder.add_and_norm("pieces", "places", parts.first_norm)
    for layer in parts.layers:
        x = builder.add_and_norm(builder.attention(x, layer, heads), x, layer.mix_norm)
        x = builder.add_and_norm(builder.feed_forward(x, layer), x, layer.norm)
    inputs = [
        helper.make_tensor_value_info("pieces", TensorProto.FLOAT, [None] * 2),
        helper.make_tensor_value_info("places", TensorProto.FLOAT, [None] * 2),
        helper.make_tensor_value_info("grid", TensorProto.INT64, [None] * 2),
        helper.make_tensor_value_info("real", TensorProto.INT64, [None]),
        helper.make_tensor_value_info("bias", TensorProto.FLOAT, [None] * 4),
    ]
    output = helper.make_tensor_value_info(x, TensorProto.FLOAT, None)
    graph = helper.make_graph(builder.nodes, "encoder", inputs, [output], builder.constants)
    versions = [helper.make_opsetid("", 17), helper.make_opsetid(_FUSED, 1)]
    return helper.make_model(graph, opset_imports=versions, ir_version=8).SerializeToString()
