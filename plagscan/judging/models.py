"""The two kinds of fitted model. Each knows its features by name, and refuses any others."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from frames.errors import ModelError
from plagscan.arrays import Floats

Features = Mapping[str, Any]  # an array with a value for each row, or one number for all


def as_matrix(features: Features, names: tuple[str, ...]) -> Floats:
    if features.keys() != {*names}:
        strays = ", ".join(sorted(features.keys() ^ {*names}))
        raise ModelError(f"The judge was fitted to other features ({strays}); train it again.")
    matrix = np.empty((len(names), np.size(features[names[0]])), np.float32)
    for row, name in enumerate(names):
        matrix[row] = features[name]
    return matrix.T


def chance(log_odds: Floats) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(log_odds / 2))


@dataclass(frozen=True)
class Network:
    """A small residual network. A layer with a reach also reads the rows that far to each side."""

    names: tuple[str, ...]
    weights: tuple[Floats, ...]  # each layer's last row is its bias
    reaches: tuple[int, ...]  # of the layers between the first and the last

    def chances(self, features: Features) -> Floats:
        first, *middle, last = self.weights
        values = np.maximum(as_matrix(features, self.names) @ first[:-1] + first[-1], 0)
        for weights, reach in zip(middle, self.reaches, strict=True):
            values += np.maximum(spread(values, reach) @ weights[:-1] + weights[-1], 0)
        return chance(values @ last[:-1] + last[-1])


def spread(values: Floats, reach: int) -> Floats:
    """Beside each row, the one `reach` before it and the one `reach` after."""
    if not reach:
        return values
    wide = np.zeros((len(values), 3, values.shape[1]), np.float32)
    wide[reach:, 0], wide[:, 1], wide[:-reach, 2] = values[:-reach], values, values[reach:]
    return wide.reshape(len(values), -1)


@dataclass(frozen=True)
class Regression:
    """Several weighted sums, one for each way of being a copy. Their odds add up."""

    names: tuple[str, ...]
    weights: Floats  # a column for each sum; the last row is the bias

    def log_odds(self, features: Features) -> Floats:
        sums = as_matrix(features, self.names) @ self.weights[:-1] + self.weights[-1]
        return np.asarray(np.logaddexp.reduce(sums, axis=1))
