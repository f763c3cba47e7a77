"""Word's XML format, transitional or strict, with all tracked changes accepted."""

from typing import NamedTuple
from xml.etree.ElementTree import Element

from corpora.documents import Document
from corpora.formats.draft import (
    BLACK,
    WHITE,
    Look,
    Paragraph,
    Role,
    assemble,
    parse_colour,
    parse_points,
    role_of_style,
)
from corpora.formats.package import read_part

# Fallback repeats a text box for older programs. Field codes are in instrText, never in t.
_SKIPPED = {"del", "moveFrom", "Fallback", "pPr", "rPr", "sdtPr", "tblPr", "tcPr", "rt"}
_CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_OFF = ("0", "false", "off")


class _Context(NamedTuple):
    paragraph: Paragraph
    look: Look


def read(data: bytes) -> Document:
    return assemble(_Reader(data).paragraphs)


class _Reader:
    def __init__(self, data: bytes) -> None:
        relations = read_part(data, "_rels/.rels")
        main = (
            r.attrib["Target"] for r in relations if r.attrib["Type"].endswith("officeDocument")
        )
        document = read_part(data, next(main, "word/document.xml").lstrip("/"))
        styles = read_part(data, "word/styles.xml")
        self._styles = {style.get("styleId"): style for style in styles.iter("style")}
        self._notes = {
            (f"{kind}Reference", note.get("id")): note
            for kind in ("footnote", "endnote")
            for note in read_part(data, f"word/{kind}s.xml")
        }
        self._continued: Paragraph | None = None
        self.paragraphs: list[Paragraph] = []
        page = parse_colour(_value(document, "background", "color")) or WHITE
        self._page = _with_run(Look(background=page), styles.find("docDefaults/rPrDefault/rPr"))
        self._visit(document, _Context(Paragraph(), self._page))

    def _visit(self, element: Element, context: _Context) -> None:
        paragraph, look = context
        match tag := element.tag:
            case "t":
                paragraph.add(element.text, look)
            case "r":
                for style in self._lineage(_value(element, "rPr/rStyle")):
                    look = _with_run(look, style.find("rPr"))
                look = _with_run(look, element.find("rPr"))
            case "p":
                paragraph, look = self._open(element, look)
            case "tbl":
                styles = self._lineage(_value(element, "tblPr/tblStyle"))
                fills = {shd.get("fill") for style in styles for shd in style.iter("shd")}
                if fills - {None, "auto", "FFFFFF"}:  # some cells are shaded by the table's style
                    look = look._replace(background=None)
                look = _shaded(look, element.find("tblPr"))
            case "tc":
                look = _shaded(look, element.find("tcPr"))
            case "drawing" | "pict":  # a text box may be filled, or lie on a picture
                look = self._page._replace(background=None)
            case "footnoteReference" | "endnoteReference":
                note = self._notes.pop((tag, element.get("id")), None)
                if note is not None:
                    paragraph.cite(note)
                    first = len(self.paragraphs)
                    self._visit(note, _Context(paragraph, self._page))
                    for part in self.paragraphs[first:]:
                        part.note = note
            case _ if tag in _CHARACTERS:
                paragraph.add(_CHARACTERS[tag], look)
        for child in element:
            if child.tag not in _SKIPPED:
                self._visit(child, _Context(paragraph, look))
        if tag == "p" and element.find("pPr/rPr/del") is not None:
            self._continued = paragraph  # its paragraph mark was deleted

    def _open(self, element: Element, look: Look) -> _Context:
        styles = self._lineage(_value(element, "pPr/pStyle") or "Normal")
        role: Role = "body"
        left = hanging = 0.0
        is_item = False
        for source in (*styles, element):
            if source is not element:
                look = _with_run(look, source.find("rPr"))
                named = role_of_style(_value(source, "name") or "")
                role = role if named == "body" else named
            properties = source.find("pPr")
            if properties is None:
                continue
            look = _shaded(look, properties)
            is_item = is_item or properties.find("numPr") is not None
            if (indent := properties.find("ind")) is not None:
                left = _points(indent.get("left") or indent.get("start"), 20, left)
                hanging = _points(indent.get("hanging"), 20, hanging)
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
            style_id = _value(style, "basedOn")
        return lineage


def _value(element: Element, path: str, attribute: str = "val") -> str | None:
    found = element.find(path)
    return None if found is None else found.get(attribute)


def _points(value: str | None, per_point: int, default: float) -> float:
    """Strict files may give a unit. Others count in fractions of a point."""
    points = parse_points(value)
    if value is None or points is None:
        return default
    return points if value[-1].isalpha() else points / per_point


def _shaded(look: Look, properties: Element | None) -> Look:
    shading = None if properties is None else properties.find("shd")
    if shading is None:
        return look
    if shading.get("val", "clear") not in ("clear", "nil"):  # a pattern
        return look._replace(background=None)
    return look._replace(background=parse_colour(shading.get("fill")) or look.background)


def _with_run(look: Look, properties: Element | None) -> Look:
    if properties is None:
        return look
    look = _shaded(look, properties)
    for setting in properties:
        value = setting.get("val")
        match setting.tag:
            case "color":
                look = look._replace(colour=parse_colour(value))
            case "sz":
                look = look._replace(points=_points(value, 2, look.points))
            case "vanish":
                look = look._replace(hidden=value not in _OFF)
            case "highlight" if value != "none":
                look = look._replace(background={"white": WHITE, "black": BLACK}.get(value or ""))
    return look
