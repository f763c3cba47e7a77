"""Which words a citation governs."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from corpora.spans import Span, WordRange
from plagscan.analysis.attributions import OWN_VOICE
from plagscan.analysis.citations import Citation, Style
from plagscan.analysis.quotations import Quotation, touching
from plagscan.arrays import Ints
from plagscan.text.sentences import Break
from plagscan.text.words import Words

FARTHEST = 100  # words, in whole sentences of one paragraph
RETOLD = 50  # the same, for "the article says"
_CLOSE_BY = 3  # words between a citation and the sentence end or quotation that it belongs to
_EARLY = 5  # words into a sentence, as in "As is shown in [2], ..."
_IN_PROSE = Style.NAMED, Style.RETOLD, Style.GOING_ON


class Reach(NamedTuple):
    citation: Citation
    mark: WordRange
    words: WordRange

    def credited(self, quotations: Sequence[Quotation]) -> Sequence[Quotation]:
        """Those that it reaches, leads in to, or comes just after."""
        start = min(self.words.start, self.mark.start - _CLOSE_BY - 1)
        end = self.words.end + (self.citation.style in _IN_PROSE)
        return touching(quotations, WordRange(start, end))


def outside_quotations(
    text: Words, citations: Sequence[Citation], quotations: Sequence[Quotation]
) -> list[Citation]:
    """One within a quotation is the quoted author's, unless it comes last."""
    inside = np.zeros(len(text) + 1, bool)
    for part in (part for quotation in quotations for part in quotation.parts):
        inside[part.start + 1 : part.end] = True
    return [
        citation
        for citation in citations
        if not inside[text.words_in(citation.mark).end] or _ends_a_block(text, citation)
    ]


def reaches(text: Words, citations: Sequence[Citation]) -> Iterator[Reach]:
    """A citation that ends its sentence reaches back, and one in prose reaches on. Neither
    passes a sentence that has a citation of its own."""
    if not citations:
        return
    marks = [text.words_in(citation.mark) for citation in citations]
    breaks = _breaks(text, citations, marks)
    first, last = (
        max(0, marks[0].start - 2 * FARTHEST),
        min(len(text), marks[-1].end + 2 * FARTHEST),
    )
    bounds = np.union1d([first, last], first + np.flatnonzero(breaks[first:last] >= Break.SENTENCE))
    homes = [
        _sentence(bounds, mark.start - (one.style not in _IN_PROSE))
        for one, mark in zip(citations, marks, strict=True)
    ]
    taken = set(homes)
    for citation, mark, home in zip(citations, marks, homes, strict=True):
        most = RETOLD if citation.style in (Style.RETOLD, Style.GOING_ON) else FARTHEST
        start, end = bounds[home : home + 2].tolist()
        is_last = end - mark.end <= _CLOSE_BY and not _introduces(text, end)
        leads_in = citation.style in _IN_PROSE or mark.start - start <= _EARLY
        if is_last:
            for earlier in range(home - 1, -1, -1):
                is_past = breaks[start] == Break.PARAGRAPH or mark.start - bounds[earlier] > most
                if is_past or earlier in taken:
                    break
                start = int(bounds[earlier])
        if citation.style is Style.NAMED or (leads_in and not is_last):
            for later in range(home + 1, len(bounds) - 1):
                ends = breaks[end] == Break.PARAGRAPH and not _introduces(text, end)
                is_past = ends or bounds[later + 1] - mark.end > most
                if is_past or later in taken or OWN_VOICE.match(text.text, int(text.starts[end])):
                    break
                end = int(bounds[later + 1])
        # Prose without full stops is one long sentence.
        words = WordRange(max(start, mark.start - FARTHEST), min(end, mark.end + FARTHEST))
        yield Reach(citation, mark, words)


def _breaks(text: Words, citations: Sequence[Citation], marks: Sequence[WordRange]) -> Ints:
    """The stops in "et al. (2019, p. 12)" end nothing, and a citation after a full stop belongs
    to the sentence before it."""
    breaks = text.breaks.copy()
    for citation, (start, end) in zip(citations, marks, strict=True):
        breaks[start + 1 : end] = Break.NONE
        is_alone = breaks[end] >= Break.SENTENCE or breaks[start] < Break.PARAGRAPH
        if citation.style not in _IN_PROSE and 0 < start < end and is_alone:
            follows_stop = text.text[citation.mark.start - 1] == "."  # as in "It ends.1 Another"
            strongest = max(breaks[start], breaks[end], follows_stop * Break.SENTENCE)
            breaks[start], breaks[end] = Break.NONE, strongest
    return breaks


def _sentence(bounds: Ints, word: int) -> int:
    return min(max(0, int(bounds.searchsorted(word, "right")) - 1), len(bounds) - 2)


def _introduces(text: Words, word: int) -> bool:
    """Whether a colon stands before this word."""
    if not 0 < word < len(text):
        return False
    gap = Span(int(text.ends[word - 1]), int(text.starts[word])).of(text.text)
    return ":" in gap or "：" in gap


def _ends_a_block(text: Words, citation: Citation) -> bool:
    ends_paragraph = text.breaks[text.words_in(citation.mark).end] == Break.PARAGRAPH
    return citation.style not in _IN_PROSE and bool(ends_paragraph)
