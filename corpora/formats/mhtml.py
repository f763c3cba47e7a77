"""A web page in one file, as browsers and Word save it."""

import email
import re
from contextlib import suppress
from email.message import Message

from corpora.decoding import decode, normalise
from corpora.documents import Document
from corpora.errors import UnreadableError
from corpora.formats import html
from corpora.formats.draft import Paragraph, assemble


def read(content: bytes | str) -> Document:
    return assemble(paragraphs(content.encode() if isinstance(content, str) else content))


def paragraphs(data: bytes) -> list[Paragraph]:
    """The first page is the document. Later ones are its frames, headers and footers."""
    data = re.sub(rb"(?<![ \t])[ \t]++(?=\r?\n)", b"", data.lstrip(b"\xef\xbb\xbf \r\n"))
    parts = list(email.message_from_bytes(data).walk())
    page = next((part for part in parts if part.get_content_type() == "text/html"), None)
    if page is None:
        raise UnreadableError("corrupt: a web archive with no page in it")
    sheets = {
        str(part["Content-Location"]): _text(part)
        for part in parts
        if part.get_content_type() == "text/css"
    }
    return html.paragraphs(_text(page), sheets)


def _text(part: Message) -> str:
    data = part.get_payload(decode=True)
    assert isinstance(data, bytes)
    with suppress(LookupError, UnicodeError):  # Word calls UTF-16 "unicode"
        return normalise(data.decode(part.get_content_charset() or "undeclared"))
    return normalise(decode(data))
