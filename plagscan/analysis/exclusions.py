"""Finds the words of one document that do not count, and says why."""

import re
from collections.abc import Iterator, Sequence
from enum import IntEnum
from itertools import pairwise

import numpy as np

from corpora.documents import Document
from corpora.spans import Span, WordRange, union
from plagscan.arrays import Bools, Ints, among, covered, ngrams
from plagscan.text.sentences import Break
from plagscan.text.words import Words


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
        quotes = {2: "quoted, no citation near", 3: "quoted, cited"}
        return quotes.get(self.value, self.name.lower().replace("_", " "))


TEMPLATE_RUN = 5
LONGEST_HEADING = 14
LONGEST_QUOTATION, LONGEST_UNCITED = 300, 120  # words
MOST_QUOTED = 0.7  # of a document; beyond that the quote marks are a dodge
_PROSE = 20  # words in a paragraph that is surely not a heading
_NAME_LINES = 8

_QUOTATION = re.compile(
    r"""“[^“”"]*[”"]|„[^„“”]*[“”]|«[^«»]*»|「[^「」]*」|『[^『』]*』"""
    # A straight mark after a full stop cannot open, and one at the start of a word cannot close.
    r"""|"(?<![.!?]"(?=\s))[^"“”]*(?:”|(?<!\s)"|"(?!\w))"""
    r"""|['‘](?<![^\s(].)(?=\w)(?:[^'‘’]|(?<=\w)['’](?=\w))*['’](?!\w)"""
)
_CITATION = re.compile(
    r"\([^()]{0,80}\d[^()]{0,30}\)|\([A-Z][\w .&,-]{2,40}\)|\[\^?\d[\d,– -]*\]|[¹²³⁴-⁹]"
    r"|https?://|(?i:according to|\bparagraph \d|\bibid\b)"
)
_BIBLIOGRAPHY = re.compile(
    r"(\d+ )?(references?( list)?|bibliogra\w+|(works|literature|sources) (cited|consulted)|sources"
    r"|referencias|références|literatur(verzeichnis)?|(المصادر و)?المراجع|参考文献)"
)
_DATE_OR_LINK = re.compile(r"\b(1[5-9]|20)\d\d[a-z]?\b|n\.d\.|https?:|www\.|doi")
_PUNCTUATION = re.compile(r"[.,:;()\[\]/\"“”،，。]")


def find_exclusions(document: Document, text: Words, templates: Sequence[Words]) -> Ints:
    """A `Reason` for each word. What a source quotes can still be copied from it."""
    reasons = np.zeros(len(text), np.uint8)
    paragraphs = _paragraphs(text)
    found = [*_headings(document, text, paragraphs), *_bibliography(text, paragraphs)]
    if document.origin != "source":
        found += _quotations(document, text, paragraphs)
    for words, reason in sorted(found, key=lambda item: item[1]):
        reasons[slice(*words)] = reason
    for template in templates:
        reasons[_in_template(text, paragraphs, template)] = Reason.TEMPLATE
    return reasons


def bibliography(text: Words) -> list[WordRange]:
    """The words of each list of references."""
    return union(words for words, _ in _bibliography(text, _paragraphs(text)))


def _paragraphs(text: Words) -> list[WordRange]:
    bounds = np.flatnonzero(text.breaks == Break.PARAGRAPH).tolist()
    return [WordRange(start, end) for start, end in pairwise(bounds)]


def _in_template(text: Words, paragraphs: list[WordRange], template: Words) -> Bools:
    runs = among(ngrams(text.stems, TEMPLATE_RUN), ngrams(template.stems, TEMPLATE_RUN))
    starts = np.flatnonzero(runs)
    mask = covered(starts, starts + TEMPLATE_RUN, len(text))
    lines = {template.stems[slice(*line)].tobytes() for line in _paragraphs(template)}
    for line in paragraphs:
        mask[slice(*line)] |= text.stems[slice(*line)].tobytes() in lines
    return mask


def _headings(
    document: Document, text: Words, paragraphs: list[WordRange]
) -> Iterator[tuple[WordRange, Reason]]:
    """Short lines without a full stop before prose. A poem or a list has no such prose."""
    marked = [text.words_in(heading) for heading in document.headings]
    if 3 * sum(words.length for words in marked) < len(text):
        yield from ((words, Reason.HEADING) for words in marked if words.length < 2 * _PROSE)
    first_prose = next((at for at, line in enumerate(paragraphs) if line.length >= _PROSE), 0)
    for at, line in enumerate(paragraphs[:-1]):
        if line.length > LONGEST_HEADING or text.span(line).of(text.text)[-1] in '.!。۔"”':
            continue
        if paragraphs[at + 1].length >= _PROSE:
            yield line, Reason.HEADING
        elif at < first_prose <= _NAME_LINES:
            yield line, Reason.NAME_BLOCK


def _bibliography(text: Words, paragraphs: list[WordRange]) -> Iterator[tuple[WordRange, Reason]]:
    """The entries under a heading such as "References", for as long as they look like entries."""
    inside = False
    for line in paragraphs:
        if line.length <= 4 and _BIBLIOGRAPHY.fullmatch(text.wording(line).lower().strip(" :.")):
            inside = line.start >= _PROSE
        elif inside:
            entry = text.wording(line)
            marks = len(_PUNCTUATION.findall(entry)) / line.length
            dated = line.length <= 3 * _PROSE and _DATE_OR_LINK.search(entry)
            inside = marks >= (0.16 if dated else 0.28) or line.length <= 5
        if inside:
            yield line, Reason.BIBLIOGRAPHY


def _quotations(
    document: Document, text: Words, paragraphs: list[WordRange]
) -> list[tuple[WordRange, Reason]]:
    spans = list(document.block_quotes)
    for line in paragraphs:  # so that a stray mark spoils one paragraph at most
        start = text.text.rfind("\n", 0, int(text.starts[line.start])) + 1
        end = text.text.find("\n", int(text.ends[line.end - 1]))
        marks = _QUOTATION.finditer(text.text, start, end if end >= 0 else len(text.text))
        spans += [Span(*match.span()) for match in marks]
    quotes = []
    for span in spans:
        words, before = text.words_in(span), text.text[max(0, span.start - 120) : span.start]
        cited = _CITATION.search(f"{before} {text.text[max(0, span.end - 40) : span.end + 120]}")
        longest = LONGEST_QUOTATION if cited or span in document.block_quotes else LONGEST_UNCITED
        if 3 <= words.length <= longest:
            quotes.append((words, Reason.QUOTED_AND_CITED if cited else Reason.QUOTED))
    quoted = sum(words.length for words in union(words for words, _ in quotes))
    return quotes if quoted <= MOST_QUOTED * len(text) else []
