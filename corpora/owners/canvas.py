"""Canvas's names: `student_id_upload_file`, or `anon_id_upload_file` under anonymous grading.

People type such names too, as in eng_101_1_ann.txt. So only those are taken for Canvas's that
agree with each other as a real export's must, and the grouping stays a guess.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping

from corpora.documents import Handin
from corpora.groups import connected
from corpora.owners.owner import Owner, Owners, Student
from corpora.owners.sites import Matches, matching

_NAME = re.compile(
    r"(?:(?:LATE_)?anon_(?P<anonymous>[A-Za-z0-9]{4,})"
    r"|(?P<name>[^ ]*?[^A-Z \d_]\d*|)(?:_LATE|_late)?_(?P<id>[1-9]\d*)(?:_question_\d+)?)"
    r"_(?:(?P<upload>[1-9]\d+)_(?P<file>.+)|(?:text|link)\.html$)",
    re.S,
)
_FEW_FILES = 3


def canvas(files: Collection[str], texts: Mapping[str, str]) -> Owners:
    found = _consistent(_outermost(files), texts)
    students = {file: _student(match) for file, (_, match) in found.items()}
    uploads = {match["upload"] or file for file, (_, match) in found.items()}
    if len({student.name for student in students.values()}) < 2 or len(uploads) < 2:
        return {}
    # A concluded course lists a group's upload once for each member.
    uploaders = defaultdict(list)
    for file, (_, match) in found.items():
        uploaders[match["upload"] or file].append(students[file])
    joins = [(some[0], other) for some in uploaders.values() for other in some]
    teams = {
        student: f"team of {min(members).name} ({min(members).mark})"
        for members in connected(students.values(), joins)
        if len(members) > 1
        for student in members
    }
    return {
        file: Owner(one, found[file][0], Handin("Canvas", True, (one.mark,), team, bool(team)))
        for file, one in students.items()
        for team in [teams.get(one, "")]
    }


def _student(match: re.Match[str]) -> Student:
    if match["anonymous"]:
        return Student(f"anon_{match['anonymous']}", match["anonymous"])
    return Student(match["name"] or match["id"], match["id"])


def _outermost(files: Collection[str]) -> Matches:
    """But not a folder with such a name that holds a whole export."""
    found = matching(_NAME, files)
    within: dict[str, dict[str, str]] = defaultdict(dict)
    for file, (home, match) in found.items():
        folder = "/".join((*home, match.string, ""))
        if file.startswith(folder):
            within[folder][file.removeprefix(folder)] = file
    for folder, held in within.items():
        inner = matching(_NAME, held)
        if len({_student(match) for _, match in inner.values()}) > max(1, len(within)):
            found = {file: one for file, one in found.items() if not file.startswith(folder)}
            above = tuple(folder.split("/")[:-1])
            found |= {held[name]: (above + home, match) for name, (home, match) in inner.items()}
    return found


def _consistent(found: Matches, texts: Mapping[str, str]) -> Matches:
    """An id has one name, an upload is one file, and there are more students than one has files."""
    names, contents, uploads = defaultdict(set), defaultdict(set), defaultdict(set)
    for file, (_, match) in found.items():
        name, mark = _student(match)
        names[mark].add(name)
        uploads[name].add(match["upload"])
        text = texts.get(file) if file.endswith(match.string) else None
        contents[match["upload"] or file].add((match["file"], text))
    kept = {
        file: (home, match)
        for file, (home, match) in found.items()
        for name, mark in [_student(match)]
        if len(names[mark]) == len(contents[match["upload"] or file]) == 1
        and len(uploads[name]) <= max(_FEW_FILES, len(uploads))
    }
    return kept if 2 * len(kept) > len(found) else {}
