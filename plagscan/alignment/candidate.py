"""What every aligner is given, and what it returns."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from corpora.spans import WordRange
from plagscan.analysis.analysis import Analysis
from plagscan.analysis.context import Context
from reports.review import LIKELY

SUMMARISED, TRANSLATED = "summarised", "translated"


class CandidatePair(NamedTuple):
    """Two texts that are worth aligning."""

    a: Analysis  # a submission
    b: Analysis
    rivals: int = 1  # how many texts like `b` it is held against
    contexts: tuple[Context | None, Context | None] = (None, None)  # what those rivals say

    def flipped(self) -> "CandidatePair":
        return CandidatePair(self.b, self.a, self.rivals, self.contexts[::-1])

    @property
    def is_in_order(self) -> bool:
        """The shorter text first. An aligner that always takes them so has no direction."""
        a, b = self.a.words, self.b.words
        return (len(a), a.text) <= (len(b), b.text)


class AlignedWords(NamedTuple):
    """A passage, before it is put in characters and explained."""

    a: WordRange
    b: WordRange
    score: float
    kind: str = ""  # left empty where the shared wording decides it

    def flipped(self) -> "AlignedWords":
        return self._replace(a=self.b, b=self.a)


class Alignment(NamedTuple):
    passages: list[AlignedWords]
    evidence: tuple[str, ...]  # what was used


Aligner = Callable[[CandidatePair], Alignment]


def best_of_overlapping(passages: Iterable[AlignedWords]) -> list[AlignedWords]:
    """A stretch is explained by its longest likely match, and again only by a likely repeat."""
    ranked = sorted(passages, key=lambda found: -found.score * (found.a.length + found.b.length))
    taken = np.zeros((2, max((max(p.a.end, p.b.end) for p in ranked), default=0)), bool)
    kept = []
    for found in ranked:
        sides = [marks[slice(*words)] for marks, words in zip(taken, found[:2], strict=True)]
        # What a summary leaves unsaid is free for other passages.
        if found.kind == SUMMARISED:
            sides = [min(sides, key=len)]
        free = [2 * side.sum() < len(side) for side in sides]
        if all(free) or (any(free) and found.score >= LIKELY):
            kept.append(found)
            for side in sides:
                side[:] = True
    return sorted(kept)
