"""Gives files to the students of a roster: those that it states, then by name or id."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from corpora.documents import Handin
from corpora.errors import input_error
from corpora.folding import fold
from corpora.notes import counted
from corpora.owners.lookup import Lookup
from corpora.owners.owner import (
    GUESSES,
    NOBODY,
    OWN_FILE,
    ROSTER,
    Owner,
    Owners,
    files_by_student,
)
from corpora.owners.roster import Claim, Enrolled, Roster
from corpora.owners.titles import stem, words
from corpora.owners.vocabulary import GENERIC


class Enrolment(NamedTuple):
    owners: Owners
    absent: list[Owner]
    notes: list[str]


def enrolled(owners: Owners, roster: Roster) -> Enrolment:
    lookup = Lookup(roster.students)
    stated, missing = _stated(owners, roster, lookup)
    rest = {f: o for f, o in owners.items() if f not in stated and o.handin.basis != NOBODY}
    found = dict(owners)
    for file, (one, claim) in stated.items():
        found[file] = _given(owners[file], one, roster, claim.time, claim.guessed)
    by_name = _by_name(rest, lookup)
    for one, files in by_name.items():
        is_joined = len({owners[f].student for f in files}) > 1 or any(c.files for c in one.claims)
        for file in files:
            guessed = is_joined or owners[file].handin.guessed
            found[file] = _given(owners[file], one, roster, one.claims[0].time, guessed)

    teams = {"".join(words(one.team)): one for one in roster.students if one.team}
    strangers = []
    for file in rest.keys() - {file for files in by_name.values() for file in files}:
        if member := teams.get("".join(words(_title(owners[file])))):
            found[file] = owners[file].noting(team=member.team, team_guessed=member.team_guessed)
        else:
            strangers.append(owners[file].student.name)
    present = {owner.student for owner in found.values()}
    absent = [
        Owner(one.student, (), Handin(ROSTER, ids=one.ids, team=one.team))
        for one in roster.students
        if one.student not in present
    ]
    notes = counted("Submissions that fit nobody on the roster", sorted(set(strangers)))
    notes += counted("Files on the roster that were not found", missing)
    return Enrolment(found, absent, roster.notes + notes)


def _given(owner: Owner, one: Enrolled, roster: Roster, time: str, guessed: bool) -> Owner:
    ids = tuple(dict.fromkeys(one.ids + owner.handin.ids))
    owner = owner.noting(basis=ROSTER, guessed=guessed, ids=ids, time=time or owner.handin.time)
    if roster.states_teams:
        owner = owner.noting(team=one.team, team_guessed=one.team_guessed)
    return owner._replace(student=one.student)


def _stated(
    owners: Owners, roster: Roster, lookup: Lookup
) -> tuple[dict[str, tuple[Enrolled, Claim]], list[str]]:
    """The files that the roster names, and the names that fit none. A file beats its folder."""
    places: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for file in owners:
        for spelling, place in _spellings(file):
            places[spelling][place].append(file)
    claimed: list[tuple[str, list[str], Enrolled, Claim]] = []
    missing = []
    for one in roster.students:
        for claim in one.claims:
            for typed in _listed(claim.files, places):
                fitting = places.get(_plain(typed), {})
                exact = [place for place in fitting if place == typed]
                exact = exact or [place for place in fitting if fold(place) == _plain(typed)]
                theirs = exact or [
                    p for p in fitting if len(fitting) == 1 or one in lookup.within(p)
                ]
                if fitting and not theirs:
                    cause = f"'{typed}' fits {len(fitting)} files; give its folder too"
                    raise input_error(roster.name, cause)
                claimed += [(place, fitting[place], one, claim) for place in theirs]
                missing += [] if fitting else [typed]
    stated: dict[str, tuple[Enrolled, Claim]] = {}
    first: dict[str, Enrolled] = {}
    for place, files, one, claim in sorted(claimed, key=lambda claimant: len(claimant[0])):
        other = first.setdefault(place, one)
        if other is one:
            stated |= dict.fromkeys(files, (one, claim))
        elif not one.team or one.team != other.team:
            cause = f"'{place}' is given to {other.name} and to {one.name}, who are not one team"
            raise input_error(roster.name, cause)
    return stated, missing


def _spellings(file: str) -> Iterator[tuple[str, str]]:
    """How a roster may name the file or a folder above it: with fewer folders, or no extension."""
    parts = file.split("/")
    for end in range(1, len(parts) + 1):
        place = "/".join(parts[:end])
        for start in range(end):
            spelling = fold("/".join(parts[start:end]))
            yield from ((one, place) for one in dict.fromkeys([spelling, stem(spelling)]))


def _plain(typed: str) -> str:
    return fold(typed).replace("\\", "/").removeprefix("./").strip("/")


def _listed(cell: str, known: Iterable[str]) -> Iterator[str]:
    """A cell may list several files, and a file's name may hold what parts them."""
    if _plain(cell) in known:
        yield cell
    elif mark := next((mark for mark in "\n;|," if mark in cell), None):
        for piece in cell.split(mark):
            yield from _listed(piece.strip(), known)
    elif shorter := re.match(r"[^/\\]*[/\\](.+)", cell):  # from a folder above the scanned one
        yield next((one for one in _listed(shorter[1], known) if _plain(one) in known), cell)
    elif cell:
        yield cell


def _title(owner: Owner) -> str:
    name = owner.student.name
    return stem(name.rpartition("/")[2]) if owner.handin.basis == OWN_FILE else name


def _is_only(one: Enrolled, owner: Owner) -> bool:
    """Ann Lee and Ann Ray cannot both be the roster's Ann."""
    known = {*words(" ".join((one.name, *one.ids))), *GENERIC}
    return all(word in known or word.isdigit() for word in words(_title(owner)))


def _by_name(owners: Owners, lookup: Lookup) -> dict[Enrolled, list[str]]:
    sure: dict[Enrolled, list[list[str]]] = defaultdict(list)
    likely: dict[Enrolled, list[list[str]]] = defaultdict(list)
    for files in files_by_student(owners).values():
        owner = owners[files[0]]
        if one := lookup.named(_title(owner), owner.handin.ids):
            sure[one].append(files)
            continue
        # A folder that was taken for a student may hold several after all.
        within = {file: lookup.within(file) for file in files if owner.handin.basis in GUESSES}
        for file, fitting in within.items():
            for one in fitting if len(fitting) == 1 else ():
                sure[one].append([file])
        if not any(within.values()) and (one := lookup.partly_named(_title(owner))):
            likely[one].append(files)
    found = {one: works[0] for one, works in likely.items() if len(works) == 1}
    for one, works in sure.items():
        if len(words(one.name)) == 1 and len(works) + any(c.files for c in one.claims) > 1:
            works = [files for files in works if _is_only(one, owners[files[0]])]
        exports = [(o.home, o.handin.basis) for o in (owners[files[0]] for files in works)]
        exports = [export for export in exports if export[1] not in GUESSES]
        if len(exports) == len(set(exports)):  # or the course site knows them for two people
            found[one] = [file for files in works for file in files]
    return found
