"""Matches that are shown but do not count: in excluded text, or explained by a common source."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

import numpy as np

from plagscan.analysis.analysis import Analysis
from plagscan.analysis.exclusions import Reason
from plagscan.arrays import Bools, Hashes, Ints, among, covered, ngrams
from plagscan.explaining.pieces import Piece, Side
from plagscan.tiling.greedy import tile_hashes

SHORTEST = 8  # words
IN_A_SOURCE = "in a source"
_RUN, _FEW_WORDS, _SMALL_SHARE = 4, 12, 0.2


def in_excluded_text(a: Analysis, b: Analysis, found: Sequence[Piece]) -> Iterator[Piece]:
    """The word tiles of the whole texts, where they lie in text that either side excludes and
    have not been `found` already."""
    if not (a.reasons.any() or b.reasons.any()):
        return
    is_new = np.ones(len(a.whole), bool), np.ones(len(b.whole), bool)
    for piece in found:
        is_new[0][piece.a.places], is_new[1][piece.b.places] = False, False
    for i, j, length in tile_hashes(a.whole.stems, b.whole.stems, SHORTEST):
        in_a, in_b = np.arange(i, i + length), np.arange(j, j + length)
        reasons = np.maximum(a.reasons[in_a], b.reasons[in_b]) * (is_new[0][in_a] | is_new[1][in_b])
        done = 0
        for reason, words in groupby(reasons.tolist()):
            start, done = done, done + len(list(words))
            if reason and done - start >= SHORTEST // 2:
                sides = Side(a.whole, in_a[start:done]), Side(b.whole, in_b[start:done])
                yield Piece(*sides, 1.0, "verbatim", Reason(reason).label)


class Borrowings:
    """Two students who took from one source are each matched to it, and not to each other."""

    def __init__(self) -> None:
        self._taken: dict[Analysis, dict[Analysis, list[Piece]]] = defaultdict(dict)

    def add(self, student: Analysis, source: Analysis, pieces: Sequence[Piece]) -> None:
        """Those that count, and those that their credit excuses."""
        self._taken[student][source] = [p for p in pieces if not p.excluded or p.credit != "none"]

    def blamed(self, piece: Piece, a: Analysis, b: Analysis) -> Piece:
        sources = list(self._taken[a].keys() & self._taken[b].keys())
        if piece.excluded or not sources:
            return piece
        both = [[one for s in sources for one in self._taken[text][s]] for text in (a, b)]
        counting = [[one for one in taken if not one.excluded] for taken in both]
        # To cite the source does not excuse copying how a classmate retold it.
        is_explained = _explain(counting, piece) or (
            _explain(both, piece) and not _have_wording_of_their_own(piece, [*both[0], *both[1]])
        )
        return replace(piece, excluded=IN_A_SOURCE) if is_explained else piece


def _explain(taken: Sequence[Sequence[Piece]], piece: Piece) -> bool:
    """Two rewordings of a source resemble each other further than each is matched to it."""
    leeway = 0.15 if piece.kind_by_wording() in ("verbatim", "lightly edited") else 0.6
    return all(
        _left(side.places, theirs) <= min(0.6 * length, max(40, leeway * length))
        for side, theirs in zip((piece.a, piece.b), taken, strict=True)
        for length in [len(side.places)]
    )


def _left(places: Ints, taken: Sequence[Piece]) -> int:
    explained = np.concatenate([np.empty(0, int), *(piece.a.places for piece in taken)])
    return int(np.isin(places, explained, invert=True).sum())


def _have_wording_of_their_own(piece: Piece, taken: Sequence[Piece]) -> bool:
    """Runs of words that both have, and their sources have not."""
    ours, in_sources = _runs(piece.a), np.concatenate([_runs(one.b) for one in taken])
    own = _words(among(ours, _runs(piece.b))) & ~_words(among(ours, in_sources))
    return bool(own.sum() >= max(_FEW_WORDS, _SMALL_SHARE * len(piece.a.places)))


def _runs(side: Side) -> Hashes:
    return ngrams(side.text.stems[side.places], _RUN)


def _words(runs: Bools) -> Bools:
    starts = np.flatnonzero(runs)
    return covered(starts, starts + _RUN, len(runs) + _RUN)
