"""How the letters of a page are drawn, and what lies behind them."""

import ctypes
import math
from functools import cached_property
from typing import Any, NamedTuple

import pypdfium2
from pypdfium2 import raw

from corpora.formats.draft import WHITE, Colour, Look

_UNPAINTED = (raw.FPDF_TEXTRENDERMODE_INVISIBLE, raw.FPDF_TEXTRENDERMODE_CLIP)
_OUTLINED = (raw.FPDF_TEXTRENDERMODE_STROKE, raw.FPDF_TEXTRENDERMODE_FILL_STROKE)
_BACKDROPS = (raw.FPDF_PAGEOBJ_PATH, raw.FPDF_PAGEOBJ_IMAGE, raw.FPDF_PAGEOBJ_SHADING)


class Style(NamedTuple):
    look: Look
    is_bold: bool
    is_artifact: bool  # the file says that it is not content, as Word says of headers


class Looks:
    def __init__(self, page: pypdfium2.PdfPage, text_page: Any) -> None:
        self._page = page
        self._text = text_page

    def drawing_of(self, index: int) -> bytes:
        """The same for all letters that one instruction drew."""
        return bytes(raw.FPDFText_GetTextObject(self._text, index))

    def style_at(self, index: int, x: float, baseline: float) -> Style:
        drawing = raw.FPDFText_GetTextObject(self._text, index)
        matrix = raw.FS_MATRIX()
        raw.FPDFText_GetMatrix(self._text, index, matrix)
        points = abs(raw.FPDFText_GetFontSize(self._text, index)) * math.hypot(matrix.c, matrix.d)
        mode = raw.FPDFTextObj_GetTextRenderMode(drawing)
        colour, opacity = _fill(drawing)
        look = Look(None if mode in _OUTLINED else colour, points=round(points, 1))
        if mode in _UNPAINTED or not opacity:
            # Unpainted letters on a picture are the recognised text of a scan.
            look = Look(WHITE, self._behind(x, baseline + points / 3) and WHITE, look.points)
        elif not look.is_visible:
            look = look._replace(background=self._behind(x, baseline + points / 3))
        name = ctypes.create_string_buffer(128)
        raw.FPDFText_GetFontInfo(self._text, index, name, len(name), None)
        is_bold = any(mark in name.value.lower() for mark in (b"bold", b"cmbx"))
        return Style(look, is_bold, _is_artifact(drawing))

    def _behind(self, x: float, y: float) -> Colour | None:
        for (left, bottom, right, top), colour in reversed(self._backdrops):
            if left <= x <= right and bottom <= y <= top:
                return colour
        return WHITE

    @cached_property
    def _backdrops(self) -> list[tuple[tuple[float, float, float, float], Colour | None]]:
        backdrops = []
        for thing in self._page.get_objects(_BACKDROPS):
            colour = None
            if thing.type == raw.FPDF_PAGEOBJ_PATH:
                fill_mode, stroke = ctypes.c_int(), ctypes.c_int()
                raw.FPDFPath_GetDrawMode(thing.raw, fill_mode, stroke)
                colour, opacity = _fill(thing.raw)
                if not fill_mode.value or not opacity:
                    continue
            bounds, form = thing.get_bounds(), thing.container
            while form is not None:  # bounds are relative to the form that holds the object
                bounds, form = form.get_matrix().on_rect(*bounds), form.container
            backdrops.append((bounds, colour))
        return backdrops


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
