"""What a run found. Nothing here says who is flagged: `review` works that out."""

from dataclasses import dataclass, field

from corpora.documents import Absent, Document, Unread
from corpora.spans import Passage, Span, WordRange
from frames.annotation import Frame

SpanPair = tuple[Span, Span]  # in a, in b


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
    # Positions among each file's words that are not excluded.
    a_words: WordRange
    b_words: WordRange
    shared_words: tuple[SpanPair, ...] = ()
    substitutions: tuple[SpanPair, ...] = ()
    sentences: tuple[SentencePair, ...] = ()
    # On each side, the citation that gave it its credit or, if it has none, one of something else.
    citations: tuple[Span | None, Span | None] = (None, None)


@dataclass(frozen=True)
class FoundPair:
    """What two submissions, or a submission (a) and a source or archived one (b), both have."""

    a: str
    b: str
    matches: tuple[Match, ...]
    evidence: tuple[str, ...] = ()  # what was used: words, frames, sentence vectors, ...
    similarities: dict[str, float] = field(default_factory=dict)  # tiled share, by method


@dataclass(frozen=True)
class Exclusion:
    """Text that does not count."""

    span: Span
    reason: str


@dataclass(frozen=True)
class CheckedFile:
    """A document, and how much of it was compared."""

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
class Findings:
    title: str  # what was scanned, or the two files that were compared
    method: str
    is_comparison: bool  # of two files: the report opens on their pair page
    texts: tuple[CheckedFile, ...]  # file names are unique among these, whatever their origin
    unread: tuple[Unread, ...]
    pairs: tuple[FoundPair, ...]  # a scan leaves out pairs with nothing in common
    shared_by_many: tuple[CommonText, ...] = ()
    templates: tuple[str, ...] = ()  # file names
    archived_documents: int = 0  # how many were searched; only those that matched are in `texts`
    anonymised: bool = False
    unchecked: tuple[str, ...] = ()  # a sentence for each check that could not run
    notes: tuple[str, ...] = ()  # one for each choice made for the user: see corpora/notes.py
    absent: tuple[Absent, ...] = ()
    course: str = ""

    @property
    def not_checked(self) -> list[str]:
        """`unchecked`, and what the texts' languages did not allow."""
        others = sum(text.language != "en" for text in self.texts)
        frames = (
            "Frames (who does what) are known only for English. "
            f"Files in another language, which were compared without them: {others:,}."
        )
        return [*self.unchecked, *[frames] * bool(others)]

    @property
    def files(self) -> list[Document | Unread]:
        """Every file that was met: those of `texts`, then the unread."""
        return [*(text.document for text in self.texts), *self.unread]

    @property
    def named(self) -> list[Document | Unread]:
        """All that holds a student's name: the files, and as if they were files, the ids,
        the teams and the students who have no file."""
        known: list[Document | Unread | Absent] = [*self.files, *self.absent]
        more = {
            (other.partition("@")[0], one.submission)
            for one in known
            for other in (*one.handin.ids, one.handin.team)
            if other or isinstance(one, Absent)
        }
        return [*self.files, *(Unread(other, student, "") for other, student in sorted(more))]
