"""Tiles long or repetitive sequences, by halving the range of tile lengths."""

from collections import defaultdict, deque
from collections.abc import Iterator
from math import isqrt

import numpy as np

from plagscan.arrays import MULTIPLIER, Hashes, Ints, among
from plagscan.tiling.runs import Run

_INVERSE = np.uint64(pow(int(MULTIPLIER), -1, 2**64))


def tile_by_halving(a: Hashes, b: Hashes, minimum: int) -> Iterator[Run]:
    """The tiles, longest first.

    Each step keeps only the positions that can still start a tile of its shortest length, so
    pairs of positions are never listed, however often a phrase is repeated.
    """
    first, second = _Side(a), _Side(b)

    def lay(in_a: Ints, in_b: Ints, shortest: int, longest: int) -> Iterator[Run]:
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
            yield from lay(in_a, in_b, middle + 1, longest)
            yield from lay(in_a, in_b, shortest, middle)
        else:
            yield from lay_one_length(in_a, a_keys[a_shared], in_b, b_keys[b_shared], shortest)

    def lay_one_length(
        in_a: Ints, a_keys: Hashes, in_b: Ints, b_keys: Hashes, length: int
    ) -> Iterator[Run]:
        waiting: defaultdict[int, deque[int]] = defaultdict(deque)
        for start, key in zip(in_b.tolist(), b_keys.tolist(), strict=True):
            waiting[key].append(start)
        left = len(in_b)  # often far fewer than `in_a`, which is therefore read lazily
        for start, key in zip(in_a.data, a_keys.data, strict=True):
            while waiting[key] and first.is_free(start, length):
                other, left = waiting[key].popleft(), left - 1
                if second.is_free(other, length) and (
                    first.window(start, length) == second.window(other, length)
                ):
                    first.free[start : start + length] = False
                    second.free[other : other + length] = False
                    yield start, other, length
            if not left:
                return

    return lay(np.arange(len(a)), np.arange(len(b)), minimum, min(len(a), len(b)))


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
