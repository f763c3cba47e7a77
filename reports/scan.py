"""Write the report of a scan or a comparison."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from reports import folder as output
from reports import pages, tables
from reports.anonymise import anonymise, check_key_file, write_key
from reports.decisions import FILE_NAME, Decisions, apply_decisions, decisions_in, read_decisions
from reports.json_files import encode, result_json
from reports.overview import overview
from reports.pair_page import pair_page
from reports.result import Pair, Result
from reports.student_page import student_page
from reports.view import View

SHARED_FILES = (
    *("text.css", "report.css", "pair.css", "export.css"),
    *("store.html", "store.js", "report.js", "pair.js", "export.js", "student.js"),
)


def check_folder(folder: Path, decisions: Path | None = None, key_file: Path | None = None) -> None:
    """Raise now, before a long scan, what `write_report` would raise about these paths."""
    output.check(folder, ["index.html", "result.json", "pairs.csv", "passages.csv", "files.csv"])
    _decisions(folder, decisions)
    if key_file:
        check_key_file(key_file, folder)


def write_report(
    result: Result, folder: Path, decisions: Path | None = None, key_file: Path | None = None
) -> Result:
    """Write the report, anonymised if there is a `key_file` for the names. Returns the result
    as it was written, with the instructor's decisions applied."""
    check_folder(folder, decisions, key_file)
    saved = _decisions(folder, decisions)
    result, used = apply_decisions(result, saved)
    if key_file:
        result, key = anonymise(result, key_file)
        write_key(key, key_file)
        result, used_without_names = apply_decisions(result, saved)
        used |= used_without_names
    with output.replacing(folder) as draft:
        for subfolder in () if result.is_comparison else ("pairs", "static", "students"):
            (draft / subfolder).mkdir()
        for name, content in _files(result, saved, used):
            (draft / name).write_bytes(content)
    return result


def _decisions(folder: Path, path: Path | None) -> Decisions:
    if path is None and not (folder / FILE_NAME).is_file():
        return {}
    return read_decisions(path or folder / FILE_NAME)


def _files(result: Result, saved: Decisions, used: set[str]) -> Iterator[tuple[str, bytes]]:
    yield "result.json", result_json(result)
    yield "pairs.csv", tables.pairs(result).csv()
    yield "passages.csv", tables.passages(result).csv()
    yield "files.csv", tables.files(result).csv()

    if result.is_comparison and not result.pairs:
        a, b = (text.document.submission for text in result.texts)
        result = replace(result, pairs=(Pair(a, b, 0.0, 0.0, 0.0, False, ()),))
    view = View(result)
    data = _script_data(view, saved)
    if result.is_comparison:
        yield "index.html", pair_page(view, view.pairs[0], data=data, previous=None, next=None)
        return

    unplaced = sum(
        key not in used and bool(decision.dismissed or decision.mark or decision.note)
        for key, decision in saved.items()
    )
    yield "index.html", overview(view, data=data, unplaced_decisions=unplaced)
    yield "static/data.js", data.encode()
    for name in SHARED_FILES:
        yield f"static/{name}", pages.static(name).encode()
    in_order = [None, *view.with_pages, None]
    for before, pair, after in zip(in_order, view.with_pages, in_order[2:], strict=False):
        yield pair.page, pair_page(view, pair, data="", previous=before, next=after)
    for student in view.submissions.students.values():
        yield student.page, student_page(view, student)


def _script_data(view: View, saved: Decisions) -> str:
    # Decisions that fit nothing now are carried along, so that saving again loses no note.
    # Those about other people are not: they would put names into an anonymised report.
    known = {submission.name for submission in view.submissions.all}
    carried = {key: one for key, one in saved.items() if {one.a, one.b} <= known}
    data = {
        "decisions": decisions_in(view.result) | carried,
        "anonymised": view.result.anonymised,
        "manyPages": not view.result.is_comparison,
        "submissions": sorted(known),
        "names": view.names.words,
        "exportStyle": pages.static("text.css") + pages.static("export.css"),
    }
    json = encode(data).decode().replace("<", "\\u003c")  # no "</script>" from a note or a name
    return f"const REPORT = {json};\n"
