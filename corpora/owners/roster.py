"""A roster, from a file or from rows in memory: the students, their ids, teams and files."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field, is_dataclass
from pathlib import Path
from typing import Any, NamedTuple

from corpora.errors import UnreadableError, input_error
from corpora.folding import fold
from corpora.notes import counted
from corpora.owners.owner import Student
from corpora.paths import File
from corpora.tables.columns import Table
from corpora.tables.headings import STUDENT, Role
from corpora.tables.sheets import Rows, cell_text, read_sheets
from corpora.times import read_times
from corpora.walking import read_bytes

RosterSource = File | Iterable[Any]  # rows are mappings or dataclasses

LARGEST_TEAM = 8  # under the heading "group"; a larger one is a section
_NO_TEAM = re.compile(
    r"\W*|0|n/?a|no|none|no (team|group)|individual|solo|alone|tb[acd]|unassigned"
)


class Claim(NamedTuple):
    """One row's files, as they were typed."""

    files: str
    time: str
    guessed: bool  # as rows from `list_files` say


@dataclass(eq=False)
class Enrolled:
    name: str
    ids: tuple[str, ...]
    team: str = ""
    team_guessed: bool = False
    claims: list[Claim] = field(default_factory=list)

    @property
    def student(self) -> Student:
        return Student(self.name, self.ids[0] if self.ids else "roster")


class Roster(NamedTuple):
    name: str  # for errors
    students: list[Enrolled]
    states_teams: bool
    notes: list[str]


def read_roster(source: RosterSource) -> Roster:
    name = os.fspath(source) if isinstance(source, str | os.PathLike) else "the roster"
    try:
        if isinstance(source, str | os.PathLike):
            sheets = [sheet.rows for sheet in read_sheets(read_bytes(Path(source)))]
        else:
            sheets = [_rows(source)]
        tables = [table for table in map(Table, sheets) if table.having(*STUDENT)]
        if not tables:
            raise UnreadableError("no column has a heading such as student, name, id or email")
        return _roster(name, tables)
    except UnreadableError as reason:
        raise input_error(name, reason) from None


def _rows(records: Iterable[Any]) -> Rows:
    rows = [asdict(r) if is_dataclass(r) and not isinstance(r, type) else r for r in records]
    if not all(isinstance(row, Mapping) for row in rows):
        raise UnreadableError("each row must be a dictionary, or one that list_files gave")
    headings = list(dict.fromkeys(heading for row in rows for heading in row)) or ["student"]

    def cell(value: object) -> str:
        return "\n".join(map(str, value)) if isinstance(value, list | tuple) else cell_text(value)

    return [list(map(str, headings)), *([cell(row.get(h)) for h in headings] for row in rows)]


def _roster(name: str, tables: list[Table]) -> Roster:
    by_name: dict[str, list[Enrolled]] = defaultdict(list)
    spellings: dict[str, str] = {}
    notes = []
    for table in tables:
        times, remarks = read_times(table.cells(Role.TIME))
        notes += remarks
        is_group = not table.having(Role.TEAM)
        teams = table.cells(Role.GROUP if is_group else Role.TEAM)
        columns = [column.cells for column in table.having(Role.FILE)]
        for at, guess in enumerate(table.cells(Role.GUESSED)):
            person, ids = table.people[at]
            files = "\n".join(cells[at] for cells in columns if cells[at])
            if not person and not ids:
                continue
            one = _enrol(by_name[fold(person or ids[0])], person or ids[0], ids)
            guessed = fold(guess) in ("true", "yes", "1")
            one.claims.append(Claim(files, times[at], guessed))
            if not _NO_TEAM.fullmatch(key := " ".join(fold(teams[at]).split()).rstrip(".")):
                team = spellings.setdefault(key, teams[at])
                if one.team not in ("", team):
                    raise UnreadableError(f"row {table.numbers[at]}: {one.name} is in two teams")
                one.team, one.team_guessed = team, is_group or guessed
    students = [one for namesakes in by_name.values() for one in namesakes]
    if not students and name != "the roster":
        raise UnreadableError("it lists no student")
    if not any(table.having(Role.TEAM) for table in tables):
        notes += _without_sections(students)
    states_teams = any(t.having(Role.TEAM) for t in tables) or any(s.team for s in students)
    return Roster(name, students, states_teams, notes)


def _enrol(namesakes: list[Enrolled], name: str, ids: tuple[str, ...]) -> Enrolled:
    """A student may have several rows. Only an id tells two of one name apart."""
    for one in namesakes:
        if not ids or not one.ids or fold(ids[0]) in map(fold, one.ids):
            one.ids = tuple(dict.fromkeys(one.ids + ids))
            return one
    namesakes.append(Enrolled(name, ids))
    return namesakes[-1]


def _without_sections(students: list[Enrolled]) -> list[str]:
    """Course sites list tutorial groups under the same heading as project groups."""
    sizes = Counter(one.team for one in students if one.team)
    if max(sizes.values(), default=0) <= LARGEST_TEAM:
        return []
    for one in students:
        one.team, one.team_guessed = "", False
    return counted(
        'Groups taken for sections, not teams (for teams, head the column "team")', sizes
    )
