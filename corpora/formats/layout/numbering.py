"""The line numbers that manuscripts and legal papers have in their margins."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, pairwise
from typing import NamedTuple

from corpora.formats.layout.lines import Line, Run

_FEWEST = 4  # numbers, or one fewer if they count in steps
_STEPS = (1, 2, 3, 4, 5, 10)


class _Number(NamedTuple):
    value: int
    line: Line
    run: Run


def without_line_numbers(pages: list[list[Line]]) -> list[list[Line]]:
    """They stand in a strip that no text enters, and count the lines beside them."""
    numbers = [number for lines in pages for number in _in_margins(lines)]
    dropped = {
        id(number.run)
        for strip in _strips(numbers)
        if _counts_lines(strip, pages)
        for number in strip
    }
    if not dropped:
        return pages
    return [
        [
            replace(line, runs=runs)
            for line in lines
            if (runs := [run for run in line.runs if id(run) not in dropped])
        ]
        for lines in pages
    ]


def _in_margins(lines: list[Line]) -> Iterator[_Number]:
    numbers = {
        id(run): _Number(int(digits), line, run)
        for line in lines
        for run in (line.runs[0], line.runs[-1])
        if (digits := run.text.strip()).isdecimal() and len(digits) <= 5
    }
    if not numbers:
        return
    text = [(line, run) for line in lines for run in line.runs if id(run) not in numbers]
    for number in numbers.values():
        left, right = number.run.left - 2, number.run.right + 2
        crossing = {id(line) for line, run in text if run.left < right and run.right > left}
        if len(crossing) <= len(lines) // 15:  # a running head may
            yield number


def _strips(numbers: list[_Number]) -> Iterator[list[_Number]]:
    strip: list[_Number] = []
    for number in sorted(numbers, key=lambda number: number.run.left):
        if strip and number.run.left > strip[-1].run.right + 2:
            yield strip
            strip = []
        strip.append(number)
    yield strip


def _counts_lines(strip: list[_Number], pages: list[list[Line]]) -> bool:
    """The numbers of questions and of a table's rows skip lines; those of a list stand close."""
    steps, is_right = [], []
    strip = sorted(strip, key=lambda number: (number.line.page, -number.line.baseline))
    for page, numbers in groupby(strip, lambda number: number.line.page):
        worded = (line for line in pages[page] if not line.text.isdecimal())
        levels = sorted({round(line.baseline) for line in worded})
        for above, below in pairwise(numbers):
            top, bottom = (bisect_right(levels, n.line.baseline + 3) for n in (above, below))
            steps.append(below.value - above.value)
            # Blank lines may be counted, and two columns may be out of level.
            is_right.append(
                steps[-1] in _STEPS and top - bottom <= steps[-1] * _columns(pages[page])
            )
    enough = _FEWEST - 1 if max(steps, default=1) == 1 else _FEWEST - 2
    return sum(is_right) >= max(enough, 0.7 * len(steps))


def _columns(lines: list[Line]) -> int:
    middle = (min(line.left for line in lines) + max(line.right for line in lines)) / 2
    return 2 if sum(line.left > middle and len(line.text) > 20 for line in lines) > 3 else 1
