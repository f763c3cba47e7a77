"""The record of a pair, a student or a ring: all that any export of it may hold.

It lies unseen in the page. export.js adds the decisions, and takes out what a reader may not have.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from reports import pages
from reports.marking import NameMarks, is_a_persons, passage_mark, word_marks
from reports.painting import Label, Stroke, direction
from reports.passages import Card, card
from reports.subjects import ends
from reports.submissions import Submission
from reports.view import PairView

BADGE = Markup('<span class="badge">{}</span>')


class Entry(NamedTuple):
    """A passage."""

    name: str  # "2-1" is the first of the page's second pair
    number: int
    card: Card
    excerpts: list[tuple[Markup, str]]  # with its direction


class Party(NamedTuple):
    submission: Submission
    is_person: bool  # whose name a student is not told
    time: str
    panes: list[pages.Pane]  # none for someone whose text is only quoted


class Record(NamedTuple):
    parties: list[Party]
    pairs: list[tuple[int, PairView, list[Entry]]]  # each with its number among the page's
    omitted: int  # pairs that show nothing more


def record(
    about: Sequence[Submission],
    on_page: Sequence[PairView],
    chosen: Sequence[PairView],
    marks: NameMarks,
    is_comparison: bool = False,
) -> Record:
    strokes: dict[str, list[Stroke]] = defaultdict(list)
    labels: dict[str, list[Label]] = defaultdict(list)
    numbers = {pair: number for number, pair in enumerate(on_page, 1)}
    pairs, count = [], 0
    for pair in chosen:
        entries = []
        for at, match in enumerate(pair.matches, 1):
            count += 1
            name, excerpts = f"{numbers[pair]}-{at}", []
            for side, (file, span) in enumerate(ends(match)):
                text = pair.subjects.files[file].text
                mark = passage_mark(match, side, name)
                strokes[file].append(mark)
                labels[file].append(Label(span.start, BADGE.format(count)))
                content = text.document.text
                own = [mark, *word_marks(content, side, match.shared_words, match.substitutions)]
                own += [Stroke(x.span, "left-out") for x in text.exclusions if x.span.overlap(span)]
                excerpts.append((marks.excerpt(file, span, own), direction(span.of(content))))
            entries.append(Entry(name, count, card(match, pair, marks), excerpts))
        pairs.append((numbers[pair], pair, entries))

    def party(one: Submission) -> Party:
        files = [text.document for text in one.texts]
        panes = [
            pages.pane(text, strokes[file.name] + marks.within(file.name), labels[file.name])
            for text, file in zip(one.texts, files, strict=True)
            if one in about
        ]
        is_person = is_comparison or is_a_persons(files[0])
        return Party(one, is_person, max(file.handin.time for file in files), panes)

    everyone = dict.fromkeys([*about, *(side for pair in chosen for side in (pair.a, pair.b))])
    return Record(list(map(party, everyone)), pairs, len(on_page) - len(chosen))
