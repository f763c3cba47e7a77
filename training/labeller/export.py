"""Writes a trained network as the int8 files that ship."""

import copy
import json
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import onnxruntime
import torch
from onnx import TensorProto
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import Tensor, nn

from frames.labeller.lexicon import Lexicon, candidate_inputs
from frames.labeller.words import encoder_inputs, split_words
from training.labeller.learning import tensors
from training.labeller.network import HEAD_WIDTH, WIDTH, Layer, Network

SAMPLE = "The old farmer sold two horses to a neighbour."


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
    def forward(_, states: Tensor, weight: Tensor, bias: Tensor, heads: int) -> Tensor:
        return states.new_zeros(*states.shape[:2], heads * HEAD_WIDTH)  # only the shape is traced

    @staticmethod
    def symbolic(graph, states, weight, bias, heads: int):
        attended = graph.op("com.microsoft::Attention", states, weight, bias, num_heads_i=heads)
        return attended.setType(states.type().with_sizes([1, None, heads * HEAD_WIDTH]))


def fuse_attention(layer: Layer) -> None:
    weight, bias = layer.attend.weight.T.contiguous(), layer.attend.bias
    heads = len(bias) // 3 // HEAD_WIDTH
    layer.attention = lambda states, _: FusedAttention.apply(states[None], weight, bias, heads)[0]


class FrameGraph(nn.Module):
    def __init__(self, network: Network) -> None:
        super().__init__()
        self.encoder, self.head = network.encoder, network.frame_head

    def forward(self, pieces: Tensor, capitals: Tensor, edges: Tensor, *rest: Tensor):
        words = self.encoder(pieces[None], capitals[None], edges)
        target, senses, _, _ = self.head(words, *rest)
        return words, target.sigmoid(), senses.argmax(1)


class RoleGraph(nn.Module):
    def __init__(self, network: Network) -> None:
        super().__init__()
        self.head = network.role_head

    def forward(self, words: Tensor, spans: Tensor, *rest: Tensor) -> tuple[Tensor, Tensor]:
        cells, scores, _ = self.head(words[None], torch.zeros_like(spans[:, 0]), spans, *rest)
        return cells, scores.softmax(1)[:, :-1]


@torch.no_grad()
def export(network: Network, lexicon: Lexicon, folder: Path) -> None:
    network = copy.deepcopy(network).eval()
    for layer in network.encoder.layers:
        fuse_attention(layer)
    # The piece vectors stay outside the graph, where they are mapped rather than loaded.
    pieces, unit = to_bytes(network.encoder.pieces.weight)
    network.encoder.pieces = FromBytes(unit)
    np.save(folder / "labeller-pieces.npy", pieces.numpy())
    roles, unit = to_bytes(network.role_head.roles(torch.arange(lexicon.first_role[-1])))
    network.role_head.roles = FromBytes(unit, roles)
    text = json.dumps(asdict(lexicon), separators=(",", ":"))
    (folder / "labeller-lexicon.json").write_text(text)

    words = split_words(SAMPLE)
    inputs = tensors(encoder_inputs(words) | candidate_inputs(lexicon.candidates(words)))
    inputs["pieces"] = pieces[inputs["pieces"]]
    save(FrameGraph(network), inputs, folder / "labeller-frames.onnx")
    inputs = {"words": torch.zeros(len(words), WIDTH), "spans": inputs["spans"][:3]}
    inputs |= tensors(lexicon.role_inputs([0, 1, 2]))
    save(RoleGraph(network), inputs, folder / "labeller-roles.onnx")


def save(graph: nn.Module, inputs: dict[str, Tensor], path: Path) -> None:
    axes = {name: [0, 1] if name in ("senses", "roles") else [0] for name in inputs}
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
