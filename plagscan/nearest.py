"""Nearest neighbours among unit vectors, in about linear time, alike on any number of threads."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from plagscan.arrays import Floats, Ints

Spread = Callable[[Callable[[int], Any], range], Iterable[Any]]  # a `map`, perhaps over threads

_MOST_EXACT_CELLS = 1 << 27
_QUERIES_AT_ONCE = 512


def nearest(
    queries: Floats, vectors: Floats, count: int, spread: Spread = map
) -> tuple[Floats, Ints]:
    """The cosines and rows of each query's nearest vectors, nearest first; -1 for none."""
    faiss, (size, width) = one_thread_faiss(), vectors.shape
    is_small = len(queries) * size <= _MOST_EXACT_CELLS
    layout = "Flat" if is_small else f"IVF{int(2 * size**0.5)},SQ8"
    index = faiss.index_factory(width, layout, faiss.METRIC_INNER_PRODUCT)
    if not index.is_trained:
        index.nprobe, index.cp.niter, index.cp.min_points_per_centroid = 12, 4, 1
        index.train(vectors[:: max(1, size // (40 * index.nlist))])
    index.add(vectors)
    return search(index, queries, count, spread)


def search(index: Any, queries: Floats, count: int, spread: Spread = map) -> tuple[Floats, Ints]:
    def part(start: int) -> Any:
        one_thread_faiss()
        return index.search(queries[start : start + _QUERIES_AT_ONCE], count)

    parts = spread(part, range(0, len(queries), _QUERIES_AT_ONCE))
    cosines, rows = map(np.concatenate, zip(*parts, strict=True))
    return cosines, rows


def one_thread_faiss() -> Any:
    import faiss

    faiss.omp_set_num_threads(1)  # for the thread that calls it
    return faiss
