"""Finds the breaks between words, and groups words into sentences of a workable length."""

from enum import IntEnum
from functools import cache, lru_cache
from itertools import pairwise

import numpy as np
import regex

from plagscan.arrays import Ints
from plagscan.text.splitting import UNSPACED, Split

SHORTEST = 5  # words; a shorter sentence joins its neighbour
LONGEST = 60  # prose without full stops is cut
_WIDEST_WRAP = 135
_TERMINAL = regex.compile(r"\p{Sentence_Terminal}|…")
_PAUSE = regex.compile(r"[\p{Terminal_Punctuation}()\[\]–—]| -|- ")
_WIDE = regex.compile(r"[\p{East_Asian_Width=Wide}\p{East_Asian_Width=Fullwidth}]")
_CAN_WRAP = regex.compile(rf"[ {UNSPACED}]")
_BLANK_LINE = regex.compile(r"\n\s*\n|[\f\u2029]")


class Break(IntEnum):
    NONE = 0
    CLAUSE = 1
    SENTENCE = 2
    PARAGRAPH = 3


# Flags on a gap whose break depends on the words around it.
_BARE_STOP, _NEW_LINE, _FOOTNOTE = 4, 8, 16


def find_breaks(text: str, words: Split) -> Ints:
    """The break before each word, and after the last."""
    marks = np.fromiter(map(_mark, words.gaps), np.uint8, len(words.gaps))
    marks[[0, -1]] = Break.PARAGRAPH
    breaks = marks & 3
    abbreviations = _abbreviations()
    for index in np.flatnonzero(marks & _BARE_STOP).tolist():
        before, after = words.written[index - 1], words.written[index]
        if words.gaps[index] == ".":  # "3.5" and "example.org" go on; "the end.Then" does not
            ends = len(before) > 1 and after[0].isupper() and not before.isupper()
        elif len(before) == 1 or before.lower() in abbreviations:
            follower = "1" if after[0].isdigit() else "The" if after[0].isupper() else "the"
            ends = _ends_sentence(before, follower)
        else:
            continue
        breaks[index] = Break.SENTENCE if ends else Break.NONE
    for index in np.flatnonzero(marks & _FOOTNOTE).tolist():  # "It ends.[1, 2] Another starts"
        end = index
        while end < len(words.written) and words.written[end].isdigit():
            end += 1
        breaks[index] = Break.NONE
        breaks[end] = max(breaks[end], Break.SENTENCE)
    new_lines = np.flatnonzero(marks & _NEW_LINE).tolist()
    width = _wrap_width(text) if new_lines else 0
    for index in new_lines:
        if not _is_wrap(text, int(words.starts[index]), width):
            breaks[index] = Break.PARAGRAPH
    return breaks


def group_sentences(breaks: Ints, longest: int = LONGEST) -> Ints:
    """The first word of each sentence, then the number of words."""
    bounds = [0]
    for end in np.flatnonzero(breaks >= Break.SENTENCE)[1:].tolist():
        if end - bounds[-1] >= SHORTEST or (end == len(breaks) - 1 and len(bounds) == 1):
            bounds.append(end)
        elif len(bounds) > 1 and (end == len(breaks) - 1 or breaks[end] > breaks[bounds[-1]]):
            bounds[-1] = end  # a short last sentence stays in its paragraph
    cuts = [cut for start, end in pairwise(bounds) for cut in _cut(breaks, start, end, longest)]
    return np.array([*cuts, len(breaks) - 1], np.int32)


def _cut(breaks: Ints, start: int, end: int, longest: int) -> list[int]:
    starts = [start]
    while end - starts[-1] > longest:
        earliest = starts[-1] + longest // 3
        starts.append(earliest + int(breaks[earliest : earliest + longest // 3].argmax()))
    return starts


@lru_cache(maxsize=1 << 14)
def _mark(gap: str) -> int:
    if _BLANK_LINE.search(gap):
        return Break.PARAGRAPH.value
    new_line = _NEW_LINE * ("\n" in gap)
    if _TERMINAL.search(gap) and "," not in gap:
        flags = _BARE_STOP * (gap.rstrip() == ".") | _FOOTNOTE * gap.endswith(".[")
        return Break.SENTENCE.value | new_line | flags
    return new_line | bool(_PAUSE.search(gap))


@cache
def _abbreviations() -> frozenset[str]:
    from pysbd.lang.english import English

    return frozenset(English.Abbreviation.ABBREVIATIONS)


@lru_cache(maxsize=1 << 12)
def _ends_sentence(word: str, follower: str) -> bool:
    """Asks pysbd about one doubtful full stop. On whole texts it is slow, and can hang."""
    import pysbd

    return len(pysbd.Segmenter().segment(f"We saw {word}. {follower} rest came.")) > 1


def _columns(line: str) -> int:
    return len(line) if line.isascii() else len(line) + len(_WIDE.findall(line))


def _wrap_width(text: str) -> int:
    """The column at which the text is hard-wrapped, or 0."""
    lines = (line.rstrip() for line in text.split("\n"))
    lengths = sorted(_columns(line) for line in lines if _CAN_WRAP.search(line.lstrip()))
    width = lengths[len(lengths) * 49 // 50] if lengths else 0
    return width if 30 <= width <= _WIDEST_WRAP else 0


def _is_wrap(text: str, word_start: int, width: int) -> bool:
    """Whether the line before this word ended for lack of room, or in mid-sentence."""
    if text[word_start].islower():
        return True
    if not width:
        return False
    line_end = text.rfind("\n", 0, word_start)
    line = text[text.rfind("\n", 0, line_end) + 1 : line_end].rstrip()
    next_word = text[line_end : word_start + width].split(maxsplit=1)[0]
    # Without spaces a line can end anywhere, though it leaves a mark with its character.
    room = 4 if _CAN_WRAP.match(text, word_start) else 1 + len(next_word)
    return _columns(line) + room > width
