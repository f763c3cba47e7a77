"""Finds the words of one document that do not count, and says why."""

from collections.abc import Iterator, Sequence
from enum import IntEnum

import numpy as np

from corpora.documents import Document
from corpora.spans import Span, WordRange, union
from plagscan.analysis.bibliographies import bare_notes, entries
from plagscan.analysis.citations import CitationFinder
from plagscan.analysis.headings import headings, name_block
from plagscan.analysis.layout import paragraphs
from plagscan.analysis.quotations import LONGEST_BRIEF, Quotation, quotations
from plagscan.analysis.reach import outside_quotations, reaches
from plagscan.arrays import Bools, Ints, among, covered, ngrams
from plagscan.text.words import Words
from reports import credit


class Reason(IntEnum):
    """Where several apply, the highest is given."""

    COUNTS = 0
    SHARED_BY_MANY = 1
    QUOTED = 2
    QUOTED_AND_CITED = 3
    HEADING = 4
    NAME_BLOCK = 5
    BIBLIOGRAPHY = 6
    TEMPLATE = 7

    @property
    def label(self) -> str:
        quotes = {2: credit.EXCUSES[credit.QUOTED], 3: credit.EXCUSES[credit.QUOTED_AND_CITED]}
        return quotes.get(self.value, self.name.lower().replace("_", " "))


TEMPLATE_RUN = 5
LONGEST_QUOTATION = 300  # words; the aligner sees a longer one, cited or not
_NEAR = 120  # characters around a quotation in which a citation is looked for
MOST_QUOTED = 0.7  # of a document; beyond that the quote marks may be a dodge


def find_exclusions(document: Document, text: Words, templates: Sequence[Words]) -> Ints:
    """A `Reason` for each word. What a source quotes can still be copied from it."""
    reasons = np.zeros(len(text), np.uint16)
    lines = paragraphs(text)
    listed = entries(text, lines)
    titles = set(headings(document, text, lines))
    found = [
        *(_quoted(document, text, listed) if document.origin != "source" else ()),
        *((words, Reason.NAME_BLOCK) for words in name_block(text, lines)),
        *((words, Reason.HEADING) for words in titles),
        *((words, Reason.BIBLIOGRAPHY) for words in (*listed, *bare_notes(document, text))),
    ]
    for words, reason in found:
        reasons[slice(*words)] = reason
    for template in templates:
        reasons[_in_template(text, lines, template)] = Reason.TEMPLATE
    return reasons


def only_quoted(reasons: Ints) -> Bools:
    return np.asarray((reasons == Reason.QUOTED) | (reasons == Reason.QUOTED_AND_CITED))


def bibliography(text: Words) -> list[WordRange]:
    """The words of each list of references."""
    return union(entries(text, paragraphs(text)))


def _in_template(text: Words, lines: list[WordRange], template: Words) -> Bools:
    runs = among(ngrams(text.stems, TEMPLATE_RUN), ngrams(template.stems, TEMPLATE_RUN))
    starts = np.flatnonzero(runs)
    mask = covered(starts, starts + TEMPLATE_RUN, len(text))
    given = {template.stems[slice(*line)].tobytes() for line in paragraphs(template)}
    for line in lines:
        mask[slice(*line)] |= text.stems[slice(*line)].tobytes() in given
    return mask


def _quoted(
    document: Document, text: Words, listed: Sequence[WordRange]
) -> Iterator[tuple[WordRange, Reason]]:
    """The quotations that are kept from the aligner. Some may yet count: see explaining/quoted."""
    found = quotations(document, text)
    if not found:
        return
    finder = CitationFinder(document, text, listed)
    spans = (text.span(quotation.words) for quotation in found)
    near = union(Span(max(0, s.start - _NEAR - s.length // 2), s.end + _NEAR) for s in spans)
    sure = [one for part in near for one in finder.within(part) if not one.is_doubtful]
    reached = reaches(text, outside_quotations(text, sure, found)) if sure else ()
    cited = {quotation for reach in reached for quotation in reach.credited(found)}
    ordinary: list[tuple[Quotation, bool]] = []
    for quotation in found:
        is_cited = quotation in cited
        is_short = all(part.length <= LONGEST_BRIEF for part in quotation.parts)
        if quotation.length <= LONGEST_QUOTATION and (is_cited or is_short):
            ordinary.append((quotation, is_cited))
    if sum(quotation.length for quotation, _ in ordinary) <= MOST_QUOTED * len(text):
        for quotation, is_cited in ordinary:
            reason = Reason.QUOTED_AND_CITED if is_cited else Reason.QUOTED
            yield from ((part, reason) for part in quotation.parts)
