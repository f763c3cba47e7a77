"""Word's docx, and its flat XML of 2003 and of 2007, with all tracked changes accepted."""

import math
import re
from collections.abc import Iterable
from functools import partial
from typing import NamedTuple
from xml.etree.ElementTree import Element

from corpora.decoding import decode, normalise
from corpora.documents import Document
from corpora.errors import UnreadableError
from corpora.formats.detection import binary_format, markup_format
from corpora.formats.draft import (
    WHITE,
    Look,
    Paragraph,
    Picture,
    Role,
    assemble,
    parse_colour,
    parse_points,
    role_of_style,
)
from corpora.formats.package import EMUS, Package, binary_data, value_at
from corpora.formats.scans import with_pictures_read
from corpora.formats.word_looks import points_of, shaded, with_run

# Fallback repeats a text box for older programs. Field codes are in instrText, never in t.
_SKIPPED = {"del", "moveFrom", "Fallback", "pPr", "rPr", "sdtPr", "tblPr", "tcPr", "rt"}
_SKIPPED |= {"sectPr"}  # which in 2003 holds the headers and footers
_SKIPPED_ANNOTATIONS = ("Word.Deletion", "Word.Comment")
_CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_EMBEDDED_DOCUMENTS = ("Word.Document", "AcroExch.Document", "Acrobat.Document")
_DEPTH = 2  # of documents within documents
_SIDES = re.compile(r"(?<![\w-])(?:width|height): *([^;]+)")


class _Context(NamedTuple):
    paragraph: Paragraph
    look: Look


def read(content: bytes | str) -> Document:
    reader = _Reader(Package(content), depth=0)
    paragraphs, unread = with_pictures_read(reader.paragraphs)
    return assemble(paragraphs, reader.unread + unread)


class _Reader:
    def __init__(self, package: Package, depth: int) -> None:
        self._package, self._depth = package, depth
        main = package.related("", "officeDocument") or "word/document.xml"
        self._relations = package.relations(main)
        document = package.flat if package.flat.tag == "wordDocument" else package.xml(main)
        styles = next(document.iterfind("styles"), self._part("styles"))
        self._styles = {style.get("styleId"): style for style in styles.iter("style")}
        self._notes = {
            (f"{kind}Reference", note.get("id")): note
            for kind in ("footnote", "endnote")
            for note in self._part(f"{kind}s")
        }
        self._continued: Paragraph | None = None
        self.paragraphs: list[Paragraph] = []
        self.unread: list[str] = []
        page = parse_colour(value_at(document, "background", "color")) or WHITE
        self._page = with_run(Look(background=page), styles.find("docDefaults/rPrDefault/rPr"))
        for body in document.iterfind("body"):
            self._visit(body, _Context(Paragraph(), self._page))

    def _part(self, kind: str) -> Element:
        named = (one.part for one in self._relations.values() if one.kind == kind)
        return self._package.xml(next(named, f"word/{kind}.xml"))

    def _visit(self, element: Element, context: _Context) -> None:
        paragraph, look = context
        first = len(self.paragraphs)
        match tag := element.tag:
            case "t":
                paragraph.add(element.text, look)
            case "r":
                for style in self._lineage(value_at(element, "rPr/rStyle")):
                    look = with_run(look, style.find("rPr"))
                look = with_run(look, element.find("rPr"))
            case "p":
                paragraph, look = self._open(element, look)
            case "tbl":
                styles = self._lineage(value_at(element, "tblPr/tblStyle"))
                fills = {shd.get("fill") for style in styles for shd in style.iter("shd")}
                if fills - {None, "auto", "FFFFFF"}:  # some cells are shaded by the table's style
                    look = look._replace(background=None)
                look = shaded(look, element.find("tblPr"))
            case "tc":
                look = shaded(look, element.find("tcPr"))
            case "drawing" | "pict":  # a text box may be filled, or lie on a picture
                look = self._page._replace(background=None)
                self._note_picture(element)
            case "footnoteReference" | "endnoteReference":
                note = self._notes.pop((tag, element.get("id")), None)
                if note is not None:
                    self._visit(note, context)
            case "footnote" | "endnote":
                paragraph.cite(element)
                look = self._page
            case "annotation" if element.get("type") in _SKIPPED_ANNOTATIONS:
                return
            case "relIds":  # SmartArt, whose paragraphs and runs are named as Word's are
                self._visit(self._package.xml(self._relations.take(element.get("dm"))), context)
            case "altChunk" | "subDoc":
                self._embed(self._relations.take(element.get("r:id")))
            case "OLEObject" if element.get("ProgID", "").startswith(_EMBEDDED_DOCUMENTS):
                self._embed(self._relations.take(element.get("r:id")))
            case _ if tag in _CHARACTERS:
                paragraph.add(_CHARACTERS[tag], look)
        for child in element:
            if child.tag not in _SKIPPED:
                self._visit(child, _Context(paragraph, look))
        if tag == "p" and element.find("pPr/rPr/del") is not None:
            self._continued = paragraph  # its paragraph mark was deleted
        elif tag in ("footnote", "endnote"):
            for part in self.paragraphs[first:]:
                part.note = element

    def _note_picture(self, frame: Element) -> None:
        if (blip := frame.find(".//blip")) is not None:
            sides = [points_of(value_at(frame, "*/extent", side), EMUS, 0) for side in ("cx", "cy")]
            load = partial(self._package.data, self._relations.take(blip.get("embed")))
        elif (image := frame.find(".//imagedata")) is not None:
            style = value_at(frame, "shape", "style") or ""
            sides = [parse_points(side) or 0 for side in _SIDES.findall(style)]
            inline = frame.find("binData")
            load = partial(self._package.data, self._relations.take(image.get("r:id")))
            load = load if inline is None else partial(binary_data, inline)
        else:
            return
        self.paragraphs.append(Paragraph(picture=Picture(math.prod(sides), load)))

    def _embed(self, part: str) -> None:
        """Another file, which Word shows as part of this one."""
        try:
            self.paragraphs += self._embedded(self._package.data(part), part)
        except UnreadableError:
            self.unread.append("a file that is embedded in it could not be read")

    def _embedded(self, data: bytes, name: str) -> Iterable[Paragraph]:
        from corpora.formats import html, mhtml, rtf  # which few Word files need

        kind = binary_format(data)
        text = "" if kind else normalise(decode(data))
        match kind or markup_format(text, name):
            case "docx" if self._depth < _DEPTH:
                inner = _Reader(Package(text or data), self._depth + 1)
                self.unread += inner.unread
                return inner.paragraphs
            case "html":
                return html.paragraphs(text)
            case "mhtml":
                return mhtml.paragraphs(data)
            case "rtf":
                return rtf.paragraphs(data)
            case None if text and "\0" not in text:
                return [Paragraph(runs=[(line, Look())]) for line in text.split("\n")]
        raise UnreadableError("not a format that Word shows in place")

    def _open(self, element: Element, look: Look) -> _Context:
        styles = self._lineage(value_at(element, "pPr/pStyle") or "Normal")
        role: Role = "body"
        left = hanging = 0.0
        is_item = False
        for source in (*styles, element):
            if source is not element:
                look = with_run(look, source.find("rPr"))
                named = role_of_style(value_at(source, "name") or "")
                role = role if named == "body" else named
            properties = source.find("pPr")
            if properties is None:
                continue
            look = shaded(look, properties)
            is_item = is_item or properties.find("numPr") is not None
            if (indent := properties.find("ind")) is not None:
                left = points_of(indent.get("left") or indent.get("start"), 20, left)
                hanging = points_of(indent.get("hanging"), 20, hanging)
        paragraph, self._continued = self._continued, None
        if paragraph is None:
            paragraph = Paragraph(role, 0.0 if is_item else left - hanging)
            self.paragraphs.append(paragraph)
        return _Context(paragraph, look)

    def _lineage(self, style_id: str | None) -> list[Element]:
        """A style, after those that it is based on."""
        lineage: list[Element] = []
        while style_id and (style := self._styles.get(style_id)) is not None:
            if style in lineage:
                break
            lineage.insert(0, style)
            style_id = value_at(style, "basedOn")
        return lineage
