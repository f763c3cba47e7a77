"""Fits the judge's perceptrons, and folds them into the arrays that ship."""

from collections.abc import Callable

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

Loss = Callable[[Tensor, Tensor], Tensor]  # of each committee member's output, and the batch's rows


def fit(
    name: str,
    features: np.ndarray,
    loss: Loss,
    *,
    outputs: int = 1,
    width: int = 48,
    members: int = 1,
    steps: int = 2000,
    batch: int = 256,
    dropout: float = 0.0,
) -> dict[str, np.ndarray]:
    """`features` has an example in each row; an example may itself be several rows."""
    inputs = torch.from_numpy(features)
    flat = inputs[:: len(inputs) // 4000 + 1].reshape(-1, inputs.shape[-1]).float()
    mean, spread = flat.mean(0), flat.std(0) + 0.03
    sizes = [flat.shape[1], width, width // 2, outputs]
    weights = [
        (torch.randn(members, n, m) / n**0.5).requires_grad_()
        for n, m in zip(sizes, sizes[1:], strict=False)  # noqa: RUF007
    ]
    biases = [torch.zeros(members, 1, size, requires_grad=True) for size in sizes[1:]]
    groups = [{"params": weights}, {"params": biases, "weight_decay": 0}]
    optimiser = torch.optim.AdamW(groups, weight_decay=0.3, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 5e-3, steps, pct_start=0.1)
    for _ in range(steps):
        rows = torch.randint(len(inputs), (batch,))
        values = ((inputs[rows].float() - mean) / spread).reshape(-1, sizes[0])
        for layer, (weight, bias) in enumerate(zip(weights, biases, strict=True)):
            values = functional.dropout(values.relu() if layer else values, dropout) @ weight + bias
        loss(values, rows).backward()
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
    with torch.no_grad():
        weights[0] /= spread[:, None]
        biases[0] -= (mean @ weights[0])[:, None]
    return {
        f"{name}.{layer}.{part}": array.detach().numpy()
        for part, arrays in (("weight", weights), ("bias", biases))
        for layer, array in enumerate(arrays)
    }


def yes_or_no(labels: np.ndarray, weights: np.ndarray) -> Loss:
    truth = torch.tensor(labels, dtype=torch.float32).reshape(len(labels), -1)
    scale = torch.tensor(weights / weights.mean(), dtype=torch.float32)[:, None]
    return lambda log_odds, rows: functional.binary_cross_entropy_with_logits(
        log_odds, truth[rows].expand_as(log_odds), scale[rows]
    )


def one_of(choices: np.ndarray, counts: np.ndarray) -> Loss:
    """Each example has `counts` real rows, then padding, and one of them is right."""
    right, real = torch.tensor(choices), torch.tensor(counts)

    def loss(log_odds: Tensor, rows: Tensor) -> Tensor:
        scores = log_odds.reshape(len(rows), -1)
        padding = torch.arange(scores.shape[1]) >= real[rows, None]
        return functional.cross_entropy(scores.masked_fill(padding, -1e4), right[rows])

    return loss
