"""Write the report of a scan or a comparison."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from corpora.errors import input_error
from corpora.paths import File, is_within
from reports import folder as output
from reports import pages
from reports.anonymise import anonymise
from reports.decisions import FILE_NAME, Decisions, decisions_in, keys_in, read_decisions
from reports.json_files import result_json
from reports.key import check_key_file, write_key
from reports.overview import overview
from reports.pair_page import pair_page
from reports.result import CSV_FILES, Result
from reports.review import review
from reports.student_page import student_page
from reports.versioned import encode
from reports.view import View

SHARED_FILES = (
    *("text.css", "report.css", "pair.css", "export.css"),
    *("store.html", "store.js", "report.js", "pair.js", "export.js", "student.js"),
)


def check_folder(
    folder: Path,
    decisions: Path | None = None,
    key_file: Path | None = None,
    inputs: Iterable[Path] = (),
) -> None:
    """Raise now, before a long scan, what `write_report` would raise about these paths; and
    refuse to write where the next scan of `inputs` would find it."""
    for given in filter(Path.is_dir, inputs):
        if is_within(given, folder) and is_within(folder, given):
            raise input_error(folder, "the report would lie among the texts; choose another --out")
        if key_file and is_within(key_file, given):
            raise input_error(key_file, f"the next scan would read the key; keep it out of {given}")
    output.check(folder, ["index.html", "result.json", *CSV_FILES])
    _decisions(folder, decisions)
    if key_file:
        check_key_file(key_file, folder)


def write_report(
    result: Result, folder: File, decisions: File | None = None, key_file: File | None = None
) -> Result:
    """Write the report, anonymised if there is a `key_file` for the names. Returns the result
    as it was written, with the instructor's decisions applied."""
    folder = Path(folder)
    decisions, key_file = (None if path is None else Path(path) for path in (decisions, key_file))
    check_folder(folder, decisions, key_file)
    saved = _decisions(folder, decisions)
    result = review(result, decisions_in(result) | saved)
    unplaced = saved.keys() - keys_in(result) if saved else set()
    if key_file:
        result, key = anonymise(result, key_file)
        write_key(key, key_file)
        result = review(result, decisions_in(result) | saved)
        unplaced -= keys_in(result)
    with output.replacing(folder) as draft:
        for subfolder in () if result.is_comparison else ("pairs", "static", "students"):
            (draft / subfolder).mkdir()
        for name, content in _files(result, saved, unplaced):
            (draft / name).write_bytes(content)
    return result


def _decisions(folder: Path, path: Path | None) -> Decisions:
    if path is None and not (folder / FILE_NAME).is_file():
        return {}
    return read_decisions(path or folder / FILE_NAME)


def _files(result: Result, saved: Decisions, unplaced: set[str]) -> Iterator[tuple[str, bytes]]:
    yield "result.json", result_json(result)
    for name, table in CSV_FILES.items():
        yield name, table(result).csv()
    view = View(result)
    data = _script_data(view, saved)
    if result.is_comparison:
        yield "index.html", pair_page(view, view.pairs[0], data=data, previous=None, next=None)
        return

    lost = sum(bool(saved[key].dismissed or saved[key].mark or saved[key].note) for key in unplaced)
    yield "index.html", overview(view, data=data, unplaced_decisions=lost)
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
