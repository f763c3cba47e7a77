"""Our English encoder, tuned to recognise rewrites. It ships in the package."""

from functools import cached_property, lru_cache
from itertools import chain
from typing import Any

import numpy as np

from frames.encoder import Vectors, Wording, pooled
from frames.runtime import CLS, SEP, WEIGHTS, session, wordpieces

MOST_PIECES = 256


@lru_cache(1 << 15)  # the tokenizer holds up every other thread
def _pieces(word: str) -> list[int]:
    tokenizer = wordpieces()
    if word.isascii() and word.isalpha() and (whole := tokenizer.token_to_id(word)):
        return [whole]
    return list(tokenizer.encode(word, add_special_tokens=False).ids)


class EnglishEncoder:
    width = 192

    def __init__(self) -> None:
        self._remembered = lru_cache(8192)(self._encode)  # a source is compared again and again

    def encode(self, sentence: Wording) -> Vectors:
        """The graph rounds a batch as a whole: only alone does a sentence always read the same."""
        return self._remembered(sentence.words)

    def _encode(self, words: tuple[str, ...]) -> Vectors:
        (table, network), parts = self._model, [*map(_pieces, words)]
        pieces = [CLS, *chain.from_iterable(parts), SEP][:MOST_PIECES]
        (states,) = network.run(None, {"pieces": table[pieces]})
        owners = np.arange(len(words)).repeat([*map(len, parts)])[: len(states) - 1]
        return pooled(np.arange(len(words))[:, None] == owners, states[1 : len(owners) + 1])

    @cached_property
    def _model(self) -> tuple[Any, Any]:
        wordpieces()  # here only one thread loads it
        pieces = np.load(WEIGHTS / "encoder-pieces.npy", mmap_mode="r").view(np.ndarray)
        return pieces, session(WEIGHTS / "encoder.onnx")
