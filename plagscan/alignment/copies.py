"""A long run of the same words is a match, whatever a judge makes of it."""

import numpy as np

from corpora.groups import connected
from corpora.spans import WordRange, hull
from plagscan.alignment.candidate import AlignedWords, CandidatePair, best_of_overlapping
from plagscan.text.words import Words
from plagscan.tiling.greedy import tile_hashes

SHORTEST_COPY = 25  # words
LEAST_WEIGHT = 11.0  # of those words; stop words, or characters of Chinese, weigh less
SURE = 0.999
_SLACK = 5  # words by which a tile may overrun a passage, as two texts happen to go on alike


def whole_copy(pair: CandidatePair) -> AlignedWords | None:
    """Also where only one side has words left out, as a quotation is."""
    a, b = pair.a, pair.b
    if np.array_equal(a.words.stems, b.words.stems) or np.array_equal(a.whole.stems, b.whole.stems):
        return AlignedWords(WordRange(0, len(a.words)), WordRange(0, len(b.words)), 1.0)
    return None


def with_copies(passages: list[AlignedWords], a: Words, b: Words) -> list[AlignedWords]:
    """A passage that holds such a run is sure. One that it overlaps is extended."""
    copies = [
        AlignedWords(WordRange(i, i + length), WordRange(j, j + length), SURE)
        for i, j, length in tile_hashes(a.stems, b.stems, SHORTEST_COPY)
        if a.weights[i : i + length].sum() >= LEAST_WEIGHT
    ]
    ranges = np.array([found[:2] for found in passages]).reshape(-1, 2, 2)
    joins = []
    for number, copy in enumerate(copies, len(passages)):
        starts, ends = np.transpose(copy[:2])
        overlap = np.minimum(ranges[..., 1], ends) - np.maximum(ranges[..., 0], starts)
        joins += [(at, number) for at in np.flatnonzero(overlap.min(axis=1) > _SLACK).tolist()]
    every = passages + copies
    groups = ([every[at] for at in group] for group in connected(range(len(every)), joins))
    return best_of_overlapping(map(_as_one, groups))


def _as_one(group: list[AlignedWords]) -> AlignedWords:
    first, score = group[0], max(found.score for found in group)
    if all(found.a.length - first.a.overlap(found.a) <= _SLACK for found in group):
        return first._replace(score=score)
    return AlignedWords(hull(found.a for found in group), hull(found.b for found in group), score)
