"""Web pages, and the fragments that a course site's editor saves."""

import re
from collections.abc import Mapping
from dataclasses import replace
from html.parser import HTMLParser
from typing import NamedTuple

from corpora.documents import Document
from corpora.errors import UnreadableError
from corpora.formats.css import Rules
from corpora.formats.detection import LINK
from corpora.formats.draft import WHITE, Look, Paragraph, Role, assemble

_SKIPPED = {"script", "style", "title", "template", "noscript", "del", "svg", "select", "rt", "xml"}
_EMPTY = {"br", "hr", "img", "meta", "link", "input", "col", "wbr", "area", "base", "source"}
_BLOCK = re.compile(
    r"p|div|h[1-6r]|[uod]l|li|d[dt]|t[rdh]|table|caption|blockquote|pre|section|article|aside"
    r"|header|footer|main|nav|figure|figcaption|address|center|form|details|summary|body|textarea"
)
_UNCLOSED = 200  # elements that one end tag can close, which keeps tag soup from going quadratic
# Canvas exports a link as a page that redirects, with a few words in the teacher's language.
_REDIRECT = re.compile(r"<meta(?=[^<>]*refresh)[^<>]*url\s*=", re.I)
_FRAME = re.compile(r"<(?:i?frame|embed)\s[^<>]*src\s*=", re.I)
_SIGNPOST_CHARACTERS = 500
_NOTE_MARK = re.compile(r"\[|\[?(\d{1,3}|[ivx]{1,6}|[*†‡]+)\]?")


class _Element(NamedTuple):
    tag: str
    look: Look
    role: Role = "body"
    is_skipped: bool = False
    keeps_lines: bool = False
    first: int = 0  # the number of its first paragraph
    note: str | None = None  # the footnote that it holds


def read(text: str) -> Document:
    document = assemble(paragraphs(text))
    if len(document.text) > _SIGNPOST_CHARACTERS:
        return document
    if _REDIRECT.search(text):
        raise UnreadableError(LINK)
    unread = "it shows another page, which is not in the file" if _FRAME.search(text) else ""
    return replace(document, unread_part=unread)


def paragraphs(text: str, sheets: Mapping[str, str] | None = None) -> list[Paragraph]:
    """`sheets` has the style sheets that came with the page, by their addresses."""
    reader = _Reader(Rules(text, sheets or {}))
    reader.feed(text)
    reader.close()
    return reader.paragraphs


class _Reader(HTMLParser):
    def __init__(self, rules: Rules) -> None:
        super().__init__()
        self._rules = rules
        # White text may be on a background that a rule we cannot follow has darkened.
        self._open = [_Element("", Look(background=WHITE if rules.is_fully_known else None))]
        self.paragraphs = [Paragraph()]
        self._link: str | None = None  # to a place in the page, until its text is met
        self._cited: set[str] = set()
        self._passed: set[str] = set()  # a link back to one of these places cites nothing

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if _BLOCK.fullmatch(tag) and self._open[-1].tag == "p":  # </p> is optional
            self._open.pop()
        if tag in ("li", "td", "th", "dd", "dt") and self._open[-1].tag == tag:
            self._open.pop()
        parent = self._open[-1]
        if tag == "br":
            self.paragraphs[-1].add("\n", parent.look)
        attributes = {key: value or "" for key, value in attrs}
        if tag == "input" and attributes.get("type", "text") == "text":
            self.handle_data(f" {attributes.get('value', '')} ")
        if tag not in _EMPTY:
            role = "heading" if re.fullmatch("h[1-6]", tag) else parent.role
            element = _Element(
                tag,
                self._rules.look(tag, attributes, parent.look),
                "quote" if tag == "blockquote" else role,
                parent.is_skipped or tag in _SKIPPED or _is_page_furniture(tag, attributes),
                parent.keeps_lines or tag == "pre",
                len(self.paragraphs),
                parent.note,
            )
            self._open.append(element)
            self._follow_notes(tag, attributes)
        self._break_at(tag)

    def _follow_notes(self, tag: str, attributes: dict[str, str]) -> None:
        """A footnote is what a mark links to, further down the page."""
        if tag == "a":
            target = attributes.get("href", "").partition("#")[2]
            self._link = None if target in self._passed else target
        places = {attributes.get("id", ""), attributes.get("name", "")} - {""}
        self._passed |= places
        if not places & self._cited or self._open[-1].role == "heading":
            return
        note, depth = min(places & self._cited), len(self._open) - 1
        if not _BLOCK.fullmatch(tag):
            # Word processors put the target in the first paragraph of a division for each note.
            self.paragraphs[-1].note = note
            holds_note = (
                number
                for number, element in list(enumerate(self._open))[:-_UNCLOSED:-1]
                if element.tag in ("div", "li") and len(self.paragraphs) - element.first <= 2
            )
            depth = next(holds_note, len(self._open))
        self._open[depth:] = [element._replace(note=note) for element in self._open[depth:]]

    def handle_endtag(self, tag: str) -> None:
        for depth in range(1, len(self._open))[::-1][:_UNCLOSED]:
            if self._open[depth].tag == tag:
                del self._open[depth:]
                break
        self._break_at(tag)

    def handle_data(self, data: str) -> None:
        element = self._open[-1]
        if self._link and data.strip():
            if _NOTE_MARK.fullmatch(data.strip()):
                self.paragraphs[-1].cite(self._link)
                self._cited.add(self._link)
            self._link = None
        if not element.is_skipped:
            text = data if element.keeps_lines else data.replace("\n", " ")
            self.paragraphs[-1].add(text, element.look)

    def _break_at(self, tag: str) -> None:
        if _BLOCK.fullmatch(tag):
            self.paragraphs.append(Paragraph(self._open[-1].role, note=self._open[-1].note))


def _is_page_furniture(tag: str, attributes: dict[str, str]) -> bool:
    """Running heads and footnote marks, as word processors export them."""
    if tag == "a":
        return (
            re.match(r"#(sd(foot|end)note|_ftn|_edn|ftnt)", attributes.get("href", "")) is not None
        )
    return tag == "div" and attributes.get("title") in ("header", "footer")
