"""OpenDocument text and slides, zipped or flat, with all tracked changes accepted."""

import math
import re
from functools import partial
from xml.etree.ElementTree import Element

from corpora.documents import Document
from corpora.errors import UnreadableError
from corpora.formats.draft import (
    PAGE_START,
    Look,
    Paragraph,
    Picture,
    Role,
    assemble,
    parse_colour,
    parse_points,
    role_of_style,
)
from corpora.formats.package import Package, binary_data
from corpora.formats.scans import with_pictures_read

# Deleted text is kept under tracked-changes. A picture has a title, a desc and binary-data.
_SKIPPED = {"tracked-changes", "annotation", "note-citation", "desc", "binary-data", "ruby-text"}
_CHARACTERS = {"s": " ", "tab": " ", "line-break": "\n"}
_SHAPES = {"frame", "custom-shape", "rect", "ellipse"}
_PAGE_LAYOUT = "page-layout-properties"
_SLIDE_FURNITURE = ("page-number", "date-time", "header", "footer")
_FAMILIES = {"p": "paragraph", "h": "paragraph", "span": "text", "table-cell": "table-cell"}


def read(content: bytes | str) -> Document:
    package = Package(content)
    if package.xml("META-INF/manifest.xml").find(".//encryption-data") is not None:
        raise UnreadableError("password-protected")
    root = package.flat if isinstance(content, str) else package.xml("content.xml")
    body = root.find("body/*")
    if body is None or body.tag not in ("text", "presentation"):
        raise UnreadableError("a spreadsheet or drawing: save it as PDF")
    reader = _Reader(package, root)
    reader.visit(body, None, reader.page, is_item=False)
    return assemble(*with_pictures_read(reader.paragraphs))


class _Reader:
    def __init__(self, package: Package, content: Element) -> None:
        self._package, styles = package, package.xml("styles.xml")
        self._styles = {
            (style.get("family"), style.get("name")): style
            for part in (styles, content)
            for style in part.iter("style")
        }
        self.paragraphs: list[Paragraph] = []
        self.page = Look()
        for layout in (*styles.iter(_PAGE_LAYOUT), *content.iter(_PAGE_LAYOUT)):
            if colour := parse_colour(layout.get("background-color")):
                self.page = Look(background=colour)

    def visit(
        self, element: Element, paragraph: Paragraph | None, look: Look, is_item: bool
    ) -> None:
        tag, first = element.tag, len(self.paragraphs)
        styles = self._lineage(_FAMILIES.get(tag), element.get("style-name"))
        if element.get("class") in _SLIDE_FURNITURE:
            return
        if tag == "page":  # a slide
            self.paragraphs.append(Paragraph(runs=[(PAGE_START, Look())]))
        elif tag in _SHAPES:  # a shape may be filled, or lie on a picture
            paragraph, look = None, self.page._replace(background=None)
            self._note_picture(element)
        elif tag == "note":
            if paragraph is not None:
                paragraph.cite(element)
            paragraph, look = None, self.page
        for style in styles:
            look = _styled(look, style)
        if tag in ("p", "h"):
            paragraph = Paragraph(_role(tag, styles), 0.0 if is_item else _indent(styles))
            self.paragraphs.append(paragraph)
        if paragraph is not None:
            paragraph.add(_CHARACTERS.get(tag) or _collapse(element.text), look)
        for child in element:
            if child.tag not in _SKIPPED:
                self.visit(child, paragraph, look, is_item or tag == "list-item")
            if paragraph is not None:
                paragraph.add(_collapse(child.tail), look)
        if tag == "note":
            for part in self.paragraphs[first:]:
                part.note = element
        elif element.get("class") == "title":
            for part in self.paragraphs[first:]:
                part.role = "heading"

    def _note_picture(self, frame: Element) -> None:
        if (image := frame.find("image")) is not None and frame.find("table") is None:
            area = math.prod(parse_points(frame.get(side)) or 0 for side in ("width", "height"))
            part = image.get("href")
            load = partial(self._package.data, part) if part else partial(binary_data, image)
            self.paragraphs.append(Paragraph(picture=Picture(area, load)))

    def _lineage(self, family: str | None, name: str | None) -> list[Element]:
        """A style, after its parents."""
        lineage: list[Element] = []
        while (style := self._styles.get((family, name))) is not None and style not in lineage:
            lineage.insert(0, style)
            name = style.get("parent-style-name")
        return lineage


def _collapse(text: str | None) -> str:
    return re.sub(r"[\r\n]+", " ", text or "")


def _styled(look: Look, style: Element) -> Look:
    for properties in style:
        if colour := parse_colour(properties.get("background-color")):
            look = look._replace(background=colour)
        if properties.tag == "text-properties":
            automatic = properties.get("use-window-font-color") == "true"
            size = parse_points(properties.get("font-size"))
            look = look._replace(
                colour=None if automatic else parse_colour(properties.get("color")) or look.colour,
                points=look.points if size is None else size,
                hidden={"none": True, "true": False}.get(
                    properties.get("display", ""), look.hidden
                ),
            )
    return look


def _role(tag: str, styles: list[Element]) -> Role:
    names = (style.get("display-name") or style.get("name", "") for style in reversed(styles))
    roles = (role for role in map(role_of_style, names) if role != "body")
    return "heading" if tag == "h" else next(roles, "body")


def _indent(styles: list[Element]) -> float:
    settings = {}
    for style in styles:
        for properties in style.iter("paragraph-properties"):
            settings.update(properties.attrib)
    left, first = (parse_points(settings.get(key)) or 0 for key in ("margin-left", "text-indent"))
    return left + min(0, first)
