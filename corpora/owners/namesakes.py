"""Joins what one student handed in under several names: a draft and a final, a Word file and its
PDF, Google Classroom's "Ann Lee - Essay" and "Ann Lee - Notes". Each such join is a guess."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

from corpora.groups import connected
from corpora.owners.owner import (
    FILE_NAME,
    GUESSES,
    NOBODY,
    OWN_FILE,
    Owner,
    Owners,
    Parts,
    Student,
    files_by_student,
)
from corpora.owners.titles import Titles, Words, as_written, is_stage_folder, stem, without, words
from corpora.owners.vocabulary import LATE, STAGES, WORKS

_DASH = re.compile(r" [-–—] |_-_")
_DUPLICATE = re.compile(r" ?\(\d\d?\)$")  # what a download adds to a name that is taken
_MOST_FILES = 6  # that a name joins
_MOST_FOLDERS = 10  # a name that more folders have is not looked at to compare them


@dataclass(eq=False)
class _Work:
    """A file that stands alone, or a student's files so far."""

    owner: Owner
    files: list[str]
    person: str = ""  # the part of its title that is a full name

    @property
    def is_file(self) -> bool:
        return self.owner.handin.basis == OWN_FILE

    @cached_property
    def title(self) -> str:
        name = self.owner.student.name
        return _DUPLICATE.sub("", stem(name.rpartition("/")[2])) if self.is_file else name

    @cached_property
    def place(self) -> Parts:
        """Its section. A folder of drafts or of late work is none."""
        return tuple(part for part in self.owner.home if not is_stage_folder(part, LATE))

    @cached_property
    def stage(self) -> Words:
        """What says which version it is, in its own name or its folders'."""
        parts = [words(part) for part in (*self.owner.home, self.title)]
        return tuple(word for part in parts if STAGES & {*part} for word in part)


def with_namesakes_joined(owners: Owners, titles: Titles) -> Owners:
    works = [
        _Work(owners[files[0]], files)
        for files in files_by_student(owners).values()
        if owners[files[0]].handin.basis != NOBODY
    ]
    by_dash = _name_people(works, titles)
    sets = [*_of_one_person(works), *_versions(works, titles)]
    joins = [(some[0], other) for some in sets if _may_be_one(some) for other in some[1:]]
    joined = dict(owners)
    for some in connected(works, joins):
        if len(some) > 1 or some[0] in by_dash:
            student = _student(some)
            for work in some:
                basis = FILE_NAME if work.is_file else work.owner.handin.basis
                for file in work.files:
                    owner = owners[file].noting(basis=basis, guessed=True)
                    joined[file] = owner._replace(student=student)
    return joined


def _name_people(works: list[_Work], titles: Titles) -> set[_Work]:
    """Sets each one's `person`. Returns the files that follow the class in having it by a dash."""
    files = [work for work in works if work.is_file]
    dashed = {work: pieces for work in files if len(pieces := _DASH.split(work.title)) > 1}

    def variety(end: int) -> int:
        named = {titles.naming(words(pieces[end]), w.files) for w, pieces in dashed.items()}
        return len(named - {()}) + sum(len(name) > 1 for name in named)

    end = max((0, -1), key=variety)  # a class has more names than titles
    for work in works:
        title = dashed[work][end] if work in dashed else work.title
        name = without(words(title), STAGES | LATE | WORKS if work.is_file else STAGES | LATE)
        if titles.is_full_name(name, work.files if work.is_file else ()):
            work.person = as_written(title, name)
    named = {work for work in dashed if work.person}
    people = Counter(words(work.person) for work in named)
    is_usual = len(people) > 1 and 2 * len(named) > len(files)
    return {w for w in named if is_usual and people[words(w.person)] == 1}


def _of_one_person(works: list[_Work]) -> Iterator[list[_Work]]:
    named = {work: tuple(sorted(words(work.person))) for work in works if work.person}
    section = _sections(named)
    sets = defaultdict(list)
    for work, name in named.items():
        sets[section[work.place], name].append(work)
    students = len(sets) + len(works) - len(named)
    return (some for some in sets.values() if _are_few(some, students))


def _sections(named: dict[_Work, Words]) -> dict[Parts, Hashable]:
    """Folders that hold mostly the same people are stages of one section, whatever their names."""
    places: dict[Words, set[Parts]] = defaultdict(set)
    for work, name in named.items():
        places[name].add(work.place)
    sizes = Counter(place for some in places.values() for place in some)
    few = (sorted(some) for some in places.values() if len(some) <= _MOST_FOLDERS)
    in_both = Counter(two for some in few for two in combinations(some, 2))
    alike = [two for two, n in in_both.items() if n > max(1, min(map(sizes.__getitem__, two)) / 2)]
    return {place: some[0] for some in connected(sizes, alike) for place in some}


def _versions(works: list[_Work], titles: Titles) -> Iterator[list[_Work]]:
    """Titles that differ only in the version. "Essay draft" and "Essay final" are anybody's, so
    the title must be a full name, or of the kind that tells this class's students apart."""
    sets = defaultdict(list)
    for work in works:
        sets[work.place, without(words(work.title), STAGES)].append(work)
    staged = [
        (title, some)
        for (_, title), some in sets.items()
        if len({work.stage for work in some}) > 1 and _are_few(some, len(sets) + 1)
    ]
    if not staged or len(sets) == 1:
        return
    named = {t for (_, t), some in sets.items() if titles.naming(t, some[0].files)}
    numbered = {t for t, _ in staged if any(word.isdigit() or len(word) == 1 for word in t)}
    by_name = 2 * sum(title in named for _, title in sets) > len(sets)
    for title, some in staged:
        is_named = title in named and (by_name or titles.is_full_name(title, some[0].files))
        if is_named or (title in numbered and len(numbered) > 1):
            yield some


def _are_few(works: list[_Work], students: int) -> bool:
    """A class has more students than a student has files."""
    return len(works) <= min(_MOST_FILES, students)


def _may_be_one(works: list[_Work]) -> bool:
    """Two that one export tells apart are two people."""
    exports = [(w.owner.home, w.owner.handin.basis) for w in works if _is_exported(w)]
    return len(exports) == len(set(exports))


def _is_exported(work: _Work) -> bool:
    return work.owner.handin.basis not in GUESSES


def _student(works: list[_Work]) -> Student:
    first = max(works, key=lambda work: (_is_exported(work), bool(work.person)))
    if _is_exported(first):
        return first.owner.student
    name = first.person or as_written(first.title, without(words(first.title), STAGES))
    return Student(name, first.owner.student.mark or first.owner.student.name)
