"""Tells a class that is archived already from another class that has some of its texts.

A name proves little, as every year has an essay.txt, and a text proves nothing, as it may be
copied. So an archived class is the same class when most submissions agree in both, and they are
too many to be copiers.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from hashlib import blake2b

import numpy as np

from corpora.documents import Document
from corpora.owners.owner import GUESSES
from corpora.owners.titles import Titles, stem, words
from corpora.owners.vocabulary import STUDENTS
from plagscan.analysis.analysis import Analysis
from plagscan.archive.indexing import packed_fingerprints
from plagscan.archive.store import FINGERPRINT, Archive, Record

LEAST_KEPT = 0.5  # of a revised file's wording was in the archived one
ENOUGH_TO_AGREE = 3  # submissions; one or two may have been copied, name and all


def student(document: Document) -> str:
    """The same in a folder and in its zip, and for a file saved again in another format."""
    name = plain_name(document.submission.rpartition("/")[2])
    return re.sub(r"(?<=.)\.\w+$", "", name) if document.submission == document.name else name


def plain_name(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def digest(text: str) -> str:
    return blake2b(text.encode(errors="replace"), digest_size=16).hexdigest()


def recognise(
    archive: Archive,
    documents: Sequence[Document],
    is_revision: Callable[[int, Record], bool] = lambda place, record: False,
    is_adding: bool = False,
) -> list[tuple[int, Record]]:
    """The archived files of these very students in this very class, by place in `documents`."""
    namesakes = list(_namesakes(archive, documents))
    digests = {place: digest(documents[place].text) for place in dict(namesakes)}
    agreeing: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for place, record in namesakes:
        if record.digest == digests[place] or is_revision(place, record):
            agreeing[record.class_id][documents[place].submission].add(record.submission)
    size = len({document.submission for document in documents})

    def is_same(class_id: str, submissions: Mapping[str, set[str]]) -> bool:
        if 2 * len(submissions) <= min(size, archive.class_size(class_id)):
            return False
        if len(submissions) >= ENOUGH_TO_AGREE:
            return True
        own = [document for document in documents if document.submission in submissions]
        if 2 * len(submissions) > size:
            return is_adding or size > 1 or any(map(_has_a_name, own))
        # A course site or a roster says that this very student handed it in both times.
        return all(
            file.handin.basis not in GUESSES
            and file.submission in submissions[file.submission]
            and _has_a_name(file)
            for file in own
        )

    same = {class_id: some for class_id, some in agreeing.items() if is_same(class_id, some)}
    # A wholly new text is still that student's. But several years may have been added in one
    # folder, so where one namesake agrees, the others are other people.
    return [
        (place, record)
        for place, record in namesakes
        if record.class_id in same
        and record.submission
        in same[record.class_id].get(documents[place].submission, {record.submission})
    ]


def own_files(archive: Archive, students: Sequence[Analysis]) -> list[Record]:
    """The archived copies and drafts of a scan's submissions."""

    def is_revision(place: int, record: Record) -> bool:
        # Only counted words, or a form that all fill in would make every year's class the same.
        now = packed_fingerprints(students[place].words)["key"]
        stored = archive.content("fingerprints", FINGERPRINT.itemsize, record.id)
        before = np.frombuffer(stored, FINGERPRINT)["key"]
        return bool(np.isin(now, before).sum() > LEAST_KEPT * len(now))

    documents = [text.document for text in students]
    own = {record for _, record in recognise(archive, documents, is_revision)}
    return sorted(own | set(_whole_tables(archive, documents, is_revision)))


def _whole_tables(
    archive: Archive, documents: Sequence[Document], is_revision: Callable[[int, Record], bool]
) -> Iterator[Record]:
    """The first release archived a table of answers as one text."""
    answers = defaultdict(list)
    for place, document in enumerate(documents):
        if document.handin.table:
            answers[stem(plain_name(document.handin.table.rpartition("/")[2]))].append(place)
    for record in archive.namesakes(answers, ()):
        places = answers[record.student]
        if 2 * sum(is_revision(place, record) for place in places) > len(places):
            yield record


def _has_a_name(document: Document) -> bool:
    """Unlike essay.txt or essay2.txt."""
    title = words(stem(student(document)))
    is_numbered = STUDENTS & {*title} and any(map(str.isdigit, title))
    return bool(is_numbered or Titles({"": document.text}).naming(title, [""]))


def _namesakes(archive: Archive, documents: Sequence[Document]) -> Iterator[tuple[int, Record]]:
    """By the file's name, or else the student's. The same files may have been grouped otherwise
    when they were added, so a folder above them may be on record as their student."""
    by_student, by_name, by_ending = defaultdict(list), defaultdict(list), defaultdict(list)
    parts = set()
    for place, document in enumerate(documents):
        by_student[student(document)].append(place)
        by_name[document.name].append(place)
        for ending in _endings(document.name):
            by_ending[ending].append(place)
        parts.update(plain_name(document.name).split("/"))
    students = {*by_student, *parts, *map(stem, parts)}
    for record in archive.namesakes(students, by_name):
        unwrapped = (place for ending in _endings(record.name) for place in by_name.get(ending, ()))
        places = by_name.get(record.name) or by_student.get(record.student)
        for place in places or [*by_ending.get(record.name, ()), *unwrapped]:
            yield place, record


def _endings(name: str) -> list[str]:
    """The name without the folders that may wrap a class, but with the file's own."""
    parts = name.split("/")
    return ["/".join(parts[start:]) for start in range(len(parts) - 1)] or [name]
