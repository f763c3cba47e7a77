"""Picks the few pairs of texts that are worth aligning, in about linear time."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from plagscan.arrays import Bools, Floats, Ints, ranges
from plagscan.nearest import nearest
from plagscan.running.workers import Workers
from plagscan.text.fingerprints import fingerprints
from plagscan.text.words import Words

SENTENCE_WINDOW = 3
_CROWD, _MET_IN_A_CROWD = 16, 2  # places that hold one fingerprint
_CROWD_WEIGHT = 0.2  # a crowd's fingerprints make a lead only when thirty lie together
_HOLDERS_AT_ONCE = 1 << 18
_NEIGHBOURS = 12
MARGIN = 0.05  # a neighbour that is about as near as usual still counts a little


class Hits(NamedTuple):
    """Places in two texts that look alike. Texts are numbered; places count windows."""

    a: Ints
    a_place: Ints
    b: Ints
    b_place: Ints
    weight: Floats


class Leads(NamedTuple):
    """Pairs of texts, each with the weight of its best-matched neighbourhood."""

    a: Ints
    b: Ints
    weight: Floats

    def where(self, keep: Bools | Ints) -> "Leads":
        return Leads(self.a[keep], self.b[keep], self.weight[keep])

    def best(self, most: int) -> "Leads":
        """Those among the `most` heaviest of either of their texts."""
        texts, weights = np.concatenate([self.a, self.b]), np.tile(self.weight, 2)
        order = np.lexsort((-weights, texts))
        ranks = np.arange(len(order)) - texts[order].searchsorted(texts[order])
        return self.where(np.unique(order[ranks < most] % max(1, len(self.a))))

    def pairs(self) -> set[tuple[int, int]]:
        return set(zip(self.a.tolist(), self.b.tolist(), strict=True))


def by_wording(texts: Sequence[Words]) -> Leads:
    """Pairs, with a < b, that share rare fingerprints close together. Sources go first."""
    owners, places, firsts, crowd = _shared_fingerprints(texts)
    # Each holder meets those before it or, in a crowd, just the first few: that keeps the work
    # linear, and still ties a copying ring together and each copier to the source.
    parts = []
    batches = len(owners) // _HOLDERS_AT_ONCE + 1
    batch_of = (owners % batches).astype(np.uint16)
    for batch in range(batches):
        members = np.flatnonzero(batch_of == batch)
        crowded = crowd[members] > _CROWD
        earlier = np.minimum(members - firsts[members], np.where(crowded, _MET_IN_A_CROWD, _CROWD))
        first, second = ranges(firsts[members], earlier), np.repeat(members, earlier)
        weights = np.repeat(np.where(crowded, _CROWD_WEIGHT, np.sqrt(2 / crowd[members])), earlier)
        apart = owners[first] != owners[second]
        first, second = first[apart], second[apart]
        hits = Hits(owners[first], places[first], owners[second], places[second], weights[apart])
        parts.append(best_neighbourhoods(hits))
    return Leads(*map(np.concatenate, zip(*parts, strict=True)))


def _shared_fingerprints(texts: Sequence[Words]) -> tuple[Ints, Ints, Ints, Ints]:
    """A row for each holder of a fingerprint that has several, by fingerprint and then by text.

    The columns are its text, its place there, the fingerprint's first row and its number of rows.
    """
    prints = [fingerprints(text) for text in texts]
    keys, places = (np.concatenate(column) for column in zip(*prints, strict=True))
    owners = np.repeat(np.arange(len(texts), dtype=np.int32), [len(key) for key, _ in prints])
    # With its row in the low bits, one plain sort orders both, many times faster than argsort.
    bits = np.uint64(len(keys).bit_length())
    keys = np.sort(keys >> bits << bits | np.arange(len(keys), dtype=np.uint64))
    starts = np.flatnonzero(np.append(True, keys[1:] >> bits != keys[:-1] >> bits))
    sizes = np.diff(starts, append=len(keys))
    starts, sizes = starts[sizes > 1], sizes[sizes > 1].astype(np.int32)
    rows = keys[ranges(starts, sizes)] % (np.uint64(1) << bits)
    firsts = np.cumsum(sizes, dtype=np.int32) - sizes
    return owners[rows], places[rows], np.repeat(firsts, sizes), np.repeat(sizes, sizes)


def by_meaning(texts: Sequence[tuple[Floats, Floats]], workers: Workers) -> Leads:
    """Pairs, with a < b, whose sentences are unusually near each other, several in a row.

    Each text is its sentences' vectors, and the cosine that each usually gets.
    """
    vectors, usual = zip(*texts, strict=True)
    sizes = np.array([len(rows) for rows in vectors])
    owners = np.repeat(np.arange(len(vectors)), sizes)
    places = ranges(np.zeros_like(sizes), sizes) // SENTENCE_WINDOW
    habit = np.concatenate(usual)
    every = np.concatenate(vectors)
    cosines, second = nearest(
        every, every, _NEIGHBOURS + 1, partial(workers.in_threads, "Searching")
    )
    first = np.broadcast_to(np.arange(len(owners))[:, None], second.shape)
    weights = MARGIN + cosines - (habit[first] + habit[second]) / 2
    keep = (second >= 0) & (owners[first] != owners[second]) & (weights > 0)
    # A sentence votes once for a text, so that repeating oneself is not evidence.
    votes = first[keep] * len(vectors) + owners[second[keep]]
    once = np.unique(votes, return_index=True)[1]
    first, second, weights = first[keep][once], second[keep][once], weights[keep][once]
    first, second = np.minimum(first, second), np.maximum(first, second)
    return best_neighbourhoods(
        Hits(owners[first], places[first], owners[second], places[second], weights)
    )


def best_neighbourhoods(hits: Hits) -> Leads:
    """For each pair, the most weight within two windows on each side."""
    width = int(max(hits.a.max(initial=0), hits.b.max(initial=0))) + 1
    pairs, pair_of = np.unique(hits.a.astype(np.int64) * width + hits.b, return_inverse=True)
    # A pair's total bounds its best neighbourhood, and for most pairs it is a single hit.
    several = np.bincount(pair_of)[pair_of] > 2
    pair_of, weights = pair_of[several], hits.weight[several]
    a_place, b_place = hits.a_place[several], hits.b_place[several]
    side = int(max(a_place.max(initial=0), b_place.max(initial=0))) + 2
    best = np.zeros(len(pairs))
    for a_shift, b_shift in ((0, 0), (0, 1), (1, 0), (1, 1)):
        cells = (pair_of * side + (a_place + a_shift) // 2) * side + (b_place + b_shift) // 2
        distinct, cell_of = np.unique(cells, return_inverse=True)
        np.maximum.at(best, distinct // side**2, np.bincount(cell_of, weights))
    return Leads(pairs // width, pairs % width, best).where(best > 0)
