"""A passage as the places of its words, so that it can be cut wherever its credit changes."""

from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Self

import numpy as np

from corpora.spans import Span, WordRange
from plagscan.arrays import Ints
from plagscan.text.sentences import Break
from plagscan.text.words import Words
from plagscan.tiling.greedy import Tile, tile, tile_hashes, tiled_share

_SNAP = 6  # words by which a cut may move to the start of a sentence


@dataclass(frozen=True, eq=False)
class Side:
    text: Words  # whole, with the words that are excluded
    places: Ints
    citation: Span | None = None

    @property
    def extent(self) -> WordRange:
        return WordRange(int(self.places[0]), int(self.places[-1]) + 1)

    @property
    def spellings(self) -> list[str]:
        return self.text.spellings_at(self.places)

    def part(self, start: int, end: int) -> Self:
        """Never empty."""
        start = min(start, len(self.places) - 1)
        return replace(self, places=self.places[start : max(end, start + 1)])


@dataclass(frozen=True, eq=False)
class Piece:
    a: Side
    b: Side
    score: float
    kind: str = ""  # left empty where the shared wording decides it
    excluded: str = ""
    credit: str = "none"

    def flipped(self) -> Self:
        return replace(self, a=self.b, b=self.a)

    def tiles(self, shortest: int) -> list[Tile]:
        if self.a.text.language != self.b.text.language:  # their stems differ, as in a mixed text
            return tile(self.a.spellings, self.b.spellings, shortest)
        first, second = (side.text.stems[side.places] for side in (self.a, self.b))
        return tile_hashes(first, second, shortest)

    def kind_by_wording(self) -> str:
        if self.kind:
            return self.kind
        first, second = (side.text.stems[side.places] for side in (self.a, self.b))
        if np.array_equal(first, second):
            return "verbatim"
        tiles, lengths = self.tiles(2), (len(first), len(second))
        if tiled_share((tile for tile in tiles if tile.length >= 10), *lengths) >= 0.95:
            return "verbatim"
        return "lightly edited" if tiled_share(tiles, *lengths) >= 0.45 else "paraphrased"

    def counterparts(self) -> Ints:
        """For each word of `a`, and for its end, how far along `b` it is."""
        ends = len(self.a.places), len(self.b.places)
        ours, theirs = [0, ends[0]], [0, ends[1]]
        for i, j, length in sorted(self.tiles(2), key=lambda tile: -tile.length):
            at = bisect(ours, i)
            if theirs[at - 1] <= j and j + length <= theirs[at]:  # it keeps to the order so far
                ours[at:at], theirs[at:at] = (i, i + length), (j, j + length)
        return np.interp(np.arange(ends[0] + 1), ours, theirs).astype(int)

    def cut(self, before: Sequence[int]) -> list[Self]:
        """Before these words of `a`. The parts hold all the words of both sides."""
        if not before:
            return [self]
        ours, theirs = [0, *before, len(self.a.places)], [0]
        for word, guess in zip(before, self.counterparts()[before].tolist(), strict=True):
            is_between_sentences = _starts_sentence(self.a, word)
            nearby = sorted(range(guess - _SNAP, guess + _SNAP + 1), key=lambda at: abs(at - guess))
            starts = (at for at in nearby if is_between_sentences and _starts_sentence(self.b, at))
            theirs.append(max(theirs[-1], next(starts, guess)))
        theirs.append(len(self.b.places))
        return [
            replace(self, a=self.a.part(*in_a), b=self.b.part(*in_b))
            for in_a, in_b in zip(pairwise(ours), pairwise(theirs), strict=True)
        ]


def _starts_sentence(side: Side, at: int) -> bool:
    if not 0 < at < len(side.places):
        return False
    previous, word = side.places[at - 1 : at + 1].tolist()
    return bool(word - previous > 1 or side.text.breaks[word] >= Break.SENTENCE)
