"""Text as HTML, with overlapping stretches marked. Pages get no offsets, so a browser never
has to turn code points into its UTF-16 units."""

import re
from collections.abc import Iterable
from html import escape
from itertools import pairwise
from typing import NamedTuple

from markupsafe import Markup

from corpora.spans import Span

LINE_END = re.compile(r"\n\s*")
LETTER = re.compile(r"\w")
LONG_LINE = 40  # columns, of which a Chinese or Japanese character takes two
_WIDE = re.compile("[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\uff00-\uff60]")
_SENTENCE_ENDS = '.!?:"”؟。！？：」』'
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
_OPENINGS = {"ltr": "<p>", "rtl": '<p dir="rtl">'}


class Stroke(NamedTuple):
    span: Span
    style: str  # CSS classes
    passage: str = ""  # listed in `data-passages`, for the page's script
    attributes: Markup = Markup()


class Label(NamedTuple):
    at: int
    html: Markup


def paragraphs(text: str, strokes: Iterable[Stroke], labels: Iterable[Label] = ()) -> Markup:
    """A whole document. Short blocks keep a long text quick to lay out."""
    ends = (end for end in LINE_END.finditer(text) if not _is_hard_wrap(text, end))
    starts = [0, *(end.end() for end in ends)]
    first, *others = (
        _OPENINGS[direction(text[start:end])] for start, end in pairwise([*starts, len(text)])
    )
    breaks = [Label(at, Markup(f"</p>{tag}")) for at, tag in zip(starts[1:], others, strict=True)]
    painted = paint(text, Span(0, len(text)), strokes, [*breaks, *labels])
    return Markup("".join([first, painted, "</p>"]))


def direction(text: str) -> str:
    """By most of its letters. A browser goes by the first, and Arabic may well open with "PDF"."""
    if text.isascii() or not _RIGHT_TO_LEFT.search(text):
        return "ltr"
    return "rtl" if 2 * len(_RIGHT_TO_LEFT.findall(text)) > len(LETTER.findall(text)) else "ltr"


def _is_hard_wrap(text: str, end: re.Match[str]) -> bool:
    """One line end, after a long line, in mid-sentence."""
    line = text[max(0, end.start() - LONG_LINE) : end.start()].rpartition("\n")[2]
    is_long = len(line) + len(_WIDE.findall(line)) >= LONG_LINE
    return is_long and line[-1] not in _SENTENCE_ENDS and end[0].count("\n") == 1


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
    _, styles, passages, attributes = zip(*strokes, strict=True)
    style = " ".join(dict.fromkeys(styles))
    if any(passages):
        listed = " ".join(filter(None, passages))
        return f'<mark class="{style}" data-passages="{listed}"{"".join(attributes)}>{html}</mark>'
    return f'<span class="{style}"{"".join(attributes)}>{html}</span>'


def runs(text: str, spans: Iterable[Span]) -> list[Span]:
    """Words with only spaces and punctuation between them, as one span."""
    joined: list[list[int]] = []
    for start, end in sorted(spans):
        if joined and not LETTER.search(text, joined[-1][1], start):
            joined[-1][1] = max(end, joined[-1][1])
        else:
            joined.append([start, end])
    return [Span(*run) for run in joined]
