"""What a decision is about, in a form that can be found again in texts that have changed.

All positions here count letters and digits, so that spacing, case and punctuation do not matter.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate, islice
from typing import NamedTuple

import msgspec

from corpora.spans import Range, Span
from reports.findings import CheckedFile

SAMPLES = 16
LONGEST_SAMPLE, SHORTEST_SAMPLE = 20, 4
SLACK = 50  # words by which an edge may move outward, and the passage still be the same one
_BLOCK = 512
_MOST_PLACES = 200  # of one sample in a text that repeats itself
_NOT_LETTERS = re.compile(r"[\W_]+")


class LetterRange(Range):
    """Counts letters and digits."""

    __slots__ = ()


class Side(msgspec.Struct, frozen=True):
    """One file, known by its names and by snippets of its writer's own words."""

    submission: str
    file: str
    samples: tuple[str, ...]


class Part(msgspec.Struct, frozen=True):
    """A stretch of a file, known by evenly spaced snippets."""

    start: int
    length: int
    samples: tuple[str, ...]
    before: str  # tells apart two places with the same words
    slack: tuple[int, int]  # how far it may grow at each end


class Anchor(msgspec.Struct, frozen=True, omit_defaults=True):
    sides: tuple[Side, Side]
    parts: tuple[Part, Part] | None = None  # of a passage; a pair has none
    excerpt: str = ""


class Located(NamedTuple):
    file: str
    extent: LetterRange
    reach: LetterRange  # with its slack


def letters(text: str) -> str:
    return _NOT_LETTERS.sub("", text).lower()


class Lettered:
    """A file, as anchors see it."""

    def __init__(self, text: CheckedFile) -> None:
        self.text, self.document = text, text.document

    @cached_property
    def _blocks(self) -> list[str]:
        content = self.document.text
        return [letters(content[at : at + _BLOCK]) for at in range(0, len(content), _BLOCK)]

    @cached_property
    def _before_block(self) -> list[int]:
        return [0, *accumulate(map(len, self._blocks))]

    @cached_property
    def letters(self) -> str:
        return "".join(self._blocks)

    def extent(self, span: Span) -> LetterRange:
        def position(offset: int) -> int:
            rest = self.document.text[offset - offset % _BLOCK : offset]
            return self._before_block[offset // _BLOCK] + len(letters(rest))

        return LetterRange(position(span.start), position(span.end))

    @cached_property
    def side(self) -> Side:
        """A cover sheet would make the next assignment look the same, so it is not sampled."""
        edges = [edge for left in self.text.exclusions for edge in self.extent(left.span)]
        bounds = zip([0, *edges[1::2]], [*edges[::2], len(self.letters)], strict=True)
        own = "".join(self.letters[start:end] for start, end in bounds) or self.letters
        samples = tuple(one for one in _samples(own) if one in self.letters)
        return Side(self.document.submission, self.document.name, samples)

    def resemblance(self, side: Side) -> float:
        return sum(sample in self.letters for sample in side.samples) / max(1, len(side.samples))

    def part(self, span: Span, words: int, middles: Sequence[int]) -> Part:
        """Its slack ends at the `middles` of other passages: a verdict on one is none on them."""
        start, end = self.extent(span)
        most = SLACK * (end - start) // words if words else 0
        before, after = bisect_left(middles, start), bisect_left(middles, end)
        slack = (
            min(most, start - middles[before - 1]) if before else most,
            min(most, middles[after] - end) if after < len(middles) else most,
        )
        return Part(
            start, end - start, _samples(self.letters[start:end]), self._ahead(start), slack
        )

    def locate(self, part: Part) -> Located | None:
        """Where half of the samples, or more, still lie about as far apart as they did."""
        starts = sorted(self._implied_starts(part))
        drift = max(100, part.length // 4)

        def near(start: int) -> list[tuple[int, int]]:
            first = bisect_left(starts, (start - drift, 0))
            return starts[first : bisect_right(starts, (start + drift, SAMPLES))]

        def fit(start: int) -> tuple[int, bool, int]:
            found = len({sample for _, sample in near(start)})
            return found, self._ahead(start) == part.before, -abs(start - part.start)

        best = max({start for start, _ in starts}, key=fit, default=0)
        if not starts or 2 * fit(best)[0] < len(part.samples):
            return None
        agreeing = sorted(near(best), key=lambda found: abs(found[0] - best))
        start = min(agreeing, key=lambda found: found[1])[0]
        end = max(agreeing, key=lambda found: found[1])[0] + part.length
        reach = LetterRange(start - part.slack[0], end + part.slack[1])
        return Located(self.document.name, LetterRange(start, end), reach)

    def _ahead(self, start: int) -> str:
        return self.letters[max(0, start - LONGEST_SAMPLE) : max(0, start)]

    def _implied_starts(self, part: Part) -> Iterator[tuple[int, int]]:
        for number, (offset, sample) in enumerate(
            zip(_offsets(part.length), part.samples, strict=False)
        ):
            for found in islice(self._places(sample), _MOST_PLACES):
                yield found - offset, number

    def _places(self, sample: str) -> Iterator[int]:
        at = -1
        while (at := self.letters.find(sample, at + 1)) >= 0:
            yield at


def _size(length: int) -> int:
    """Short in a short text, so that one new word spoils few of them."""
    return min(length, LONGEST_SAMPLE, max(SHORTEST_SAMPLE, length // 8))


def _offsets(length: int) -> list[int]:
    return sorted({(length - _size(length)) * step // (SAMPLES - 1) for step in range(SAMPLES)})


def _samples(text: str) -> tuple[str, ...]:
    return tuple(text[at : at + _size(len(text))] for at in _offsets(len(text)))
