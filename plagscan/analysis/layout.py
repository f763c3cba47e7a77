"""A text's paragraphs, with the marks around their words."""

from itertools import pairwise

import numpy as np

from corpora.spans import Span, WordRange
from plagscan.text.sentences import Break
from plagscan.text.words import Words

PROSE = 20  # words in a paragraph that is surely no heading and no line of verse


def paragraphs(text: Words, within: WordRange | None = None) -> list[WordRange]:
    """The whole text, or these words, cut where paragraphs start."""
    start, end = within or (0, len(text))
    inner = start + 1 + np.flatnonzero(text.breaks[start + 1 : end] == Break.PARAGRAPH)
    bounds = [start, *inner.tolist(), end] if end > start else []
    return [WordRange(first, last) for first, last in pairwise(bounds)]


def extent(text: Words, paragraph: WordRange) -> Span:
    """From the start of its first line to the end of its last."""
    first, last = int(text.starts[paragraph.start]), int(text.ends[paragraph.end - 1])
    before = int(text.ends[paragraph.start - 1]) if paragraph.start else 0
    after = int(text.starts[paragraph.end]) if paragraph.end < len(text) else len(text.text)
    end = text.text.find("\n", last, after)
    return Span(max(before, text.text.rfind("\n", before, first) + 1), after if end < 0 else end)


def as_typed(text: Words, paragraph: WordRange) -> str:
    """On one line, with its bullet and its closing marks."""
    return " ".join(extent(text, paragraph).of(text.text).split())
