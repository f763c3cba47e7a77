"""result.json. Fields with a default may be added within a format; none may change its meaning."""

from dataclasses import replace
from pathlib import Path

from corpora.paths import File
from reports import versioned
from reports.result import Result
from reports.review import review
from reports.subjects import decisions_in

FORMAT = 1


def result_json(result: Result) -> bytes:
    return versioned.encode({"format": FORMAT, **vars(result)})


def load_result(path: File) -> Result:
    """The result that a report's result.json holds."""
    result = versioned.load(Path(path), Result, "result", FORMAT)
    if not result.students:  # the first release did not store them
        return replace(result, students=review(result, decisions_in(result)).students)
    return result
