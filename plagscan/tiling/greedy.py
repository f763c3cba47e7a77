"""Greedy String Tiling (Wise 1993) for any two sequences of symbols."""

from collections import defaultdict, deque
from collections.abc import Hashable, Iterable, Sequence
from math import isqrt
from typing import NamedTuple

import numpy as np

from plagscan.arrays import MULTIPLIER, Hashes, Ints, among

_INVERSE = np.uint64(pow(int(MULTIPLIER), -1, 2**64))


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
    """`tile` for symbols that are numbers already.

    The range of tile lengths is halved recursively, longer half first. Each step keeps only the
    positions that can still start a tile of its shortest length, so repetition costs nothing
    extra and the whole takes O(n log² n).
    """
    if minimum < 1:
        raise ValueError("the minimum tile length is 1 or more")
    first, second = _Side(a), _Side(b)
    tiles: list[Tile] = []

    def lay(in_a: Ints, in_b: Ints, shortest: int, longest: int) -> None:
        in_a, a_keys = first.free_windows(in_a, shortest)
        in_b, b_keys = second.free_windows(in_b, shortest)
        a_shared = among(a_keys, b_keys)
        if not a_shared.any():
            return
        b_shared = among(b_keys, a_keys[a_shared])
        in_a, in_b = in_a[a_shared], in_b[b_shared]
        # A longer tile would leave a candidate at each of its first positions.
        longest = min(longest, shortest + min(len(in_a), len(in_b)) - 1)
        if shortest < longest:
            middle = isqrt(shortest * longest)
            lay(in_a, in_b, middle + 1, longest)
            lay(in_a, in_b, shortest, middle)
            return
        waiting: defaultdict[int, deque[int]] = defaultdict(deque)
        for start, key in zip(in_b.tolist(), b_keys[b_shared].tolist(), strict=True):
            waiting[key].append(start)
        for start, key in zip(in_a.tolist(), a_keys[a_shared].tolist(), strict=True):
            while waiting[key] and first.is_free(start, shortest):
                other = waiting[key].popleft()
                if second.is_free(other, shortest) and (
                    first.window(start, shortest) == second.window(other, shortest)
                ):
                    first.free[start : start + shortest] = False
                    second.free[other : other + shortest] = False
                    tiles.append(Tile(start, other, shortest))

    if minimum <= min(len(a), len(b)):
        lay(np.arange(len(a)), np.arange(len(b)), minimum, min(len(a), len(b)))
    return sorted(tiles)


def tiled_share(tiles: Iterable[Tile], a_length: int, b_length: int) -> float:
    """The similarity of Lee et al. (2019): 2 x tiled length / (|a| + |b|)."""
    return 2 * sum(tile.length for tile in tiles) / max(1, a_length + b_length)


class _Side:
    """One sequence, which of its symbols are free, and a rolling hash of any window."""

    def __init__(self, symbols: Hashes) -> None:
        self.symbols = symbols
        self.free = np.arange(2 * len(symbols)) < len(symbols)  # nothing is free past the end
        self.undo = np.cumprod(np.full(len(symbols), _INVERSE))
        self.sums = np.zeros(len(symbols) + 1, np.uint64)
        np.cumsum(symbols * np.cumprod(np.full(len(symbols), MULTIPLIER)), out=self.sums[1:])

    def is_free(self, start: int, length: int) -> bool:
        # Tiles are laid longest first, so any that overlaps a window covers one of its ends.
        return bool(self.free[start] and self.free[start + length - 1])

    def free_windows(self, starts: Ints, length: int) -> tuple[Ints, Hashes]:
        starts = starts[self.free[starts] & self.free[length - 1 :][starts]]
        return starts, (self.sums[length:][starts] - self.sums[starts]) * self.undo[starts]

    def window(self, start: int, length: int) -> bytes:
        return self.symbols[start : start + length].tobytes()
