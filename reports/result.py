"""Findings as `review` has weighed them: all that a report shows."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from reports.findings import Findings, FoundPair
from reports.submissions import Submissions
from reports.tables import Table, columns

if TYPE_CHECKING:
    import pandas as pd

Mark = Literal["", "follow up", "referred", "no concern"]  # the instructor's, on a pair


@dataclass(frozen=True)
class Pair(FoundPair):
    a_share: float = 0.0
    b_share: float = 0.0
    strength: float = 0.0  # of the evidence, for ranking: 0 is none, and there is no upper end
    flagged: bool = False  # otherwise a weaker lead or, with strength 0, nothing that counts
    mark: Mark = ""
    note: str = ""


@dataclass(frozen=True)
class Student:
    submission: str
    share: float | None  # from all sources together; None if nothing of theirs was read
    flagged: bool
    words: int
    status: str  # read, partly read or unread
    sources: tuple[str, ...]  # whom or what the passages that count match, strongest first


@dataclass(frozen=True)
class Result(Findings):
    pairs: tuple[Pair, ...]  # strongest first
    groups: tuple[tuple[str, ...], ...] = ()  # three or more submissions joined by flagged pairs
    students: tuple[Student, ...] = ()  # flagged first, then by share

    @property
    def pairs_table(self) -> "pd.DataFrame":
        """The rows of pairs.csv."""
        return _pairs(self).frame()

    @property
    def passages_table(self) -> "pd.DataFrame":
        """The rows of passages.csv."""
        return _passages(self).frame()

    @property
    def students_table(self) -> "pd.DataFrame":
        """The rows of students.csv."""
        return _students(self).frame()

    @property
    def files_table(self) -> "pd.DataFrame":
        """The rows of files.csv."""
        return _files(self).frame()


def _pairs(result: Result) -> Table:
    sides = Submissions(result).sides
    return Table(
        columns(
            "a b a_share:float b_share:float flagged:bool strength:float passages:int"
            " b_origin b_label evidence mark note"
        ),
        [
            (
                *(pair.a, pair.b, pair.a_share, pair.b_share, pair.flagged, pair.strength),
                sum(not match.passage.excluded for match in pair.matches),
                *(b.origin, b.label, ", ".join(pair.evidence), pair.mark, pair.note),
            )
            for pair in result.pairs
            for b in sides(pair)[1:]
        ],
    )


def _passages(result: Result) -> Table:
    documents = {text.document.name: text.document for text in result.texts}
    return Table(
        columns(
            "a a_start:int a_end:int b b_start:int b_end:int kind score:float excluded flagged:bool"
            " b_origin b_label credit"
        ),
        [
            (
                *(p.a, *p.a_span, p.b, *p.b_span, p.kind, p.score, p.excluded, pair.flagged),
                *(documents[p.b].origin, documents[p.b].label, p.credit),
            )
            for pair in result.pairs
            for p in (match.passage for match in pair.matches)
        ],
    )


def _students(result: Result) -> Table:
    return Table(
        columns("submission share:float flagged:bool words:int status sources"),
        [
            (s.submission, s.share, s.flagged, s.words, s.status, "; ".join(s.sources))
            for s in result.students
        ],
    )


def _files(result: Result) -> Table:
    unread = [
        (file.name, file.submission, "unread", file.reason, file.origin, "", "", 0, "")
        for file in result.unread
    ]
    read = [
        (
            *(file.name, file.submission, "partly read" if file.unread_part else "read"),
            *(file.unread_part, file.origin, file.label),
            *(text.language, text.words, ", ".join(one.kind for one in file.disguises)),
        )
        for text in result.texts
        for file in [text.document]
    ]
    names = "file submission status reason origin label language words:int disguises"
    return Table(columns(names), [*unread, *read])


CSV_FILES = {
    "pairs.csv": _pairs,
    "passages.csv": _passages,
    "students.csv": _students,
    "files.csv": _files,
}
