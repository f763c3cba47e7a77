"""The result of a scan or a comparison: all that a report shows."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from corpora.documents import Document, Unread
from corpora.spans import Passage, Span
from frames.annotation import Frame
from reports import tables

if TYPE_CHECKING:
    import pandas as pd

SpanPair = tuple[Span, Span]  # in a, in b
Mark = Literal["", "follow up", "referred", "no concern"]  # the instructor's, on a pair


@dataclass(frozen=True)
class SentencePair:
    """Two aligned sentences. Frame offsets count from the start of their sentence."""

    a: Span
    b: Span
    similarity: float
    # Rows of aligned frames; a frame with no counterpart has None beside it.
    frames: tuple[tuple[Frame | None, Frame | None], ...] = ()


@dataclass(frozen=True)
class Match:
    """A passage and why it matched."""

    passage: Passage
    # Positions among each file's words that are not excluded. A share is the size of their
    # union, over the passages that count, divided by the submission's `Text.words`.
    a_words: Span
    b_words: Span
    shared_words: tuple[SpanPair, ...] = ()
    substitutions: tuple[SpanPair, ...] = ()
    sentences: tuple[SentencePair, ...] = ()


@dataclass(frozen=True)
class Pair:
    """Two submissions, or a submission (a) and a source or archived submission (b)."""

    a: str
    b: str
    a_share: float
    b_share: float
    strength: float  # of the evidence, for ranking: 0 is none, and there is no upper end
    flagged: bool  # otherwise a weaker lead or, with strength 0, only excluded passages
    matches: tuple[Match, ...]
    evidence: tuple[str, ...] = ()  # what was used: words, frames, sentence vectors, ...
    similarities: dict[str, float] = field(default_factory=dict)  # tiled share, by method
    mark: Mark = ""
    note: str = ""


@dataclass(frozen=True)
class Exclusion:
    """Text that does not count."""

    span: Span
    # template, heading, name block, bibliography, "quoted, cited", "quoted, no citation near",
    # shared by many, or "in a source"
    reason: str


@dataclass(frozen=True)
class Text:
    """A document as it was compared."""

    document: Document
    language: str  # ISO 639-1, or "und"
    words: int  # that are not excluded
    exclusions: tuple[Exclusion, ...] = ()


@dataclass(frozen=True)
class CommonText:
    """Wording that much of the class shares, and the submissions that have it."""

    text: str
    submissions: tuple[str, ...]


@dataclass(frozen=True)
class Result:
    title: str  # what was scanned, or the two files that were compared
    method: str
    is_comparison: bool  # of two files: the report opens on their pair page
    texts: tuple[Text, ...]  # file names are unique among these, whatever their origin
    unread: tuple[Unread, ...]
    pairs: tuple[Pair, ...]  # strongest first; pairs with nothing in common are left out
    groups: tuple[tuple[str, ...], ...] = ()  # three or more submissions joined by flagged pairs
    shared_by_many: tuple[CommonText, ...] = ()
    templates: tuple[str, ...] = ()  # file names
    archived_documents: int = 0  # how many were searched; only those that matched are in `texts`
    anonymised: bool = False

    @property
    def files(self) -> list[Document | Unread]:
        """Every file that was met: those of `texts`, then the unread."""
        return [*(text.document for text in self.texts), *self.unread]

    @property
    def pairs_table(self) -> "pd.DataFrame":
        """The rows of pairs.csv."""
        return tables.pairs(self).frame()

    @property
    def passages_table(self) -> "pd.DataFrame":
        """The rows of passages.csv."""
        return tables.passages(self).frame()

    @property
    def files_table(self) -> "pd.DataFrame":
        """The rows of files.csv."""
        return tables.files(self).frame()
