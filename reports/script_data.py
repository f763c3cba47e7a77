"""What the pages' scripts are given. They only add up the weights that `review` worked out."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from reports.anchors import Side
from reports.decisions import can_count
from reports.marking import NameMarks, person
from reports.names import spelling
from reports.review import ENOUGH_FOR_A_STUDENT, stretches_of, weights
from reports.submissions import Submission
from reports.versioned import encode
from reports.view import PairView, View

LETTERS = {"plain": spelling.PLAIN, "speltOut": spelling.SPELT_OUT, "optional": spelling.OPTIONAL}


def script_json(data: object) -> str:
    return encode(data).decode().replace("<", "\\u003c")  # no "</script>" from a note or a name


def figures(view: View, earlier_keys: Mapping[str, list[str]]) -> dict[str, Any]:
    """Each pair that can be decided, and for its students what else counts against them."""
    students = {side for pair in view.with_pages for side in (pair.a, pair.b)}
    return {
        "pairs": {pair.subject.key: _pair(pair, earlier_keys) for pair in view.with_pages},
        "students": {
            person(one.name): _student(one, view) for one in students if one.origin == "submission"
        },
        "enoughForAStudent": ENOUGH_FOR_A_STUDENT,
    }


def _pair(pair: PairView, earlier_keys: Mapping[str, list[str]]) -> dict[str, Any]:
    submissions, subject = pair.subjects.submissions, pair.subject
    weighed = zip(
        subject.passage_keys, pair.matches, weights(pair.matches, submissions), strict=True
    )
    return {
        "key": subject.key,
        "was": earlier_keys.get(subject.key, ()),
        "names": (pair.pair.a, pair.pair.b),
        "words": (pair.a.words, pair.b.words),
        "passages": [
            {
                "key": key,
                "was": earlier_keys.get(key, ()),
                "words": submissions.words(match),
                "weight": weight,
                "excluded": not can_count(match),
            }
            for key, match, weight in weighed
        ],
    }


def _student(student: Submission, view: View) -> dict[str, Any]:
    pairs = [(pair, int(pair.a is not student)) for pair in view.pairs_of[student]]
    fixed = [(pair, side) for pair, side in pairs if not pair.page]
    stretches = (stretches_of(pair.matches, view.submissions)[side] for pair, side in fixed)
    return {
        "words": student.words,
        "pairs": [(pair.subject.key, side) for pair, side in pairs if pair.page],
        "fixed": sorted({stretch for some in stretches for stretch in some}),
        "staysFlagged": any(pair.pair.flagged for pair, _ in fixed),
    }


def names(marks: NameMarks) -> dict[str, Any]:
    """For masking the names in a note."""
    ids = cache(person)
    return {
        word: (sorted(map(ids, owners)), level)
        for word, (owners, level) in marks.names.words.items()
    }


def anchors(pairs: Sequence[PairView], with_passages: bool) -> dict[str, Any]:
    """For a page to put into the decisions that are made on it. A file's side is given once."""
    sides: dict[str, Side] = {}
    found = {}
    for subject in (pair.subject for pair in pairs):
        for key in subject.keys if with_passages else [subject.key]:
            anchor = subject.anchor_of(key)
            sides |= {side.file: side for side in anchor.sides}
            found[key] = ([side.file for side in anchor.sides], anchor.parts, anchor.excerpt)
    return {
        "sides": sorted(sides.values(), key=lambda s: s.file),
        "anchors": dict(sorted(found.items())),
    }
