"""A sheet as columns under their headings, and the student of each row."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from corpora.errors import UnreadableError
from corpora.folding import fold
from corpora.tables.headings import Role, role_of
from corpora.tables.sheets import Rows
from corpora.times import from_serial, is_time

_EMAIL = re.compile(r"[^\s@]+@[^\s@]+\.\w+")
_UNSPACED = re.compile("[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff]{1,2}")
_WHOLE = re.compile(r"(?<=\d)[.,]0+$")
_LAST_HEADING_ROW = 20
_LONGEST_NAME = 8  # words
# Rows that course sites and people add among the students.
_NO_STUDENT = re.compile(
    r"points possible|student, test|test student|(overall |group )?average|(grand )?totals?:?|sum"
)


def length(text: str) -> int:
    """In words, also of a script that has no spaces."""
    return len(_UNSPACED.sub(" x ", text).split())


def is_written(cell: str) -> bool:
    """Moodle writes a dash for no answer."""
    return any(map(str.isalnum, cell))


class Person(NamedTuple):
    name: str
    ids: tuple[str, ...]  # the e-mail address last


@dataclass(frozen=True, eq=False)
class Column:
    place: int  # from 0
    heading: str
    cells: list[str]

    @cached_property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if is_written(cell)]

    @cached_property
    def role(self) -> Role | None:
        role = role_of(self.heading)
        if role in (Role.FEEDBACK, Role.FILE):
            return role
        if self.mostly([bool(_EMAIL.fullmatch(cell)) for cell in self.filled]):
            return Role.EMAIL
        is_prose = role and self.mostly([length(c) > 3 * _LONGEST_NAME for c in self.filled])
        return None if is_prose else role

    @property
    def has_times(self) -> bool:
        return self.mostly(list(map(is_time, self.filled)))

    @staticmethod
    def mostly(verdicts: list[bool]) -> bool:
        return 2 * sum(verdicts) > len(verdicts)


class Table:
    def __init__(self, rows: Rows) -> None:
        filled = [(number, row) for number, row in enumerate(rows, 1) if any(map(is_written, row))]
        at = _heading_row([row for _, row in filled[:_LAST_HEADING_ROW]])
        headings = [] if at is None else filled[at][1]
        body = [(n, row) for n, row in filled[0 if at is None else at + 1 :] if row != headings]
        for number, row in body:
            if headings and any(row[len(headings) :]):
                cause = f"row {number} has more cells than the headings"
                raise UnreadableError(f"{cause}: put a cell with a separator in quotation marks")
        body = [(n, row) for n, row in body if not _NO_STUDENT.fullmatch(fold(_first(row)))]
        self.numbers = [number for number, _ in body]  # of the rows, as a spreadsheet shows them
        self.columns = [
            _column(place, _cell(headings, place), [_cell(row, place) for _, row in body])
            for place in range(max([len(headings), *(len(row) for _, row in body)]))
        ]

    def having(self, *roles: Role) -> list[Column]:
        return [column for role in roles for column in self.columns if column.role is role]

    def cells(self, *roles: Role) -> list[str]:
        """For each row, the first that is filled among the columns with these roles."""
        columns = [column.cells for column in self.having(*roles)]
        return [_first([cells[at] for cells in columns]) for at in range(len(self.numbers))]

    @cached_property
    def people(self) -> list[Person]:
        names, given, surnames = map(self.cells, (Role.NAME, Role.GIVEN_NAME, Role.SURNAME))
        ids = [column.cells for column in self.having(Role.ID, Role.EMAIL)]
        people = []
        for at, (name, first, last) in enumerate(zip(names, given, surnames, strict=True)):
            # Beside a column for one half of the name, "Name" is the other half.
            first, last = (half or name for half in (first, last))
            whole = max(first, last, key=len) if first in last or last in first else ""
            known = tuple(dict.fromkeys(cells[at] for cells in ids if cells[at]))
            people.append(Person(" ".join((whole or f"{first} {last}").split()), known))
        return people


def _column(place: int, heading: str, cells: list[str]) -> Column:
    """A spreadsheet may have saved an id or a time as a bare number."""
    role = role_of(heading)
    if role in (Role.ID, Role.TEAM, Role.GROUP):
        cells = [_WHOLE.sub("", cell) for cell in cells]
    elif role is Role.TIME:
        cells = list(map(from_serial, cells))
    return Column(place, " ".join(heading.split()), cells)


def _heading_row(rows: Rows) -> int | None:
    """Past any title above it. None if the first row is a student's already."""
    widest = max((sum(map(bool, row)) for row in rows), default=0)
    roles = Counter({at: len({*map(role_of, row)} - {None}) for at, row in enumerate(rows)})
    wide = [at for at, row in enumerate(rows) if 2 * sum(map(bool, row)) > widest or roles[at] > 1]
    if not wide:
        return None
    best = max(wide, key=lambda at: roles[at])
    is_data = any(_EMAIL.fullmatch(c) or is_time(c) for c in rows[best]) or _is_answer(rows[best])
    return None if is_data and not roles[best] else best


def _is_answer(row: list[str]) -> bool:
    return any(length(cell) > 30 and "?" not in cell for cell in row)


def _cell(row: list[str], place: int) -> str:
    return row[place] if place < len(row) else ""


def _first(cells: list[str]) -> str:
    return next(filter(None, cells), "")
