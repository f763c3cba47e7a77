"""A table of answers as a class: a student for each row, and a file for each answer."""

from collections import Counter
from dataclasses import dataclass, field, replace

from corpora import limits
from corpora.documents import Handin
from corpora.errors import UnreadableError
from corpora.folding import fold
from corpora.notes import counted
from corpora.owners.owner import TABLE_ROW, Owner, Parts, Student
from corpora.owners.titles import is_id
from corpora.tables.columns import Column, Table, is_written, length
from corpora.tables.headings import STUDENT, Role
from corpora.tables.questions import questions
from corpora.tables.sheets import read_sheets
from corpora.times import read_times

_LONGEST_NAME = 6  # words


@dataclass
class Answers:
    cells: list[tuple[str, str, Owner]] = field(default_factory=list)  # name, text and student
    blank: list[Owner] = field(default_factory=list)  # students who wrote nothing
    notes: list[str] = field(default_factory=list)
    lists_students: bool = False  # with no answers, it is a roster, a gradebook or a key


def read_answers(file: str, data: bytes) -> Answers:
    answers, sheets = Answers(), read_sheets(data)
    for sheet in sheets:
        table = Table(sheet.rows)
        is_key = any(column.heading == "file_alias" for column in table.columns)
        answers.lists_students |= bool(table.having(*STUDENT))
        if not is_key and (len(table.numbers) > 1 or table.having(*STUDENT)):
            name = f"{file}/{sheet.name}" if len(sheets) > 1 else file
            _add(answers, table, name, tuple(file.split("/")[:-1]))
    if len(answers.cells) > limits.ZIP_MEMBERS:
        raise UnreadableError(f"too large: a table of over {limits.ZIP_MEMBERS:,} answers")
    return answers


def _add(answers: Answers, table: Table, name: str, home: Parts) -> None:
    asked, passed_over = questions(table)
    if not asked:
        return
    # The time of starting comes before that of handing in, and both before the questions.
    clocks = [c for c in table.columns[: asked[0].column.place] if c.has_times]
    clock = next((c for c in [*table.having(Role.TIME), *clocks[::-1]] if c.has_times), None)
    times, notes = read_times(clock.cells if clock else [""] * len(table.numbers))
    answers.notes += notes + counted(
        "Columns that were not compared, as they seem to hold choices or feedback",
        (column.heading for column in passed_over),
    )
    students = _students(table, name, asked[0].column)
    rows = Counter(student for student, _ in students)
    for at, ((student, ids), time) in enumerate(zip(students, times, strict=True)):
        handin = Handin(TABLE_ROW, rows[student] > 1, ids, time=time, table=name)
        folder = f"{name}/{student.name.removeprefix(f'{name}/').replace('/', ' ')}"
        written = [q for q in asked if is_written(q.column.cells[at])]
        for column, wordings in written:
            owner = Owner(student, home, replace(handin, question=wordings[at]))
            answers.cells.append(
                (f"{folder}/answer {_letters(column.place)}", column.cells[at], owner)
            )
        if not written and not student.name.startswith(f"{name}/"):
            answers.blank.append(Owner(student, home, handin))


def _students(table: Table, name: str, first: Column) -> list[tuple[Student, tuple[str, ...]]]:
    """Each row's student and ids. A row that names nobody is a student of its own."""
    names = _telling([person.name for person in table.people])
    keys = [_telling(column.cells) for column in table.having(Role.EMAIL, Role.ID)]
    if any(names) or len(keys) > 1:  # Microsoft Forms numbers the responses, under "ID"
        keys = [cells for cells in keys if not _counts_rows(cells)]
    if not any(names) and not any(map(any, keys)):
        names = next((c.cells for c in table.columns[: first.place] if _has_names(c)), names)
    known: dict[str, Student] = {}
    students = []
    for at, number in enumerate(table.numbers):
        ids = tuple(dict.fromkeys(cells[at] for cells in keys if cells[at]))
        key = fold(ids[0] if ids else names[at])
        shown = names[at] or (ids[0] if ids else "")
        if not shown or (shown.isdigit() and not is_id(shown)):
            shown = f"{name}/{shown or f'row {number}'}"
        student = Student(shown, fold(ids[0]) if ids else name)
        students.append((known.setdefault(key, student) if key else student, ids))
    return students


def _telling(cells: list[str]) -> list[str]:
    """Without what most rows have, such as "anonymous" or the tutor's address."""
    counts = Counter(cells)
    most = max(2, len(cells) / 2)
    return ["" if counts[c] > most or fold(c) in ("anonymous", "-") else c for c in cells]


def _counts_rows(cells: list[str]) -> bool:
    return all(cell.isdecimal() and int(cell[:9]) <= 2 * len(cells) + 10 for cell in cells)


def _has_names(column: Column) -> bool:
    """Under a heading that is not known: short, and nearly all different."""
    short = all(length(c) <= _LONGEST_NAME and any(map(str.isalpha, c)) for c in column.filled)
    return short and not column.has_times and len(set(column.filled)) > 0.9 * len(column.cells)


def _letters(place: int) -> str:
    """A column as a spreadsheet names it."""
    return (_letters(place // 26 - 1) if place >= 26 else "") + chr(ord("A") + place % 26)
