"""What stands where in a row, for scripts in which PDFium's order and spaces are not to be trusted.

A browser draws each syllable of Hindi as several glyphs, and says once what they stand for. PDFium
looks at the first glyph only, so it finds gaps inside words. It turns Arabic round in stretches,
and does it twice where the file has already said what a glyph stands for.
"""

import ctypes
import unicodedata
from bisect import bisect_left, bisect_right
from functools import cached_property
from typing import Any, NamedTuple

import pypdfium2
from pypdfium2 import raw

from corpora.formats.layout.lines import Style
from corpora.formats.pdf.letters import GONE, Letters
from corpora.formats.pdf.looks import Looks, bounds_on_page

_LAM_ALEF = ("لا", "لأ", "لإ", "لآ", "الله")


class Piece(NamedTuple):
    """Letters that are drawn alike."""

    text: str
    style: Style
    left: float
    right: float
    baseline: float
    indexes: range = range(0)  # of its characters on the page
    is_spelt_out: bool = False  # its text is given, in the order of reading, apart from its glyphs

    @property
    def points(self) -> float:
        return self.style.look.points


class _Drawn(NamedTuple):
    marks: dict[bytes, bytes]  # of the drawing instructions that have one
    syllables: dict[bytes, tuple[str, float, float]]  # each mark's text, and the edges of its ink
    blanks: list[tuple[float, float, str]]  # baseline, place and text, in order


class Glyphs:
    def __init__(self, page: pypdfium2.PdfPage, letters: Letters, looks: Looks) -> None:
        self._page, self._letters, self._looks = page, letters, looks

    def of(self, row: list[Piece]) -> list[Piece]:
        """A piece for each glyph or syllable, and for each space that was really drawn."""
        letters = self._letters
        places: dict[object, list[int]] = {}
        for index in (index for piece in row for index in piece.indexes):
            letter = letters.text[index]
            if letter != GONE and not (letter == " " and self._is_guessed_in_vain(index)):
                drawing = letters.drawing(index)
                place = drawing, letters.ink(index)
                places.setdefault(self._drawn.marks.get(drawing, place), []).append(index)
        glyphs = [self._glyph(group) for group in places.values()]
        return glyphs + self._blanks(glyphs) if glyphs else []

    def _is_guessed_in_vain(self, space: int) -> bool:
        return self._draws_spaces and self._letters.is_guessed(space)

    @cached_property
    def _draws_spaces(self) -> bool:
        """TeX does not, and where words overlap only PDFium's guesses tell them apart."""
        spaces = [i for i, letter in enumerate(self._letters.text) if letter == " "]
        has_marks = bool(self._drawn.marks or self._drawn.blanks)
        return has_marks or sum(map(self._letters.is_guessed, spaces)) < 0.9 * len(spaces)

    def _glyph(self, indexes: list[int]) -> Piece:
        letters, first = self._letters, indexes[0]
        text = "".join(letters.text[index] for index in indexes).replace("\x02", "-")
        left, (_, right, baseline) = letters.origin(first), letters.box(first)
        mark = self._drawn.marks.get(letters.drawing(first))
        if mark:
            text, left, right = self._drawn.syllables[mark]
        elif all(unicodedata.category(c) == "Mn" for c in text):
            left, _, right, _ = letters.ink(first)  # a mark takes no room, and hangs anywhere
        elif _is_turned(text):
            text = text[::-1]
        style = self._looks.style_at(first, (left + right) / 2, baseline)
        if not mark and self._is_stretcher(first, baseline, style.look.points):
            text = "\xad"  # which keeps its room, and is dropped later
        is_spelt_out = bool(mark) or (text == " " and letters.is_guessed(first))
        return Piece(text, style, left, right, baseline, is_spelt_out=is_spelt_out)

    def _is_stretcher(self, index: int, baseline: float, points: float) -> bool:
        """The stroke that justifies an Arabic word. LibreOffice gives it any character's code."""
        _, bottom, _, top = self._letters.ink(index)
        is_flat = (
            0.02 * points < top - bottom < 0.15 * points and abs(bottom - baseline) < points / 8
        )
        return is_flat and self._letters.text[index] < "ÿ" and self._letters.text[index] not in "._"

    def _blanks(self, glyphs: list[Piece]) -> list[Piece]:
        blanks, usual = (
            self._drawn.blanks,
            sorted(glyphs, key=lambda g: g.baseline)[len(glyphs) // 2],
        )
        low = bisect_left(blanks, usual.baseline - usual.points / 2, key=lambda blank: blank[0])
        high = bisect_right(blanks, usual.baseline + usual.points / 2, key=lambda blank: blank[0])
        left, right = min(g.left for g in glyphs), max(g.right for g in glyphs)
        return [
            Piece(text, usual.style, x, x, usual.baseline)
            for _, x, text in blanks[low:high]
            if left < x < right
        ]

    @cached_property
    def _drawn(self) -> _Drawn:
        """What PDFium leaves out of a page's text: later glyphs of a syllable, and lone spaces."""
        drawn = _Drawn({}, {}, [])
        blanks = []
        for thing in self._page.get_objects([raw.FPDF_PAGEOBJ_TEXT]):
            left, bottom, right, _ = bounds_on_page(thing)
            mark, text = _actual_text(thing.raw)
            if right - left < 0.01:
                blanks.append((mark, (bottom, left, text or " ")))
            elif text:
                drawn.marks[bytes(thing.raw)] = mark
                _, start, end = drawn.syllables.get(mark, (text, left, right))
                drawn.syllables[mark] = text, min(start, left), max(end, right)
        drawn.blanks.extend(blank for mark, blank in blanks if mark not in drawn.syllables)
        drawn.blanks.sort()
        return drawn


def _is_turned(text: str) -> bool:
    """PDFium turns a ligature's letters round with the rest, unless Unicode has it as one."""
    is_leftward = any(unicodedata.bidirectional(c) in ("R", "AL") for c in text)
    return is_leftward and not text.startswith(_LAM_ALEF)


def _actual_text(drawing: Any) -> tuple[bytes, str]:
    """The mark that says what a drawing instruction stands for, and what it says."""
    for number in range(raw.FPDFPageObj_CountMarks(drawing)):
        mark, size = raw.FPDFPageObj_GetMark(drawing, number), ctypes.c_ulong()
        if raw.FPDFPageObjMark_GetParamBlobValue(mark, b"ActualText", None, 0, size):
            buffer = (ctypes.c_ubyte * size.value)()
            raw.FPDFPageObjMark_GetParamBlobValue(mark, b"ActualText", buffer, size.value, size)
            data = bytes(buffer)
            encoding = "utf-16" if data.startswith((b"\xfe\xff", b"\xff\xfe")) else "latin-1"
            return bytes(mark), data.decode(encoding, "replace")
    return b"", ""
