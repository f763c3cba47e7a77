"""The encoder as it is trained, its loss, and its export."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers import AutoModel

from frames.encoder import DIMENSIONS
from frames.runtime import wordpieces
from training.onnx_export import FromBytes, FusedAttention, save, to_bytes

BASE = "sentence-transformers/paraphrase-MiniLM-L3-v2"
LONGEST = 44  # pieces
SENTENCE_SCALE, WORD_SCALE = 20.0, 30.0


class Encoder(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.body = AutoModel.from_pretrained(
            BASE, add_pooling_layer=False, attention_probs_dropout_prob=0, hidden_dropout_prob=0
        )
        self.head = nn.Linear(self.body.config.hidden_size, DIMENSIONS)

    def hidden(self, sentences: list[str]) -> Tensor:
        """The states between the start and end tokens, zero where padded."""
        ids = [torch.tensor(wordpieces().encode(text).ids[:LONGEST]) for text in sentences]
        order = torch.tensor([len(row) for row in ids]).argsort()
        width, parts = max(map(len, ids)), []
        for group in order.split(20):  # similar lengths run together, to pad little
            batch = nn.utils.rnn.pad_sequence([ids[row] for row in group], batch_first=True)
            states = self.body(batch, attention_mask=batch > 0).last_hidden_state
            states = states[:, 1:-1] * (batch[:, 2:] > 0)[..., None]
            parts.append(functional.pad(states, (0, 0, 0, width - batch.shape[1])))
        return torch.cat(parts)[order.argsort()]

    def forward(self, sentences: list[str]) -> Tensor:
        states = self.hidden(sentences)
        return self.head(states) * states.any(-1, keepdim=True)

    @torch.no_grad()
    def start_head_at_principal_axes(self, sentences: list[str]) -> None:
        states = self.hidden(sentences)
        tokens = states[states.any(-1)]
        axes = torch.linalg.eigh(tokens.T.cov())[1][:, -DIMENSIONS:]
        self.head.weight.copy_(axes.T)
        self.head.bias.copy_(-tokens.mean(0) @ axes)


def word_agreement(a: Tensor, b: Tensor) -> Tensor:
    """For each sentence of `a` and each of its rivals in `b`, how well their tokens match."""
    units = [functional.normalize(side, dim=-1) for side in (a, b)]
    weights = [functional.normalize(side.norm(dim=-1), p=1, dim=-1) for side in (a, b)]
    cosines = torch.einsum("isd,ijtd->ijst", *units)
    forward = (cosines.max(3).values * weights[0][:, None]).sum(2)
    backward = (cosines.max(2).values * weights[1]).sum(2)
    return (forward + backward) / 2


def loss_of(model: Encoder, batch: list[tuple[str, str, str]]) -> Tensor:
    """Each original must pick its rewrite, and each rewrite its original, over honest rivals."""
    count = len(batch)
    tokens = model([triple[column] for column in range(3) for triple in batch])
    vectors = functional.normalize(tokens.sum(1), dim=-1)
    right = torch.arange(2 * count).roll(count)
    scores = SENTENCE_SCALE * vectors[: 2 * count] @ vectors.T
    scores = scores - 1e4 * torch.eye(2 * count, 3 * count)
    # Word by word, only the right answer, first, and its nearest rivals are worth the time.
    nearest = (scores + 1e4 * functional.one_hot(right, 3 * count)).topk(min(8, count)).indices
    agreement = WORD_SCALE * word_agreement(tokens[: 2 * count], tokens[nearest])
    return functional.cross_entropy(scores, right) - agreement.log_softmax(1)[:, 0].mean()


class Graph(nn.Module):
    """One sentence's piece vectors, as bytes, in; a vector for each piece out."""

    def __init__(self, model: Encoder, unit: Tensor) -> None:
        super().__init__()
        self.body, self.head, self.unpack = model.body, model.head, FromBytes(unit)

    def forward(self, pieces: Tensor) -> Tensor:
        start = self.body.embeddings
        places = start.position_embeddings.weight + start.token_type_embeddings.weight[0]
        states = start.LayerNorm(self.unpack(pieces) + places[: pieces.shape[0]])[None]
        for layer in self.body.encoder.layer:
            parts = [getattr(layer.attention.self, name) for name in ("query", "key", "value")]
            weight = torch.cat([part.weight for part in parts]).T.contiguous()
            bias = torch.cat([part.bias for part in parts])
            heads = self.body.config.num_attention_heads
            states = layer.attention.output(
                FusedAttention.apply(states, weight, bias, heads), states
            )
            states = layer.output(layer.intermediate(states), states)
        return self.head(states)[0]


@torch.no_grad()
def export(model: Encoder, folder: Path) -> None:
    pieces, unit = to_bytes(model.body.embeddings.word_embeddings.weight)
    np.save(folder / "encoder-pieces.npy", pieces.numpy())
    save(Graph(model, unit), {"pieces": pieces[2000:2012]}, folder / "encoder.onnx")
