"""The lines of a page, in the order in which they were drawn, which follows the columns."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

import pypdfium2

from corpora.formats.layout.lines import Line, Run
from corpora.formats.pdf.glyphs import Glyphs, Piece
from corpora.formats.pdf.letters import GONE, Letters
from corpora.formats.pdf.looks import Looks
from corpora.formats.pdf.scripts import SHAPED, in_reading_order, is_right_to_left

_LINE_END_HYPHEN = "\x02"  # PDFium gives this instead of the hyphen and the line break
_LINE = re.compile(f"[^\r\n{_LINE_END_HYPHEN}]+{_LINE_END_HYPHEN}?")
_END_NUMBERS = re.compile(r"^ *\d+ +(?=\S)|(?<=\S) +(?=\d+ *$)")


def page_lines(page: pypdfium2.PdfPage, letters: Letters, number: int) -> list[Line]:
    _, bottom, _, top = page.get_bbox()
    looks = Looks(page, letters)
    rows: list[list[Piece]] = []
    for piece, starts_line in _pieces(letters, looks):
        if not rows or (starts_line and not _continues(rows[-1][-1], piece)):
            rows.append([])
        elif starts_line and piece.left - rows[-1][-1].right > 0.2 * piece.points:
            piece = piece._replace(text=f" {piece.text}")
        if rows[-1] and _runs_on(rows[-1][-1], piece):
            last = rows[-1].pop()
            indexes = range(last.indexes.start, piece.indexes.stop)
            piece = Piece(
                last.text + piece.text, last.style, last.left, piece.right, last.baseline, indexes
            )
        rows[-1].append(piece)
    glyphs = Glyphs(page, letters, looks)
    page_runs_left = is_right_to_left(letters.text)
    lines = []
    for row, is_in_doubt in _doubts(rows):
        if is_in_doubt and (seen := glyphs.of(row)):
            row = in_reading_order(seen, page_runs_left) or row
        lines.append(_line(row, number, bottom, top))
    return lines


def _continues(last: Piece, piece: Piece) -> bool:
    """PDFium takes a superscript for a new line."""
    points = max(last.points, piece.points)
    is_level = abs(last.baseline - piece.baseline) < 0.6 * points
    return is_level and -points < piece.left - last.right < 2 * points


def _runs_on(last: Piece, piece: Piece) -> bool:
    """A browser draws a word in many pieces, and all later steps are quicker with few."""
    is_next = last.indexes.stop == piece.indexes.start and last.baseline == piece.baseline
    is_close = last.left <= piece.left and abs(piece.left - last.right) < piece.points / 2
    by_number = last.text.endswith(" ") and any(p.text.strip().isdecimal() for p in (last, piece))
    return is_next and is_close and last.style == piece.style and not by_number


def _doubts(rows: list[list[Piece]]) -> Iterator[tuple[list[Piece], bool]]:
    """Each row, and whether it has to be read again from where its glyphs stand.

    That is so where letters join or stack, and where a second font fills gaps left by the first.
    PDFium breaks such rows at random, so their parts are put together.
    """
    held: list[Piece] = []
    was_shaped = False
    for row in rows:
        is_shaped = any(SHAPED.search(piece.text) for piece in row)
        if held and (is_shaped or was_shaped) and _is_level(held, row):
            held, was_shaped = held + row, True
            continue
        if held:
            yield held, was_shaped or _is_tangled(held)
        held, was_shaped = row, is_shaped
    if held:
        yield held, was_shaped or _is_tangled(held)


def _is_level(row: list[Piece], other: list[Piece]) -> bool:
    one, two = _main(row), _main(other)
    return abs(one.baseline - two.baseline) < 0.85 * max(one.points, two.points)


def _is_tangled(row: list[Piece]) -> bool:
    return any(
        piece.left < last.right - last.points
        and piece.baseline == last.baseline
        and piece.style.look == last.style.look
        for last, piece in pairwise(row)
    )


def _main(row: list[Piece]) -> Piece:
    """One that is drawn as most of the row's visible letters are."""
    if len(row) == 1:
        return row[0]
    keys = [(piece.style.look.is_visible, piece.points, round(piece.baseline)) for piece in row]
    weights: Counter[tuple[bool, float, int]] = Counter()
    for key, piece in zip(keys, row, strict=True):
        weights[key] += len(piece.text)
    return row[keys.index(max(weights, key=lambda key: (key[0], weights[key])))]


def _line(row: list[Piece], number: int, bottom: float, top: float) -> Line:
    main = _main(row)
    runs = [
        Run(
            *(piece.text, piece.style.look, piece.left, piece.right),
            piece.baseline - main.baseline > 0.2 * main.points and piece.points < 0.9 * main.points,
        )
        for piece in row
    ]
    is_bold = all(piece.style.is_bold for piece in row)
    return Line(number, top - bottom, runs, main.baseline - bottom, main.style, is_bold)


def _pieces(letters: Letters, looks: Looks) -> Iterator[tuple[Piece, bool]]:
    """The letters of each drawing instruction, and whether PDFium starts a line with them."""
    text = letters.text
    for line in _LINE.finditer(text):
        inked = [i for i in range(*line.span()) if text[i] not in (" ", GONE)]
        if not inked:
            continue
        # A number at either end stands apart, since it may turn out to number the line.
        ends = (line.start() + number.end() for number in _END_NUMBERS.finditer(line[0]))
        cuts = {bisect_left(inked, end) for end in ends} | {*_changes(letters, inked), len(inked)}
        for first, following in pairwise(sorted(cuts)):
            start, end = inked[first], inked[following] if following < len(inked) else line.end()
            words = text[start:end].replace(_LINE_END_HYPHEN, "-").replace(GONE, "")
            one = letters.box(start)
            other = one if following - first == 1 else letters.box(inked[following - 1])
            left, right = min(one.left, other.left), max(one.right, other.right)
            style = looks.style_at(start, (left + right) / 2, one.baseline)
            indexes = range(start if first else line.start(), end)
            yield Piece(words, style, left, right, one.baseline, indexes), first == 0


def _changes(letters: Letters, inked: list[int]) -> Iterator[int]:
    """Where each instruction's letters begin. One draws a single letter, or most of a line."""
    position = 0
    while position < len(inked):
        yield position
        drawing = letters.drawing(inked[position])
        position += 1
        if position < len(inked) and letters.drawing(inked[position]) == drawing:
            position = bisect_left(
                inked, True, position + 1, key=lambda i: letters.drawing(i) != drawing
            )
