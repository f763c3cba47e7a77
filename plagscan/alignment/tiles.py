"""The aligners of `--method words` and `--method frames`: tiles, chained into passages."""

from collections.abc import Iterable
from math import exp

import numpy as np

from corpora.groups import connected
from corpora.spans import WordRange, hull
from frames.relations import rarity
from plagscan.alignment.candidate import AlignedWords, best_of_overlapping
from plagscan.analysis.labelling import Frames
from plagscan.text.words import Words
from plagscan.tiling.frames import labels
from plagscan.tiling.greedy import tile, tile_hashes
from plagscan.tiling.similarity import SHORTEST_WORD_TILE

GAP = 30  # words between two pieces of one passage, on each side
ENOUGH_WORDS = 8.0  # the weight of tiled words at which a passage is as likely as not
SHORTEST_FRAME_RUN = 3
ENOUGH_FRAMES = 70.0  # nats
_FOLLOWERS = 12

Piece = tuple[WordRange, WordRange, float]  # words in a, words in b, and the evidence that it gives


def align_words(a: Words, b: Words) -> list[AlignedWords]:
    pieces = [
        (WordRange(i, i + length), WordRange(j, j + length), float(a.weights[i : i + length].sum()))
        for i, j, length in tile_hashes(a.stems, b.stems, SHORTEST_WORD_TILE)
    ]
    return chain([piece for piece in pieces if piece[2] > 1.5], ENOUGH_WORDS)


def align_frames(a: Words, b: Words, frames: Frames) -> list[AlignedWords]:
    """Any two texts share common frames, so a tile counts by the rarity of its frames."""
    (first, a_sentences, weights), (second, b_sentences, _) = (
        _symbols(a, frames),
        _symbols(b, frames),
    )
    pieces = [
        (
            hull(a_sentences[i : i + length]),
            hull(b_sentences[j : j + length]),
            sum(weights[i : i + length]),
        )
        for i, j, length in tile(first, second, SHORTEST_FRAME_RUN)
    ]
    return chain(pieces, ENOUGH_FRAMES)


def _symbols(text: Words, frames: Frames) -> tuple[list[str], list[WordRange], list[float]]:
    """Each frame and role label, its sentence, and its share of its frame's rarity."""
    rows = [
        (label, words, rarity(frame.name) / np.sqrt(max(1, len(frame.roles))))
        for words, wording in zip(
            text.sentences_in(WordRange(0, len(text))), text.sentence_wordings, strict=True
        )
        for frame in frames[wording]
        for label in labels([frame])
    ]
    return [row[0] for row in rows], [row[1] for row in rows], [row[2] for row in rows]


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
