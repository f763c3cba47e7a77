"""Stretches of text, and pairs of them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple


class Span(NamedTuple):
    """Code point offsets, end exclusive."""

    start: int
    end: int

    @property
    def length(self) -> int:
        return self.end - self.start

    def of(self, text: str) -> str:
        return text[self.start : self.end]

    def overlap(self, other: "Span") -> int:
        return max(0, min(self.end, other.end) - max(self.start, other.start))


def union(spans: Iterable[Span]) -> list[Span]:
    """The same positions as sorted spans that neither overlap nor touch."""
    merged: list[Span] = []
    for span in sorted(spans):
        if merged and span.start <= merged[-1].end:
            merged[-1] = Span(merged[-1].start, max(merged[-1].end, span.end))
        else:
            merged.append(span)
    return merged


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
