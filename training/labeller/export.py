"""Writes a trained network as the int8 files that ship."""

import copy
import json
from dataclasses import asdict
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from frames.labeller.lexicon import Lexicon, candidate_inputs
from frames.labeller.words import encoder_inputs, split_words
from training.labeller.learning import tensors
from training.labeller.network import HEAD_WIDTH, Network
from training.labeller.quick_roles import QuickRoles
from training.onnx_export import FromBytes, FusedAttention, save, to_bytes

SAMPLE = "The old farmer sold two horses to a neighbour."


class Graph(nn.Module):
    """All the work on one sentence, so that a thread gives up and retakes the GIL only once."""

    def __init__(self, network: Network, roles: QuickRoles) -> None:
        super().__init__()
        self.encoder, self.frame_head, self.role_head = network.encoder, network.frame_head, roles
        self.attending = [
            (attend.weight.T.contiguous(), attend.bias, len(attend.bias) // 3 // HEAD_WIDTH)
            for attend in (layer.attend for layer in self.encoder.layers)
        ]

    def forward(
        self,
        pieces: Tensor,
        capitals: Tensor,
        edges: Tensor,
        spans: Tensor,
        records: Tensor,
        senses: Tensor,
        least: Tensor,
    ) -> tuple[Tensor, ...]:
        """Targets' chances, and their words and frames; roles' chances, and their words and names.

        The likeliest candidate is among the targets even below `least`, so no array is empty.
        """
        states = self.encoder.embed(pieces, capitals)
        for layer, attending in zip(self.encoder.layers, self.attending, strict=True):
            # With a batch axis, ONNX Runtime would fuse sums and norms into a far slower operator.
            attended = FusedAttention.apply(states[None], *attending).squeeze(0)
            states = layer.after_attention(states, attended)
        words = functional.embedding(edges, states).mean(1)
        logits, scores, _, _ = self.frame_head(words, spans, records, senses)
        chances = logits.sigmoid()
        likely = (chances >= least.minimum(chances.max())).nonzero()[:, 0]
        frames = senses[..., 1].gather(1, scores.argmax(1, keepdim=True)).long()
        targets = torch.cat([spans, frames], 1)[likely]
        role_chances, *roles = self.role_head.best_spans(words, targets[:, :2], targets[:, 2])
        return chances[likely], targets, role_chances, torch.stack(roles, -1)


@torch.no_grad()
def export(network: Network, roles: QuickRoles, lexicon: Lexicon, folder: Path) -> None:
    network, roles = copy.deepcopy((network, roles))
    # The piece vectors stay outside the graph, where they are mapped rather than loaded.
    pieces, unit = to_bytes(network.encoder.pieces.weight)
    network.encoder.pieces = FromBytes(unit)
    np.save(folder / "labeller-pieces.npy", pieces.numpy())
    table, unit = to_bytes(roles.roles.weight)
    roles.roles = FromBytes(unit, table)
    text = json.dumps(asdict(lexicon), separators=(",", ":"))
    (folder / "labeller-lexicon.json").write_text(text)

    words = split_words(SAMPLE)
    inputs = tensors(encoder_inputs(words) | candidate_inputs(lexicon.candidates(words)))
    inputs |= {"pieces": pieces[inputs["pieces"]], "least": torch.zeros(1)}
    save(Graph(network, roles), inputs, folder / "labeller-network.onnx")
