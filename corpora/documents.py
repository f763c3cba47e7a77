"""What reading a file gives: a document, or the reason why there is none."""

from dataclasses import dataclass
from typing import Literal

from corpora.spans import Span

Origin = Literal["submission", "source", "archive"]


@dataclass(frozen=True)
class Disguise:
    """A trick that hides copying from a word-for-word check."""

    kind: str  # look-alike letters, zero-width characters, hidden text or odd spaces
    count: int
    example: str


@dataclass(frozen=True)
class Footnote:
    span: Span  # of its own text
    anchor: int  # the offset of its mark in the body


@dataclass(frozen=True)
class Document:
    name: str  # the path relative to what was scanned, with forward slashes
    text: str  # with LF line ends; every offset counts into this
    submission: str  # the student, or the file's name when it stands alone
    origin: Origin = "submission"
    label: str = ""  # an archived document's course and term
    page_starts: tuple[int, ...] = ()
    headings: tuple[Span, ...] = ()  # as marked up in the file
    block_quotes: tuple[Span, ...] = ()  # as marked up in the file
    disguises: tuple[Disguise, ...] = ()
    footnotes: tuple[Footnote, ...] = ()  # and endnotes, as marked up in the file
    unread_part: str = ""  # what of the file could not be read, and why


@dataclass(frozen=True)
class Unread:
    name: str
    submission: str
    reason: str
    origin: Origin = "submission"


def are_compared(a: Document, b: Document) -> bool:
    """Whether a scan looks for matches between these two files at all."""
    return (a.origin, a.label, a.submission) != (b.origin, b.label, b.submission)


def why_shared(a: Document, b: Document) -> str:
    """Why their matches are to be expected, and do not count; or nothing."""
    return "" if are_compared(a, b) else "same submission"
