"""How the letters of a page are drawn, and what lies behind them."""

import ctypes
import math
from functools import cached_property
from typing import Any

import pypdfium2
from pypdfium2 import raw

from corpora.formats.draft import WHITE, Colour, Look
from corpora.formats.layout.lines import Style
from corpora.formats.pdf.letters import Letters

_UNPAINTED = (raw.FPDF_TEXTRENDERMODE_INVISIBLE, raw.FPDF_TEXTRENDERMODE_CLIP)
_OUTLINED = (raw.FPDF_TEXTRENDERMODE_STROKE, raw.FPDF_TEXTRENDERMODE_FILL_STROKE)
_BACKDROPS = (raw.FPDF_PAGEOBJ_PATH, raw.FPDF_PAGEOBJ_IMAGE, raw.FPDF_PAGEOBJ_SHADING)
_TALL_LETTER = 0.72  # of the size of the type
_USUAL_POINTS = 4, 100

Bounds = tuple[float, float, float, float]  # left, bottom, right and top


class Looks:
    def __init__(self, page: pypdfium2.PdfPage, letters: Letters) -> None:
        self._page = page
        self._letters = letters
        self._text = letters.handle
        self._is_bold: dict[bytes, bool] = {}

    def style_at(self, index: int, x: float, baseline: float) -> Style:
        drawing = raw.FPDFText_GetTextObject(self._text, index)
        points = self._stated_points(index)
        if not _USUAL_POINTS[0] < points < _USUAL_POINTS[1]:
            points = self._real_points(index, points)
        mode = raw.FPDFTextObj_GetTextRenderMode(drawing)
        colour, opacity = _fill(drawing)
        look = Look(None if mode in _OUTLINED else colour, points=round(points, 1))
        if mode in _UNPAINTED or not opacity:
            # Unpainted letters on a picture are the recognised text of a scan.
            look = Look(WHITE, self._behind(x, baseline + points / 3) and WHITE, look.points)
        elif not look.is_visible:
            look = look._replace(background=self._behind(x, baseline + points / 3))
        font = bytes(raw.FPDFTextObj_GetFont(drawing))
        if font not in self._is_bold:
            name = ctypes.create_string_buffer(128)
            raw.FPDFText_GetFontInfo(self._text, index, name, len(name), None)
            self._is_bold[font] = any(mark in name.value.lower() for mark in (b"bold", b"cmbx"))
        return Style(look, self._is_bold[font], _is_artifact(drawing))

    def _stated_points(self, index: int) -> float:
        matrix = raw.FS_MATRIX()
        raw.FPDFText_GetMatrix(self._text, index, matrix)
        size: float = raw.FPDFText_GetFontSize(self._text, index)
        return abs(size) * math.hypot(matrix.c, matrix.d)

    def _real_points(self, index: int, stated: float) -> float:
        """A Type 3 font has a scale of its own, so its size is that of the letters it draws."""
        heights = self._heights.get(self._font(index), [0.0])
        measured = heights[len(heights) * 4 // 5] / _TALL_LETTER
        return stated if stated / 3 < measured < 3 * stated or not measured else measured

    def _font(self, index: int) -> tuple[bytes, float]:
        font = raw.FPDFTextObj_GetFont(raw.FPDFText_GetTextObject(self._text, index))
        return bytes(font), round(self._stated_points(index), 3)

    @cached_property
    def _heights(self) -> dict[tuple[bytes, float], list[float]]:
        """Of the letters of each font and size, in order."""
        heights: dict[tuple[bytes, float], list[float]] = {}
        for index, letter in enumerate(self._letters.text):
            if letter.isalnum():
                _, bottom, _, top = self._letters.ink(index)
                heights.setdefault(self._font(index), []).append(top - bottom)
        return {font: sorted(found) for font, found in heights.items()}

    def _behind(self, x: float, y: float) -> Colour | None:
        for (left, bottom, right, top), colour in reversed(self._backdrops):
            if left <= x <= right and bottom <= y <= top:
                return colour
        return WHITE

    @cached_property
    def _backdrops(self) -> list[tuple[Bounds, Colour | None]]:
        backdrops = []
        for thing in self._page.get_objects(_BACKDROPS):
            colour = None
            if thing.type == raw.FPDF_PAGEOBJ_PATH:
                fill_mode, stroke = ctypes.c_int(), ctypes.c_int()
                raw.FPDFPath_GetDrawMode(thing.raw, fill_mode, stroke)
                colour, opacity = _fill(thing.raw)
                if not fill_mode.value or not opacity:
                    continue
            backdrops.append((bounds_on_page(thing), colour))
        return backdrops


def bounds_on_page(thing: pypdfium2.PdfObject) -> Bounds:
    bounds: Bounds = thing.get_bounds()
    form = thing.container
    while form is not None:  # bounds are relative to the form that holds the object
        bounds, form = form.get_matrix().on_rect(*bounds), form.container
    return bounds


def _fill(drawing: Any) -> tuple[Colour | None, int]:
    red, green, blue, alpha = (ctypes.c_uint() for _ in range(4))
    if not raw.FPDFPageObj_GetFillColor(drawing, red, green, blue, alpha):
        return None, 255
    return (red.value, green.value, blue.value), alpha.value


def _is_artifact(drawing: Any) -> bool:
    for number in range(raw.FPDFPageObj_CountMarks(drawing)):
        name, length = (ctypes.c_ushort * 16)(), ctypes.c_ulong()
        mark = raw.FPDFPageObj_GetMark(drawing, number)
        raw.FPDFPageObjMark_GetName(mark, name, ctypes.sizeof(name), length)
        if bytes(name).decode("utf-16-le", "replace").rstrip("\0") == "Artifact":
            return True
    return False
