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
LETTER = re.compile(r"\w")
NEW_PARAGRAPH = Markup("</p><p>")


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
        Label(end.end(), NEW_PARAGRAPH)
        for end in LINE_END.finditer(text)
        if end.start() < 45 or not HARD_WRAP.fullmatch(text, end.start() - 45, end.end())
    ]
    painted = paint(text, Span(0, len(text)), strokes, [*breaks, *labels])
    return Markup("".join(["<p>", painted, "</p>"]))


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
        if start in inserted:
            html += inserted[start]
        if wet:
            wet = [stroke for stroke in wet if stroke.span.end > start]
        if start in starting:
            wet += starting[start]
        piece = escape(text[start:end], False)
        html.append(_marked(piece, wet) if wet and piece else piece)
    return Markup("".join(html))


def _marked(html: str, strokes: list[Stroke]) -> str:
    _, styles, passages = zip(*strokes, strict=True)
    style = " ".join(dict.fromkeys(styles))
    if any(passages):
        listed = " ".join(filter(None, passages))
        return f'<mark class="{style}" data-passages="{listed}">{html}</mark>'
    return f'<span class="{style}">{html}</span>'


def runs(text: str, spans: Iterable[Span]) -> list[Span]:
    """Words with only spaces and punctuation between them, as one span."""
    joined: list[list[int]] = []
    for start, end in sorted(spans):
        if joined and not LETTER.search(text, joined[-1][1], start):
            joined[-1][1] = max(end, joined[-1][1])
        else:
            joined.append([start, end])
    return [Span(*run) for run in joined]
