"""What is said of a passage wherever it is listed: on the pair's page and in an export."""

from typing import NamedTuple

from markupsafe import Markup

from corpora.spans import Span
from reports import credit
from reports.decisions import can_count
from reports.findings import Match
from reports.marking import NameMarks, page_numbers
from reports.subjects import ends
from reports.view import PairView

LONGEST_CITATION = 140  # characters shown of a footnote


class Card(NamedTuple):
    match: Match
    can_count: bool
    credit: str
    citation_label: str
    citations: list[Markup]  # on each side; empty where there is none
    page_numbers: list[str]


def card(match: Match, pair: PairView, marks: NameMarks) -> Card:
    def citation(file: str, span: Span | None) -> Markup:
        if span is None:
            return Markup()
        shown = Span(span.start, min(span.end, span.start + LONGEST_CITATION))
        return marks.excerpt(file, shown) + ("" if shown == span else "…")

    is_cited = match.passage.credit in (credit.CITED, credit.QUOTED_AND_CITED)
    in_a, in_b = match.citations
    return Card(
        match,
        can_count(match),
        credit.in_words(match, pair.b.origin),
        "Citation" if is_cited else "Cites something else",
        [
            citation(match.passage.a, in_a),
            citation(match.passage.b, in_b if pair.b.origin == "submission" else None),
        ],
        [page_numbers(pair.subjects.files[file].document, span) for file, span in ends(match)],
    )
