"""As much of CSS as tells whether text can be seen."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

import tinycss2
import tinycss2.color3

from corpora.formats.draft import WHITE, Colour, Look, parse_points

_SHORTHANDS = {"background-color": "background", "-webkit-text-fill-color": "color"}
_SELECTOR = re.compile(r"\w*[.#]?[\w-]+")
_UNSET = ("", "none", "inherit", "initial", "unset", "revert")


class Rules:
    """The rules for a tag, a class or an id."""

    def __init__(self, page: str, linked: Mapping[str, str]) -> None:
        self._rules: dict[str, dict[str, str]] = {}
        self.is_fully_known = True  # no rule that we cannot follow could set a background
        for found in re.finditer(
            r"<style[^<>]*>(.*?)(?:</style|\Z)|<link[^<>]*stylesheet[^<>]*", page, re.I | re.S
        ):
            address = re.search(r"""href=["']?([^"'\s]*)""", found[0][:2000])
            sheet = found[1] if found[1] is not None else address and linked.get(address[1])
            if sheet is None:
                self.is_fully_known = False
            else:
                self._add(tinycss2.parse_stylesheet(sheet, skip_comments=True))

    def _add(self, rules: Iterable[Any]) -> None:
        for rule in rules:
            if rule.type == "at-rule":
                if rule.lower_at_keyword == "import" or "background" in rule.serialize():
                    self.is_fully_known = False
            elif rule.type == "qualified-rule":
                declarations = _declarations(rule.content)
                for selector in map(str.strip, tinycss2.serialize(rule.prelude).split(",")):
                    if _SELECTOR.fullmatch(selector):
                        self._rules.setdefault(selector, {}).update(declarations)
                    elif declarations.keys() & {"background", "background-image"}:
                        self.is_fully_known = False

    def look(self, tag: str, attributes: dict[str, str], inherited: Look) -> Look:
        style = {
            "color": attributes.get("color", ""),
            "background": attributes.get("bgcolor", ""),
            "background-image": attributes.get("background", ""),
            "display": "none" if "hidden" in attributes else "",
        }
        classes = attributes.get("class", "").split()
        selectors = [tag, *(f"{prefix}.{name}" for prefix in ("", tag) for name in classes)]
        for selector in (*selectors, f"#{attributes.get('id')}"):
            style |= self._rules.get(selector, {})
        return _styled(inherited, style | _declarations(attributes.get("style", "")))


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
    if style.get("background-image", "") not in _UNSET:
        look = look._replace(background=None)
    elif background not in _UNSET:
        look = look._replace(background=_painted(background, look.background))
    is_stencil = "text" in (style.get("background-clip"), style.get("-webkit-background-clip"))
    is_clear = _painted(colour, (1, 2, 3)) == (1, 2, 3) and not is_stencil
    if is_clear or style.get("visibility") == "hidden" or style.get("opacity") == "0":
        look = look._replace(colour=WHITE, background=WHITE)
    elif colour not in ("", "inherit", "unset"):
        look = look._replace(colour=None if is_stencil else _painted(colour, look.background))
    if relative := re.fullmatch(r"(\d*\.?\d+)(em|rem|%)", size):
        base = 12 if relative[2] == "rem" else look.points / (100 if relative[2] == "%" else 1)
        look = look._replace(points=float(relative[1]) * base)
    elif (points := parse_points(size)) is not None:
        look = look._replace(points=points)
    return look._replace(hidden=True) if style.get("display") == "none" else look


def _painted(value: str, under: Colour | None) -> Colour | None:
    """What a colour looks like over another. None for what is not one colour, such as a picture."""
    parts = tinycss2.parse_component_value_list(value)
    colours = [c for c in map(tinycss2.color3.parse_color, parts) if isinstance(c, tuple)]
    if len(colours) != 1 or "url(" in value or "gradient(" in value:
        return None
    *channels, alpha = colours[0]
    if under is None and alpha < 1:
        return None
    red, green, blue = (
        round(255 * ink * alpha + paper * (1 - alpha))
        for ink, paper in zip(channels, under or WHITE, strict=True)
    )
    return red, green, blue
