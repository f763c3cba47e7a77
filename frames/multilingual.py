"""An encoder for fifty languages, whose vectors can be compared with our English encoder's.

Its lower layers are a model from the hub. Its upper layers are ours, and ship in the package.
"""

from functools import cache, cached_property
from threading import Lock
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from frames.encoder import Encoder, Vectors, Wording, pooled
from frames.english import EnglishEncoder
from frames.errors import ModelError
from frames.hub_encoder import multilingual_model
from frames.runtime import WEIGHTS, session, version_of

if TYPE_CHECKING:
    from onnxruntime import InferenceSession

LAYERS_FROM_THE_HUB = 9
MOST_PIECES = 160


class LowerLayers:
    def __init__(self) -> None:
        self._tokenizer, self._network = multilingual_model(LAYERS_FROM_THE_HUB)

    def read(self, sentence: Wording) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
        """A state for each piece of the sentence, and for each word which pieces it has."""
        encoding = self._tokenizer.encode(sentence.text)
        ids = [*encoding.ids[:-1][: MOST_PIECES - 1], encoding.ids[-1]]
        starts, ends = np.array([*encoding.offsets[: len(ids) - 1], (0, 0)]).T
        words = np.array(sentence.spans)
        shares = (words[:, :1] < ends) & (starts < words[:, 1:])
        return self._network(np.array([ids]))[0], shares


class AnyLanguageEncoder:
    """English goes to the quicker encoder, which needs no network."""

    width = EnglishEncoder.width

    def __init__(self) -> None:
        self._english, self._loading = EnglishEncoder(), Lock()

    def __reduce__(self) -> tuple[Any, ...]:
        return default_encoder, ()

    @cached_property
    def name(self) -> str:
        files = "encoder.onnx", "multilingual.onnx"
        return "-".join(["encoder", *(version_of(WEIGHTS / file) for file in files)])

    def obstacle(self, is_english: bool) -> str:
        with self._loading:
            return "" if is_english or isinstance(self._layers, tuple) else self._layers

    def encode(self, sentence: Wording) -> Vectors:
        if sentence.is_english:
            return self._english.encode(sentence)
        if isinstance(self._layers, str):
            raise ModelError(self._layers)
        lower, upper = self._layers
        states, shares = lower.read(sentence)
        return pooled(shares, upper.run(None, {"states": states})[0])

    @cached_property
    def _layers(self) -> "tuple[LowerLayers, InferenceSession] | str":
        """Or why they cannot be had."""
        try:
            return LowerLayers(), session(WEIGHTS / "multilingual.onnx")
        except ModelError as error:
            return str(error)


@cache
def default_encoder() -> Encoder:
    return AnyLanguageEncoder()
