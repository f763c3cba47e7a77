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
from corpora.owners.titles import Titles, Words, is_id, is_stage_folder, stem, without, words
from corpora.owners.vocabulary import GROUPS, LATE, PARTS, SECTIONS, STAGES, STUDENTS, TEAMS

_FILES_OF_ONE_STUDENT = 10
_MOST_SECTIONS = 6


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

    def has_students_numbers(folder: str) -> bool:
        is_group = GROUPS & {*words(folder)}
        return any(
            is_group or STUDENTS & {*series} or size > max(2, len(read))
            for series, size in _series(members[folder]).items()
        )

    def may_have_people(some: set[_Member]) -> bool:
        """The parts of an assignment have the same names and numbers in every folder."""
        named = {one.person for one in some if one.person}
        is_own = any(people[person] == 1 for person in named)
        own = _series({one for one in some if numbered[one.series, one.numbers] == 1})
        runs_on = any(size < run_on[series] for series, size in own.items())
        return runs_on or (len(named) > 1 and (is_own or len(named) > len(read)))

    shared = shared | set(filter(has_students_numbers, read))
    doubted = {folder for folder, some in members.items() if may_have_people(some)} - shared
    is_odd = len(read) > 2 * len(shared | doubted)

    def is_a_students(folder: str) -> bool:
        """Students title their files anyhow, and a class has more of them than of sections."""
        title = words(stem(folder))
        if sum(one.is_full_name for one in members[folder]) > 1 or GROUPS & {*title}:
            return False
        are_many = len(read) > max(_MOST_SECTIONS, len(read[folder]))
        if titles.is_full_name(title, ()):
            return is_odd or are_many
        return are_many and not is_odd

    return shared | {folder for folder in doubted if not is_a_students(folder)}


def _series(members: set[_Member]) -> dict[Words, int]:
    """How many numbers each series has. Pages and chapters are nobody's."""
    sizes = Counter(series for series, _ in {(m.series, m.numbers) for m in members if m.numbers})
    return {series: n for series, n in sizes.items() if n > 1 and PARTS.isdisjoint(series)}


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
        numbers = tuple(filter(is_id, part)) or tuple(filter(str.isdigit, part))
        members.add(_Member(person, titles.is_full_name(person, ()), series, numbers))
    return members
