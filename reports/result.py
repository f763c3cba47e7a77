"""Findings as `review` has weighed them: all that a report shows."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from reports.findings import Findings, FoundPair
from reports.submissions import Submissions
from reports.tables import Table, columns

if TYPE_CHECKING:
    import pandas as pd

Mark = Literal["", "follow up", "referred", "no concern"]  # the instructor's, on a pair
GRAVEST_FIRST: tuple[Mark, ...] = ("referred", "follow up", "no concern", "")


@dataclass(frozen=True)
class Pair(FoundPair):
    a_share: float = 0.0
    b_share: float = 0.0
    strength: float = 0.0  # of the evidence, for ranking: 0 is none, and there is no upper end
    flagged: bool = False  # otherwise a weaker lead or, with strength 0, nothing that counts
    mark: Mark = ""
    note: str = ""
    expected: str = ""  # same submission or same team: nothing counts, and it is shown apart
    doubtful: bool = False  # it would be flagged, but for a guess at whose the files are
    a_time: str = ""  # when the matching files were first handed in
    b_time: str = ""

    @property
    def first(self) -> str:
        """Who handed in first, if that is known."""
        if not (self.a_time and self.b_time) or self.a_time == self.b_time or self.a == self.b:
            return ""
        return self.a if self.a_time < self.b_time else self.b


@dataclass(frozen=True)
class Student:
    submission: str
    share: float | None  # from all sources together; None if nothing of theirs was read
    flagged: bool
    words: int
    status: str  # read, partly read, unread, nothing handed in, or handed in by team
    sources: tuple[str, ...]  # whom or what the passages that count match, strongest first
    reason: str = ""  # what was not read, and why
    id: str = ""
    team: str = ""
    time: str = ""  # of their last file
    mark: Mark = ""  # the gravest on the pairs for which they are flagged


@dataclass(frozen=True)
class Result(Findings):
    pairs: tuple[Pair, ...]  # strongest first
    groups: tuple[tuple[str, ...], ...] = ()  # three or more submissions joined by flagged pairs
    students: tuple[Student, ...] = ()  # flagged first, then by share
    # As a report was written: how many saved decisions held, and a line for each that did not.
    decisions_applied: int = 0
    decisions_lapsed: tuple[str, ...] = ()

    @property
    def flagged_alone(self) -> list[Student]:
        """The students who are flagged though none of their pairs is."""
        paired = {name for pair in self.pairs if pair.flagged for name in (pair.a, pair.b)}
        return [one for one in self.students if one.flagged and one.submission not in paired]

    @property
    def doubts(self) -> list[str]:
        """Where a wrong guess would excuse a copy, unless the instructor has marked the pair."""
        documents = {text.document.name: text.document for text in self.texts}
        found = []
        for pair in (pair for pair in self.pairs if pair.doubtful and not pair.mark):
            longest = max(pair.matches, key=lambda match: match.a_words.length).passage
            team = documents[longest.a].handin.team
            found.append(
                f"{longest.a} and {longest.b}, taken for one student's"
                if pair.a == pair.b
                else f"{team}, taken for one team"
            )
        return list(dict.fromkeys(found))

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
            " b_origin b_label evidence mark note expected doubtful:bool a_time b_time first"
        ),
        [
            (
                *(pair.a, pair.b, pair.a_share, pair.b_share, pair.flagged, pair.strength),
                sum(not match.passage.excluded for match in pair.matches),
                *(b.origin, b.label, ", ".join(pair.evidence), pair.mark, pair.note),
                *(pair.expected, pair.doubtful, pair.a_time, pair.b_time, pair.first),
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
        columns(
            "submission share:float flagged:bool words:int status sources reason id team time mark"
        ),
        [
            (
                *(s.submission, s.share, s.flagged, s.words, s.status, "; ".join(s.sources)),
                *(s.reason, s.id, s.team, s.time, s.mark),
            )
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
    known = [file.handin for file in result.unread] + [t.document.handin for t in result.texts]
    return Table(
        columns(
            "file submission status reason origin label language words:int disguises"
            " basis guessed:bool team time question"
        ),
        [
            (*row, one.basis, one.guessed or one.team_guessed, one.team, one.time, one.question)
            for row, one in zip([*unread, *read], known, strict=True)
        ],
    )


CSV_FILES = {
    "pairs.csv": _pairs,
    "passages.csv": _passages,
    "students.csv": _students,
    "files.csv": _files,
}
