"""The credit that a text gives for each of its words."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from corpora.spans import Span, WordRange, hull
from plagscan.analysis import attributions
from plagscan.analysis.analysis import Analysis
from plagscan.analysis.bibliographies import entries
from plagscan.analysis.citations import Citation, CitationFinder, Style, in_order
from plagscan.analysis.exclusions import MOST_QUOTED, Reason
from plagscan.analysis.layout import paragraphs
from plagscan.analysis.quotations import Quotation, quotations, touching
from plagscan.analysis.reach import FARTHEST, outside_quotations, reaches
from plagscan.analysis.ties import Tie, Tied, came_with_it, tied
from plagscan.analysis.works import Work
from plagscan.arrays import Ints

_AROUND = 150  # words on each side of a passage in which its source's own citations are looked for


class Credit(NamedTuple):
    """What a stretch of words has."""

    quotation: Quotation | None = None
    citation: Citation | None = None
    miscitation: Citation | None = None  # of something else


class Credits:
    """Worked out when first asked for, as most texts match nothing."""

    def __init__(self, text: Analysis, supplied: Sequence["Credits"] = ()) -> None:
        self.text, self.words, self._supplied = text, text.whole, supplied
        self._tied: dict[Credits | None, list[Tied]] = {}

    @property
    def is_source(self) -> bool:
        return self.text.document.origin == "source"

    @cached_property
    def quotations(self) -> list[Quotation]:
        return quotations(self.text.document, self.words)

    @cached_property
    def is_dodge(self) -> bool:
        """Most of it is in quote marks, and nothing is cited."""
        quoted = sum(one.length for one in self.quotations)
        return quoted > MOST_QUOTED * len(self.words) and not self._ties(None)

    @cached_property
    def citations(self) -> list[Citation]:
        listed = entries(self.words, paragraphs(self.words))
        finder = CitationFinder(self.text.document, self.words, listed)
        return finder.within(Span(0, len(self.words.text)))

    @cached_property
    def work(self) -> Work:
        return Work.of(self.text.document, self.words)

    @cached_property
    def is_about_a_reading(self) -> bool:
        return attributions.speaks_of_a_reading(self.words.text)

    def cites(self, source: "Credits") -> bool:
        """Anywhere at all."""
        return any(tie is not Tie.NAMES_ANOTHER for _, tie in self._ties(source))

    def attributes(self, quotation: Quotation) -> bool:
        """To anyone."""
        return any(credit.citation for credit in self.of(np.arange(*quotation.words))[0])

    def of(
        self, places: Ints, source: "Credits | None" = None, there: WordRange | None = None
    ) -> tuple[list[Credit], Ints]:
        """The credits of these words in turn, and each word's place among them. A citation
        credits the `source`, whose words `there` they match, or with none, anything."""
        quoted = touching(self.quotations, WordRange(int(places[0]), int(places[-1]) + 1))
        start, end = hull([WordRange(places[0], places[-1] + 1), *(q.words for q in quoted)])
        near = _near(self._ties(source), self._around(WordRange(start, end), FARTHEST))
        if source and there and near:
            near = source._without_its_own(near, self.words.text, there)
        columns = np.zeros((3, len(places)), int)  # those of a Credit; 0 for none
        for number, quotation in enumerate(quoted, 1):
            for part in quotation.parts:
                columns[0, slice(*places.searchsorted(part))] = number
        found = [one.citation for one in near]
        for number, reach in enumerate(reaches(self.words, found), 1):
            row = columns[2 if near[number - 1].tie is Tie.NAMES_ANOTHER else 1]
            for words in (reach.words, *(q.words for q in reach.credited(quoted))):
                row[slice(*places.searchsorted(words))] = number
        changes = np.append(True, np.diff(columns).any(axis=0))
        quotes, cites = [None, *quoted], [None, *found]
        credits = [Credit(quotes[q], cites[c], cites[m]) for q, c, m in columns.T[changes].tolist()]
        return credits, np.cumsum(changes) - 1

    def _around(self, words: WordRange, margin: int) -> Span:
        last = words.end + margin
        end = self.words.starts[last] if last < len(self.words) else len(self.words.text) + 1
        return Span(int(self.words.starts[max(0, words.start - margin)]), int(end))

    def _ties(self, source: "Credits | None") -> list[Tied]:
        if source not in self._tied:
            found = outside_quotations(self.words, self._candidates(source), self.quotations)
            work = source.work if source and found else None
            supplied = [one.work for one in self._supplied] if work else []
            self._tied[source] = list(tied(self.words, found, work, supplied))
        return self._tied[source]

    def _candidates(self, source: "Credits | None") -> list[Citation]:
        content = self.words.text
        mentions = [
            Citation(mark, Style.NAMED, mark.of(content))
            for mark in (source.work.mentions(content) if source else ())
            if not (self.text.reasons[slice(*self.words.words_in(mark))] > Reason.HEADING).any()
        ]
        if not (mentions or self.citations):
            return []
        going_on = [Citation(mark, Style.GOING_ON) for mark in attributions.continued(content)]
        return in_order([*self.citations, *mentions, *going_on])

    def _without_its_own(self, found: list[Tied], content: str, words: WordRange) -> list[Tied]:
        """Those `found` in another's `content` that did not come with these words of this text."""
        start, end = self._around(words, _AROUND)
        part = Span(max(start, self.work.body_start), end)
        first, last = (bisect_left(self.citations, at, key=lambda c: c.mark.start) for at in part)
        own = [one for one in self.citations[first:last] if not one.is_doubtful]
        wording = part.of(self.words.text)
        return [
            one
            for one in found
            if not came_with_it(one, one.citation.mark.of(content), self.work, own, wording)
        ]


def _near(ties: list[Tied], part: Span) -> list[Tied]:
    first, last = (bisect_left(ties, at, key=lambda one: one.citation.mark.start) for at in part)
    return ties[first:last]
