"""Web pages, and the fragments that a course site's editor saves."""

import re
from html.parser import HTMLParser
from typing import Any, NamedTuple

import tinycss2
import tinycss2.color3

from corpora.documents import Document
from corpora.formats.draft import (
    WHITE,
    Colour,
    Look,
    Paragraph,
    Role,
    assemble,
    parse_points,
)

_SKIPPED = {"script", "style", "title", "template", "noscript", "del", "svg", "select", "rt", "xml"}
_EMPTY = {"br", "hr", "img", "meta", "link", "input", "col", "wbr", "area", "base", "source"}
_BLOCK = re.compile(
    r"p|div|h[1-6r]|[uod]l|li|d[dt]|t[rdh]|table|caption|blockquote|pre|section|article|aside"
    r"|header|footer|main|nav|figure|figcaption|address|center|form|details|summary|body"
)
_UNCLOSED = 200  # elements that one end tag can close, which keeps tag soup from going quadratic
_SHORTHANDS = {"background-color": "background", "background-image": "background"}
_NOTE_MARK = re.compile(r"\[|\[?(\d{1,3}|[ivx]{1,6}|[*†‡]+)\]?")
_SELECTOR = re.compile(r"\w*[.#]?[\w-]+")


class _Element(NamedTuple):
    tag: str
    look: Look
    role: Role = "body"
    is_skipped: bool = False
    keeps_lines: bool = False
    first: int = 0  # the number of its first paragraph
    note: str | None = None  # the footnote that it holds


def read(text: str) -> Document:
    reader = _Reader(text)
    reader.feed(text)
    reader.close()
    return assemble(reader.paragraphs)


class _Reader(HTMLParser):
    def __init__(self, page: str) -> None:
        super().__init__()
        self._rules, is_fully_known = _style_rules(page)
        # White text may be on a background that a rule we cannot follow has darkened.
        self._open = [_Element("", Look(background=WHITE if is_fully_known else None))]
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
        if tag not in _EMPTY:
            role = "heading" if re.fullmatch("h[1-6]", tag) else parent.role
            attributes = {key: value or "" for key, value in attrs}
            element = _Element(
                tag,
                _styled(parent.look, self._style(tag, attributes)),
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
            target = attributes.get("href", "")
            is_ahead = target.startswith("#") and target[1:] not in self._passed
            self._link = target[1:] if is_ahead else None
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

    def _style(self, tag: str, attributes: dict[str, str]) -> dict[str, str]:
        style = {"color": attributes.get("color", ""), "background": attributes.get("bgcolor", "")}
        if "hidden" in attributes:
            style["display"] = "none"
        classes = attributes.get("class", "").split()
        selectors = [tag, *(f"{prefix}.{name}" for prefix in ("", tag) for name in classes)]
        for selector in (*selectors, f"#{attributes.get('id')}"):
            style |= self._rules.get(selector, {})
        return style | _declarations(attributes.get("style", ""))


def _is_page_furniture(tag: str, attributes: dict[str, str]) -> bool:
    """Running heads and footnote marks, as word processors export them."""
    if tag == "a":
        return (
            re.match(r"#(sd(foot|end)note|_ftn|_edn|ftnt)", attributes.get("href", "")) is not None
        )
    return tag == "div" and attributes.get("title") in ("header", "footer")


def _style_rules(page: str) -> tuple[dict[str, dict[str, str]], bool]:
    """The rules for a tag, class or id, and whether no other rule could set a background."""
    rules: dict[str, dict[str, str]] = {}
    is_fully_known = not re.search(r"<link[^<>]*stylesheet", page, re.I)
    for sheet in re.findall(r"<style[^<>]*>(.*?)(?:</style|\Z)", page, re.I | re.S):
        for rule in tinycss2.parse_stylesheet(sheet, skip_comments=True):
            if rule.type == "qualified-rule":
                declarations = _declarations(rule.content)
                for selector in map(str.strip, tinycss2.serialize(rule.prelude).split(",")):
                    if _SELECTOR.fullmatch(selector):
                        rules.setdefault(selector, {}).update(declarations)
                    elif "background" in declarations:
                        is_fully_known = False
    return rules, is_fully_known


def _declarations(style: str | list[Any]) -> dict[str, str]:
    return {
        _SHORTHANDS.get(item.lower_name, item.lower_name): (
            tinycss2.serialize(item.value).strip().lower()
        )
        for item in tinycss2.parse_blocks_contents(style, skip_comments=True)
        if item.type == "declaration"
    }


def _styled(look: Look, style: dict[str, str]) -> Look:
    colour, background, size = (style.get(key, "") for key in ("color", "background", "font-size"))
    if background not in ("", "transparent", "none", "inherit", "initial"):
        look = look._replace(background=_colour(background))
    if (
        colour == "transparent"
        or style.get("visibility") == "hidden"
        or style.get("opacity") == "0"
    ):
        look = look._replace(colour=WHITE, background=WHITE)
    elif colour not in ("", "inherit"):
        look = look._replace(colour=_colour(colour))
    if relative := re.fullmatch(r"(\d*\.?\d+)(em|rem|%)", size):
        base = 12 if relative[2] == "rem" else look.points / (100 if relative[2] == "%" else 1)
        look = look._replace(points=float(relative[1]) * base)
    elif (points := parse_points(size)) is not None:
        look = look._replace(points=points)
    return look._replace(hidden=True) if style.get("display") == "none" else look


def _colour(value: str) -> Colour | None:
    """None for what is not one opaque colour, such as a picture."""
    colour = tinycss2.color3.parse_color(value)
    if not isinstance(colour, tinycss2.color3.RGBA) or colour.alpha < 1:
        return None
    return round(255 * colour.red), round(255 * colour.green), round(255 * colour.blue)
