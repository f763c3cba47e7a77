"""Puts lines that were found in a picture, in no order, into the order of reading."""

import math
from dataclasses import replace

from corpora.formats.layout.lines import Line

_LONG = 20  # characters
_SLACK = 4  # points


def in_order(lines: list[Line]) -> list[Line]:
    return [line for column in _columns(_aligned(lines)) for line in _rows(column)]


def _aligned(lines: list[Line]) -> list[Line]:
    """Lines that begin at nearly the same place are given the same one, as in a PDF."""
    aligned: list[Line] = []
    margin = last = -math.inf
    for line in sorted(lines, key=lambda line: line.left):
        margin, last = margin if line.left - last < _SLACK else line.left, line.left
        aligned.append(replace(line, runs=[run._replace(left=margin) for run in line.runs]))
    return aligned


def _columns(lines: list[Line]) -> list[list[Line]]:
    """Two columns are read one after the other, between the lines that cross both."""
    lines = sorted(lines, key=lambda line: -line.baseline)
    left, right = min(line.left for line in lines), max(line.right for line in lines)
    long = [line for line in lines if len(line.text) >= _LONG]
    gutter = min((x.left for x in long if x.left > left + 0.4 * (right - left)), default=left)
    if sum(line.right < gutter + _SLACK for line in long) < 3:
        return [lines]
    parts: list[list[Line]] = [[], []]
    for line in lines:
        if line.left < gutter - 3 * _SLACK and line.right > gutter + 3 * _SLACK:
            parts += [[line], [], []]
        else:
            parts[-1 if line.left + line.right > 2 * gutter else -2].append(line)
    return parts


def _rows(lines: list[Line]) -> list[Line]:
    """A wide gap makes the model find one line as several."""
    rows: list[list[Line]] = []
    for line in lines:
        if not rows or rows[-1][0].baseline - line.baseline > line.points / 2:
            rows.append([])
        rows[-1].append(line)
    return [
        replace(row[0], runs=[run for x in sorted(row, key=lambda x: x.left) for run in x.runs])
        for row in rows
    ]
