"""What is said of a student beside their share: who they are, and what of theirs was not read."""

from collections import defaultdict
from collections.abc import Iterator

from corpora.documents import Document, Handin, Unread
from corpora.owners.owner import NOBODY
from reports.findings import Findings
from reports.result import Student

NOTHING, BY_TEAM = "nothing handed in", "handed in by team"


def everyone(findings: Findings) -> Iterator[Student]:
    """Each student met, with no share yet."""
    files: dict[str, list[Document | Unread]] = defaultdict(list)
    for file in findings.files:
        if file.origin == "submission" and file.handin.basis != NOBODY:
            files[file.submission].append(file)
    for name, own in files.items():
        gaps = [(f, f.reason if isinstance(f, Unread) else f.unread_part) for f in own]
        reasons = [why if f.name == name else f"{f.name}: {why}" for f, why in gaps if why]
        is_read = any(isinstance(file, Document) for file in own)
        status = "unread" if not is_read else "partly read" if reasons else "read"
        yield _student(name, [file.handin for file in own], status, "; ".join(reasons))
    teams = {file.handin.team for own in files.values() for file in own} - {""}
    for one in findings.absent:
        yield _student(
            one.submission, [one.handin], BY_TEAM if one.handin.team in teams else NOTHING
        )


def _student(name: str, handins: list[Handin], status: str, reason: str = "") -> Student:
    ids = [known for handin in handins for known in handin.ids]
    team, time = max(one.team for one in handins), max(one.time for one in handins)
    return Student(name, None, False, 0, status, (), reason, ids[0] if ids else "", team, time)
