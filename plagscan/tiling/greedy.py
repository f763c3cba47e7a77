"""Greedy String Tiling (Wise 1993) for any two sequences of symbols."""

from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from plagscan.arrays import Hashes
from plagscan.tiling.halving import tile_by_halving
from plagscan.tiling.runs import common_runs, longest_first

_MOST_FOR_RUNS = 2400  # symbols on both sides, times the minimum; beyond that, halving is as quick


class Tile(NamedTuple):
    a: int
    b: int
    length: int


def tile(a: Sequence[Hashable], b: Sequence[Hashable], minimum: int) -> list[Tile]:
    """Takes the longest common run that is still free, until none has `minimum` symbols.

    Among equals the earliest in `a`, then in `b`, wins. Tiles come in the order of `a`.
    """
    codes: dict[Hashable, int] = {}
    first, second = (
        np.array([codes.setdefault(symbol, len(codes)) for symbol in side], np.uint64)
        for side in (a, b)
    )
    return tile_hashes(first, second, minimum)


def tile_hashes(a: Hashes, b: Hashes, minimum: int) -> list[Tile]:
    """`tile` for symbols that are numbers already."""
    if minimum < 1:
        raise ValueError("the minimum tile length is 1 or more")
    if min(len(a), len(b)) < minimum:
        return []
    if len(a) == len(b) and (a == b).all():
        return [Tile(0, 0, len(a))]
    short = (len(a) + len(b)) * max(2, minimum) <= _MOST_FOR_RUNS
    runs = common_runs(a.tolist(), b.tolist(), minimum) if short else None
    tiles = tile_by_halving(a, b, minimum) if runs is None else longest_first(runs, minimum)
    return list(map(Tile._make, sorted(tiles)))


def tiled_share(tiles: Iterable[Tile], a_length: int, b_length: int) -> float:
    """The similarity of Lee et al. (2019): 2 x tiled length / (|a| + |b|)."""
    return 2 * sum(tile.length for tile in tiles) / max(1, a_length + b_length)
