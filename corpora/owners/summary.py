"""Says how a class's files were grouped."""

from collections import defaultdict
from collections.abc import Mapping

from corpora.notes import counted, note
from corpora.owners.owner import (
    FILE_NAME,
    FOLDER,
    GUESSES,
    NOBODY,
    OWN_FILE,
    ROSTER,
    TABLE_ROW,
    Owners,
    Student,
)

_HOW = {
    OWN_FILE: "Each file was taken for one student's",
    FILE_NAME: "Files were grouped by the names in their titles, which is a guess",
    FOLDER: "Each folder was taken for one student's, which is a guess",
    TABLE_ROW: "Each row of a table was taken for one student's, and compared question by question",
    ROSTER: "Files were grouped by the roster",
}


def summary(owners: Owners, labels: Mapping[Student, str]) -> list[str]:
    files: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    teams: dict[tuple[bool, str], set[str]] = defaultdict(set)
    for file, (student, _, handin) in owners.items():
        if handin.basis != NOBODY:
            files[handin.basis][labels[student]].append(file)
        if handin.team:
            teams[handin.team_guessed, handin.team].add(labels[student])
    notes = [_grouping(basis, students) for basis, students in files.items()]
    homes = {o.home for o in owners.values() if o.handin.basis in GUESSES}
    if len(homes) > 1:
        folders = sorted("/".join(home) for home in homes if home)
        notes += counted("Folders taken to hold several students' work", folders)
    for guessed, how in ((False, "Teams"), (True, "Teams, by a guess")):
        listed = [f"{t}: {', '.join(sorted(m))}" for (g, t), m in teams.items() if g == guessed]
        notes += counted(f"{how}, whose members' matches with each other do not count", listed)
    return notes


def _grouping(basis: str, students: Mapping[str, list[str]]) -> str:
    how = _HOW.get(basis, f"Files were grouped as {basis} names them")
    files = sum(map(len, students.values()))
    unit = "Answers" if basis == TABLE_ROW else "Files"
    joined = [
        f"{student}: {', '.join(own)}"
        for student, own in students.items()
        if len(own) > 1 and basis in (FILE_NAME, FOLDER)
    ]
    return note(f"{how}. {unit}: {files:,}; students: {len(students):,}.", joined)
