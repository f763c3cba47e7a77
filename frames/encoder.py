"""Encoders give a vector for each word in its sentence. Ours is tuned to recognise rewrites."""

from functools import cache, cached_property, lru_cache
from hashlib import blake2b
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from frames.runtime import WEIGHTS, session, wordpieces

DIMENSIONS = 192
MOST_PIECES = 256
STEP = 1 / 24  # of the bytes that the vectors are rounded to


class Encoder(Protocol):
    """It may be sent to another process, and shared between threads."""

    @property
    def name(self) -> str:
        """Changes with the weights, so that stored vectors are never mixed with new ones."""

    @property
    def width(self) -> int: ...

    def __hash__(self) -> int: ...

    def knows(self, language: str) -> bool: ...

    def encode(self, words: tuple[str, ...]) -> NDArray[np.int8]: ...


class EnglishEncoder:
    width = DIMENSIONS

    def __init__(self) -> None:
        self.encode = lru_cache(8192)(self._encode)  # a source is compared again and again

    def __reduce__(self) -> tuple[Any, ...]:
        return english_encoder, ()

    def knows(self, language: str) -> bool:
        return language == "en"

    @cached_property
    def name(self) -> str:
        with (WEIGHTS / "encoder.onnx").open("rb") as file:
            file.seek(-(1 << 20), 2)
            return blake2b(file.read(), digest_size=8).hexdigest()

    @cached_property
    def _model(self) -> tuple[Any, Any]:
        pieces = np.load(WEIGHTS / "encoder-pieces.npy", mmap_mode="r").view(np.ndarray)
        return pieces, session(WEIGHTS / "encoder.onnx")

    def _encode(self, words: tuple[str, ...]) -> NDArray[np.int8]:
        """A row for each word of one sentence. A row's length says how much the word matters.

        The graph rounds its input as a whole, so only alone does a sentence always read the same.
        """
        (pieces, network), encoding = self._model, wordpieces().encode(words, is_pretokenized=True)
        (states,) = network.run(None, {"pieces": pieces[encoding.ids[:MOST_PIECES]]})
        owners = np.array(encoding.word_ids[1:-1][: len(states) - 1], np.intp)
        shares = (np.arange(len(words))[:, None] == owners).astype(np.float32)
        shares /= np.sqrt(np.maximum(shares.sum(axis=1, keepdims=True), 1)) * np.float32(STEP)
        vectors: NDArray[np.int8] = (
            (shares @ states[1 : len(owners) + 1]).round().clip(-127, 127).astype(np.int8)
        )
        return vectors


@cache
def english_encoder() -> Encoder:
    return EnglishEncoder()
