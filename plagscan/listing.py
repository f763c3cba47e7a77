"""`list_files`: whose each file would be in a scan, so that it can be corrected first."""

from dataclasses import dataclass
from pathlib import Path

from corpora.collection import collect_class
from corpora.documents import Document, Unread
from corpora.owners.owner import NOBODY
from corpora.owners.roster import RosterSource, read_roster
from corpora.paths import File
from plagscan.progress import Listener, Progress


@dataclass(frozen=True)
class ListedFile:
    """Also a row of a roster."""

    file: str  # empty for a student who has none
    student: str  # empty for a file that is nobody's, such as a gradebook
    team: str
    time: str
    basis: str  # what told whose it is
    guessed: bool
    reason: str  # why the file, or part of it, cannot be read
    id: str = ""  # the student's, if a course site or the roster gave one


def list_files(
    submissions: File,
    *,
    roster: RosterSource | None = None,
    jobs: int | None = None,
    progress: Listener = lambda _: None,
) -> list[ListedFile]:
    """Each file of a folder or zip with its student, by name; then the students who have none."""
    stated = None if roster is None else read_roster(roster)
    documents, unread, absent, _ = collect_class(
        Path(submissions),
        "submission",
        jobs,
        lambda n: progress(Progress("Opening files", n)),
        stated,
    )
    files: list[Document | Unread] = [*documents, *unread]
    return [_listed(file) for file in sorted(files, key=lambda file: file.name.split("/"))] + [
        ListedFile("", name, known.team, "", known.basis, False, "", *known.ids[:1])
        for name, known in ((one.submission, one.handin) for one in absent)
    ]


def _listed(file: Document | Unread) -> ListedFile:
    known = file.handin
    student = "" if known.basis == NOBODY else file.submission
    reason = file.reason if isinstance(file, Unread) else file.unread_part
    guessed = known.guessed or known.team_guessed
    facts = known.team, known.time, known.basis, guessed, reason
    return ListedFile(file.name, student, *facts, known.ids[0] if known.ids else "")
