"""Joins lines into paragraphs, judging by gaps, indents and short lines."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise

from corpora.formats.draft import PAGE_START, Look, Paragraph, Role
from corpora.formats.layout.answers import with_typed, without_questions
from corpora.formats.layout.hyphens import Hyphens
from corpora.formats.layout.lines import Line
from corpora.formats.layout.margins import attach_footnotes, without_running_heads
from corpora.formats.layout.numbering import without_line_numbers

_SENTENCE_END = re.compile(r"[.!?:…؟。।۔][\"'”’»)\]]*\d*$")
_BULLET = re.compile(r"[•◦▪‣\uf0b7\uf0a7]\s*")
_ITEM = re.compile(_BULLET.pattern + r"|\d{1,2}[.)]\s")
_RIGHT_TO_LEFT = re.compile("[\u0590-\u06ff]")


def paragraphs(pages: list[list[Line]]) -> Iterator[Paragraph]:
    typed = [[line for line in lines if line.typed_into] for lines in pages]
    pages = [[line for line in lines if not line.typed_into] for lines in pages]
    pages = without_running_heads(without_line_numbers(pages))
    sizes: Counter[float] = Counter()
    for line in (line for lines in pages for line in lines if line.style.look.is_visible):
        sizes[line.points] += len(line.text)
    body_points = max(sizes, key=sizes.__getitem__, default=12.0)
    hyphens = Hyphens(" ".join(line.text for lines in pages for line in lines))
    pages = [attach_footnotes(lines, body_points) for lines in pages]
    layout = _Layout([line for lines in pages for line in lines])
    body = [line for both in zip(pages, typed, strict=True) for line in with_typed(*both)]
    page = -1
    for lines in without_questions(list(layout.blocks(body))):
        paragraph = Paragraph(_role(lines, body_points), layout.indent(lines))
        page = _fill(paragraph, lines, hyphens, page)
        yield paragraph
        for note in _notes(lines):
            paragraph = Paragraph(note=note[0].opens_note)
            _fill(paragraph, note, hyphens, page)
            yield paragraph
    yield Paragraph(runs=[(PAGE_START * (len(pages) - 1 - page), Look())])


def _fill(paragraph: Paragraph, lines: list[Line], hyphens: Hyphens, page: int) -> int:
    """Adds the lines, marking each page after `page` where it starts. Gives the last page."""
    for line, following in zip(lines, [*lines[1:], None], strict=True):
        paragraph.add(PAGE_START * (line.page - page), Look())
        page = max(page, line.page)
        texts = [run.text for run in line.runs]
        if line is lines[0] and (bullet := _BULLET.match(texts[0])):
            texts[0] = texts[0][bullet.end() :]
        glue = ""
        if following is not None:
            dropped, glue = hyphens.join(line.text, following.text)
            texts[-1] = texts[-1].rstrip().removesuffix(dropped)
        for text, run in zip(texts, line.runs, strict=True):
            if run.note is not None:
                paragraph.cite(run.note)
            paragraph.add(text, run.look)
        paragraph.add(glue, Look())
    return page


def _notes(lines: list[Line]) -> list[list[Line]]:
    notes: list[list[Line]] = []
    for line in (note for citing in lines for note in citing.notes):
        if line.opens_note:
            notes.append([])
        notes[-1].append(line)
    return notes


def _role(lines: list[Line], body_points: float) -> Role:
    stands_out = all(line.is_bold or line.points > 1.12 * body_points for line in lines)
    is_title = (
        stands_out
        and len(lines) <= 3
        and not lines[0].typed_into
        and not lines[-1].text.endswith(".")
    )
    return "heading" if is_title else "body"


class _Layout:
    """The measures of a document's body: its line spacing and the edges of its columns."""

    def __init__(self, lines: list[Line]) -> None:
        gaps: dict[float, Counter[float]] = defaultdict(Counter)
        for above, below in pairwise(lines):
            gap = above.baseline - below.baseline
            if above.page == below.page and 0.8 * below.points < gap < 3.2 * below.points:
                # A line that stops in mid-sentence is surely followed at the usual distance.
                gaps[below.points][round(gap)] += 1 if _SENTENCE_END.search(above.text) else 5
        self._spacing = {points: counts.most_common(1)[0][0] for points, counts in gaps.items()}
        self._pages: dict[int, list[Line]] = defaultdict(list)
        self._right_by_left: dict[int, float] = defaultdict(lambda: -math.inf)
        for line in lines:
            self._pages[line.page].append(line)
            self._right_by_left[_stop(line)] = max(self._right_by_left[_stop(line)], line.right)
        self._lines_at = Counter(map(_stop, lines))
        self._columns = {page: _columns(held) for page, held in self._pages.items()}

    def blocks(self, lines: list[Line]) -> Iterator[list[Line]]:
        block: list[Line] = []
        for line in lines:
            if block and self._breaks(block, line):
                yield block
                block = []
            block.append(line)
        if block:
            yield block

    def indent(self, lines: list[Line]) -> float:
        if (
            lines[0].typed_into
            or _ITEM.match(lines[0].text)
            or _RIGHT_TO_LEFT.search(lines[0].text)
        ):
            return 0.0
        insets = [self._inset(line) for line in lines]
        is_flush = len(lines) > 1 and max(insets[1:]) - min(insets[1:]) < 3  # and not centred
        return min(insets) if is_flush else 0.0

    def _column(self, line: Line) -> tuple[float, float]:
        return min(self._columns[line.page], key=lambda edges: _distance(line, *edges))

    def _inset(self, line: Line) -> float:
        left, right = self._column(line)
        return right - line.right if _RIGHT_TO_LEFT.search(line.text) else line.left - left

    def _room(self, line: Line, is_first: bool) -> float:
        """How much more the line could have held."""
        left, right = self._column(line)
        if _RIGHT_TO_LEFT.search(line.text):
            return line.left - left
        # A block quotation has a right edge of its own, and a last page may have no full line.
        has_own_edge = not is_first or self._inset(line) < 3
        if has_own_edge and self._lines_at[_stop(line)] > 1:
            own = self._right_by_left[_stop(line)]
            right = own if len(self._columns[line.page]) == 1 else min(own, right)
        elif self._lines_at[_stop(line)] > 2:
            right = min(right, self._right_by_left[_stop(line)])
        return right - line.right

    def _breaks(self, block: list[Line], line: Line) -> bool:
        last = block[-1]
        if last.typed_into or line.typed_into:  # a form may have a field for each ruled line
            runs_on = len(last.text) > 40 and not _SENTENCE_END.search(last.text)
            return not (last.typed_into and line.typed_into and runs_on)
        points = max(last.points, line.points)
        if abs(last.points - line.points) > 0.12 * points or _BULLET.match(line.text):
            return True
        gap = last.baseline - line.baseline if last.page == line.page else 0.0
        spacing = self._spacing.get(line.points, 1.2 * points)
        ends_sentence = _SENTENCE_END.search(last.text) is not None
        if gap > spacing + (0.22 if ends_sentence else 0.4) * points:
            return True
        room = self._room(last, is_first=len(block) == 1)
        letter = (line.right - line.left) / max(1, len(line.text))
        word_would_fit = room > letter * (1.25 * len(line.text.partition(" ")[0]) + 2)
        shift = self._inset(line) - self._inset(last)
        # The second line may be out of line with the first, by an indent or a hanging one.
        is_shifted = abs(shift) > 0.7 * points and len(block) > 1
        if ends_sentence:
            return word_would_fit or is_shifted
        if line.text[:1].islower():
            return word_would_fit and room > 0.5 * (last.right - last.left + room)
        is_short = room > 0.25 * (last.right - last.left + room)
        return is_shifted or (word_would_fit and (is_short or last.is_bold != line.is_bold))


def _stop(line: Line) -> int:
    return round(line.left / 4)


def _columns(lines: list[Line]) -> list[tuple[float, float]]:
    """The left and right edges of a page's columns: two, if few lines cross the middle."""
    left, right = min(line.left for line in lines), max(line.right for line in lines)
    middle, width = (left + right) / 2, right - left
    long = [line for line in lines if line.right - line.left > 0.3 * width]
    halves = [x for x in long if x.right < middle], [x for x in long if x.left > middle]
    if min(map(len, halves)) < 3:
        return [(left, right)]
    edges = [(min(x.left for x in half), max(x.right for x in half)) for half in halves]
    return [*edges, (left, right)]


def _distance(line: Line, left: float, right: float) -> tuple[bool, float]:
    """Orders columns so that the narrowest one that holds the line comes first."""
    return line.left < left - 5 or line.right > right + 5, right - left
