"""Fits the judge's two kinds of model."""

from collections.abc import Callable, Mapping

import numpy as np
from scipy.optimize import minimize

from plagscan.arrays import Floats, Ints
from plagscan.judging.models import Network, Regression, chance, spread

WIDTH = 48
_STARTS = 8  # several sums have local optima
_RATE, _DECAY = 6e-3, 0.04


def fit_network(
    names: tuple[str, ...],
    rows: Floats,
    labels: Floats,
    weights: Floats,
    reaches: tuple[int, ...],
    batch: Callable[[], Ints],
    steps: int,
) -> Network:
    """Lowers the cross entropy. `batch` picks the rows of each step.

    Biases and the last layer follow AdamW. The rest follow Muon (Jordan et al. 2024), which gets
    as far in a quarter of the steps.
    """
    sample = rows[:: len(rows) // 20_000 + 1].astype(np.float32)
    mean, scale = sample.mean(axis=0), sample.std(axis=0) + 0.05
    shapes = [(len(names), WIDTH), *((WIDTH * (3 if r else 1), WIDTH) for r in reaches)]
    layers = [
        np.random.normal(0, 0.7 / n**0.5, (n + 1, m)).astype(np.float32)
        for n, m in [*shapes, (WIDTH, labels.shape[1])]
    ]
    moments = [(np.zeros_like(layer), np.zeros_like(layer)) for layer in layers]
    for step in range(1, steps + 1):
        chosen = batch()
        inputs = (rows[chosen] - mean) / scale
        gradients = _gradients(layers, reaches, inputs, labels[chosen], weights[chosen])
        rate = _RATE * min(20 * step / steps, 1.02 - step / steps)
        for layer, gradient, (first, second) in zip(layers, gradients, moments, strict=True):
            first += 0.1 * (gradient - first)
            second += 0.01 * (gradient**2 - second)
            change = first / (np.sqrt(second / (1 - 0.99**step)) + 1e-8)
            if layer is not layers[-1]:
                change[:-1] = _evened(0.9 * first[:-1] + 0.1 * gradient[:-1])
            layer -= rate * (change + _DECAY * layer)
    layers[0][:-1] /= scale[:, None]
    layers[0][-1] -= mean @ layers[0][:-1]
    return Network(names, tuple(layers), reaches)


def _evened(step: Floats) -> Floats:
    """The same directions, all about as long, and together as large as a step of Adam's."""
    step = step / (np.linalg.norm(step) + np.float32(1e-12))
    for _ in range(5):  # Newton and Schulz's iteration takes each singular value towards 1
        square = step.T @ step
        step = 3.4445 * step + step @ (2.0315 * square @ square - 4.775 * square)
    return np.asarray(0.2 * max(step.shape) ** 0.5 * step)


def _gradients(
    layers: list[Floats], reaches: tuple[int, ...], inputs: Floats, labels: Floats, weights: Floats
) -> list[Floats]:
    """`Network.chances`, forward and then backward."""

    def applied(layer: Floats, values: Floats) -> Floats:
        return np.asarray(values @ layer[:-1] + layer[-1])

    def gradient(values: Floats, error: Floats) -> Floats:
        return np.vstack([values.T @ error, error.sum(axis=0)])

    first, *middle, last = layers
    values = entry = np.maximum(applied(first, inputs), 0)
    kept = []
    for layer, reach in zip(middle, reaches, strict=True):
        wide = spread(values, reach)
        update = np.maximum(applied(layer, wide), 0)
        kept.append((layer, reach, wide, update > 0))
        values = values + update
    error = (chance(applied(last, values)) - labels) * weights[:, None] / np.float32(len(labels))
    gradients = [gradient(values, error)]
    error = error @ last[:-1].T
    for layer, reach, wide, is_active in reversed(kept):
        inner = error * is_active
        gradients.append(gradient(wide, inner))
        back = inner @ layer[:-1].T
        if reach:
            error[:-reach] += back[reach:, :WIDTH]
            error[reach:] += back[:-reach, 2 * WIDTH :]
        error += back[:, WIDTH : 2 * WIDTH] if reach else back
    return [gradient(inputs, error * (entry > 0)), *reversed(gradients)]


def fit_regression(
    signs: Mapping[str, int],
    rows: Floats,
    labels: Floats,
    weights: Floats,
    sums: int,
    penalty: float = 2.0,
) -> Regression:
    """A feature's sign says which way it may count: 1 for reuse, -1 against, 0 either way."""
    mean, scale = rows.mean(axis=0), rows.std(axis=0) + 1e-3
    inputs = np.column_stack([(rows - mean) / scale, np.ones(len(rows))])

    def loss(flat: Floats) -> tuple[float, Floats]:
        fitted = flat.reshape(-1, sums)
        parts = inputs @ fitted
        log_odds = np.logaddexp.reduce(parts, axis=1)
        error = (weights * (chance(log_odds) - labels))[:, None] * np.exp(parts - log_odds[:, None])
        gradient = inputs.T @ error
        gradient[:-1] += penalty * fitted[:-1]
        total = weights @ (np.logaddexp(0, log_odds) - labels * log_odds)
        return total + penalty * (fitted[:-1] ** 2).sum() / 2, gradient.ravel()

    ranges = {1: (0, None), -1: (None, 0), 0: (None, None)}
    bounds = [ranges[sign] for sign in [*signs.values(), 0] for _ in range(sums)]
    starts = np.random.default_rng(0).normal(0, 0.3, (_STARTS, len(bounds)))
    fits = (minimize(loss, start, jac=True, bounds=bounds) for start in starts)
    fitted = min(fits, key=lambda fit: fit.fun).x.reshape(-1, sums)
    fitted[:-1] *= ((np.ptp(rows, axis=0) > 0) / scale)[:, None]  # a constant gets no weight
    fitted[-1] -= mean @ fitted[:-1]
    return Regression(tuple(signs), fitted.astype(np.float32))
