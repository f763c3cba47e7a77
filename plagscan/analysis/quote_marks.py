"""Pairs quote marks by the customs of any language, and as carelessly as people type them."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto

import numpy as np

from corpora.spans import Span
from plagscan.text.sentences import Break
from plagscan.text.words import Words

_FARTHEST = 2000  # characters, over paragraphs that do not each repeat the opening mark
_FAMILIES = {
    mark: family[0]
    for family in ([*'"“”„‟＂〝〞〟״¨', "``", "''"], [*"«»‹›", "<<", ">>"], "「」『』", "'‘’‚‛`")
    for mark in family
}
_MARK = re.compile(
    r"""["“”„‟＂〝〞〟״¨«»‹›<>「」『』'‘’‚‛`](?<!\w['’‘`״](?=\w))(?:(?<=(['`<>]))\1)?"""
)
_ELISION = re.compile(r"\d\ds?\b|(?:em|til|tis|twas|cause|bout|n|s|t)\b")
_POSSESSIVE = re.compile(r"(?:\w[sxz]|in). \w")


class _Role(Enum):
    OPENS = auto()
    CLOSES = auto()
    EITHER = auto()


def in_quote_marks(text: Words) -> Iterator[Span]:
    """A mark that finds no partner spoils nothing after it."""
    families: dict[str, list[Span]] = {}
    for mark in _MARK.finditer(text.text):
        if mark[0] in _FAMILIES:
            families.setdefault(_FAMILIES[mark[0]], []).append(Span(*mark.span()))
    for family, marks in families.items():
        yield from (_singles if family == "'" else _paired)(text, marks)


def _role(content: str, mark: Span) -> _Role:
    """Most marks open in one language and close in another, so what they cling to decides."""
    shape = mark.of(content)
    before, after = content[mark.start - 1 : mark.start], content[mark.end : mark.end + 1]
    if shape in ("„", "‚", "「", "『", "〝", "``"):
        return _Role.OPENS
    if shape in "」』〞〟":
        return _Role.CLOSES
    free_before = not before.strip() or before in "([{—–“"
    free_after = not after.strip() or after in ",;:!?)]}—–،。，"
    free_after |= after == "." and not content.startswith("..", mark.end)
    if free_before and not free_after:
        return _Role.EITHER if after == "(" else _Role.OPENS
    if free_after and not free_before:
        # As in: the author states," Venus is
        starts_anew = after == " " and content[mark.end + 1 : mark.end + 2].isupper()
        is_astray = shape in "“«" or before in ",:" or (before.isalpha() and starts_anew)
        return _Role.EITHER if is_astray and shape != "”" else _Role.CLOSES
    return _Role.CLOSES if shape in "”»" else _Role.EITHER


def _paired(text: Words, marks: Sequence[Span]) -> Iterator[Span]:
    content, opened, last = text.text, list[Span](), 0
    for mark in marks:
        role, breaks = _role(content, mark), _paragraph_breaks(text, last, mark) if opened else 0
        follows_opener, last = bool(opened) and opened[-1].end == last, mark.end
        if breaks == 1 and _starts_line(content, mark) and content[mark.end : mark.end + 2].strip():
            opened[-1] = Span(opened[-1].start, mark.end)  # each paragraph opens again
            continue
        if breaks and not _reaches_over(content, opened[-1].start, mark, role):
            opened.clear()
        if opened and role is _Role.EITHER:
            shape, opener = mark.of(content), content[opened[-1].start]
            opens_again = shape in "“«" and shape == opener and not content[mark.start - 1].strip()
            closes = (follows_opener or opener in "„»") and not opens_again
            role = _Role.CLOSES if closes else _Role.OPENS
        if role is not _Role.CLOSES:
            opened.append(mark)
        elif opened:
            yield Span(opened.pop().start, mark.end)


def _singles(text: Words, marks: Sequence[Span]) -> Iterator[Span]:
    """The mark in "the workers’ homes" closes a quotation only if no later one does."""
    content, opener, last, doubtful = text.text, -1, 0, list[int]()

    def to_a_doubtful_mark() -> Iterator[Span]:
        if opener >= 0 and doubtful:
            yield Span(opener, _likeliest_end(text, doubtful))

    for mark in marks:
        role = _role(content, mark)
        breaks, last = _paragraph_breaks(text, last, mark) if opener >= 0 else 0, mark.end
        if breaks == 1 and _starts_line(content, mark):
            doubtful = []
            continue
        is_possessive = mark.start >= 2 and _POSSESSIVE.match(content, mark.start - 2)
        if breaks and not is_possessive and not _reaches_over(content, opener, mark, role):
            yield from to_a_doubtful_mark()
            opener = -1
        if role is _Role.OPENS or (
            role is _Role.EITHER and opener < 0 and _is_led_in(content, mark)
        ):
            if not _ELISION.match(content, mark.end):
                yield from to_a_doubtful_mark()
                opener, doubtful = mark.start, []
        elif opener >= 0 and is_possessive:
            if breaks:
                last = opener
            else:
                doubtful.append(mark.start)
        elif opener >= 0:
            yield Span(opener, mark.end)
            opener = -1
    yield from to_a_doubtful_mark()


def _is_led_in(content: str, mark: Span) -> bool:
    return content[mark.start - 1] in ",:：" and content[mark.end : mark.end + 1].isalnum()


def _reaches_over(content: str, opener: int, mark: Span, role: _Role) -> bool:
    """Whether this mark closes one of an earlier paragraph."""
    closes_low_mark = content[opener] == "„" and mark.of(content) == "“"
    return (role is _Role.CLOSES or closes_low_mark) and mark.start - opener <= _FARTHEST


def _likeliest_end(text: Words, marks: Sequence[int]) -> int:
    """A possessive is followed by what is owned, and not by a word such as "and" or "of"."""
    owns = text.is_content.take(text.starts.searchsorted(marks), mode="clip")
    return max((at for at, does in zip(marks, owns, strict=True) if not does), default=marks[0])


def _paragraph_breaks(text: Words, start: int, mark: Span) -> int:
    if text.text.find("\n", start, mark.start) < 0:
        return 0
    first, last = text.words_in(Span(start, mark.start))
    breaks = text.breaks[first + 1 : last + _starts_line(text.text, mark)]
    return int(np.count_nonzero(breaks == Break.PARAGRAPH))


def _starts_line(content: str, mark: Span) -> bool:
    return content[max(0, mark.start - 12) : mark.start].rstrip(" \t>\u3000").endswith("\n")
