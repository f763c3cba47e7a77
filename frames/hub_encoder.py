"""Pretrained sentence encoders from the model hub: one for English, one for 50 languages."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from frames.errors import ModelError
from frames.hub import model_files
from frames.runtime import session

if TYPE_CHECKING:
    from tokenizers import Tokenizer

ENGLISH_MODEL = "Xenova/all-MiniLM-L6-v2"
MULTILINGUAL_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
ENGLISH_REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
MULTILINGUAL_REVISION = "e8f8c211226b894fcb81acc59f3b34ba3efd5f42"
DIMENSIONS = 384
WINDOW = 128  # tokens; both models were trained on no more
SENTENCES_AT_ONCE = 2048

THREADS = ContextVar[int | None]("threads", default=None)  # for a caller with its own workers

Vectors = NDArray[np.float32]
Network = Callable[[NDArray[np.int64]], Vectors]


@dataclass(frozen=True)
class Reading:
    """What an encoder made of a sentence: a unit vector, and each token's offsets and vector."""

    vector: Vectors
    offsets: NDArray[np.int64]
    tokens: Vectors


class HubEncoder:
    def __init__(self, tokenizer: "Tokenizer", network: Network, batch_tokens: int) -> None:
        self.tokenizer = tokenizer
        self._network, self._batch_tokens = network, batch_tokens

    def encode(self, sentences: Sequence[str]) -> Vectors:
        """A unit vector for each sentence, as rows."""
        vectors = np.empty((len(sentences), DIMENSIONS), np.float32)
        for start in range(0, len(sentences), SENTENCES_AT_ONCE):
            part = slice(start, start + SENTENCES_AT_ONCE)
            vectors[part] = [reading.vector for reading in self.read(sentences[part])]
        return vectors

    def read(self, sentences: Sequence[str]) -> list[Reading]:
        """A text longer than the window is read in pieces: none of it is dropped."""
        encodings = [self.tokenizer.encode(sentence) for sentence in sentences]
        windows = [_windows(encoding.ids) for encoding in encodings]
        outputs = self._run({window for pieces in windows for window in pieces})
        readings = []
        for encoding, pieces in zip(encodings, windows, strict=True):
            total = sum(outputs[piece].sum(axis=0) for piece in pieces)
            offsets = np.array(encoding.offsets[1:-1], np.int64).reshape(-1, 2)
            tokens = np.concatenate([outputs[piece][1:-1] for piece in pieces])
            readings.append(Reading(total / np.linalg.norm(total), offsets, tokens))
        return readings

    def _run(self, windows: set[tuple[int, ...]]) -> dict[tuple[int, ...], Vectors]:
        by_length = defaultdict(list)
        for window in windows:
            by_length[len(window)].append(window)
        batches = []
        for length, group in by_length.items():
            size = max(1, self._batch_tokens // length)
            batches += [group[start : start + size] for start in range(0, len(group), size)]
        with ThreadPoolExecutor(THREADS.get() or os.cpu_count()) as pool:
            results = pool.map(self._network, (np.array(batch, np.int64) for batch in batches))
            return {
                window: vectors
                for batch, result in zip(batches, results, strict=True)
                for window, vectors in zip(batch, result, strict=True)
            }


def _windows(ids: list[int]) -> list[tuple[int, ...]]:
    """Pieces of about equal length, each between the start and end tokens."""
    first, *inner, last = ids
    count = max(1, -(-len(inner) // (WINDOW - 2)))
    cuts = [len(inner) * piece // count for piece in range(count + 1)]
    return [(first, *inner[cuts[piece] : cuts[piece + 1]], last) for piece in range(count)]


@cache
def english_encoder() -> HubEncoder:
    tokenizer, graph = model_files(
        ENGLISH_MODEL, ENGLISH_REVISION, "tokenizer.json", "onnx/model_quantized.onnx"
    )

    def network(ids: NDArray[np.int64]) -> Vectors:
        masks = {"attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        vectors: Vectors = model.run(None, {"input_ids": ids, **masks})[0]
        return vectors

    with _loading(tokenizer.parent):
        model = session(graph)
        # This graph rounds a batch as a whole: only alone does a sentence always read the same.
        return HubEncoder(_tokenizer(tokenizer), network, batch_tokens=1)


@cache
def multilingual_encoder() -> HubEncoder:
    return HubEncoder(*multilingual_model(), batch_tokens=192)


def multilingual_model(layers: int | None = None) -> tuple["Tokenizer", Network]:
    """All of its layers, or the first few. It is fetched on first use."""
    from frames.bert_graph import Bert

    names = "tokenizer.json", "config.json", "model.safetensors"
    tokenizer, config, checkpoint = model_files(MULTILINGUAL_MODEL, MULTILINGUAL_REVISION, *names)
    with _loading(tokenizer.parent):
        return _tokenizer(tokenizer), Bert(config, checkpoint, layers)


@cache
def _tokenizer(path: Path) -> "Tokenizer":
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(str(path))
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return tokenizer


@contextmanager
def _loading(folder: Path) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # Each of the three libraries raises plain exceptions of its own.
        cause = " ".join(str(error).split())
        raise ModelError(f"The model in {folder} is damaged; download it again: {cause}") from error
