"""Writes a trained network as the int8 files that ship."""

import copy
import json
from dataclasses import asdict
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from frames.labeller.lexicon import Lexicon, candidate_inputs
from frames.labeller.words import encoder_inputs, split_words
from training.labeller.learning import tensors
from training.labeller.network import HEAD_WIDTH, WIDTH, Layer, Network
from training.onnx_export import FromBytes, FusedAttention, save, to_bytes

SAMPLE = "The old farmer sold two horses to a neighbour."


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
