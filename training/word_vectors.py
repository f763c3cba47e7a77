"""Rebuilds frames/weights/word_vectors.npy: python -m training.word_vectors

Each wordpiece is encoded alone by two sentence encoders, one that knows topics and one that knows
paraphrases. The joined vectors are centred, reduced and stored as bytes.
"""

import numpy as np
import torch
from transformers import AutoModel

from frames.runtime import WEIGHTS, wordpieces

TEACHERS = (
    "sentence-transformers/all-MiniLM-L6-v2",
    "sentence-transformers/paraphrase-MiniLM-L6-v2",
)
DIMENSIONS = 160


@torch.inference_mode()
def encode_vocabulary(teacher: str) -> torch.Tensor:
    model, tokenizer = AutoModel.from_pretrained(teacher), wordpieces()
    first, last = tokenizer.encode("").ids
    rows = torch.tensor([[first, piece, last] for piece in range(tokenizer.get_vocab_size())])
    means = torch.cat([model(batch).last_hidden_state.mean(1) for batch in rows.split(512)])
    return torch.nn.functional.normalize(means - means.mean(0))


def main() -> None:
    joined = torch.cat([encode_vocabulary(teacher) for teacher in TEACHERS], dim=1).numpy()
    variances, axes = np.linalg.eigh(joined.T @ joined)
    # Half whitening keeps a few strong directions from making all words look alike.
    vectors = joined @ (axes / variances.clip(1e-6) ** 0.25)[:, ::-1][:, :DIMENSIONS]
    vectors *= 127 / np.abs(vectors).max(axis=1, keepdims=True)
    np.save(WEIGHTS / "word_vectors.npy", vectors.round().astype(np.int8))


if __name__ == "__main__":
    main()
