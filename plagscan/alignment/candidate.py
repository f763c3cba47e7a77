"""What every aligner is given, and what it returns."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from corpora.spans import WordRange
from plagscan.analysis.analysis import Analysis


class CandidatePair(NamedTuple):
    """Two texts that are worth aligning."""

    a: Analysis  # a submission
    b: Analysis
    rivals: int = 1  # how many texts like `b` it is held against


@dataclass(frozen=True)
class AlignedWords:
    """A passage, before it is put in characters and explained."""

    a: WordRange
    b: WordRange
    score: float
    kind: str = ""  # left empty where the shared wording decides it


class Alignment(NamedTuple):
    passages: list[AlignedWords]
    evidence: tuple[str, ...]  # what was used


Aligner = Callable[[CandidatePair], Alignment]


def best_of_overlapping(passages: Iterable[AlignedWords]) -> list[AlignedWords]:
    """A stretch of `a` is explained once, by its longest likely match."""
    kept: list[AlignedWords] = []
    for found in sorted(passages, key=lambda found: -found.score * found.a.length):
        if 2 * sum(found.a.overlap(other.a) for other in kept) < found.a.length:
            kept.append(found)
    return sorted(kept, key=lambda found: found.a)
