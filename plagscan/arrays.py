"""Array types and the few array idioms that several steps share."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Bools = NDArray[np.bool_]
Hashes = NDArray[np.uint64]

MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)  # odd, so that products modulo 2**64 lose nothing


def ngrams(symbols: Hashes, length: int) -> Hashes:
    """A hash of each run of `length` symbols, by its first position."""
    count = max(0, len(symbols) - length + 1)
    hashes = symbols[:count].copy()
    for shift in range(1, length):
        hashes *= MULTIPLIER
        hashes += symbols[shift : shift + count]
    return hashes


def among(values: Hashes, others: Hashes) -> Bools:
    """np.isin, without the overhead that dominates on short arrays."""
    if not len(others):
        return np.zeros(len(values), bool)
    ordered = np.sort(others)
    return np.asarray(ordered.take(ordered.searchsorted(values), mode="clip") == values)


def ranges(starts: Ints, lengths: Ints) -> Ints:
    """Many `arange`s, end to end."""
    ends = np.cumsum(lengths)
    return np.asarray(np.repeat(starts - ends + lengths, lengths) + np.arange(lengths.sum()))


def covered(starts: Ints, ends: Ints, size: int) -> Bools:
    """Which positions lie in any of the ranges."""
    changes = np.bincount(starts, minlength=size + 1) - np.bincount(ends, minlength=size + 1)
    return np.cumsum(changes[:size]) > 0


def runs(mask: Bools) -> list[tuple[int, int]]:
    """The start and end of each run of true values."""
    edges = np.flatnonzero(np.diff(mask, prepend=False, append=False)).tolist()
    return list(zip(edges[::2], edges[1::2], strict=True))


def running_total(values: Floats | Ints | Bools) -> Floats:
    """Sums of the first 0, 1, 2... rows, so that any range's sum is one subtraction."""
    totals = np.zeros((len(values) + 1, *values.shape[1:]))
    np.cumsum(values, axis=0, out=totals[1:])
    return totals
