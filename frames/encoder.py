"""Our English encoder: a vector for each word in its sentence, tuned to recognise rewrites."""

from functools import cache, lru_cache
from hashlib import blake2b

import numpy as np
from numpy.typing import NDArray

from frames.runtime import WEIGHTS, session, wordpieces

DIMENSIONS = 192
MOST_PIECES = 256
STEP = 1 / 24  # of the bytes that the vectors are rounded to


class Encoder:
    def __init__(self) -> None:
        self._pieces = np.load(WEIGHTS / "encoder-pieces.npy", mmap_mode="r").view(np.ndarray)
        self._session = session(WEIGHTS / "encoder.onnx")
        self._tokenizer = wordpieces()
        self.encode = lru_cache(8192)(self._encode)  # a source is compared again and again

    def _encode(self, words: tuple[str, ...]) -> NDArray[np.int8]:
        """A row for each word of one sentence. A row's length says how much the word matters.

        The graph rounds its input as a whole, so only alone does a sentence always read the same.
        """
        encoding = self._tokenizer.encode(words, is_pretokenized=True)
        (states,) = self._session.run(None, {"pieces": self._pieces[encoding.ids[:MOST_PIECES]]})
        owners = np.array(encoding.word_ids[1:-1][: len(states) - 1], np.intp)
        shares = (np.arange(len(words))[:, None] == owners).astype(np.float32)
        shares /= np.sqrt(np.maximum(shares.sum(axis=1, keepdims=True), 1)) * np.float32(STEP)
        vectors: NDArray[np.int8] = (
            (shares @ states[1 : len(owners) + 1]).round().clip(-127, 127).astype(np.int8)
        )
        return vectors


@cache
def encoder() -> Encoder:
    return Encoder()


@cache
def encoder_version() -> str:
    """Changes with the weights, so that stored vectors are never mixed with new ones."""
    with (WEIGHTS / "encoder.onnx").open("rb") as file:
        file.seek(-(1 << 20), 2)
        return blake2b(file.read(), digest_size=8).hexdigest()
