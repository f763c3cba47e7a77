"""What every aligner returns."""

from collections.abc import Iterable
from dataclasses import dataclass

from corpora.spans import Span


@dataclass(frozen=True)
class Found:
    """A range of words in each text."""

    a: Span
    b: Span
    score: float
    kind: str = ""  # left empty where the shared wording decides it


def hull(spans: Iterable[Span]) -> Span:
    starts, ends = zip(*spans, strict=True)
    return Span(min(starts), max(ends))


def best_of_overlapping(passages: Iterable[Found]) -> list[Found]:
    """A stretch of `a` is explained once, by its longest likely match."""
    kept: list[Found] = []
    for found in sorted(passages, key=lambda found: -found.score * found.a.length):
        if 2 * sum(found.a.overlap(other.a) for other in kept) < found.a.length:
            kept.append(found)
    return sorted(kept, key=lambda found: found.a)
