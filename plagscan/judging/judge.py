"""The learned judge: small networks that score links, joins, edges and passages."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

import numpy as np

from plagscan.arrays import Floats

WEIGHTS = Path(__file__).parent / "weights" / "judge.npz"
LAYERS = 3


class Judge:
    """Each network is a committee of perceptrons, stacked along the weights' first axis."""

    def __init__(self, weights: Mapping[str, Floats]) -> None:
        self.weights = dict(weights)

    def log_odds(self, network: str, features: Floats) -> Floats:
        """A row for each row of features, and a column for each of the network's questions."""
        values: Floats = features.astype(np.float32, copy=False)
        for layer in range(LAYERS):
            values = np.maximum(values, 0) if layer else values
            values = values @ self.weights[f"{network}.{layer}.weight"]
            values += self.weights[f"{network}.{layer}.bias"]
        return np.asarray(values.mean(axis=0))


@cache
def shipped_judge() -> Judge:
    with np.load(WEIGHTS) as weights:
        return Judge(weights)


def chance(log_odds: Floats) -> Floats:
    return np.asarray(1 / (1 + np.exp(-np.clip(log_odds, -30, 30))))
