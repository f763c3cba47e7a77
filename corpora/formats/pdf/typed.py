"""What was typed into a PDF's form fields, or onto its pages. Comments are left out."""

import ctypes
import re
from collections.abc import Callable
from functools import partial
from html import unescape
from typing import Any, Literal, NamedTuple

import pypdfium2
from pypdfium2 import raw

from corpora.formats.draft import Look
from corpora.formats.layout.lines import Line, Run, Style

_UNSEEN = raw.FPDF_ANNOT_FLAG_HIDDEN | raw.FPDF_ANNOT_FLAG_NOVIEW
_TEXT_FIELDS = (raw.FPDF_FORMFIELD_TEXTFIELD, raw.FPDF_FORMFIELD_COMBOBOX)
_MAY_DRAW_TEXT = (raw.FPDF_ANNOT_FREETEXT, raw.FPDF_ANNOT_STAMP, raw.FPDF_ANNOT_WIDGET)


class Typed(NamedTuple):
    text: str
    box: tuple[float, float, float, float]
    into: Literal["field", "box", "picture"]


class Annotations(NamedTuple):
    typed: list[Typed]
    strokes: int  # of a pen
    is_merged: bool  # some were made part of the page, which has to be loaded again


def take_annotations(page: pypdfium2.PdfPage) -> Annotations:
    """Those that draw text without saying what it is are merged into the page, in memory."""
    typed, strokes, drawn = [], 0, set()
    count = raw.FPDFPage_GetAnnotCount(page.raw)
    for number in range(count):
        annotation = raw.FPDFPage_GetAnnot(page.raw, number)
        kind = raw.FPDFAnnot_GetSubtype(annotation)
        strokes += raw.FPDFAnnot_GetInkListCount(annotation)
        if kind in _MAY_DRAW_TEXT and not raw.FPDFAnnot_GetFlags(annotation) & _UNSEEN:
            if text := _text(page, annotation, kind).strip():
                box = raw.FS_RECTF()
                raw.FPDFAnnot_GetRect(annotation, box)
                edges = box.left, box.bottom, box.right, box.top
                typed.append(
                    Typed(text, edges, "field" if kind == raw.FPDF_ANNOT_WIDGET else "box")
                )
            elif kind != raw.FPDF_ANNOT_WIDGET:
                drawn.add(number)
        raw.FPDFPage_CloseAnnot(annotation)
    if drawn:
        for number in sorted(set(range(count)) - drawn, reverse=True):
            raw.FPDFPage_RemoveAnnot(page.raw, number)
        raw.FPDFPage_Flatten(page.raw, raw.FLAT_NORMALDISPLAY)
    return Annotations(typed, strokes, bool(drawn))


def typed_line(typed: Typed, number: int, page_box: tuple[float, float, float, float]) -> Line:
    left, _, right, top = typed.box
    run = Run(re.sub(r"\r\n?", "\n", typed.text), Look(), left, right)
    height, baseline = page_box[3] - page_box[1], top - page_box[1] - Look().points
    return Line(number, height, [run], baseline, Style(Look()), typed_into=typed.into)


def _text(page: pypdfium2.PdfPage, annotation: Any, kind: int) -> str:
    def entry(key: bytes) -> str:
        return _string(partial(raw.FPDFAnnot_GetStringValue, annotation, key))

    if kind == raw.FPDF_ANNOT_FREETEXT:
        rich = re.sub(r"</p>|<br\s*/?>", "\n", entry(b"RC"))
        return entry(b"Contents") or unescape(re.sub("<[^<>]*>", "", rich))
    if kind != raw.FPDF_ANNOT_WIDGET:
        return ""
    # The value may be that of a parent field, which only the form knows.
    form = page.formenv.raw if page.formenv else None
    if form and raw.FPDFAnnot_GetFormFieldType(form, annotation) in _TEXT_FIELDS:
        return _string(partial(raw.FPDFAnnot_GetFormFieldValue, form, annotation))
    return entry(b"V") if entry(b"FT") == "Tx" else ""


def _string(fetch: Callable[[Any, int], int]) -> str:
    buffer = (ctypes.c_ushort * (fetch(None, 0) // 2))()
    fetch(buffer, ctypes.sizeof(buffer))
    return bytes(buffer).decode("utf-16-le", "replace").rstrip("\0")
