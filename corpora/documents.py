"""What reading a file gives: a document, or the reason why there is none."""

from dataclasses import dataclass
from typing import Literal

from corpora.spans import Span

Origin = Literal["submission", "source", "archive"]

SAME_SUBMISSION, SAME_TEAM = "same submission", "same team"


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
class Handin:
    """What is known of how a file was handed in, beyond whose it is."""

    basis: str = ""  # what told whose it is: a course site, the roster, its folder, ...
    guessed: bool = False  # then it is compared with its submission's other files
    ids: tuple[str, ...] = ()  # the student's number, user name or e-mail address
    team: str = ""
    team_guessed: bool = False
    time: str = ""  # as 2025-03-04 10:11:12, by the export's clock
    table: str = ""  # if it is one answer from a table of them
    question: str = ""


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
    handin: Handin = Handin()


@dataclass(frozen=True)
class Unread:
    name: str
    submission: str
    reason: str
    origin: Origin = "submission"
    handin: Handin = Handin()


@dataclass(frozen=True)
class Absent:
    """A student whom the roster or a table lists, and who has no file."""

    submission: str
    handin: Handin = Handin()


def are_compared(a: Document, b: Document) -> bool:
    """Whether a scan looks for matches between these two files at all."""
    one, other = a.handin, b.handin
    if one.table == other.table and one.question != other.question:
        return False
    return _submission(a) != _submission(b) or one.guessed or other.guessed


def why_shared(a: Document, b: Document) -> str:
    """Why their matches are to be expected, and do not count; or nothing."""
    if _submission(a) == _submission(b):
        return SAME_SUBMISSION
    return SAME_TEAM if author(a) == author(b) else ""


def author(file: Document) -> tuple[str, ...]:
    """The same for all the files of a team, which is one voice in its class."""
    is_teams = file.handin.team and file.origin == "submission"
    return (file.handin.team,) if is_teams else _submission(file)


def _submission(file: Document) -> tuple[str, ...]:
    return file.origin, file.label, file.submission
