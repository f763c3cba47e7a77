"""Turns a page so that its text runs across it, whichever way it was drawn or is shown."""

import math
from collections import Counter

import pypdfium2
from pypdfium2 import raw

from corpora.formats.pdf.letters import Letters

_SAMPLES = 15


def upright_letters(page: pypdfium2.PdfPage) -> tuple[Letters, pypdfium2.PdfMatrix]:
    """The letters, and how the page was turned. It is changed in memory only."""
    letters = Letters(page)
    turns = _quarter_turns(letters)
    turning = pypdfium2.PdfMatrix().rotate(90 * turns)
    if not turns and not page.get_rotation():
        return letters, turning
    box = turning.on_rect(*page.get_bbox())
    for thing in page.get_objects(max_depth=1):
        thing.transform(turning)
    page.set_mediabox(*box)
    page.set_cropbox(*box)
    page.set_rotation(0)
    return Letters(page), turning


def _quarter_turns(letters: Letters) -> int:
    """By which most of the letters are turned anticlockwise."""
    inked = [i for i in range(0, len(letters.text), 7) if not letters.text[i].isspace()]
    turns: Counter[int] = Counter({0: 0})
    for index in inked[:: 1 + len(inked) // _SAMPLES]:
        matrix = raw.FS_MATRIX()
        raw.FPDFText_GetMatrix(letters.handle, index, matrix)
        sign = math.copysign(1, raw.FPDFText_GetFontSize(letters.handle, index))
        turns[round(math.atan2(sign * matrix.b, sign * matrix.a) / (math.pi / 2)) % 4] += 1
    return max(turns, key=turns.__getitem__)
