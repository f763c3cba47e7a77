"""One file's student, until all are known and each can be given a name of their own."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple, Self

from corpora.documents import Handin

Parts = tuple[str, ...]  # of a path

# The bases that are not a course site's name.
OWN_FILE, FILE_NAME, FOLDER = "own file", "file name", "folder"
TABLE_ROW, ROSTER, NOBODY = "table row", "roster", "nobody"
GUESSES = (OWN_FILE, FILE_NAME, FOLDER)


class Student(NamedTuple):
    name: str
    mark: str  # tells apart two students of one name


class Owner(NamedTuple):
    student: Student
    home: Parts  # the folder in which the student's file or folder lies
    handin: Handin

    def noting(self, **changes: Any) -> Self:
        return self._replace(handin=replace(self.handin, **changes))


Owners = dict[str, Owner]  # by file


def alone(file: str, basis: str = OWN_FILE) -> Owner:
    return Owner(Student(file, ""), tuple(file.split("/")[:-1]), Handin(basis))


def files_by_student(owners: Mapping[str, Owner]) -> dict[Student, list[str]]:
    files = defaultdict(list)
    for file, owner in owners.items():
        files[owner.student].append(file)
    return files


def with_one_team_each(owners: Owners) -> Owners:
    """A file that came apart from the others is the team's too."""
    teams = {owner.student: owner.handin for owner in owners.values() if owner.handin.team}
    return owners | {
        file: owner.noting(team=known.team, team_guessed=known.team_guessed)
        for file, owner in owners.items()
        if (known := teams.get(owner.student))
    }


def labels(students: Iterable[Student]) -> dict[Student, str]:
    """A submission's name for each."""
    distinct = dict.fromkeys(students)
    namesakes = Counter(student.name for student in distinct)
    return {
        one: f"{one.name} ({one.mark})" if namesakes[one.name] > 1 and one.mark else one.name
        for one in distinct
    }
