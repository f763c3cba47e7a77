"""Tells a file's format from its content."""

import io
import re
from typing import Literal

from corpora import zips
from corpora.errors import UnreadableError

Format = Literal[
    "pdf", "docx", "pptx", "odt", "doc", "rtf", "html", "mhtml", "tex", "notebook", "image"
]

LINK = "not checked: only a link to the work, which is not in the file"

_PACKAGES: dict[str, Format] = {"docx": "docx", "pptx": "pptx", "odt": "odt"}
_OLE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
_NOT_TEXT = {
    (b"Rar!\x1a", b"7z\xbc\xaf", b"\x1f\x8b", b"\xfd7zXZ"): "not a zip: unpack this archive first",
    (b"L\0\0\0\x01\x14\x02\0", b"book\0\0\0\0mark"): LINK,  # Windows shortcuts, Finder aliases
    (b"%!PS",): "PostScript: save it as PDF",
}
_IMAGE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF....WEBP|BM....\0{4}"
    rb"|....ftyp(?:hei[cx]|mif1|avif)",
    re.S,
)
_PDF = re.compile(
    rb"(?:\A(?:\xef\xbb\xbf)?\s*%PDF-|%PDF-\d\.\d\s*[\r\n](?:%[\x80-\xff]|\d+ 0 obj))"
)
_RTF = re.compile(rb"(?:\xef\xbb\xbf)?\s*\{\\rtf")
# Groups are atomic and not possessive, as `re` matches those wrongly before Python 3.11.5.
_HEADERS = re.compile(
    rb"(?:\xef\xbb\xbf)?\s*+((?>(?:[\w-]+:[^\n]*+\n(?:[ \t]++\S[^\n]*+\n)*)+))\s*?\n"
)
_HEADER_BYTES = 20_000
_ADDRESSED = re.compile(rb"^(?:To|Received|Message-ID):", re.I | re.M)
_MIME_TYPE = re.compile(rb"^Content-Type:\s*(?:(multipart/related|text/html)|\w+/)", re.I | re.M)

_PROLOGUE = r"\s*+(?>(?:(?:<\?[^>]*>|<!--.*?-->)\s*+)*)"
_HTML_PAGE = re.compile(_PROLOGUE + r"<(?:!doctype\s+html|html|head|body|meta)[\s>]", re.I | re.S)
_HTML_START = re.compile(
    _PROLOGUE + r"<(?:p|div|h[1-6]|title|article|section|blockquote|table|ul|ol|span|br|style|pre"
    r"|main|header|font|center|strong|em|[abiu]|img|iframe)[\s>/]",
    re.I | re.S,
)
_XML_ROOT = re.compile(
    _PROLOGUE + r"(?><!DOCTYPE[^>\[]*+(?:\[.*?\]\s*>|>)" + _PROLOGUE + r")?<([\w.:-]+)([^<>]*)>",
    re.S,
)
_JSON_START = re.compile(r'[\s\[]*+\{\s*"[^"\n]*"\s*:')
_CODE_CHUNK = re.compile(r"^```+ *\{\w", re.M)
_TEX_START = re.compile(r"(?>(?:\s*+%[^\n]*+)*)\s*+\\(?:documentclass|begin|chapter|section)\b")
_TEX_BODY = re.compile(r"^[ \t]*\\begin\{document\}", re.M)

# Text that is not prose: why it is not read, the suffixes that say so, and how it may begin.
_NOT_PROSE = [
    (
        LINK,
        "url webloc website desktop gdoc gsheet gslides gdraw gform gsite gjam glink",
        r"(?:\[[^\n]*\]\n(?:\w+=.*\n)*)*\[(?:InternetShortcut|Desktop Entry)\]",
    ),
    ("a table, not prose", "csv tsv", None),
    (
        "a list of references, not prose",
        "bib bibtex ris enw nbib bbl",
        r"(?:%.*\n\s*)*@\w+ *\{[^\s,]+,\s*\w+ *=|TY  - \w+\n",
    ),
    ("subtitles, not prose", "srt vtt", r"WEBVTT\n|1\n[\d:,]+ --> "),
    ("an e-mail: save its text or its attachment", "eml emlx mbox", None),
    ("a style or a by-product of LaTeX, not prose", "sty cls bst aux toc lof lot blg fls", None),
    (
        "structured data, not prose",
        "json jsonl geojson yaml yml toml ini cfg css rproj log fdb_latexmk",
        r"BEGIN:V(?:CALENDAR|CARD)\n|%YAML ",
    ),
]


def binary_format(data: bytes) -> Format | None:
    """None for what may be text. Raises for formats that are not read."""
    if data.startswith(zips.SIGNATURES):
        with zips.open_zip(io.BytesIO(data)) as archive:
            kind = zips.package_kind(archive)
        if kind is None:
            raise UnreadableError("a zip of files, not one document")
        if kind not in _PACKAGES:
            raise UnreadableError(f"{kind}: save it as PDF or docx")
        return _PACKAGES[kind]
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
    if _IMAGE.match(data):
        return "image"
    if data.startswith(b"bplist0"):
        is_page = b"WebMainResource" in data
        raise UnreadableError("a Safari web archive: save it as PDF" if is_page else LINK)
    for signatures, reason in _NOT_TEXT.items():
        if data.startswith(signatures):
            raise UnreadableError(reason)
    return _mime_format(data)


def _mime_format(data: bytes) -> Format | None:
    """An essay may start with "Name:" and "Date:", but gives no content type."""
    headers = _HEADERS.match(data, 0, _HEADER_BYTES)
    content_type = _MIME_TYPE.search(headers[1]) if headers else None
    if not headers or not content_type:
        return None
    if _ADDRESSED.search(headers[1]) or not content_type[1]:
        raise UnreadableError("an e-mail: save its text or its attachment")
    return "mhtml"


def markup_format(text: str, name: str) -> Format | None:
    """None for plain text, even if it mentions a tag or a command. Raises if it is not prose.

    The name only settles what the content leaves open.
    """
    suffix = name.rpartition(".")[2].lower() if "." in name else ""
    if _HTML_PAGE.match(text):
        return "html"
    if kind := _xml_format(text, suffix) or _json_format(text, suffix):
        return kind
    if _mime_format(text[:_HEADER_BYTES].encode(errors="replace")):  # saved again by an editor
        return "mhtml"
    for reason, suffixes, start in _NOT_PROSE:
        if suffix in suffixes.split() or (start and re.match(start, text[:2000].lstrip())):
            raise UnreadableError(reason)
    if suffix in ("rmd", "qmd") or (text.startswith("---") and _CODE_CHUNK.search(text)):
        return "notebook"
    is_fragment = _HTML_START.match(text) and text.rstrip().endswith(">") and suffix != "md"
    if is_fragment or (suffix in ("html", "htm") and re.search(r"</\w+>|<(br|p)\b", text, re.I)):
        return "html"
    if "\\" in text and (_TEX_START.match(text) or _is_tex(text, suffix)):
        return "tex"
    return None


def _xml_format(text: str, suffix: str) -> Format | None:
    root = _XML_ROOT.match(text)
    if root is None:
        return None
    tag, attributes = root[1].rpartition(":")[2], root[2]
    if tag == "wordDocument":
        return "docx"
    if tag == "package" and "xmlPackage" in attributes:
        return "pptx" if 'name="/ppt/presentation.xml"' in text else "docx"
    if tag == "document" and "opendocument" in attributes:
        return "odt"
    if tag == "plist" and "<key>URL</key>" in text:
        raise UnreadableError(LINK)
    is_declared = text.lstrip().startswith("<?xml") or "xmlns" in attributes or suffix == "xml"
    is_tree = text.rstrip().endswith(f"</{root[1]}>") and text.count("</") > 2
    may_be_html = _HTML_START.match(text) or suffix in ("html", "htm", "md")
    if (is_declared or is_tree) and not may_be_html:
        raise UnreadableError("XML data, not prose: save it as PDF or docx")
    return None


def _json_format(text: str, suffix: str) -> Format | None:
    is_closed = suffix == "ipynb" or text.rstrip()[-1:] in "]}"
    if not (_JSON_START.match(text) and is_closed):
        return None
    if suffix == "ipynb" or ('"nbformat"' in text and '"cells"' in text):
        return "notebook"
    is_pointer = len(text) < 2000 and re.search('"(doc_id|resource_id|url)"', text)
    raise UnreadableError(LINK if is_pointer else "structured data, not prose")


def _is_tex(text: str, suffix: str) -> bool:
    if suffix == "tex":
        return re.search(r"\\[a-zA-Z]+\{", text) is not None
    return text.lstrip().startswith(("\\", "%")) and _TEX_BODY.search(text) is not None
