"""A photograph, a screenshot or a scan. A TIFF may hold many pages."""

from functools import partial
from typing import Any

from corpora import limits
from corpora.documents import Document
from corpora.errors import UnreadableError
from corpora.formats.draft import assemble
from corpora.formats.layout.paragraphs import paragraphs
from corpora.formats.scans import Scans, as_shown, open_picture


def read(data: bytes) -> Document:
    try:
        picture = open_picture(data)
    except UnreadableError as reason:
        raise UnreadableError(f"an image that is {reason}") from None
    count = min(picture.n_frames, limits.PDF_PAGES) if picture.format == "TIFF" else 1
    scans = Scans("page")
    pages = [scans.lines(number, partial(_page, picture, number)) for number in range(count)]
    if not any(pages):
        raise UnreadableError(f"an image: {next(scans.unread(), 'it shows no printed text')}")
    return assemble(paragraphs(pages), scans.unread())


def _page(picture: Any, number: int) -> Any:
    if number:
        picture.seek(number)
    return as_shown(picture)
