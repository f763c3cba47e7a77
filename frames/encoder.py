"""What an encoder is: words in their sentence in, a vector for each word out."""

from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

Vectors = NDArray[np.int8]  # a row's length says how much its word matters
STEP = 1 / 24  # of the bytes that vectors are rounded to


class Wording(NamedTuple):
    """One sentence."""

    text: str
    words: tuple[str, ...]  # in one spelling
    spans: tuple[tuple[int, int], ...]  # of the words, in `text`
    is_english: bool


class Encoder(Protocol):
    """It may be sent to another process, and shared between threads."""

    width: int

    def __hash__(self) -> int: ...

    @property
    def name(self) -> str:
        """Changes with the weights, so that neither stored vectors nor a judge outlive them."""

    def obstacle(self, is_english: bool) -> str:
        """Why it cannot read such sentences here and now, or nothing. This may fetch a model."""

    def encode(self, sentence: Wording) -> Vectors: ...


def pooled(shares: NDArray[np.bool_], pieces: NDArray[np.float32]) -> Vectors:
    """From word pieces to words. `shares` has a row for each word, marking its pieces."""
    weights = (
        shares / (np.sqrt(np.maximum(shares.sum(axis=1, dtype=np.float32), 1)) * STEP)[:, None]
    )
    vectors: Vectors = (weights @ pieces).round().clip(-127, 127).astype(np.int8)
    return vectors
