"""Turns torch modules into the int8 ONNX graphs that ship."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import onnxruntime
import torch
from onnx import TensorProto
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import Tensor, nn

from training.labeller.network import HEAD_WIDTH


def to_bytes(table: Tensor) -> tuple[Tensor, Tensor]:
    """Each row as int8, then one more byte that gives its scale; and the scale's unit."""
    peaks = table.abs().amax(1, keepdim=True)
    unit = peaks.max() / 127 / 127
    steps = (peaks / 127 / unit).ceil().clamp(1, 127)
    return torch.cat([(table / steps / unit).round(), steps], 1).to(torch.int8), unit


class FromBytes(nn.Module):
    """Undoes `to_bytes`, for rows that are passed in or else looked up in `table`."""

    def __init__(self, unit: Tensor, table: Tensor | None = None) -> None:
        super().__init__()
        self.unit, self.table = unit, table

    def forward(self, rows: Tensor) -> Tensor:
        rows = (rows if self.table is None else self.table[rows]).float()
        return rows[..., :-1] * (rows[..., -1:] * self.unit)


class FusedAttention(torch.autograd.Function):
    """Traces as ONNX Runtime's attention operator, which is faster than its parts."""

    @staticmethod
    def forward(_: object, states: Tensor, weight: Tensor, bias: Tensor, heads: int) -> Tensor:
        return states.new_zeros(*states.shape[:2], heads * HEAD_WIDTH)  # only the shape is traced

    @staticmethod
    def symbolic(graph: Any, states: Any, weight: Any, bias: Any, heads: int) -> Any:
        attended = graph.op("com.microsoft::Attention", states, weight, bias, num_heads_i=heads)
        return attended.setType(states.type().with_sizes([1, None, heads * HEAD_WIDTH]))


def save(graph: nn.Module, inputs: dict[str, Tensor], path: Path) -> None:
    axes = {name: [0, 1] if name == "senses" else [0] for name in inputs}
    with TemporaryDirectory() as scratch:
        traced, folded = Path(scratch, "traced.onnx"), Path(scratch, "folded.onnx")
        torch.onnx.export(
            graph.eval(),
            tuple(inputs.values()),
            traced,
            input_names=list(inputs),
            dynamic_axes=axes,
            opset_version=17,
            dynamo=False,
        )
        # Folding constants now shortens every later load.
        options = onnxruntime.SessionOptions()
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
        options.optimized_model_filepath = str(folded)
        onnxruntime.InferenceSession(str(traced), options, providers=["CPUExecutionProvider"])
        # Seven-bit weights cannot overflow the int8 products of processors that lack VNNI.
        quantize_dynamic(
            folded,
            path,
            op_types_to_quantize=["Attention", "LSTM", "MatMul"],
            per_channel=True,
            reduce_range=True,
            weight_type=QuantType.QInt8,
            extra_options={"DefaultTensorType": TensorProto.FLOAT},
        )
