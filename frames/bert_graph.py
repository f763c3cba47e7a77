"""Runs a BERT checkpoint on onnxruntime in 8 bits, so that it needs no torch."""

import json
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import NodeProto, TensorProto, helper, numpy_helper
from safetensors import safe_open

from frames.runtime import session

FUSED = "com.microsoft"
# Without VNNI, x86 adds two 8-bit products in 16 bits: weights above 64 could overflow that.
WEIGHT_RANGE = 64
STEP, ZERO = np.float32(1 / 127), np.uint8(128)


class Bert:
    """Token ids of equally long sentences in, a vector for each token out."""

    def __init__(self, config: Path, checkpoint: Path, layers: int | None = None) -> None:
        weights: Any = safe_open(checkpoint, "np")
        # Most of the checkpoint is this table, of which a text needs few rows: it stays on disk.
        self._tokens = weights.get_slice("embeddings.word_embeddings.weight")
        self._positions = (
            weights.get_tensor("embeddings.position_embeddings.weight")
            + weights.get_tensor("embeddings.token_type_embeddings.weight")[0]
        )
        graph = _Graph(json.loads(config.read_bytes()), weights)
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "bert.onnx")
            path.write_bytes(graph.serialised(layers))
            self._session = session(path)

    def __call__(self, ids: NDArray[np.int64]) -> NDArray[np.float32]:
        rows = np.concatenate([self._tokens[id_ : id_ + 1] for id_ in ids.ravel().tolist()])
        embedded = rows.reshape(*ids.shape, -1) + self._positions[: ids.shape[1]]
        vectors: NDArray[np.float32] = self._session.run(None, {"embedded": embedded})[0]
        return vectors


class _Graph:
    def __init__(self, config: dict[str, Any], weights: Any) -> None:
        self._config, self._weights = config, weights
        self._nodes: list[NodeProto] = []
        self._constants: list[TensorProto] = []

    def serialised(self, layers: int | None) -> bytes:
        x = self._normalised("embedded", "embeddings")
        for layer in range(layers or self._config["num_hidden_layers"]):
            x = self._layer(x, f"encoder.layer.{layer}")
        ends = [
            [helper.make_tensor_value_info(n, TensorProto.FLOAT, None)] for n in ("embedded", x)
        ]
        graph = helper.make_graph(self._nodes, "bert", ends[0], ends[1], self._constants)
        versions = [helper.make_opsetid("", 17), helper.make_opsetid(FUSED, 1)]
        model = helper.make_model(graph, opset_imports=versions, ir_version=8)
        return bytes(model.SerializeToString())

    def _layer(self, x: str, name: str) -> str:
        parts = self._dense(x, *(f"{name}.attention.self.{p}" for p in ("query", "key", "value")))
        heads = self._config["num_attention_heads"]
        attended = self._op("MultiHeadAttention", *parts, domain=FUSED, num_heads=heads)
        x = self._residual(x, attended, f"{name}.attention.output")
        widened = self._op("Gelu", *self._dense(x, f"{name}.intermediate.dense"), domain=FUSED)
        return self._residual(x, widened, f"{name}.output")

    def _residual(self, x: str, update: str, name: str) -> str:
        return self._normalised(self._op("Add", x, *self._dense(update, f"{name}.dense")), name)

    def _normalised(self, x: str, name: str) -> str:
        scale, bias = self._weight_and_bias(f"{name}.LayerNorm")
        epsilon = self._config["layer_norm_eps"]
        return self._op("LayerNormalization", x, scale, bias, epsilon=epsilon)

    def _dense(self, x: str, *names: str) -> list[str]:
        # Each token is scaled alone, so a sentence's vector does not depend on its batch.
        peak = self._op("ReduceMax", self._op("Abs", x), axes=[-1])
        small = self._op("QuantizeLinear", self._op("Div", x, peak), STEP, ZERO)
        outputs = []
        for weight, bias in map(self._weight_and_bias, names):
            steps = np.abs(weight).max(axis=1) / WEIGHT_RANGE
            rounded = np.rint(weight.T / steps).astype(np.int8)
            y = self._op("MatMulIntegerToFloat", small, rounded, STEP, steps, ZERO, domain=FUSED)
            outputs.append(self._op("Add", self._op("Mul", y, peak), bias))
        return outputs

    def _weight_and_bias(self, name: str) -> list[NDArray[np.float32]]:
        return [self._weights.get_tensor(f"{name}.{part}") for part in ("weight", "bias")]

    def _op(self, kind: str, *inputs: Any, **attributes: Any) -> str:
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        output = f"node{len(self._nodes)}"
        self._nodes.append(helper.make_node(kind, names, [output], **attributes))
        return output

    def _constant(self, value: NDArray[Any]) -> str:
        name = f"constant{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(np.asarray(value), name))
        return name
