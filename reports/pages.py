"""The templates, and how a whole text is shown."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import jinja2
from markupsafe import Markup

from corpora.disguises import disguised_spans
from reports import wording
from reports.findings import CheckedFile
from reports.painting import Label, Stroke, direction, paragraphs

HERE = Path(__file__).parent


class Pane(NamedTuple):
    """One file's painted text."""

    text: CheckedFile
    html: Markup


@cache
def static(name: str) -> str:
    return (HERE / "static" / name).read_text(encoding="utf-8")


@cache
def environment(*more_templates: Path) -> jinja2.Environment:
    made = jinja2.Environment(
        loader=jinja2.FileSystemLoader([*more_templates, HERE / "templates"]),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    filters = wording.percent, wording.chance, wording.clock, wording.count, wording.strength
    made.filters |= {function.__name__: function for function in (*filters, direction)}
    made.globals.update(static=static)
    return made


def render(template: str, **values: object) -> bytes:
    return environment().get_template(template).render(values).encode()


def pane(text: CheckedFile, strokes: list[Stroke], labels: list[Label]) -> Pane:
    """With these marks, its page numbers, its disguises, and in grey what does not count."""
    document = text.document
    pages = document.page_starts if len(document.page_starts) > 1 else ()
    own_labels = [Label(at, _tag("page", f"page {n}")) for n, at in enumerate(pages, 1)]
    own_labels += [Label(left.span.start, _tag("reason", left.reason)) for left in text.exclusions]
    own = [Stroke(left.span, "left-out") for left in text.exclusions]
    if document.disguises:
        own += [Stroke(span, "disguised") for span in disguised_spans(document.text)]
    return Pane(text, paragraphs(document.text, [*strokes, *own], [*own_labels, *labels]))


@cache
def _tag(style: str, words: str) -> Markup:
    # Drawn by the style sheet, so that copying or searching the text gives the student's alone.
    return Markup('<span class="{}" data-label="{}"></span>').format(style, words)
