"""Text as HTML, with overlapping stretches marked. Pages get no offsets, so a browser never
has to turn code points into its UTF-16 units."""

import re
from collections.abc import Iterable
from html import escape
from typing import NamedTuple

from markupsafe import Markup

from corpora.spans import Span

# A line end that follows a long line in mid-sentence is only a hard wrap.
LINE_END = re.compile(r"\n\s*")
HARD_WRAP = re.compile(r"[^\n]{44}[^\n.!?:\"”؟。]\n[ \t]*")


class Stroke(NamedTuple):
    span: Span
    style: str  # CSS classes
    passage: str = ""  # listed in `data-passages`, for the page's script


class Label(NamedTuple):
    at: int
    html: Markup


def paragraphs(text: str, strokes: Iterable[Stroke], labels: Iterable[Label] = ()) -> Markup:
    """A whole document. Short blocks keep a long text quick to lay out."""
    breaks = [
        Label(end.end(), Markup("</p><p>"))
        for end in LINE_END.finditer(text)
        if end.start() < 45 or not HARD_WRAP.fullmatch(text, end.start() - 45, end.end())
    ]
    return Markup(f"<p>{paint(text, Span(0, len(text)), strokes, [*breaks, *labels])}</p>")


def paint(text: str, part: Span, strokes: Iterable[Stroke], labels: Iterable[Label] = ()) -> Markup:
    """`part` of the text, cut wherever a stroke starts or ends, so that marks never nest."""
    starting: dict[int, list[Stroke]] = {}
    cuts = {part.start, part.end}
    for stroke in strokes:
        start, end = max(stroke.span.start, part.start), min(stroke.span.end, part.end)
        if start < end:
            starting.setdefault(start, []).append(stroke)
            cuts.update((start, end))
    inserted: dict[int, list[str]] = {}
    for label in labels:
        inserted.setdefault(min(label.at, part.end), []).append(label.html)
    ordered = sorted(cuts | inserted.keys())

    html: list[str] = []
    wet: list[Stroke] = []
    for start, end in zip(ordered, [*ordered[1:], part.end], strict=True):
        html.extend(inserted.get(start, ()))
        wet = [stroke for stroke in wet if stroke.span.end > start] + starting.get(start, [])
        piece = escape(text[start:end], quote=False)
        if wet and piece:
            styles = " ".join(dict.fromkeys([stroke.style for stroke in wet]))
            passages = " ".join([stroke.passage for stroke in wet if stroke.passage])
            if passages:
                piece = f'<mark class="{styles}" data-passages="{passages}">{piece}</mark>'
            else:
                piece = f'<span class="{styles}">{piece}</span>'
        html.append(piece)
    return Markup("".join(html))


def runs(text: str, spans: Iterable[Span]) -> list[Span]:
    """Words with only a space or a comma between them, as one span."""
    joined: list[Span] = []
    for span in sorted(spans):
        if joined and text[joined[-1].end : span.start].strip() in ("", ",", "."):
            joined[-1] = Span(joined[-1].start, max(span.end, joined[-1].end))
        else:
            joined.append(span)
    return joined
