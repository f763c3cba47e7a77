"""Tells a file's format from its content."""

import io
import re

from corpora import zips
from corpora.errors import UnreadableError

_OLE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
_NOT_TEXT = {
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"II*\0", b"MM\0*"): "an image, not text",
    (b"Rar!\x1a", b"7z\xbc\xaf", b"\x1f\x8b", b"\xfd7zXZ"): "not a zip: unpack this archive first",
}
_PDF = re.compile(
    rb"(?:\A(?:\xef\xbb\xbf)?\s*%PDF-|%PDF-\d\.\d\s*[\r\n](?:%[\x80-\xff]|\d+ 0 obj))"
)
_RTF = re.compile(rb"(?:\xef\xbb\xbf)?\s*\{\\rtf")
_PROLOGUE = r"\s*+(?:(?:<\?xml[^>]*>|<!--.*?-->)\s*+)*+"
_HTML_PAGE = re.compile(_PROLOGUE + r"<(?:!doctype\s+html|html|head|body|meta)[\s>]", re.I | re.S)
_HTML_BLOCK = r"<(?:p|div|h[1-6]|title|article|section|blockquote|table|ul|ol|span|br)[\s>/]"
_HTML_START = re.compile(_PROLOGUE + _HTML_BLOCK, re.I | re.S)
_TEX_START = re.compile(r"(?:\s*+%[^\n]*+)*+\s*+\\(?:documentclass|begin|chapter|section)\b")
_TEX_BODY = re.compile(r"^[ \t]*\\begin\{document\}", re.M)


def binary_format(data: bytes) -> str | None:
    """pdf, docx, odt, doc or rtf; None for what may be text. Raises for formats not read."""
    if data.startswith(zips.SIGNATURES):
        with zips.open_zip(io.BytesIO(data)) as archive:
            kind = zips.package_kind(archive)
        if kind in ("docx", "odt"):
            return kind
        if kind is None:
            raise UnreadableError("a zip of files, not one document")
        raise UnreadableError(f"{kind}: save it as PDF or docx")
    if data.startswith(_OLE):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise UnreadableError("password-protected")
        if "WordDocument".encode("utf-16-le") not in data:
            raise UnreadableError("corrupt, or an old Office file that is not a Word document")
        return "doc"
    if data.find(b"%PDF-", 0, 1024) >= 0 and _PDF.search(data, 0, 1100):
        return "pdf"
    if _RTF.match(data):
        return "rtf"
    for signatures, reason in _NOT_TEXT.items():
        if data.startswith(signatures):
            raise UnreadableError(reason)
    return None


def markup_format(text: str, name: str) -> str | None:
    """html or tex; None for plain text, even if it mentions a tag or a command.

    The name only settles whether a fragment in the middle of prose is markup.
    """
    suffix = name.rpartition(".")[2].lower()
    if _HTML_PAGE.match(text):
        return "html"
    is_fragment = _HTML_START.match(text) and text.rstrip().endswith(">") and suffix != "md"
    if is_fragment or (suffix in ("html", "htm") and re.search(r"</\w+>|<(br|p)\b", text, re.I)):
        return "html"
    if "\\" in text and (_TEX_START.match(text) or _is_tex(text, suffix)):
        return "tex"
    return None


def _is_tex(text: str, suffix: str) -> bool:
    if suffix == "tex":
        return re.search(r"\\[a-zA-Z]+\{", text) is not None
    return text.lstrip().startswith(("\\", "%")) and _TEX_BODY.search(text) is not None
