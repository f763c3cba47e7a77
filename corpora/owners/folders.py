"""Whether a folder is one student's, or holds several: a section, the late ones, the whole class.

A section taken for a student would excuse every copy within it, so doubt goes the other way.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from os.path import commonprefix
from typing import NamedTuple

from corpora.documents import Handin
from corpora.owners.owner import FOLDER, Owner, Owners, Parts, Student, alone
from corpora.owners.titles import Titles, Words, is_stage_folder, stem, without, words
from corpora.owners.vocabulary import GROUPS, LATE, SECTIONS, STAGES, STUDENTS, TEAMS

_FILES_OF_ONE_STUDENT = 10


class _Member(NamedTuple):
    """What a document's path says, from a folder down."""

    person: Words
    is_full_name: bool
    series: Words  # "essay" of essay07.txt
    numbers: Words


def by_folder(
    files: Sequence[str], titles: Titles, home: Parts = (), is_all: bool = True
) -> Owners:
    """The owners of these files, which lie within `home`, and may be all of the class's."""
    inside: dict[str, list[str]] = defaultdict(list)
    owners: Owners = {}
    for file in files:
        first, *rest = file.split("/")[len(home) :]
        if rest:
            inside[first].append(file)
        else:
            owners[file] = alone(file)
    read = {folder: [f for f in held if f in titles.texts] for folder, held in inside.items()}
    loose = [file for file in owners if file in titles.texts]
    beside, in_folders = len(inside) - 1 + len(loose), sum(map(len, read.values()))
    wrappers = {
        folder
        for folder, held in read.items()
        if is_all and (not beside or in_folders == len(held) > 2 * beside)
    }
    shared = wrappers | {
        folder
        for folder, held in read.items()
        if len(held) > max(_FILES_OF_ONE_STUDENT, beside)
        or _is_named_for_many(folder, held, titles)
    }
    if any(len(held) > 1 for folder, held in read.items() if folder not in shared):
        shared = _holding_people(read, loose, titles, len(home), shared)
    teams = {folder for folder in inside if TEAMS & {*words(folder)}}
    for folder, held in inside.items():
        name = re.sub(r"(?i)(?<=.)\.zip$", "", folder)
        if folder not in shared:
            student = Student(name, "/".join((*home, folder)))
            owners |= dict.fromkeys(held, Owner(student, home, Handin(FOLDER, guessed=True)))
            continue
        found = by_folder(held, titles, (*home, folder), folder in wrappers)
        if folder in teams and len(teams) > 1 and len(found) <= _FILES_OF_ONE_STUDENT:
            team = "/".join((*home, name))
            found = {f: owner.noting(team=team, team_guessed=True) for f, owner in found.items()}
        owners |= found
    return owners


def _holding_people(
    read: dict[str, list[str]], loose: list[str], titles: Titles, depth: int, shared: set[str]
) -> set[str]:
    """The `shared` folders, and those beside them whose files are named for different people."""
    members = {folder: _members(folder, held, titles, depth + 1) for folder, held in read.items()}
    everywhere = [*members.values(), _members("", loose, titles, depth)]
    people = Counter(person for some in everywhere for person in {one.person for one in some})
    numbered = Counter(key for some in everywhere for key in {(m.series, m.numbers) for m in some})
    run_on = Counter(series for (series, numbers), n in numbered.items() if numbers and n == 1)

    def has_people(some: set[_Member]) -> bool:
        """Names that every folder has are those of the parts of an assignment."""
        named = {one.person for one in some if one.person}
        is_own = any(people[person] == 1 for person in named)
        return len(named) > 1 and (is_own or len(named) > len(read))

    def has_numbered_people(folder: str, some: set[_Member]) -> bool:
        """Parts are numbered afresh in each folder; students' numbers run on beyond it."""
        is_group = GROUPS & {*words(folder)}
        sizes = Counter(series for series, _ in {(m.series, m.numbers) for m in some if m.numbers})
        own = Counter(m.series for m in some if m.numbers and numbered[m.series, m.numbers] == 1)
        return any(
            is_group
            or STUDENTS & {*series}
            or size > max(2, len(read))
            or 1 < own[series] < run_on[series]
            for series, size in sizes.items()
            if size > 1
        )

    shared = shared | {
        folder for folder, some in members.items() if has_numbered_people(folder, some)
    }
    doubted = {folder for folder, some in members.items() if has_people(some)} - shared
    among_students = len(read) > 2 * len(shared | doubted)
    return shared | {
        folder
        for folder in doubted
        if not (among_students and titles.is_full_name(words(stem(folder)), read[folder]))
        or len({one.person for one in members[folder] if one.is_full_name}) > 1
    }


def _is_named_for_many(folder: str, held: list[str], titles: Titles) -> bool:
    title = words(stem(folder))
    if is_stage_folder(folder, LATE):
        return bool((STAGES | LATE) & {*title}) or not any(map(str.isdigit, title))
    if not (SECTIONS | LATE) & {*title}:
        return False
    return all(len(word) == 1 for word in titles.naming(title, held))


def _members(folder: str, held: list[str], titles: Titles, depth: int) -> set[_Member]:
    paths = [file.split("/") for file in held]
    below = max(depth, len(commonprefix([path[:-1] for path in paths])))  # noqa: RUF071 (lists)
    own = STAGES | {word for word in words(stem(folder)) if not word.isdigit()}
    members = set()
    for file, path in zip(held, paths, strict=True):
        parts = [without(words(stem(part)), STAGES) for part in path[below:]]
        named = (tuple(w for w in titles.naming(part, [file]) if w not in own) for part in parts)
        person = next(filter(None, named), ())
        part = next((part for part in parts if any(map(str.isdigit, part))), ())
        series = tuple(word for word in part if not word.isdigit())
        numbers = tuple(filter(str.isdigit, part))
        members.add(_Member(person, titles.is_full_name(person, ()), series, numbers))
    return members
