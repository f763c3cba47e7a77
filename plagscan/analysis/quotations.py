"""Finds what a text sets in quote marks, or sets off as a block."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from corpora.documents import Document
from corpora.spans import Span, WordRange, hull, union
from plagscan.analysis.quote_marks import in_quote_marks
from plagscan.text.words import Words

SHORTEST = 3  # words
LONGEST_BRIEF = 80  # words in "a sentence or two"
_ALWAYS_BRIEF = 30  # words, in however many sentences
_JOINING = 3  # words, such as "she writes", between two parts of one quotation
_INDENTED = re.compile(r"(?:\n(?: {4}|\t|>)[^\n]+)+")
_LIST_OR_CODE = re.compile(r"\n\s*(?:[-*•]|\w[.)]) |[={}]|\w\(|;\n|//|#")


class Quotation(NamedTuple):
    """It may be broken by a few words of the writer's own."""

    parts: tuple[WordRange, ...]

    @property
    def words(self) -> WordRange:
        return hull(self.parts)

    @property
    def length(self) -> int:
        return sum(part.length for part in self.parts)

    def is_brief(self, text: Words) -> bool:
        """A sentence or two."""
        sentences = len(text.sentences_in(self.words))
        return self.length <= (LONGEST_BRIEF if sentences <= 2 else _ALWAYS_BRIEF)


def quotations(document: Document, text: Words) -> list[Quotation]:
    found = map(
        text.words_in, [*document.block_quotes, *_indented(text.text), *in_quote_marks(text)]
    )
    groups: list[list[WordRange]] = []
    for part in union(found):
        if part.length >= SHORTEST:
            if not groups or part.start - groups[-1][-1].end > _JOINING:
                groups.append([])
            groups[-1].append(part)
    return [Quotation(tuple(parts)) for parts in groups]


def touching(found: Sequence[Quotation], words: WordRange) -> Sequence[Quotation]:
    first = bisect_right(found, words.start, key=lambda one: one.parts[-1].end)
    return found[first : bisect_left(found, words.end, key=lambda one: one.parts[0].start)]


def _indented(content: str) -> Iterator[Span]:
    """In plain text. One indented line may only start a paragraph, unless a colon leads to it."""
    blocks = list(_INDENTED.finditer(content))
    is_unusual = 3 * sum(len(block[0]) for block in blocks) < 2 * len(content)
    for block in blocks if is_unusual else ():
        lines = block[0].split("\n")[1:]
        is_wrapped = len(lines) > 1 and not lines[0].rstrip().endswith((*'.!?"”',))
        is_led_in = content[max(0, block.start() - 5) : block.start()].rstrip().endswith(":")
        is_prose = block[0].rstrip()[-1:] in ".!?…)]" and not _LIST_OR_CODE.search(block[0])
        if is_prose and (is_wrapped or is_led_in or lines[0].startswith(">")):
            yield Span(*block.span())
