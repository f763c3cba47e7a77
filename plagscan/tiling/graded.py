"""String tiling where a match is a matter of degree."""

import numpy as np

from plagscan.arrays import Floats


def tiled_gain(gains: Floats, skip: float, new_tile: float) -> Floats:
    """For each matrix of gains, the most that tiles along its diagonals can collect.

    A tile is a local alignment (Smith and Waterman 1981), which pays `skip` for each row or column
    that it passes over. Each tile after the first costs `new_tile`, and may start in any column,
    so reordered text still adds up. A further row never lowers the result.
    """
    count, _, width = gains.shape
    ramp = np.arange(width + 1, dtype=np.float32) * np.float32(skip)
    # With the ramp added, passing over columns is a running maximum.
    ending, best = np.tile(ramp, (count, 1)), np.zeros((count, 1), np.float32)
    before, after, afresh = ending[:, :-1], ending[:, 1:], ramp - np.float32(new_tile)
    for row in (gains + np.float32(skip)).swapaxes(0, 1):
        np.maximum(ending, np.maximum(best, new_tile) + afresh, out=ending)
        np.maximum(before + row, after - skip, out=after)
        np.maximum.accumulate(ending, axis=1, out=ending)
        best = np.maximum(best, (ending - ramp).max(axis=1, keepdims=True))
    return best[:, 0]
