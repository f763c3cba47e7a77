"""The English encoder as it is trained, and its export."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers import AutoModel

from frames.encoder import Wording
from frames.english import EnglishEncoder
from frames.runtime import wordpieces
from training.onnx_export import FromBytes, FusedAttention, save, to_bytes

BASE = "sentence-transformers/paraphrase-MiniLM-L3-v2"
LONGEST = 64  # pieces


class Encoder(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.body = AutoModel.from_pretrained(
            BASE, add_pooling_layer=False, attention_probs_dropout_prob=0
        )
        self.head = nn.Linear(self.body.config.hidden_size, EnglishEncoder.width)

    def hidden(self, sentences: list[Wording]) -> Tensor:
        """The states between the start and end tokens, zero where padded."""
        encodings = (wordpieces().encode(s.words, is_pretokenized=True) for s in sentences)
        ids = [torch.tensor(encoding.ids[:LONGEST]) for encoding in encodings]
        order = torch.tensor([len(row) for row in ids]).argsort()
        width, parts = max(map(len, ids)), []
        for group in order.split(20):  # similar lengths run together, to pad little
            batch = nn.utils.rnn.pad_sequence([ids[row] for row in group], batch_first=True)
            states = self.body(batch, attention_mask=batch > 0).last_hidden_state
            states = states[:, 1:-1] * (batch[:, 2:] > 0)[..., None]
            parts.append(functional.pad(states, (0, 0, 0, width - batch.shape[1])))
        return torch.cat(parts)[order.argsort()]

    def forward(self, sentences: list[Wording]) -> Tensor:
        states = self.hidden(sentences)
        return self.head(states) * states.any(-1, keepdim=True)

    def start_head_at_principal_axes(self, sentences: list[Wording]) -> None:
        with torch.no_grad():
            states = self.hidden(sentences)
            tokens = states[states.any(-1)]
            axes = torch.linalg.eigh(tokens.T.cov())[1][:, -EnglishEncoder.width :]
            self.head.weight.copy_(axes.T)
            self.head.bias.copy_(-tokens.mean(0) @ axes)


class Graph(nn.Module):
    """One sentence's piece vectors, as bytes, in; a vector for each piece out."""

    def __init__(self, model: Encoder, unit: Tensor) -> None:
        super().__init__()
        self.body, self.head, self.unpack = model.body, model.head, FromBytes(unit)

    def forward(self, pieces: Tensor) -> Tensor:
        start = self.body.embeddings
        places = start.position_embeddings.weight + start.token_type_embeddings.weight[0]
        states = start.LayerNorm(self.unpack(pieces) + places[: pieces.shape[0]])[None]
        return self.head(fused(self.body.encoder.layer, states))[0]


def fused(layers: nn.ModuleList, states: Tensor) -> Tensor:
    """BERT's layers, traced with ONNX Runtime's own attention."""
    for layer in layers:
        attention = layer.attention.self
        parts = [getattr(attention, name) for name in ("query", "key", "value")]
        weight = torch.cat([part.weight for part in parts]).T.contiguous()
        bias = torch.cat([part.bias for part in parts])
        attended = FusedAttention.apply(states, weight, bias, attention.num_attention_heads)
        states = layer.attention.output(attended, states)
        states = layer.output(layer.intermediate(states), states)
    return states


def export(model: Encoder, folder: Path) -> None:
    pieces, unit = to_bytes(model.body.embeddings.word_embeddings.weight)
    np.save(folder / "encoder-pieces.npy", pieces.numpy())
    save(Graph(model, unit), {"pieces": pieces[2000:2012]}, folder / "encoder.onnx")
