"""Tells headings and a name block from the short lines of a poem or a list."""

import re
from collections.abc import Iterator, Sequence
from itertools import compress

from corpora.documents import Document
from corpora.spans import WordRange
from plagscan.analysis.layout import PROSE, as_typed
from plagscan.text.words import Words

LONGEST = 14  # words
_NAME_LINES = 8
_MOST_STACKED = 3  # a chapter, a section and a subsection
_STOPS = tuple('.!?。۔"”')
_RUNS_ON = tuple(".!。۔,;，；、،\"'”’»」』")
_BULLET = re.compile(r"[-–*+•·▪◦‣] |[•·▪◦‣]")
_NUMBER = re.compile(r"\(?(\d{1,2}|[a-z])[.)] ")
_FIELD = re.compile(r"[^:：]{2,25}[:：]|.*[\d@]")  # "Tutor: ...", a date, a course or an address


def headings(document: Document, text: Words, lines: Sequence[WordRange]) -> Iterator[WordRange]:
    """Those that the file marks, and short lines without a full stop that stand before prose."""
    yield from _marked(document, text)
    for at, line in enumerate(lines[:-1]):
        if lines[at + 1].length < PROSE or not _is_bare(text, line):
            continue
        typed, above = as_typed(text, line), lines[max(0, at - 2) : at]
        if _is_item(typed, [as_typed(text, other) for other in (*above[-1:], lines[at + 1])]):
            continue
        ends_verse = any(_is_verse(text, one) for one in above) and above[-1].length <= LONGEST
        if not ends_verse or _is_title(text, line) or typed.endswith(("?", ":")):
            yield line


def name_block(text: Words, lines: Sequence[WordRange]) -> list[WordRange]:
    """The names, course, date and title above the first prose, up to where any verse starts."""
    top = lines[: _NAME_LINES + 1]
    first_prose = next((at for at, line in enumerate(top) if line.length >= PROSE), 0)
    verse = [at for at in range(first_prose) if _is_verse(text, top[at])]
    block = top[: verse[0] if len(verse) > 1 else first_prose]  # a single such line is a title
    return [one for one in block if _is_bare(text, one) and not _BULLET.match(as_typed(text, one))]


def _marked(document: Document, text: Words) -> Iterator[WordRange]:
    marked = [text.words_in(heading) for heading in document.headings]
    if 3 * sum(words.length for words in marked) >= len(text):
        return
    stacks: list[list[WordRange]] = []
    for words in marked:
        if not stacks or stacks[-1][-1].end != words.start:
            stacks.append([])
        stacks[-1].append(words)
    for stack in stacks:
        if len(stack) <= _MOST_STACKED:
            yield from (words for words in stack if words.length < 2 * PROSE)


def _is_bare(text: Words, line: WordRange) -> bool:
    return line.length <= LONGEST and not text.span(line).of(text.text).endswith(_RUNS_ON)


def _is_item(typed: str, neighbours: Sequence[str]) -> bool:
    is_numbered = _NUMBER.match(typed) and any(map(_NUMBER.match, neighbours))
    return bool(_BULLET.match(typed) or (is_numbered and not typed.endswith("?")))


def _is_title(text: Words, line: WordRange) -> bool:
    """Its main words have capitals; or it has so few words that they cannot tell."""
    initials = [text.text[at] for at in text.starts[slice(*line)].tolist()]
    main = list(compress(initials, text.is_content[slice(*line)]))
    upper, lower = sum(map(str.isupper, main)), sum(map(str.islower, main))
    return 3 * lower < upper or sum(map(str.isalpha, initials)) <= (2 if upper + lower else 4)


def _is_verse(text: Words, line: WordRange) -> bool:
    """An item of a list, or a short line that is no sentence, title or field of a form."""
    if line.length > LONGEST:
        return False
    typed = as_typed(text, line)
    if _BULLET.match(typed) or _NUMBER.match(typed):
        return True
    return not (_FIELD.match(typed) or typed.endswith(_STOPS) or _is_title(text, line))
