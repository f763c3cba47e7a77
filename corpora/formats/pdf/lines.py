"""The lines of a page, in the order in which they were drawn, which follows the columns."""

import ctypes
import re
import unicodedata
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any, NamedTuple

import pypdfium2
from pypdfium2 import raw

from corpora.formats.draft import Look
from corpora.formats.pdf.looks import Looks, Style

_LINE_END_HYPHEN = "\x02"  # PDFium gives this instead of the hyphen and the line break
_LINE = re.compile(f"[^\r\n{_LINE_END_HYPHEN}]+{_LINE_END_HYPHEN}?")
_PRESENTATION_FORMS = re.compile("[\ufb1d-\ufdff\ufe70-\ufefc]+")  # of Hebrew and Arabic letters


class Run(NamedTuple):
    text: str
    look: Look
    is_raised: bool = False
    note: object = None  # the footnote whose mark it was


@dataclass
class Line:
    """Positions are in points from the bottom left of the page."""

    page: int
    page_height: float
    runs: list[Run]
    left: float
    right: float
    baseline: float
    style: Style  # of most of its letters
    is_bold: bool  # throughout
    notes: list["Line"] = field(default_factory=list)  # of the footnotes that it cites
    opens_note: object = None  # names the footnote that it is the first line of

    @property
    def text(self) -> str:
        return "".join(run.text for run in self.runs).strip()

    @property
    def points(self) -> float:
        return self.style.look.points


class _Piece(NamedTuple):
    """Letters drawn by one instruction."""

    text: str
    style: Style
    left: float
    right: float
    baseline: float
    starts_line: bool  # in PDFium's view, which takes a superscript for a line


def page_lines(page: pypdfium2.PdfPage, number: int) -> list[Line]:
    _, bottom, _, top = page.get_bbox()
    rows: list[list[_Piece]] = []
    for piece in _pieces(page):
        if not rows or (piece.starts_line and not _continues(rows[-1][-1], piece)):
            rows.append([])
        elif piece.starts_line and piece.left - rows[-1][-1].right > 0.2 * piece.style.look.points:
            piece = piece._replace(text=f" {piece.text}")
        rows[-1].append(piece)
    return [_line(row, number, bottom, top) for row in rows]


def _continues(last: _Piece, piece: _Piece) -> bool:
    points = max(last.style.look.points, piece.style.look.points)
    is_level = abs(last.baseline - piece.baseline) < 0.6 * points
    return is_level and -points < piece.left - last.right < 2 * points


def _line(row: list[_Piece], number: int, bottom: float, top: float) -> Line:
    weights: dict[tuple[bool, float], int] = {}
    for piece in row:
        key = piece.style.look.is_visible, piece.style.look.points
        weights[key] = weights.get(key, 0) + len(piece.text)
    usual = max(weights, key=lambda key: (key[0], weights[key]))
    main = next(p for p in row if (p.style.look.is_visible, p.style.look.points) == usual)
    points = main.style.look.points
    runs = [
        Run(
            _PRESENTATION_FORMS.sub(lambda forms: unicodedata.normalize("NFKC", forms[0]), p.text),
            p.style.look,
            p.baseline - main.baseline > 0.2 * points and p.style.look.points < 0.9 * points,
        )
        for p in row
    ]
    left, right = min(p.left for p in row), max(p.right for p in row)
    is_bold = all(p.style.is_bold for p in row)
    return Line(
        number, top - bottom, runs, left, right, main.baseline - bottom, main.style, is_bold
    )


def _pieces(page: pypdfium2.PdfPage) -> list[_Piece]:
    text_page = page.get_textpage()
    handle = text_page.raw
    codes = (raw.FPDFText_GetUnicode(handle, i) for i in range(text_page.count_chars()))
    text = "".join(chr(code) if code <= 0x10FFFF else "\ufffd" for code in codes)
    # Word for Mac draws each space as four characters. PDFium's own line breaks are CR LF.
    text = re.sub("[\t\xa0]|\r(?!\n)", " ", text)
    looks = Looks(page, handle)
    pieces: list[_Piece] = []
    for line in _LINE.finditer(text):
        inked = [i for i in range(*line.span()) if text[i] != " "]
        groups = [list(group) for _, group in groupby(inked, looks.drawing_of)]
        for number, group in enumerate(groups):
            end = groups[number + 1][0] if number + 1 < len(groups) else line.end()
            words = text[group[0] : end].replace(_LINE_END_HYPHEN, "-")
            left, right, baseline = _extent(handle, group[0], group[-1])
            style = looks.style_at(group[0], (left + right) / 2, baseline)
            pieces.append(_Piece(words, style, left, right, baseline, starts_line=number == 0))
    return pieces


def _extent(handle: Any, first: int, last: int) -> tuple[float, float, float]:
    boxes = raw.FS_RECTF(), raw.FS_RECTF()
    for index, box in zip((first, last), boxes, strict=True):
        raw.FPDFText_GetLooseCharBox(handle, index, box)
    x, baseline = ctypes.c_double(), ctypes.c_double()
    raw.FPDFText_GetCharOrigin(handle, first, x, baseline)
    return min(box.left for box in boxes), max(box.right for box in boxes), baseline.value
