"""PDF. A page holds only letters at positions, so lines and paragraphs have to be recovered."""

import re

import pypdfium2
from pypdfium2.raw import FPDF_ERR_PASSWORD, FPDF_ERR_SECURITY, FPDF_PAGEOBJ_IMAGE

from corpora import limits
from corpora.decoding import check_length
from corpora.documents import Document
from corpora.errors import UnreadableError
from corpora.formats.draft import assemble
from corpora.formats.pdf.lines import Line, page_lines
from corpora.formats.pdf.margins import without_running_heads
from corpora.formats.pdf.paragraphs import paragraphs

_NO_LETTER = re.compile("[\0-\x1f\ue000-\uf8ff\ufffd]")
_SCAN_CHARACTERS = 60  # a page: a scanning app may stamp its name on each


def read(data: bytes) -> Document:
    try:
        pdf = pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        is_locked = error.err_code in (FPDF_ERR_PASSWORD, FPDF_ERR_SECURITY)
        reason = "password-protected" if is_locked else "corrupt: damaged or cut short"
        raise UnreadableError(reason) from None
    try:
        if len(pdf) > limits.PDF_PAGES:
            raise UnreadableError(f"too large: over {limits.PDF_PAGES:,} pages")
        pages = _pages(pdf)
        if _is_scan(pdf, pages):
            raise UnreadableError("scanned: its pages are pictures, with no text to compare")
    finally:
        pdf.close()
    text = "".join(line.text for lines in pages for line in lines)
    if len(_NO_LETTER.findall(text)) > len(text) / 3:
        raise UnreadableError("corrupt: its fonts do not say which letters they draw")
    return assemble(paragraphs(without_running_heads(pages)))


def _pages(pdf: pypdfium2.PdfDocument) -> list[list[Line]]:
    pages = []
    characters = 0
    for number, page in enumerate(pdf):
        pages.append(page_lines(page, number))
        page.close()
        characters += sum(len(line.text) for line in pages[-1])
        check_length(characters)
    return pages


def _is_scan(pdf: pypdfium2.PdfDocument, pages: list[list[Line]]) -> bool:
    """Whether most pages have a picture and next to no text, and there is little text in all."""
    lengths = [sum(len(line.text) for line in lines) for lines in pages]
    if sum(lengths) > 1_000 + _SCAN_CHARACTERS * len(pages):  # more than a typed cover sheet
        return False
    bare = (pdf[number] for number, length in enumerate(lengths) if length < _SCAN_CHARACTERS)
    pictures = sum(any(page.get_objects([FPDF_PAGEOBJ_IMAGE])) for page in bare)
    return pictures > len(pages) / 2
