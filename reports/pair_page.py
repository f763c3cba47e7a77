"""Two submissions side by side, and why each passage matched."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from corpora.spans import Span
from frames.annotation import Frame
from reports import credit, pages
from reports.decisions import can_count
from reports.findings import Match, SentencePair, SpanPair
from reports.painting import Label, Stroke, paint, runs
from reports.view import PairView, View

MOST_SUBSTITUTIONS = 24  # listed for one passage; all of them are marked in the text
LONGEST_CITATION = 140  # characters shown of a footnote
MOST_SENTENCES = 400  # explained on one page, beyond the first few of each passage
BADGE = Markup('<a class="badge" id="{0}{2}" href="#{1}{2}" aria-label="Passage {2}">{2}</a>')


class FrameCell(NamedTuple):
    name: str
    target: str
    roles: list[tuple[str, str, bool]]  # name, filler, whether the other side has it too


class SentenceRow(NamedTuple):
    a: str
    b: str
    similarity: float
    frames: list[tuple[FrameCell, FrameCell]]
    other_frames: tuple[list[FrameCell], list[FrameCell]]  # with no counterpart


class Cited(NamedTuple):
    side: str
    label: str
    words: str


class PassageCard(NamedTuple):
    match: Match
    can_count: bool
    credit: str
    citations: list[Cited]
    page_numbers: tuple[str, str]
    directions: tuple[str, str]
    substitutions: list[tuple[str, str]]
    sentences: list[SentenceRow]
    identical_sentences: int


class _File:
    """One side's file, and the word marks that its excerpts carry as well as its whole text."""

    def __init__(self, view: View, pair: PairView, side: int, name: str) -> None:
        self.text = view.submissions.texts[name]
        self.content = self.text.document.text
        self.side = side
        self.matches = [
            (number, match)
            for number, match in enumerate(pair.matches, 1)
            if (match.passage.a, match.passage.b)[side] == name
        ]
        self.names = [
            Stroke(span, _name_style(owners, pair)) for span, owners in view.names_in(name)
        ]

    def word_marks(self, same: Sequence[SpanPair], swapped: Sequence[SpanPair]) -> list[Stroke]:
        spans = runs(self.content, [both[self.side] for both in same])
        marks = [Stroke(span, "same") for span in spans]
        return marks + [Stroke(both[self.side], "swapped") for both in swapped]

    def excerpt(self, span: Span, marks: Sequence[Stroke] = ()) -> str:
        """Markup if anything in it is marked, else plain text for the template to escape."""
        strokes = [*marks, *_touching(self.names, span)] if self.names else marks
        return paint(self.content, span, strokes) if strokes else span.of(self.content)

    def citation(self, span: Span) -> str:
        if span.length <= LONGEST_CITATION:
            return self.excerpt(span)
        return self.excerpt(Span(span.start, span.start + LONGEST_CITATION)) + "…"

    def page_numbers(self, span: Span) -> str:
        starts = self.text.document.page_starts
        if not starts:
            return ""
        first, last = bisect_right(starts, span.start), bisect_right(starts, span.end - 1)
        return f"p. {first}" if first == last else f"pp. {first}–{last}"

    def frame(self, sentence: Span, frame: Frame, other: Frame | None = None) -> FrameCell:
        def words(start: int, end: int) -> str:
            return self.excerpt(Span(sentence.start + start, sentence.start + end))

        shared = {role.name for role in other.roles} if other else set()
        roles = [(r.name, words(r.start, r.end), r.name in shared) for r in frame.roles]
        return FrameCell(frame.name, words(frame.start, frame.end), roles)

    def pane(self) -> pages.Pane:
        strokes, labels = list(self.names), []
        here, there = ("a", "b") if self.side == 0 else ("b", "a")
        for number, match in self.matches:
            span = (match.passage.a_span, match.passage.b_span)[self.side]
            style = "greyed" if match.passage.excluded else "counts"
            strokes.append(Stroke(span, style, str(number)))
            strokes += self.word_marks(match.shared_words, match.substitutions)
            labels.append(Label(span.start, BADGE.format(here, there, number)))
        return pages.pane(self.text, strokes, labels)


def _name_style(owners: frozenset[str], pair: PairView) -> str:
    sides = [f"of-{side}" for side, one in (("a", pair.a), ("b", pair.b)) if one.name in owners]
    return " ".join(["name", *sides])


def _touching(strokes: list[Stroke], span: Span) -> list[Stroke]:
    """Of strokes that are in order, those that may reach into the span."""
    first = bisect_left(strokes, span.start, key=lambda stroke: stroke.span.end)
    return strokes[first : bisect_left(strokes, span.end, key=lambda stroke: stroke.span.start)]


def _within(words: list[SpanPair], both: SentencePair) -> list[SpanPair]:
    """Of word pairs that are in order, those that link these two sentences."""
    first, last = (bisect_left(words, at, key=lambda word: word[0].start) for at in both.a)
    nearby = words[max(0, first - 1) : last]  # a run of words may start a sentence earlier
    return [(a, b) for a, b in nearby if a.overlap(both.a) and b.overlap(both.b)]


def _sentence(
    both: SentencePair, a: _File, b: _File, same: list[SpanPair], swapped: list[SpanPair]
) -> SentenceRow:
    return SentenceRow(
        a.excerpt(both.a, a.word_marks(same, swapped)),
        b.excerpt(both.b, b.word_marks(same, swapped)),
        both.similarity,
        [(a.frame(both.a, x, y), b.frame(both.b, y, x)) for x, y in both.frames if x and y],
        (
            [a.frame(both.a, x) for x, y in both.frames if x and not y],
            [b.frame(both.b, y) for x, y in both.frames if y and not x],
        ),
    )


def _citations(match: Match, a: _File, b: _File) -> list[Cited]:
    is_cited = match.passage.credit in (credit.CITED, credit.QUOTED_AND_CITED)
    label = "Citation" if is_cited else "Cites something else"
    return [
        Cited(side, label, file.citation(span))
        for side, file, span in zip("ab", (a, b), match.citations, strict=True)
        if span and (side == "a" or file.text.document.origin == "submission")
    ]


def _card(match: Match, a: _File, b: _File, room: int, keep_identical: bool) -> PassageCard:
    def identical(both: SentencePair) -> bool:
        return both.a.of(a.content) == both.b.of(b.content)

    telling = [both for both in match.sentences if keep_identical or not identical(both)]
    same, swapped = (
        sorted(w) if telling else [] for w in (match.shared_words, match.substitutions)
    )
    sentences = [
        _sentence(both, a, b, _within(same, both), _within(swapped, both))
        for both in telling[:room]
    ]
    substitutions = dict.fromkeys(
        (a.excerpt(in_a), b.excerpt(in_b)) for in_a, in_b in match.substitutions
    )
    return PassageCard(
        match,
        can_count(match),
        credit.in_words(match, b.text.document.origin),
        _citations(match, a, b),
        (a.page_numbers(match.passage.a_span), b.page_numbers(match.passage.b_span)),
        (pages.direction(a.text.language), pages.direction(b.text.language)),
        list(substitutions)[:MOST_SUBSTITUTIONS],
        sentences,
        len(match.sentences) - len(telling),
    )


def pair_page(view: View, pair: PairView, **values: object) -> bytes:
    a_files, b_files = (
        {text.document.name: _File(view, pair, side, text.document.name) for text in one.texts}
        for side, one in enumerate((pair.a, pair.b))
    )
    cards: list[PassageCard] = []
    room = MOST_SENTENCES
    for match in pair.matches:
        a, b = a_files[match.passage.a], b_files[match.passage.b]
        cards.append(_card(match, a, b, max(room, 3), view.result.is_comparison))
        room -= len(cards[-1].sentences)
    panes = [[file.pane() for file in files.values()] for files in (a_files, b_files)]
    return pages.render("pair.html", view=view, pair=pair, cards=cards, panes=panes, **values)
