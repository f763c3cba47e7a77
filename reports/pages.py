"""The templates, and what all pages need to say about a text."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import jinja2
from markupsafe import Markup

from reports.findings import CheckedFile
from reports.painting import Label, Stroke, paragraphs

HERE = Path(__file__).parent
RIGHT_TO_LEFT = frozenset(["ar", "ckb", "dv", "fa", "he", "ps", "sd", "ug", "ur", "yi"])


class Pane(NamedTuple):
    """One file's painted text."""

    file: str
    language: str
    direction: str
    html: Markup


@cache
def static(name: str) -> str:
    return (HERE / "static" / name).read_text(encoding="utf-8")


def percent(share: float) -> str:
    """Never 0% for something, nor 100% for less than all. report.js rounds the same way."""
    rounded = int(share * 100 + 0.5)
    return "<1%" if rounded == 0 < share else f"{min(rounded, 99) if share < 1 else 100}%"


def strength(value: float) -> str:
    return f"{value:,.0f}" if value >= 10 or value == 0 else f"{value:.1f}"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(HERE / "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(percent=percent, count=count, strength=strength)
    environment.globals.update(static=static)
    return environment


def render(template: str, **values: object) -> bytes:
    return _environment().get_template(template).render(values).encode()


def direction(language: str) -> str:
    return "rtl" if language in RIGHT_TO_LEFT else "auto"


def pane(text: CheckedFile, strokes: list[Stroke], labels: list[Label]) -> Pane:
    """The text with these marks, its page numbers, and in grey what does not count."""
    document = text.document
    pages = document.page_starts if len(document.page_starts) > 1 else ()
    own_labels = [Label(at, _tag("page", f"page {n}")) for n, at in enumerate(pages, 1)]
    own_labels += [Label(left.span.start, _tag("reason", left.reason)) for left in text.exclusions]
    greyed = [Stroke(left.span, "left-out") for left in text.exclusions]
    html = paragraphs(document.text, [*strokes, *greyed], [*own_labels, *labels])
    return Pane(document.name, text.language, direction(text.language), html)


@cache
def _tag(style: str, words: str) -> Markup:
    # Drawn by the style sheet, so that copying or searching the text gives the student's alone.
    return Markup('<span class="{}" data-label="{}"></span>').format(style, words)
