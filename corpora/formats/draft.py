"""What every formatted reader builds: paragraphs of runs, some of which cannot be seen."""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import takewhile
from typing import Literal, NamedTuple

from corpora.decoding import check_length, join_surrogates
from corpora.documents import Disguise, Document, Footnote
from corpora.spans import Span, hull

Colour = tuple[int, int, int]
BLACK, WHITE = (0, 0, 0), (255, 255, 255)
PAGE_START = "\ufdd0"  # a noncharacter, which a reader puts in a run where a page begins

Role = Literal["body", "heading", "quote"]

_TINY_POINTS = 3.0
_SAME_COLOUR = 24  # in every channel, of 255
_QUOTE_INDENT_POINTS = 20.0
_QUOTE_WORDS = 25  # style guides set off quotations from about 40 words
_HEADING_WORDS = 30
_FORM_MARK, _FORM_MARK_POINTS = re.compile(r"(?:(?:Top|Bottom) of Form\s*)+"), 8

_INK = re.compile(rf"[^\s{PAGE_START}]")
_MENDED = (
    {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st"}
    | dict.fromkeys([*map(chr, range(32)), "\xad", "\ufffe", "\uffff"], "")
    | {"\t": " ", "\r": " ", "\n": "\n", "\v": "\n", "\u2028": "\n", "\u2011": "-"}
)
_TO_MEND = re.compile(f"[{''.join(_MENDED)}]")


class Look(NamedTuple):
    """How a run is drawn. None is an automatic colour, or a background that is not one colour."""

    colour: Colour | None = None
    background: Colour | None = WHITE
    points: float = 12.0
    hidden: bool = False

    @property
    def takes_no_room(self) -> bool:
        return self.hidden or self.points <= _TINY_POINTS

    @property
    def is_visible(self) -> bool:
        if self.takes_no_room:
            return False
        if self.colour is None or self.background is None:
            return True
        return _stands_out(self.colour, self.background)


@lru_cache
def _stands_out(colour: Colour, background: Colour) -> bool:
    pairs = zip(colour, background, strict=True)
    return any(abs(ink - paper) > _SAME_COLOUR for ink, paper in pairs)


class Picture(NamedTuple):
    area: float  # in square points
    load: Callable[[], bytes]


@dataclass(eq=False)
class Paragraph:
    role: Role = "body"
    indent: float = 0.0  # of all its lines, in points
    runs: list[tuple[str, Look]] = field(default_factory=list)
    note: Hashable = None  # names the footnote that it is part of
    marks: list[tuple[int, Hashable]] = field(default_factory=list)  # runs before each; its note
    picture: Picture | None = None  # that it stands for

    def cite(self, note: Hashable) -> None:
        """The mark of a footnote stands here."""
        self.marks.append((len(self.runs), note))

    def add(self, text: str | None, look: Look) -> None:
        if text:
            self.runs.append((text, look))


def parse_colour(value: str | None) -> Colour | None:
    """From RRGGBB or #RRGGBB."""
    if value is None or not re.fullmatch(r"#?[0-9a-fA-F]{6}", value):
        return None
    red, green, blue = bytes.fromhex(value[-6:])
    return red, green, blue


def parse_points(length: str | None) -> float | None:
    """From an absolute length such as 1.27cm."""
    units = {"pt": 1, "px": 0.75, "in": 72, "cm": 28.35, "mm": 2.835, "pc": 12, "": 1}
    match = re.fullmatch(r"(-?(?:\d+\.?\d*|\.\d+))(pt|px|in|cm|mm|pc|)", length or "")
    return float(match[1]) * units[match[2]] if match else None


def role_of_style(name: str) -> Role:
    if re.fullmatch(r"heading( ?\d+)?|(sub)?title", name, re.I):
        return "heading"
    is_quote = re.fullmatch(r"(intense |block ?)?quot(e|ations?)|block text", name, re.I)
    return "quote" if is_quote else "body"


def assemble(paragraphs: Iterable[Paragraph], unread: Iterable[str] = ()) -> Document:
    """The text that a reader of the page would see, with a blank line between paragraphs."""
    concealed: list[str] = []
    blocks = [(p, block) for p in paragraphs for block in _blocks(p, concealed)]
    margin = _usual_indent(blocks)
    texts: list[str] = []
    spans: dict[Role, list[Span]] = {"body": [], "heading": [], "quote": []}
    page_starts: list[int] = []
    placed: dict[Paragraph, list[Span]] = {}
    start = 0
    for paragraph, block in blocks:
        pieces = block.split(PAGE_START)
        position = start
        for piece in pieces[:-1]:
            position += len(piece)
            page_starts.append(position)
        text = "".join(pieces)
        if paragraph.marks or (text and paragraph.note is not None):
            placed.setdefault(paragraph, []).append(Span(start, start + len(text)))
        if text:
            spans[_role(paragraph, text, margin)].append(Span(start, start + len(text)))
            texts.append(text)
            start += len(text) + 2
    check_length(start)
    text = "\n\n".join(texts)
    return Document(
        name="",
        text=text,
        submission="",
        page_starts=tuple(min(offset, len(text)) for offset in page_starts),
        headings=tuple(spans["heading"]),
        block_quotes=tuple(spans["quote"]),
        disguises=tuple(_hidden_text(concealed)),
        footnotes=_footnotes(placed, text),
        unread_part="; ".join(dict.fromkeys(unread)),
    )


def _footnotes(placed: dict[Paragraph, list[Span]], text: str) -> tuple[Footnote, ...]:
    notes: dict[Hashable, list[Span]] = {}
    for paragraph, spans in placed.items():
        if paragraph.note is not None:
            notes.setdefault(paragraph.note, []).extend(spans)
    return tuple(
        Footnote(hull(notes[note]), anchor)
        for paragraph, spans in placed.items()
        for anchor, note in _anchors(paragraph, hull(spans), text)
        if note in notes
    )


def _anchors(paragraph: Paragraph, span: Span, text: str) -> Iterator[tuple[int, Hashable]]:
    """Spaces come and go as a paragraph is tidied, so a mark is placed by the ink before it."""
    ends = [span.start, *(ink.end() for ink in _INK.finditer(text, *span))]
    done = inked = 0
    for position, note in paragraph.marks:
        seen = "".join(run for run, look in paragraph.runs[done:position] if look.is_visible)
        done, inked = position, inked + len(_INK.findall(_mended(seen)))
        yield ends[min(inked, len(ends) - 1)], note


def _mended(text: str) -> str:
    return _TO_MEND.sub(lambda found: _MENDED[found[0]], join_surrogates(text))


def _blocks(paragraph: Paragraph, concealed: list[str]) -> Iterator[str]:
    """A paragraph's visible text. Two line breaks in a row divide it, as they do on the page."""
    runs = [(text, look, look.is_visible) for text, look in paragraph.runs]
    if _ends_in_form_mark(paragraph):
        while runs and runs[-1][1].hidden:
            runs.pop()
    seen = "".join(text for text, _, is_visible in runs if is_visible)
    # Where words run together without them, unseen letters stand in for the spaces.
    lacks_spaces = len(seen) > 15 * (seen.count(" ") + 1)
    pieces = []
    was_visible = True
    for text, look, is_visible in runs:
        if is_visible:
            pieces.append(text)
        else:
            leaves_gap = not look.takes_no_room or lacks_spaces or " " in text
            pieces.append(" " if leaves_gap else "")
            if was_visible:
                concealed.append(" ")
            concealed.append(text)
        was_visible = is_visible
    text = _mended("".join(pieces))
    text = re.sub("  +", " ", text).replace(" \n", "\n").replace("\n ", "\n")
    return (block.strip() for block in re.split(r"\n\n+", text))


def _ends_in_form_mark(paragraph: Paragraph) -> bool:
    """Word hides "Top of Form", in its user's language, where a pasted web page had a form."""
    hidden = list(takewhile(lambda run: run[1].hidden, reversed(paragraph.runs)))
    label = "".join(text for text, _ in reversed(hidden)).strip()
    is_worded_so = _FORM_MARK.fullmatch(label) is not None
    is_set_so = all(look.points == _FORM_MARK_POINTS for _, look in hidden)
    return is_worded_so or (is_set_so and 3 < len(label) < 35 and label.replace(" ", "").isalpha())


def _usual_indent(blocks: list[tuple[Paragraph, str]]) -> float:
    """The least indent that a fair part of the text has, so that no essay is all quotation."""
    remaining = sum(len(block) for _, block in blocks) / 3
    for paragraph, block in sorted(blocks, key=lambda pair: pair[0].indent):
        remaining -= len(block)
        if remaining <= 0:
            return paragraph.indent
    return 0.0


def _role(paragraph: Paragraph, text: str, margin: float) -> Role:
    words = text.count(" ") + 1
    if paragraph.role == "heading" and words > _HEADING_WORDS:
        return "body"
    is_set_off = paragraph.indent - margin >= _QUOTE_INDENT_POINTS and words >= _QUOTE_WORDS
    return "quote" if paragraph.role == "body" and is_set_off else paragraph.role


def _hidden_text(concealed: list[str]) -> Iterator[Disguise]:
    words = _mended("".join(concealed)).split()
    if any(c.isalnum() or c in '"“”«»' for word in words for c in word):
        yield Disguise("hidden text", sum(map(len, words)), " ".join(words[:40])[:120])
