"""One student's text with every match, coloured and numbered by source."""

from collections import Counter, defaultdict
from typing import NamedTuple

from markupsafe import Markup

from reports import pages
from reports.painting import Label, Stroke
from reports.submissions import Submission
from reports.view import PairView, View

COLOURS = 6
MOST_BADGES = 6  # at one place in the text
BADGE = Markup('<a class="badge colour-{}" href="../{}" aria-label="Source {}">{}</a>')


class Source(NamedTuple):
    pair: PairView
    side: int  # the student's
    other: Submission
    link: str
    colour: int


def student_page(view: View, student: Submission) -> bytes:
    sources: list[Source] = []
    strokes: dict[str, list[Stroke]] = defaultdict(list)
    labels: dict[str, list[Label]] = defaultdict(list)
    badges: Counter[tuple[str, int]] = Counter()
    expected = [pair for pair in view.pairs_of.get(student, ()) if pair.listed_as == "expected"]
    for pair in view.pairs_of.get(student, ()):
        if pair.listed_as == "expected" or (not pair.page and pair.standing == "excluded"):
            continue
        side, other = (0, pair.b) if pair.a is student else (1, pair.a)
        link = pair.page or (other.page if other.origin == "submission" else "pairs.csv")
        colour = len(sources) % COLOURS
        sources.append(Source(pair, side, other, link, colour))
        for number, passage in enumerate((match.passage for match in pair.matches), 1):
            file, span = (passage.b, passage.b_span) if side else (passage.a, passage.a_span)
            style = "greyed" if passage.excluded else f"counts colour-{colour}"
            strokes[file].append(Stroke(span, style, f"{len(sources)}-{number}"))
            badges[file, span.start] += 1
            if badges[file, span.start] <= MOST_BADGES:
                target = f"{link}#a{number}" if pair.page else link
                badge = BADGE.format(colour, target, len(sources), len(sources))
                labels[file].append(Label(span.start, badge))
    panes = [
        pages.pane(text, strokes[text.document.name], labels[text.document.name])
        for text in student.texts
    ]
    return pages.render(
        "student.html", view=view, student=student, sources=sources, expected=expected, panes=panes
    )
