"""Thins the encoder while it learns, dropping the heads and neurons that the loss misses least.

A unit's worth is the mean square of the loss's gradient with respect to scaling its output.
"""

import torch
from torch import Tensor, nn

from training.labeller.network import HEAD_WIDTH, Encoder

BEGIN, END = 0.2, 0.42  # as shares of the training run
EVERY = 25  # steps
MEMORY = 0.99
KEPT_HEADS, KEPT_NEURONS = 34, 2560  # of 60 and 7,680


class Units:
    """The heads or neurons of all layers. Each unit joins a layer's `feed` to its `drain`."""

    def __init__(
        self, pairs: list[tuple[nn.Linear, nn.Linear]], width: int, lot: int, kept: int
    ) -> None:
        self.pairs, self.width, self.lot, self.kept = pairs, width, lot, kept
        self.worth = [torch.zeros(drain.weight.shape[1] // width) for _, drain in pairs]
        self.at_first = sum(map(len, self.worth))

    def observe(self) -> None:
        for worth, (_, drain) in zip(self.worth, self.pairs, strict=True):
            slopes = (drain.weight * drain.weight.grad).sum(0).view(-1, self.width).sum(1)
            worth.lerp_(slopes.square(), 1 - MEMORY)

    def thin(self, left: float, optimiser: torch.optim.Optimizer) -> None:
        """Drops the weakest lots until only the share `left` of the surplus remains."""
        while sum(map(len, self.worth)) > self.kept + left * (self.at_first - self.kept):
            _, layer = min(
                (float(worth.sort().values[: self.lot].sum()), layer)
                for layer, worth in enumerate(self.worth)
                if len(worth) > 2 * self.lot
            )
            keep = torch.ones(len(self.worth[layer]), dtype=torch.bool)
            keep[self.worth[layer].argsort()[: self.lot]] = False
            self.worth[layer] = self.worth[layer][keep]
            feed, drain = self.pairs[layer]
            columns = keep.repeat_interleave(self.width)
            rows = columns.repeat(len(feed.weight) // len(columns))  # query, key and value alike
            _cut(feed, "weight", 0, rows, optimiser)
            _cut(feed, "bias", 0, rows, optimiser)
            _cut(drain, "weight", 1, columns, optimiser)


class Pruner:
    def __init__(self, encoder: Encoder, optimiser: torch.optim.Optimizer) -> None:
        self.optimiser = optimiser
        heads = [(layer.attend, layer.mix) for layer in encoder.layers]
        neurons = [(layer.widen, layer.narrow) for layer in encoder.layers]
        self.kinds = Units(heads, HEAD_WIDTH, 1, KEPT_HEADS), Units(neurons, 1, 16, KEPT_NEURONS)
        self.seen = 0

    @torch.no_grad()
    def step(self, progress: float) -> None:
        self.seen += 1
        for units in self.kinds:
            if progress > BEGIN and sum(map(len, units.worth)) > units.kept:
                units.observe()
                if self.seen % EVERY == 0:
                    units.thin(max(0, (END - progress) / (END - BEGIN)) ** 2, self.optimiser)


def _cut(
    layer: nn.Linear, name: str, axis: int, keep: Tensor, optimiser: torch.optim.Optimizer
) -> None:
    index = keep.nonzero()[:, 0]
    old = layer.get_parameter(name)
    new = nn.Parameter(old.index_select(axis, index))
    setattr(layer, name, new)
    optimiser.state[new] = {
        key: value.index_select(axis, index) if value.dim() else value
        for key, value in optimiser.state.pop(old).items()
    }
    for group in optimiser.param_groups:
        group["params"] = [new if parameter is old else parameter for parameter in group["params"]]
