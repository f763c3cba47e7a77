"""PDF. A page holds only letters at positions, so lines and paragraphs have to be recovered."""

from collections.abc import Iterator

import pypdfium2
from pypdfium2 import raw

from corpora import limits
from corpora.decoding import check_length
from corpora.documents import Document
from corpora.errors import UnreadableError
from corpora.formats.draft import assemble
from corpora.formats.layout.paragraphs import paragraphs
from corpora.formats.pdf.pages import Page, read_page
from corpora.formats.scans import Scans, listed

_NOTICE_CHARACTERS = 1_000


def read(data: bytes) -> Document:
    try:
        pdf = pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        is_locked = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
        reason = "password-protected" if is_locked else "corrupt: damaged or cut short"
        raise UnreadableError(reason) from None
    scans = Scans("page")
    try:
        if len(pdf) > limits.PDF_PAGES:
            raise UnreadableError(f"too large: over {limits.PDF_PAGES:,} pages")
        pdf.init_forms()
        pages = list(_pages(pdf, scans))
        _refuse_wrapper(pdf, pages)
    finally:
        pdf.close()
    unread = list(scans.unread())
    if numbers := [number for number, page in enumerate(pages, 1) if page.lacks_letters]:
        unread.append(f"fonts do not say which letters they draw on {listed('page', numbers)}")
    if numbers := [number for number, page in enumerate(pages, 1) if page.is_handwritten]:
        unread.append(f"handwriting on {listed('page', numbers)} not read")
    return assemble(paragraphs([page.lines for page in pages]), unread)


def _pages(pdf: pypdfium2.PdfDocument, scans: Scans) -> Iterator[Page]:
    characters = 0
    for number in range(len(pdf)):
        page = read_page(pdf, number, scans)
        characters += sum(len(line.text) for line in page.lines)
        check_length(characters)
        yield page


def _refuse_wrapper(pdf: pypdfium2.PdfDocument, pages: list[Page]) -> None:
    """Portfolios and XFA forms have one page, which asks for Adobe's reader."""
    text = " ".join(line.text for line in pages[0].lines) if len(pages) == 1 else ""
    wraps = pdf.count_attachments() or pdf.get_formtype() == raw.FORMTYPE_XFA_FULL
    if wraps and len(text) < _NOTICE_CHARACTERS and ("Adobe" in text or "Acrobat" in text):
        raise UnreadableError("a portfolio or form that only Adobe's reader shows: print it to PDF")
