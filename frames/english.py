"""Our English encoder, tuned to recognise rewrites. It ships in the package."""

from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from frames.encoder import Vectors, Wording, pooled
from frames.runtime import WEIGHTS, session, wordpieces

MOST_PIECES = 256


class EnglishEncoder:
    width = 192

    def __init__(self) -> None:
        self._remembered = lru_cache(8192)(self._encode)  # a source is compared again and again

    def encode(self, sentence: Wording) -> Vectors:
        """The graph rounds a batch as a whole: only alone does a sentence always read the same."""
        return self._remembered(sentence.words)

    def _encode(self, words: tuple[str, ...]) -> Vectors:
        (pieces, network), encoding = self._model, wordpieces().encode(words, is_pretokenized=True)
        (states,) = network.run(None, {"pieces": pieces[encoding.ids[:MOST_PIECES]]})
        owners = np.array(encoding.word_ids[1:-1][: len(states) - 1], np.intp)
        return pooled(np.arange(len(words))[:, None] == owners, states[1 : len(owners) + 1])

    @cached_property
    def _model(self) -> tuple[Any, Any]:
        pieces = np.load(WEIGHTS / "encoder-pieces.npy", mmap_mode="r").view(np.ndarray)
        return pieces, session(WEIGHTS / "encoder.onnx")
