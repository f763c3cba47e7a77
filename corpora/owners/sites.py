"""The names that Moodle, Blackboard, Brightspace and Microsoft Teams give to students' files."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from os.path import commonprefix

from corpora.documents import Handin
from corpora.owners.owner import Owner, Owners, Parts, Student, files_by_student
from corpora.owners.titles import words
from corpora.owners.vocabulary import GROUPS
from corpora.receipts import ATTEMPT, Receipt
from corpora.times import read_times

# Those who are in no group hand in as the default group, which has no id.
_MOODLE = re.compile(r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]", re.S)
_BRIGHTSPACE = re.compile(r"(?P<id>\d+)-\d+ - (?P<name>.+?) - (?P<time>[^-]*\d[^-]*)", re.S)
_BRIGHTSPACE_CLOCK = re.compile(r"(.*\d{4},? \d\d?)[:_]?(\d\d\b(?: [AP]M)?).*", re.S)
_TEAMS = re.compile(r"(?P<home>(?:.*/)?(?:Submitted|Working) files)/(?P<name>[^/]+)/[^/]+/", re.I)
_TEAMS_VERSION = re.compile(r"Version \d+/")

Matches = dict[str, tuple[Parts, re.Match[str]]]  # by file: the folder it lies in, and its name


def matching(pattern: re.Pattern[str], files: Collection[str]) -> Matches:
    """The outermost part of each path that fits: what lies within it, the student named."""
    found: Matches = {}
    for file in files:
        parts = file.split("/")
        for depth, part in enumerate(parts):
            if match := pattern.match(part):
                found[file] = tuple(parts[:depth]), match
                break
    return found


def moodle(files: Collection[str], texts: Mapping[str, str]) -> Owners:
    found = matching(_MOODLE, [file for file in files if "_assignsubmission_" in file])
    exports: dict[Parts, Owners] = defaultdict(dict)
    for file, (home, match) in found.items():
        student = Student(match["name"], match["id"] or "/".join(home))
        exports[home][file] = Owner(student, home, Handin("Moodle"))
    owners: Owners = {}
    for export in exports.values():
        work = {
            student: sorted(
                (file.rpartition("_assignsubmission_")[2], texts.get(file)) for file in own
            )
            for student, own in files_by_student(export).items()
        }
        if not all("-" in student.name for student in work):  # then Anne-Marie is no team
            work = {student: own for student, own in work.items() if _is_group(student.name)}
        teams = _moodle_teams(work, 1)
        for file, owner in export.items():
            team = teams.get(owner.student, "")
            owners[file] = owner.noting(team=team, team_guessed=bool(team))
    return owners


def _moodle_teams(work: Mapping[Student, object], dashes: int) -> dict[Student, str]:
    """Older Moodles give every member "Group-Name", with the same files. Either may have dashes."""
    members = defaultdict(list)
    for student in work:
        if student.name.count("-") >= dashes:
            members["-".join(student.name.split("-")[:dashes])].append(student)
    teams: dict[Student, str] = {}
    for team, some in members.items():
        is_team = len(some) > 1 and (_is_group(team) or all(work[s] == work[some[0]] for s in some))
        finer = _moodle_teams({student: work[student] for student in some}, dashes + 1)
        may_be_finer = finer and all(student.name.count("-") > dashes for student in some)
        teams |= dict.fromkeys(some, team) if is_team and not may_be_finer else finer
    return teams


def _is_group(name: str) -> bool:
    title = words(name)
    return len(title) > 1 and not GROUPS.isdisjoint(title)


def blackboard(files: Collection[str], receipts: Mapping[str, Receipt]) -> Owners:
    attempts = matching(ATTEMPT, files)
    attempt = {"attempt", *(attempts[file][1]["word"] for file in receipts if file in attempts)}
    attempts = {file: found for file, found in attempts.items() if found[1]["word"] in attempt}
    known = {
        match["who"]: receipts[file]
        for file, (_, match) in attempts.items()
        if file in receipts and file.endswith(match.string)
    }
    # Both the title and a user name may hold underscores. The title is what all files share.
    title = commonprefix([match["who"] for _, match in attempts.values()])  # noqa: RUF071
    owners = {}
    for file, (home, match) in attempts.items():
        receipt = known.get(match["who"], Receipt("", "", ""))
        user = receipt.user or match["who"].removeprefix(f"{title.rpartition('_')[0]}_")
        time = "{}-{}-{} {}:{}:{}".format(*match["time"].split("-"))
        handin = Handin("Blackboard", ids=(user,), time=time)
        owners[file] = Owner(Student(receipt.student or user or match["who"], user), home, handin)
    return owners


def brightspace(files: Collection[str]) -> Owners:
    found = matching(_BRIGHTSPACE, files)
    clocks = [_BRIGHTSPACE_CLOCK.sub(r"\1:\2", match["time"]) for _, match in found.values()]
    return {
        file: Owner(Student(match["name"], match["id"]), home, Handin("Brightspace", time=time))
        for (file, (home, match)), time in zip(found.items(), read_times(clocks)[0], strict=True)
    }


def is_brightspace_index(name: str, names: Sequence[str]) -> bool:
    """Brightspace lists the submissions in a page beside them."""
    folder = name.removesuffix("index.html")
    return name.rpartition("/")[2] == "index.html" and any(
        other.startswith(folder) and _BRIGHTSPACE.match(other, len(folder)) for other in names
    )


def microsoft_teams(files: Collection[str]) -> Owners:
    """Submitted files/student/assignment/Version 1/..., and Working files/student/assignment/..."""
    found = {file: match for file in files if (match := _TEAMS.match(file))}
    if not any(_TEAMS_VERSION.match(file, match.end()) for file, match in found.items()):
        return {}
    return {
        file: Owner(Student(match["name"], "/".join(home)), home, Handin("Microsoft Teams"))
        for file, match in found.items()
        for home in [tuple(match["home"].split("/")[:-1])]
    }
