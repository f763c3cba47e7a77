"""A long run of the same words is a match, whatever the judge makes of it."""

from dataclasses import replace

import numpy as np

from corpora.spans import WordRange, hull
from plagscan.alignment.candidate import AlignedWords
from plagscan.text.words import Words
from plagscan.tiling.greedy import tile_hashes

SHORTEST_COPY = 25  # words
LEAST_WEIGHT = 11.0  # of those words; stop words, or characters of Chinese, weigh less
SURE = 0.99
_SLACK = 5  # words by which a tile may overrun a passage, as two texts happen to go on alike


def with_copies(passages: list[AlignedWords], a: Words, b: Words) -> list[AlignedWords]:
    if np.array_equal(a.stems, b.stems):
        return [AlignedWords(WordRange(0, len(a)), WordRange(0, len(b)), 1.0)]
    for a_start, b_start, length in tile_hashes(a.stems, b.stems, SHORTEST_COPY):
        copy = AlignedWords(
            WordRange(a_start, a_start + length), WordRange(b_start, b_start + length), SURE
        )
        if a.weights[slice(*copy.a)].sum() >= LEAST_WEIGHT:
            passages = _absorb(copy, passages)
    return sorted(passages, key=lambda found: found.a)


def _absorb(copy: AlignedWords, passages: list[AlignedWords]) -> list[AlignedWords]:
    apart = [found for found in passages if found.a.overlap(copy.a) <= _SLACK]
    touching = [found for found in passages if found.a.overlap(copy.a) > _SLACK]
    for found in touching:
        if found.a.overlap(copy.a) >= copy.a.length - _SLACK:
            sure = replace(found, score=max(found.score, SURE))
            if found.a.length <= copy.a.length + _SLACK < found.b.length - _SLACK:
                sure = copy  # all of it is this tile, so the rest of the source is not part of it
            return [sure if other is found else other for other in passages]
    parts = [copy, *(found for found in touching if found.b.overlap(copy.b))]
    whole = AlignedWords(hull(part.a for part in parts), hull(part.b for part in parts), SURE)
    others = [f for f in touching if f not in parts and 2 * f.a.overlap(whole.a) < f.a.length]
    return [*apart, *others, whole]
