"""Which columns of a table hold answers in the students' own words."""

import re
from collections import Counter, defaultdict
from typing import NamedTuple

from corpora.tables.columns import Column, Table, length
from corpora.tables.headings import Role

_SHORTEST_ANSWER = 8  # words, of the longest in a column
_LONGEST_OPTION = 25
_MOSTLY = 2 / 3
_BETWEEN_OPTIONS = re.compile(r"[;,\n]")
_TWO_SENTENCES = re.compile(r"[.!?؟।] +\w|[。！？]\w")
_UPLOAD = re.compile(r"(?:https?://\S+\s*)+|[^\n]{1,250}\.(?i:docx?|pdf|txt|odt|rtf|md|html?|zip)")
_NUMBERED = re.compile(r"\D{1,25}?(\d+)")
_CANVAS_ID = re.compile(r"^\d+: ")


class Question(NamedTuple):
    column: Column
    wordings: list[str]  # for each row: Moodle may draw a question at random


def questions(table: Table) -> tuple[list[Question], list[Column]]:
    """The questions, and the columns that are as wordy but seem to hold given text."""
    wordy = [column for column in table.columns if _is_wordy(column)]
    asked = _moodle_questions(table.columns)
    given = {column for _, beside in asked.values() for column in beside}
    found = [
        Question(column, asked[column][0] if column in asked else _wordings(column))
        for column in wordy
        if column not in given and column.role is None and not _is_choice(column)
    ]
    compared = {question.column for question in found}
    return found, [column for column in wordy if column not in compared and column not in given]


def _is_wordy(column: Column) -> bool:
    return column.role in (None, Role.FEEDBACK) and any(
        length(cell) >= _SHORTEST_ANSWER and not _UPLOAD.fullmatch(cell) for cell in column.filled
    )


def _wordings(column: Column) -> list[str]:
    wording = _CANVAS_ID.sub("", column.heading) or f"Column {column.place + 1}"
    return [wording] * len(column.cells)


def _options(cell: str) -> set[str]:
    return {piece.strip() for piece in _BETWEEN_OPTIONS.split(cell)}


def _repeated(column: Column) -> float:
    """The share of its text that another row has too."""
    rows = Counter(option for cell in column.filled for option in _options(cell))
    sizes = [(len(option) * count, count) for option, count in rows.items()]
    return sum(size for size, count in sizes if count > 1) / max(1, sum(size for size, _ in sizes))


def _is_choice(column: Column) -> bool:
    """Ticked from a list. Copied answers repeat too, but options are a sentence at most."""
    return (
        len(column.filled) > 2
        and not any(_TWO_SENTENCES.search(cell) for cell in column.filled)
        and all(length(one) <= _LONGEST_OPTION for cell in column.filled for one in _options(cell))
        and _repeated(column) > _MOSTLY
    )


def _moodle_questions(columns: list[Column]) -> dict[Column, tuple[list[str], list[Column]]]:
    """For "Response 1": the cells of "Question 1", and the columns of given text beside it.
    In another language, the response is the column that varies most."""
    slots = defaultdict(list)
    for column in columns:
        if column.filled and (numbered := _NUMBERED.fullmatch(column.heading)):
            slots[numbered[1]].append(column)
    found = {}
    for slot in slots.values():
        named = [column for column in slot if column.heading.lower().startswith("response")]
        wordy = [column for column in slot if _is_wordy(column) and not column.role]
        if len(slot) < 2 or not wordy:
            continue
        response = max(named or wordy, key=lambda c: (len(set(c.filled)), c is slot[1]))
        beside = [
            column
            for column in slot
            if abs(column.place - response.place) == 1 and (named or _repeated(column) > _MOSTLY)
        ]
        asking = [c for c in beside if c.place < response.place and min(map(length, c.filled)) > 2]
        found[response] = asking[0].cells if asking else _wordings(response), beside
    return found
