"""Two submissions side by side, and why each passage matched."""

from bisect import bisect_left
from collections import defaultdict
from typing import NamedTuple

from markupsafe import Markup

from corpora.spans import Span
from frames.annotation import Frame
from reports import pages
from reports.findings import Match, SentencePair, SpanPair
from reports.marking import NameMarks, passage_mark, word_marks
from reports.painting import Label, Stroke, direction
from reports.passages import Card, card
from reports.statements import Statement, both_say
from reports.subjects import ends
from reports.view import PairView

MOST_SUBSTITUTIONS = 24  # listed for one passage; all of them are marked in the text
MOST_SENTENCES = 400  # explained on one page, beyond the first few of each passage
MOST_LANDMARKS = 300  # of one passage
BADGE = Markup('<a class="badge" id="{0}{2}" href="#{1}{2}" aria-label="Passage {2}">{2}</a>')


class FrameCell(NamedTuple):
    name: str
    target: Markup
    roles: list[tuple[str, Markup, bool]]  # name, filler, whether the other side has it too


class Said(NamedTuple):
    gist: Markup
    pieces: list[tuple[str, Markup, Markup]]  # the question, and each sentence's answer


class SentenceRow(NamedTuple):
    texts: tuple[Markup, Markup]
    directions: tuple[str, str]
    similarity: float
    said: list[Said]
    mentions: list[tuple[Markup, Markup]]
    frames: list[tuple[FrameCell, FrameCell]]
    other_frames: tuple[list[FrameCell], list[FrameCell]]  # with no counterpart


class Why(NamedTuple):
    substitutions: list[tuple[Markup, Markup]]
    sentences: list[SentenceRow]
    identical: int
    unlisted: int


class _Explainer:
    """Of one passage. Side 0 is `a`."""

    def __init__(self, match: Match, pair: PairView, marks: NameMarks) -> None:
        self._match, self._marks = match, marks
        self._files = [file for file, _ in ends(match)]
        self._texts = [pair.subjects.files[file].document.text for file in self._files]

    def why(self, room: int, keep_identical: bool) -> Why:
        match, (a, b) = self._match, self._texts
        telling = [s for s in match.sentences if keep_identical or s.a.of(a) != s.b.of(b)]
        same, swapped = sorted(match.shared_words), sorted(match.substitutions)
        rows = [self._row(s, _within(same, s), _within(swapped, s)) for s in telling[:room]]
        distinct = {(x.of(a).lower(), y.of(b).lower()): (x, y) for x, y in match.substitutions}
        substitutions = [self._both(one) for one in list(distinct.values())[:MOST_SUBSTITUTIONS]]
        return Why(substitutions, rows, len(match.sentences) - len(telling), len(telling[room:]))

    def _words(self, side: int, span: Span, marks: list[Stroke] | None = None) -> Markup:
        return self._marks.excerpt(self._files[side], span, marks or ())

    def _both(self, spans: SpanPair) -> tuple[Markup, Markup]:
        return self._words(0, spans[0]), self._words(1, spans[1])

    def _row(
        self, both: SentencePair, same: list[SpanPair], swapped: list[SpanPair]
    ) -> SentenceRow:
        a, b = (
            self._words(side, span, word_marks(self._texts[side], side, same, swapped))
            for side, span in enumerate((both.a, both.b))
        )
        statements, mentions = both_say(both)
        return SentenceRow(
            (a, b),
            (direction(both.a.of(self._texts[0])), direction(both.b.of(self._texts[1]))),
            both.similarity,
            list(map(self._said, statements)),
            list(map(self._both, mentions)),
            [
                (self._frame(0, both.a, x, y), self._frame(1, both.b, y, x))
                for x, y in both.frames
                if x and y
            ],
            (
                [self._frame(0, both.a, x) for x, y in both.frames if x and not y],
                [self._frame(1, both.b, y) for x, y in both.frames if y and not x],
            ),
        )

    def _said(self, statement: Statement) -> Said:
        pieces = [(question, *self._both((a, b))) for question, a, b in statement.pieces]
        return Said(self._words(0, statement.extent), pieces)

    def _frame(
        self, side: int, within: Span, frame: Frame, other: Frame | None = None
    ) -> FrameCell:
        def words(start: int, end: int) -> Markup:
            return self._words(side, Span(within.start + start, within.start + end))

        shared = {role.name for role in other.roles} if other else set()
        roles = [(r.name, words(r.start, r.end), r.name in shared) for r in frame.roles]
        return FrameCell(frame.name, words(frame.start, frame.end), roles)


def _within(words: list[SpanPair], both: SentencePair) -> list[SpanPair]:
    """Of word pairs that are in order, those that link these two sentences."""
    first, last = (bisect_left(words, at, key=lambda word: word[0].start) for at in both.a)
    nearby = words[max(0, first - 1) : last]  # a run of words may start a sentence earlier
    return [(a, b) for a, b in nearby if a.overlap(both.a) and b.overlap(both.b)]


def explained(pair: PairView, marks: NameMarks, keep_identical: bool) -> list[tuple[Card, Why]]:
    found = []
    room = MOST_SENTENCES
    for match in pair.matches:
        why = _Explainer(match, pair, marks).why(max(room, 3), keep_identical)
        found.append((card(match, pair, marks), why))
        room -= len(why.sentences)
    return found


def panes(pair: PairView, side: int) -> list[pages.Pane]:
    strokes: dict[str, list[Stroke]] = defaultdict(list)
    labels: dict[str, list[Label]] = defaultdict(list)
    for number, match in enumerate(pair.matches, 1):
        file, span = ends(match)[side]
        text = pair.subjects.files[file].document.text
        strokes[file].append(passage_mark(match, side, f"1-{number}"))
        strokes[file] += word_marks(text, side, match.shared_words, match.substitutions)
        labels[file].append(Label(span.start, BADGE.format("ab"[side], "ba"[side], number)))
    return [
        pages.pane(text, strokes[text.document.name], labels[text.document.name])
        for text in (pair.a, pair.b)[side].texts
    ]


def landmarks(match: Match) -> list[tuple[int, ...]]:
    """Stretches that answer to each other, counted from the passage's two starts: a click
    anywhere in it brings the counterpart of that very place."""
    sentences = [(both.a, both.b) for both in match.sentences]
    words = sorted([*match.shared_words, *match.substitutions], key=lambda both: -both[0].length)
    a, b = match.passage.a_span, match.passage.b_span
    return [
        (x.start - a.start, x.end - a.start, y.start - b.start, y.end - b.start)
        for x, y in [(a, b), *sentences, *words][:MOST_LANDMARKS]
        if x.length > 20 or not sentences  # one word may well be another sentence's
    ]
