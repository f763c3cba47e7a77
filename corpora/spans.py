"""Stretches of text, and pairs of them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

R = TypeVar("R", bound="Range")


class Range(NamedTuple):
    """End exclusive. Each unit has a type of its own, so that no two are mixed up."""

    start: int
    end: int

    @property
    def length(self) -> int:
        return self.end - self.start

    def overlap(self: R, other: R) -> int:
        return max(0, min(self.end, other.end) - max(self.start, other.start))


class Span(Range):
    """Counts code points."""

    __slots__ = ()

    def of(self, text: str) -> str:
        return text[self.start : self.end]


class WordRange(Range):
    """Counts words."""

    __slots__ = ()


class SentenceRange(Range):
    """Counts sentences."""

    __slots__ = ()


def union(ranges: Iterable[R]) -> list[R]:
    """The same positions as sorted ranges that neither overlap nor touch."""
    merged: list[R] = []
    for one in sorted(ranges):
        if merged and one.start <= merged[-1].end:
            merged[-1] = type(one)(merged[-1].start, max(merged[-1].end, one.end))
        else:
            merged.append(one)
    return merged


def hull(ranges: Iterable[R]) -> R:
    """From the first start to the last end."""
    ordered = sorted(ranges)
    return type(ordered[0])(ordered[0].start, max(one.end for one in ordered))


@dataclass(frozen=True)
class Passage:
    """A stretch of file `a`, the suspicious one, that matches a stretch of file `b`."""

    a: str
    a_span: Span
    b: str
    b_span: Span
    kind: str = ""  # verbatim, lightly edited, paraphrased, summarised or translated
    score: float = 1.0  # the chance that this is reuse
    excluded: str = ""  # why the passage does not count, if it does not
    credit: str = "none"  # or cited, quoted, or quoted and cited
