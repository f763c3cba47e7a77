"""Loads the shipped models."""

from functools import cache
from hashlib import blake2b
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from onnxruntime import InferenceSession
    from tokenizers import Tokenizer

WEIGHTS = Path(__file__).parent / "weights"
CLS, SEP = 101, 102  # the pieces that open and close a sentence


@cache
def wordpieces() -> "Tokenizer":
    """The uncased BERT tokenizer that all shipped models share."""
    from tokenizers import Tokenizer

    return Tokenizer.from_file(str(WEIGHTS / "tokenizer.json"))


@cache
def version_of(weights: Path) -> str:
    """A digest of the file's end, which is enough to tell two trainings apart."""
    with weights.open("rb") as file:
        file.seek(max(0, weights.stat().st_size - (1 << 20)))
        return blake2b(file.read(), digest_size=8).hexdigest()


def session(path: Path) -> "InferenceSession":
    """A one-thread session: callers spread sentences over their own threads or processes."""
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    slow = ["SkipLayerNormFusion"]  # the fused operator takes several times as long as its parts
    return onnxruntime.InferenceSession(
        str(path), options, providers=["CPUExecutionProvider"], disabled_optimizers=slow
    )
