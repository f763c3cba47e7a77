"""Tells a class that is archived already from another class that has some of its texts.

A name proves little, as every year has an essay.txt, and a text proves nothing, as it may be
copied. So an archived class is the same class when most submissions agree in both.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from hashlib import blake2b

import numpy as np

from corpora.documents import Document
from plagscan.analysis.analysis import Analysis
from plagscan.archive.indexing import packed_fingerprints
from plagscan.archive.store import FINGERPRINT, Archive, Record

LEAST_KEPT = 0.5  # of a revised file's wording was in the archived one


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
) -> list[tuple[int, Record]]:
    """The archived files of these very students in this very class, by place in `documents`."""
    namesakes = list(_namesakes(archive, documents))
    digests = {place: digest(documents[place].text) for place in dict(namesakes)}
    agreeing: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for place, record in namesakes:
        if record.digest == digests[place] or is_revision(place, record):
            agreeing[record.class_id][documents[place].submission].add(record.submission)
    size = len({document.submission for document in documents})
    same = {
        class_id: submissions
        for class_id, submissions in agreeing.items()
        if 2 * len(submissions) > min(size, archive.class_size(class_id))
    }
    # A wholly new text is still that student's. But several years may have been added in one
    # folder, so where one namesake agrees, the others are other people.
    return [
        (place, record)
        for place, record in namesakes
        if record.class_id in same
        and record.submission
        in same[record.class_id].get(documents[place].submission, {record.submission})
    ]


def own_files(archive: Archive, students: Sequence[Analysis]) -> set[int]:
    """The archived copies and drafts of a scan's submissions."""

    def is_revision(place: int, record: Record) -> bool:
        # Only counted words, or a form that all fill in would make every year's class the same.
        now = packed_fingerprints(students[place].words)["key"]
        stored = archive.content("fingerprints", FINGERPRINT.itemsize, record.id)
        before = np.frombuffer(stored, FINGERPRINT)["key"]
        return bool(np.isin(now, before).sum() > LEAST_KEPT * len(now))

    documents = [text.document for text in students]
    return {record.id for _, record in recognise(archive, documents, is_revision)}


def _namesakes(archive: Archive, documents: Sequence[Document]) -> Iterator[tuple[int, Record]]:
    by_student, by_name = defaultdict(list), defaultdict(list)
    for place, document in enumerate(documents):
        by_student[student(document)].append(place)
        by_name[document.name].append(place)
    for record in archive.namesakes(by_student, by_name):
        for place in by_name.get(record.name) or by_student[record.student]:
            yield place, record
