"""All that a page says: what is printed on it, typed onto it, or pictured in it."""

import re
from functools import partial
from typing import Any, NamedTuple

import pypdfium2
from pypdfium2 import raw

from corpora.formats import ocr
from corpora.formats.draft import WHITE, assemble
from corpora.formats.layout.lines import Line
from corpora.formats.pdf.looks import Bounds, bounds_on_page
from corpora.formats.pdf.rows import page_lines
from corpora.formats.pdf.typed import Typed, take_annotations, typed_line
from corpora.formats.pdf.upright import upright_letters
from corpora.formats.scans import CHARACTERS_PER_SQUARE_POINT, LARGE_PICTURE, Scans

_NO_LETTER = re.compile("[\0-\x1f\ue000-\uf8ff\ufffd]")
_LOST_IN_WORD = re.compile(
    "(?<=[^\\W\\d_]|[\u0900-\u0dff])[\0-\x1f\ue000-\uf8ff\ufffd]+(?=[^\\W\\d_])"
)
_GLYPH_NUMBER_OF_SPACE = "\x03"
_BARE = 70  # characters: no more than a running head, or the stamp of a scanning app
_STAMPED = 300  # characters, which a library's notice on a scan stays under
_STROKES = 40  # of a pen, which is a line of handwriting
_OUTLINES = 600  # segments of paths, which is a line of letters drawn as shapes


class Page(NamedTuple):
    lines: list[Line]
    lacks_letters: bool  # its fonts do not say which letters some glyphs are
    is_handwritten: bool


def read_page(pdf: pypdfium2.PdfDocument, number: int, scans: Scans) -> Page:
    page = pdf[number]
    typed, strokes, is_merged = take_annotations(page)
    if is_merged:
        page.close()
        page = pdf[number]
    letters, turning = upright_letters(page)
    typed = [one._replace(box=turning.on_rect(*one.box)) for one in typed]
    lines = page_lines(page, letters, number)
    text = "".join(line.text for line in lines)
    lacks_letters = len(_LOST_IN_WORD.findall(text)) > 2 + len(text) / 500
    if _is_garbled(text):
        lines = scans.lines(number, partial(_rendered, page)) if ocr.is_installed() else []
        lacks_letters = not lines
    elif len(text) < _BARE and (_picture_box(page, lines) or _is_outlined(page)):
        lines = scans.lines(number, partial(_rendered, page)) or lines
    elif box := _picture_box(page, lines):
        seen = scans.paragraphs(number, partial(_rendered_without_text, page))
        typed += [Typed(assemble(seen).text, box, "picture")] if seen else []
    lines += [typed_line(one, number, page.get_bbox()) for one in typed]
    page.close()
    return Page(lines, lacks_letters, strokes >= _STROKES)


def _is_garbled(text: str) -> bool:
    unknown, spaces = len(_NO_LETTER.findall(text)), text.count(_GLYPH_NUMBER_OF_SPACE)
    return unknown > 3 and (unknown > len(text) / 3 or spaces > len(text) / 12)


def _picture_box(page: pypdfium2.PdfPage, lines: list[Line]) -> Bounds | None:
    """That of the largest picture, if pictures take twice the room of the text."""
    least = 2 * sum(len(line.text) for line in lines) / CHARACTERS_PER_SQUARE_POINT
    left, bottom, right, top = page.get_bbox()
    whole = _area((left, bottom, right, top))
    if least > whole or _has_no_picture(page):
        return None
    pictures = map(bounds_on_page, page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
    boxes = [box for box in pictures if not _is_written_on(box, lines, bottom)]
    is_large = sum(map(_area, boxes)) > max(least, min(LARGE_PICTURE, whole / 4))
    return max(boxes, key=_area) if is_large else None


def _has_no_picture(page: pypdfium2.PdfPage) -> bool:
    things = (
        raw.FPDFPage_GetObject(page.raw, n) for n in range(raw.FPDFPage_CountObjects(page.raw))
    )
    holders = (raw.FPDF_PAGEOBJ_IMAGE, raw.FPDF_PAGEOBJ_FORM)
    return not any(raw.FPDFPageObj_GetType(thing) in holders for thing in things)


def _is_written_on(box: Bounds, lines: list[Line], page_bottom: float) -> bool:
    """Then it is a background, or a scan whose text has been recognised and lies on it unseen."""
    left, bottom, right, top = box
    on_it = [
        line
        for line in lines
        if left <= (line.left + line.right) / 2 <= right
        and bottom <= line.baseline + page_bottom <= top
    ]
    unpainted = sum(len(line.text) for line in on_it if line.style.look.colour == WHITE)
    return unpainted > _BARE / 2 or sum(len(line.text) for line in on_it) > _STAMPED


def _is_outlined(page: pypdfium2.PdfPage) -> bool:
    """Some printer drivers draw letters as shapes, as note-taking apps do handwriting."""
    paths = page.get_objects([raw.FPDF_PAGEOBJ_PATH])
    return bool(sum(raw.FPDFPath_CountSegments(path.raw) for path in paths) >= _OUTLINES)


def _area(box: Bounds) -> float:
    return (box[2] - box[0]) * (box[3] - box[1])


def _rendered(page: pypdfium2.PdfPage) -> Any:
    scale = ocr.LONG_SIDE / max(page.get_size())
    return page.render(scale, may_draw_forms=False, draw_annots=False).to_pil()


def _rendered_without_text(page: pypdfium2.PdfPage) -> Any:
    for thing in page.get_objects([raw.FPDF_PAGEOBJ_TEXT]):
        raw.FPDFPageObj_SetIsActive(thing.raw, False)
    return _rendered(page)
