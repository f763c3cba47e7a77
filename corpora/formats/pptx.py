"""PowerPoint: each slide's text and then its speaker's notes. A slide counts as a page."""

import math
from collections.abc import Iterator
from functools import partial
from xml.etree.ElementTree import Element

from corpora.documents import Document
from corpora.formats.draft import (
    PAGE_START,
    WHITE,
    Colour,
    Look,
    Paragraph,
    Picture,
    assemble,
    parse_colour,
)
from corpora.formats.package import EMUS, Package, value_at
from corpora.formats.scans import with_pictures_read

_FURNITURE = ("sldNum", "dt", "ftr", "hdr")
_TITLES = ("title", "ctrTitle")
_TITLE_CHARACTERS = 60
_PAINT = ("pic", "blipFill", "gradFill", "pattFill", "solidFill", "fillRef", "tbl")


def read(content: bytes | str) -> Document:
    return assemble(*with_pictures_read(list(_paragraphs(Package(content)))))


def _paragraphs(package: Package) -> Iterator[Paragraph]:
    main = package.related("", "officeDocument")
    slides = package.relations(main)
    for entry in package.xml(main).iterfind("sldIdLst/sldId"):
        name = slides.take(entry.get("r:id"))
        yield Paragraph(runs=[(PAGE_START, Look())])
        yield from _Slide(package, name).paragraphs()
        if notes := package.related(name, "notesSlide"):
            yield from _Slide(package, notes).paragraphs()


class _Slide:
    def __init__(self, package: Package, name: str) -> None:
        self._package = package
        self._root = package.xml(name)
        self._relations = package.relations(name)
        layout = package.related(name, "slideLayout")
        master = layout and package.related(layout, "slideMaster")
        theme = master and package.related(master, "theme")
        layers = [self._root, *map(package.shared_xml, (layout, master))]
        self._scheme = package.shared_xml(theme).find("themeElements/clrScheme")
        maps = (
            one for layer in layers for one in layer.iter() if one.get("bg1") and one.get("tx1")
        )
        self._names = next(maps, Element("")).attrib
        self._background = self._plain_background(layers) if master else None

    def paragraphs(self) -> Iterator[Paragraph]:
        yield from self._visit(self._root, is_title=False)
        # Beside text, a slide's pictures are its illustrations.
        if sum(len(run.text or "") for run in self._root.iter("t")) < _TITLE_CHARACTERS:
            for picture in self._root.iter("pic"):
                sides = (value_at(picture, "spPr/xfrm/ext", side) for side in ("cx", "cy"))
                area = math.prod(float(side or 0) / EMUS for side in sides)
                load = partial(
                    self._package.data, self._relations.take(value_at(picture, "*/blip", "embed"))
                )
                yield Paragraph(picture=Picture(area, load))

    def _visit(self, element: Element, is_title: bool) -> Iterator[Paragraph]:
        if element.tag == "p":
            yield self._paragraph(element, is_title)
        elif element.tag == "relIds":  # SmartArt
            yield from self._visit(
                self._package.xml(self._relations.take(element.get("dm"))), is_title
            )
        elif element.tag != "Fallback":
            purpose = value_at(element, "nvSpPr/nvPr/ph", "type")
            for child in element if purpose not in _FURNITURE else ():
                yield from self._visit(child, is_title or purpose in _TITLES)

    def _paragraph(self, element: Element, is_title: bool) -> Paragraph:
        paragraph = Paragraph("heading" if is_title else "body")
        for run in element:
            is_marked = run.find("rPr/highlight") is not None
            look = Look(
                self._colour(run.find("rPr/solidFill/*")),
                None if is_marked else self._background,
                float(value_at(run, "rPr", "sz") or 1800) / 100,
            )
            paragraph.add("\n" if run.tag == "br" else run.findtext("t"), look)
        return paragraph

    def _plain_background(self, layers: list[Element]) -> Colour | None:
        """None if anything else is painted, since text may lie on it."""
        for layer in layers:
            holders = (*layer.iter("spPr"), *layer.iter("style"), *layer.iter("graphicData"))
            painted = [part for holder in holders for part in holder if part.get("idx") != "0"]
            if any(part.tag in _PAINT for part in (*painted, *layer.iter("pic"))):
                return None
        for layer in layers:
            if (fill := layer.find("cSld/bg")) is not None:
                plain = [*fill.iterfind("bgPr/solidFill/*"), *fill.iterfind("bgRef[@idx='1001']/*")]
                return self._colour(plain[0]) if plain else None
        return WHITE

    def _colour(self, element: Element | None) -> Colour | None:
        if element is None or len(element):  # its children lighten or darken it
            return None
        value = element.get("lastClr") or element.get("val", "")
        if element.tag == "schemeClr" and self._scheme is not None:
            named = (one for one in self._scheme if one.tag == self._names.get(value, value))
            shade = next(named, Element("")).find("*")
            return None if shade is None or shade.tag == "schemeClr" else self._colour(shade)
        return parse_colour(value)
