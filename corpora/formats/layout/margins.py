"""What stands around the body of a page: running heads, page numbers and footnotes."""

import re
from collections import Counter

from corpora.formats.layout.lines import Line

_MARGIN = 0.2  # of the page's height: LaTeX sets its page numbers this far in
_INCH = 72
_ROWS = 3  # that a running head may have
_PAGE_NUMBER = re.compile(
    r"[-–—\[( ]*(page |p\. ?)?(\d{1,3}|[ivx]{1,5})( ?(of|/) ?\d+)?[-–—\]) ]*", re.I
)
_NOTE_MARK = re.compile(r"\d{1,3}|[*†‡]")


def without_running_heads(pages: list[list[Line]]) -> list[list[Line]]:
    edges = [edge for lines in pages for edge in _edges(lines)]
    places = Counter(place for edge in edges for place in {_place(line) for line in edge})
    removed = set()
    for edge in edges:
        outermost = edge[0].baseline if edge else 0.0
        reach = outermost
        for line in edge:
            is_outermost = abs(line.baseline - outermost) < 2
            is_number = is_outermost and _PAGE_NUMBER.fullmatch(line.text)
            repeats = places[_place(line)] >= (2 if len(pages) <= 5 else 3)
            is_head = repeats or (is_outermost and _is_beyond_body(line, pages[line.page]))
            is_stamp = repeats and len(pages[line.page]) == 1  # as a scanning app leaves
            is_marked = is_number or is_stamp or line.style.is_artifact
            if is_marked or (is_head and _stands_apart(line, pages)):
                removed.add(id(line))
                reach = line.baseline
            elif abs(line.baseline - reach) > 2:
                break
    return [[line for line in lines if id(line) not in removed] for lines in pages]


def _edges(lines: list[Line]) -> list[list[Line]]:
    """The lines in the top margin and those in the bottom margin, outermost first."""
    rising = sorted(lines, key=lambda line: line.baseline)
    top = [line for line in reversed(rising) if line.baseline > (1 - _MARGIN) * line.page_height]
    bottom = [line for line in rising if line.baseline < _MARGIN * line.page_height]
    return [top[: 2 * _ROWS], bottom[: 2 * _ROWS]]


def _place(line: Line) -> tuple[str, int]:
    return re.sub(r"\d+", "#", line.text), round(line.baseline / 6)


def _is_beyond_body(line: Line, lines: list[Line]) -> bool:
    """On a single page nothing repeats, but a head is alone in the outer inch, and no sentence."""
    edge = 0.0 if line.baseline < line.page_height / 2 else line.page_height
    outer = [other for other in lines if abs(other.baseline - edge) < _INCH]
    is_alone = bool(outer) and all(abs(other.baseline - line.baseline) < 2 for other in outer)
    is_label = len(line.text) < 60 and not line.text[:1].islower() and not line.text.endswith(".")
    is_title = any(line.points > other.points for other in lines[-1:] if edge)
    return is_alone and is_label and not is_title and abs(line.baseline - edge) < 0.75 * _INCH


def _stands_apart(line: Line, pages: list[list[Line]]) -> bool:
    """A full line that runs straight on into the text is body, even if another page has it too."""
    others = [other for other in pages[line.page] if abs(other.baseline - line.baseline) > 2]
    if not others:
        return False
    nearest = min(abs(other.baseline - line.baseline) for other in others)
    return nearest > 1.7 * line.points or len(line.text) < 0.8 * max(len(o.text) for o in others)


def attach_footnotes(lines: list[Line], body_points: float) -> list[Line]:
    """The body of a page. Each footnote moves to the line that cites it, and the marks go."""
    citing = {
        run.text.strip(): line
        for line in reversed(lines)
        for run in line.runs[1:]
        if run.is_raised and _NOTE_MARK.fullmatch(run.text.strip())
    }
    body: list[Line] = []
    owner = None
    for line in lines:
        mark = _NOTE_MARK.match(line.text)
        cited_by = citing.get(mark[0]) if mark else None
        is_small = line.points < 0.95 * body_points
        is_marked = is_small or line.runs[0].is_raised
        if mark and cited_by and is_marked and cited_by.baseline > line.baseline:
            owner = citing.pop(mark[0])
            line.opens_note = object()
            owner.runs = [
                run._replace(text=run.text.replace(mark[0], ""), note=line.opens_note)
                if run.is_raised and run.text.strip() == mark[0]
                else run
                for run in owner.runs
            ]
            first = line.runs[0]
            line.runs[0] = first._replace(text=first.text.lstrip().removeprefix(mark[0]))
        elif owner and not _follows(owner.notes[-1], line):
            owner = None
        (owner.notes if owner else body).append(line)
    return body


def _follows(above: Line, line: Line) -> bool:
    return line.points == above.points and 0 < above.baseline - line.baseline < 3 * line.points
