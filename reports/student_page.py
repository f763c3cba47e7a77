"""One student's text with every match, coloured and numbered by source."""

from collections import Counter, defaultdict
from typing import NamedTuple

from markupsafe import Markup

from reports import pages
from reports.marking import passage_mark
from reports.painting import Label, Stroke
from reports.subjects import ends
from reports.submissions import Submission
from reports.view import PairView, View

COLOURS = 6
MOST_BADGES = 6  # at one place in the text
BADGE = Markup('<a class="badge {}" href="../{}" aria-label="Source {}">{}</a>')


class Source(NamedTuple):
    pair: PairView
    side: int  # the student's
    other: Submission
    link: str
    colour: str


def sources_of(view: View, student: Submission) -> list[Source]:
    sources: list[Source] = []
    for pair in view.pairs_of.get(student, ()):
        if pair.listed_as != "expected" and (pair.page or pair.standing != "excluded"):
            other = pair.other(student)
            link = pair.page or (other.page if other.origin == "submission" else "pairs.csv")
            colour = f"colour-{len(sources) % COLOURS}"
            sources.append(Source(pair, int(other is pair.a), other, link, colour))
    return sources


def panes(student: Submission, sources: list[Source]) -> list[pages.Pane]:
    strokes: dict[str, list[Stroke]] = defaultdict(list)
    labels: dict[str, list[Label]] = defaultdict(list)
    badges: Counter[tuple[str, int]] = Counter()
    for at, (pair, side, _, link, colour) in enumerate(sources, 1):
        for number, match in enumerate(pair.matches, 1):
            file, span = ends(match)[side]
            strokes[file].append(passage_mark(match, side, f"{at}-{number}", colour))
            badges[file, span.start] += 1
            if badges[file, span.start] <= MOST_BADGES:
                target = f"{link}#a{number}" if pair.page else link
                labels[file].append(Label(span.start, BADGE.format(colour, target, at, at)))
    return [
        pages.pane(text, strokes[text.document.name], labels[text.document.name])
        for text in student.texts
    ]
