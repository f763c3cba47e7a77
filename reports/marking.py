"""The marks that a text carries: its passages, the words that match, and people's names."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property

from markupsafe import Markup

from corpora.documents import Document, Unread
from corpora.owners.owner import GUESSES
from corpora.spans import Span, union
from reports.findings import Findings, Match, SpanPair
from reports.names.finder import Names
from reports.names.mentions import Mention
from reports.painting import Stroke, paint, runs
from reports.subjects import ends
from reports.submissions import digest

_SAMPLED = 200_000  # characters that show how a class uses its words
_NAME = Markup(' data-name="{}" data-of="{}" data-certainty="{}"')


def person(submission: str) -> str:
    """Stands for a name in a page's attributes."""
    return digest(submission)[:10]


def is_a_persons(file: Document | Unread) -> bool:
    """A reading's title is nobody's name, but earlier work may have been given as a source."""
    return file.origin != "source" or file.handin.basis not in ("", *GUESSES)


def word_marks(
    text: str, side: int, same: Iterable[SpanPair], swapped: Iterable[SpanPair]
) -> list[Stroke]:
    marks = [Stroke(span, "same") for span in runs(text, [both[side] for both in same])]
    return marks + [Stroke(both[side], "swapped") for both in swapped]


def passage_mark(match: Match, side: int, name: str, colour: str = "") -> Stroke:
    style = "greyed" if match.passage.excluded else f"counts {colour}".strip()
    return Stroke(ends(match)[side][1], style, name)


def page_numbers(document: Document, span: Span) -> str:
    starts = document.page_starts
    if not starts:
        return ""
    first, last = bisect_right(starts, span.start), bisect_right(starts, span.end - 1)
    return f"p. {first}" if first == last else f"pp. {first}–{last}"


class NameMarks:
    """Tells an export whom each name stands for. No decision changes it."""

    def __init__(self, findings: Findings) -> None:
        self._findings = findings
        self._documents = {text.document.name: text.document for text in findings.texts}
        self._found: dict[str, list[Stroke]] = {}

    @cached_property
    def names(self) -> Names:
        """An anonymised result has none left."""
        files = [] if self._findings.anonymised else self._findings.named
        texts = [file.text for file in self._documents.values() if is_a_persons(file)]
        readings = [file.text for file in self._documents.values() if not is_a_persons(file)]
        if self._findings.is_comparison:  # the source may be a classmate's essay
            return Names(files, _sample(texts + readings))
        return Names(list(filter(is_a_persons, files)), _sample(texts), _sample(readings))

    def within(self, file: str) -> list[Stroke]:
        if file not in self._found:
            document = self._documents[file]
            mentions = self.names.find(document.text, document.submission, self._evidence[file])
            is_reading = not (is_a_persons(document) or self._findings.is_comparison)
            self._found[file] = _strokes(mentions, is_reading)
        return self._found[file]

    def excerpt(self, file: str, span: Span, marks: Sequence[Stroke] = ()) -> Markup:
        names = self.within(file)
        first = bisect_left(names, span.start, key=lambda stroke: stroke.span.end)
        last = bisect_left(names, span.end, key=lambda stroke: stroke.span.start)
        return paint(self._documents[file].text, span, [*marks, *names[first:last]])

    def label(self, words: str, author: str) -> Markup:
        """For a file's name, or what is said of it."""
        return paint(words, Span(0, len(words)), _strokes(self.names.find(words, author)))

    @cached_property
    def _evidence(self) -> dict[str, list[Span]]:
        spans = defaultdict(list)
        for match in (match for pair in self._findings.pairs for match in pair.matches):
            for file, span in ends(match):
                spans[file].append(span)
        return defaultdict(list, {file: union(some) for file, some in spans.items()})


def _strokes(mentions: Iterable[Mention], is_reading: bool = False) -> list[Stroke]:
    return [
        Stroke(
            span, "name", "", _NAME.format(span.start, " ".join(sorted(map(person, owners))), level)
        )
        for span, owners, certainty in mentions
        for level in ["subject" if is_reading else certainty]
    ]


def _sample(texts: list[str]) -> list[str]:
    step = sum(map(len, texts)) // _SAMPLED + 1
    return [text[:_SAMPLED] for text in texts[::step]]
