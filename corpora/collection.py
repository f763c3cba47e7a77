"""Reads everything in a file, a folder or a zip, and says whose each file is."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from corpora.decoding import decode, normalise
from corpora.documents import Absent, Document, Origin, Unread
from corpora.errors import InputError, UnreadableError, input_error
from corpora.formats.detection import LINK
from corpora.formats.stubs import why_stub
from corpora.owners.answers import read_answers
from corpora.owners.enrolment import enrolled
from corpora.owners.guessing import owners_of
from corpora.owners.namesakes import with_namesakes_joined
from corpora.owners.owner import (
    FOLDER,
    NOBODY,
    OWN_FILE,
    Owner,
    Owners,
    alone,
    labels,
    with_one_team_each,
)
from corpora.owners.roster import Roster
from corpora.owners.sites import is_brightspace_index
from corpora.owners.summary import summary
from corpora.owners.titles import Titles
from corpora.reading import Outcome, read_entries
from corpora.receipts import Receipt, has_receipts_name, read_receipt
from corpora.tables.sheets import SUFFIXES
from corpora.walking import Entry, walk

_NO_ANSWER = "empty: a Blackboard receipt with no typed answer"
_CLASS_LIST = "a list of students with no written answers, such as a roster, a gradebook or a key"


class Collection(NamedTuple):
    documents: list[Document]
    unread: list[Unread]
    absent: list[Absent]
    notes: list[str]  # on how the files were grouped


@dataclass
class _Files:
    outcomes: dict[str, Outcome]
    owners: Owners = field(default_factory=dict)
    absent: list[Owner] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def titles(self) -> Titles:
        return Titles({n: d.text for n, d in self.outcomes.items() if isinstance(d, Document)})


def collect(
    path: str | os.PathLike[str],
    origin: Origin = "submission",
    jobs: int | None = None,
    on_file: Callable[[int], None] = lambda count: None,
) -> tuple[list[Document], list[Unread]]:
    """The documents and the files that could not be read, each in order of name.

    Raises InputError only if `path` itself is missing, or is a zip that cannot be used.
    """
    return collect_class(Path(path), origin, jobs, on_file)[:2]


def collect_class(
    path: Path,
    origin: Origin = "submission",
    jobs: int | None = None,
    on_file: Callable[[int], None] = lambda count: None,
    roster: Roster | None = None,
) -> Collection:
    try:
        files = _read(path, jobs, on_file, are_readings=origin == "source")
        _open_tables(files, path, jobs)
    except UnreadableError as reason:
        raise input_error(path, reason) from None
    if origin != "source":
        files.owners = with_namesakes_joined(files.owners, files.titles)
    if roster:  # it knows the class better than a table's blank rows do
        files.owners, files.absent, notes = enrolled(files.owners, roster)
        files.notes += notes
    files.owners = with_one_team_each(files.owners)

    present = {owner.student for owner in files.owners.values()}
    absent = {one.student: one.handin for one in files.absent if one.student not in present}
    names = labels([*present, *absent])
    documents, unread = [], []
    for file, outcome in files.outcomes.items():
        student, _, handin = files.owners[file]
        if isinstance(outcome, Document):
            own = replace(outcome, name=file, submission=names[student])
            documents.append(replace(own, origin=origin, handin=handin))
        else:
            unread.append(Unread(file, names[student], str(outcome), origin, handin))
    notes = summary(files.owners, names) + list(dict.fromkeys(files.notes))
    return Collection(documents, unread, [Absent(names[s], h) for s, h in absent.items()], notes)


def nothing_readable(path: Path, unread: Sequence[Unread]) -> InputError:
    cause = f"; {unread[0].name}: {unread[0].reason}" if unread else ""
    return input_error(path, f"holds no readable document{cause}")


def _read(
    path: Path, jobs: int | None, on_file: Callable[[int], None], are_readings: bool
) -> _Files:
    names: list[str] = []
    receipts: dict[str, Receipt] = {}

    def noting(entries: Iterable[Entry]) -> Iterator[Entry]:
        for entry in entries:
            names.append(entry.name)
            on_file(len(names))
            if receipt := _receipt(entry):
                receipts[entry.name] = receipt
                entry = _typed("answer.html", receipt.answer)
            yield entry

    read = read_entries(noting(_distinct(walk(path))), jobs)
    files = _Files(
        {n: one for n, one in zip(names, read, strict=True) if not is_brightspace_index(n, names)}
    )
    files.owners = owners_of(list(files.outcomes), files.titles, receipts, are_readings)
    empty = {name for name, receipt in receipts.items() if not receipt.answer}
    with_files = {owner.student for name, owner in files.owners.items() if name not in empty}
    for name in empty:
        files.outcomes[name] = UnreadableError(_NO_ANSWER)
        if files.owners[name].student in with_files:
            del files.outcomes[name], files.owners[name]
    return files


def _open_tables(files: _Files, path: Path, jobs: int | None) -> None:
    """A table of answers gives way to its answers, unless it is part of one student's work."""
    tables = {name for name in files.owners if name.lower().endswith(SUFFIXES)}
    has_folders = any(o.handin.basis == FOLDER for n, o in files.owners.items() if n not in tables)
    bases = (OWN_FILE,) if has_folders else (OWN_FILE, FOLDER)
    tables = {name for name in tables if files.owners[name].handin.basis in bases}
    # Walked again, rather than keep every spreadsheet of a class in memory.
    for name, content in _distinct(walk(path)) if tables else ():
        if name not in tables or not isinstance(content, bytes):
            continue
        try:
            answers = read_answers(name, content)
        except UnreadableError as reason:
            files.outcomes[name] = reason
            continue
        if answers.cells:
            del files.outcomes[name], files.owners[name]
            cells = [c.name for c in _distinct(Entry(cell, b"") for cell, _, _ in answers.cells)]
            read = _read_cells([text for _, text, _ in answers.cells], jobs)
            files.outcomes |= zip(cells, read, strict=True)
            files.owners |= zip(cells, (owner for _, _, owner in answers.cells), strict=True)
            files.absent += answers.blank
            files.notes += answers.notes
        elif answers.lists_students:
            files.outcomes[name] = UnreadableError(_CLASS_LIST)
            files.owners[name] = alone(name, NOBODY)


def _read_cells(texts: list[str], jobs: int | None) -> Iterator[Outcome]:
    """A file that holds only a name is not checked, but a name may well be an answer."""
    read = read_entries((_typed("answer.txt", text) for text in texts), jobs)
    for text, outcome in zip(texts, read, strict=True):
        is_brief = not isinstance(outcome, Document) and why_stub(text) not in ("", LINK)
        yield Document("", text, "") if is_brief else outcome


def _typed(name: str, answer: str) -> Entry:
    return Entry(name, answer.encode("utf-8-sig", "replace"))


def _distinct(entries: Iterable[Entry]) -> Iterator[Entry]:
    """A zip can hold one name twice, and two undecodable names can come out the same."""
    taken: set[str] = set()
    copies: Counter[str] = Counter()
    for wanted, content in entries:
        name = wanted
        while name in taken:
            copies[wanted] += 1
            suffix = PurePosixPath(wanted).suffix
            name = f"{wanted.removesuffix(suffix)} ({copies[wanted] + 1}){suffix}"
        taken.add(name)
        yield Entry(name, content)


def _receipt(entry: Entry) -> Receipt | None:
    if isinstance(entry.content, bytes) and has_receipts_name(entry.name):
        return read_receipt(normalise(decode(entry.content)), entry.name)
    return None
