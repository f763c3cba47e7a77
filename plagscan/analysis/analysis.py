"""An analysed text. Each step of the analysis gives a new one, and changes none."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from corpora.documents import Document, author
from plagscan.analysis.exclusions import Reason, find_exclusions
from plagscan.analysis.labelling import Frames
from plagscan.arrays import Bools, Floats, Ints
from plagscan.text.words import Words, prepare


@dataclass(frozen=True, eq=False)
class Encoding:
    """What an encoder made of a whole text."""

    sentences: Floats  # unit vectors; zero for a sentence in a language that it does not read
    words: Ints | None  # an archive keeps none


@dataclass(frozen=True, eq=False)
class Analysis:
    document: Document
    whole: Words
    reasons: Ints  # for each word of `whole`, why it does not count: a `Reason`
    words: Words  # those that count, which are all that an aligner sees
    encoding: Encoding | None = None  # if it was read whole, once for all its pairs
    frames: Frames | None = None  # for the method of that name

    @property
    def is_submission(self) -> bool:
        return self.document.origin == "submission"

    @property
    def prompted(self) -> Bools:
        """Which of the words that count come straight after a question or a heading."""
        given = np.isin(
            self.reasons,
            (Reason.SHARED_BY_MANY, Reason.TEMPLATE, Reason.HEADING, Reason.NAME_BLOCK),
        )
        return np.asarray(np.append(False, given[:-1])[self.reasons == 0])

    def without(self, words: Bools, reason: Reason) -> Self:
        if not words.any():
            return self
        reasons = np.maximum(self.reasons, words * np.uint8(reason))
        counted = self.whole.without(reasons > 0)
        return replace(self, reasons=reasons, words=counted, encoding=None)


@dataclass(frozen=True)
class Analyser:
    """Finds a document's words, and sets aside those that do not count."""

    language: str | None = None  # otherwise it is detected
    templates: Sequence[Words] = ()
    excludes: bool = True

    def __call__(self, document: Document) -> Analysis:
        whole = prepare(document.text, self.language)
        reasons: Ints = np.zeros(len(whole), np.uint8)
        if self.excludes:
            reasons = find_exclusions(document, whole, self.templates)
        return Analysis(document, whole, reasons, whole.without(reasons > 0))


def owners_of(texts: Sequence[Analysis]) -> list[int]:
    """A number for each text's submission, or its team."""
    numbers: dict[tuple[str, ...], int] = {}
    return [numbers.setdefault(author(text.document), len(numbers)) for text in texts]
