"""Works out whose each file is, from a course site's naming or from the folders."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from os.path import commonprefix
from typing import NamedTuple

from corpora.receipts import Receipt

_MOODLE = re.compile(r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_(?:file|onlinetext)", re.S)
_BRIGHTSPACE = re.compile(r"(?P<id>\d+)-\d+ - (?P<name>.+?) - [^-]*\d", re.S)
_CANVAS = re.compile(r"(?P<name>.+?)(?:_LATE|_late)?_(?P<id>\d+)_(?:\d+_|text\b|link\b)", re.S)
_BLACKBOARD = re.compile(r"(?P<who>.+?)_attempt_\d{4}(?:-\d\d){5}", re.S)
RECEIPT_NAME = re.compile(r"_attempt_\d{4}(?:-\d\d){5}\.txt$")

_FILES_OF_ONE_STUDENT = 10  # a folder that holds more may be a section of the class

Parts = tuple[str, ...]


class Student(NamedTuple):
    name: str
    mark: str  # tells apart two students of one name


def submissions(
    names: Sequence[str],
    readable: Collection[str],
    receipts: Mapping[str, Receipt],
    by_folder: bool,
) -> dict[str, str]:
    """The submission of each file. A file that stands alone is its own, under its own name."""
    paths = [tuple(name.split("/")) for name in names]
    if len(paths) == 1 and len(paths[0]) == 1:
        return {names[0]: names[0]}
    by_part = _course_site_students({part for path in paths for part in path}, receipts)
    owners: dict[Parts, Student] = {}
    for path in paths:
        if student := next((by_part[part] for part in path if part in by_part), None):
            owners[path] = student
    if by_folder:
        rest = [path for path in paths if path not in owners]
        documents = {path for path in rest if "/".join(path) in readable}
        owners |= _folder_students(rest, documents, depth=0)
    namesakes = Counter(student.name for student in set(owners.values()))
    namesakes.update(name for name, path in zip(names, paths, strict=True) if path not in owners)
    labels = {
        s: s.name if namesakes[s.name] == 1 else f"{s.name} ({s.mark})" for s in owners.values()
    }
    return {
        name: labels[owners[path]] if path in owners else name
        for name, path in zip(names, paths, strict=True)
    }


def is_course_site_index(name: str, names: Sequence[str]) -> bool:
    """Brightspace lists the submissions in a page beside them."""
    folder = name.removesuffix("index.html")
    return name.rpartition("/")[2] == "index.html" and any(
        other.startswith(folder) and _BRIGHTSPACE.match(other, len(folder)) for other in names
    )


def _course_site_students(parts: set[str], receipts: Mapping[str, Receipt]) -> dict[str, Student]:
    """The file and folder names that a course site made, and whom each belongs to."""
    students = _blackboard(parts, receipts)
    for pattern in (_MOODLE, _BRIGHTSPACE):
        students |= _matching(pattern, parts - students.keys())
    canvas = _matching(_CANVAS, parts - students.keys())
    # "essay_2024_03_ann" fits Canvas's pattern too. In a real export an id has one name,
    # and not everybody has the same name.
    people = set(canvas.values())
    names_of_id = Counter(student.mark for student in people)
    if len({student.name for student in people}) > 1 and max(names_of_id.values()) == 1:
        students |= canvas
    return students


def _matching(pattern: re.Pattern[str], parts: set[str]) -> dict[str, Student]:
    found = ((part, pattern.match(part)) for part in parts)
    return {part: Student(match["name"], match["id"]) for part, match in found if match}


def _blackboard(parts: set[str], receipts: Mapping[str, Receipt]) -> dict[str, Student]:
    who = {part: match["who"] for part in parts if (match := _BLACKBOARD.match(part))}
    known = {
        who[part]: Student(receipt.student or receipt.user, receipt.user)
        for name, receipt in receipts.items()
        if (part := name.rpartition("/")[2]) in who
    }
    # Both the title and a user name may hold underscores. The title is what all files share.
    title = commonprefix(list(who.values())).rpartition("_")[0]  # noqa: RUF071 (not paths)
    students = {}
    for part, title_and_user in who.items():
        user = title_and_user.removeprefix(f"{title}_")
        students[part] = known.get(title_and_user, Student(user, user))
    return students


def _folder_students(paths: list[Parts], documents: set[Parts], depth: int) -> dict[Parts, Student]:
    """Each folder at this depth is a student's, unless it wraps the class or a section of it."""
    inside = defaultdict(list)
    for path in paths:
        if len(path) > depth + 1:
            inside[path[: depth + 1]].append(path)
    sizes = {folder: len(documents.intersection(held)) for folder, held in inside.items()}
    beside = len(inside) - 1 + sum(len(path) == depth + 1 for path in documents.intersection(paths))
    in_folders = sum(sizes.values())
    owners: dict[Parts, Student] = {}
    for folder, held in inside.items():
        is_wrapper = not beside or in_folders == sizes[folder] > 2 * beside
        if is_wrapper or sizes[folder] > max(_FILES_OF_ONE_STUDENT, beside):
            owners |= _folder_students(held, documents, depth + 1)
        else:
            name = re.sub(r"(?i)(?<=.)\.zip$", "", folder[-1])
            owners |= dict.fromkeys(held, Student(name, "/".join(folder)))
    return owners
