"""The aligner of `--method words`: tiles, chained into passages."""

from collections.abc import Iterable
from math import exp

from corpora.groups import connected
from corpora.spans import WordRange, hull
from plagscan.alignment.candidate import AlignedWords, best_of_overlapping
from plagscan.text.words import Words
from plagscan.tiling.greedy import tile_hashes
from plagscan.tiling.similarity import SHORTEST_WORD_TILE

GAP = 30  # words between two pieces of one passage, on each side
ENOUGH_WORDS = 8.0  # the weight of tiled words at which a passage is as likely as not
_FOLLOWERS = 12

Piece = tuple[WordRange, WordRange, float]  # words in a, words in b, and the evidence that it gives


def align_words(a: Words, b: Words) -> list[AlignedWords]:
    pieces = [
        (WordRange(i, i + length), WordRange(j, j + length), float(a.weights[i : i + length].sum()))
        for i, j, length in tile_hashes(a.stems, b.stems, SHORTEST_WORD_TILE)
    ]
    return chain([piece for piece in pieces if piece[2] > 1.5], ENOUGH_WORDS)


def chain(pieces: Iterable[Piece], enough: float) -> list[AlignedWords]:
    """Joins pieces that are near on both sides. Scores rise with the evidence, uncalibrated."""
    ordered = sorted(pieces)
    joins = [
        (at, other)
        for at, (a, b, _) in enumerate(ordered)
        for other in range(at + 1, min(at + _FOLLOWERS, len(ordered)))
        if ordered[other][0].start - a.end <= GAP
        and max(ordered[other][1].start - b.end, b.start - ordered[other][1].end) <= GAP
    ]
    found = []
    for group in connected(range(len(ordered)), joins):
        in_a, in_b, weights = zip(*(ordered[at] for at in group), strict=True)
        if sum(weights) >= enough:
            found.append(
                AlignedWords(hull(in_a), hull(in_b), 1 - 0.5 * exp(1 - sum(weights) / enough))
            )
    return best_of_overlapping(found)
