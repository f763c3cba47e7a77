"""A class's files: adding them, saying whose they are, and scanning."""

from collections import Counter
from typing import Any, cast, get_args

from flask import Blueprint, abort, request, url_for
from flask.typing import ResponseReturnValue

from corpora.folding import fold
from plagscan.app import drops
from plagscan.app.library import Classwork
from plagscan.app.routes.shared import classwork, go, library, page
from plagscan.app.store import Kind
from plagscan.app.tasks import corrected

ROWS_ON_A_PAGE = 100
LONGEST_NAME = 200

routes = Blueprint("preparing", __name__, url_prefix="/classes/<id>")


@routes.get("/")
def enter(id: str) -> ResponseReturnValue:
    one = classwork(id)
    is_ready = one.store.result.exists() and not (one.running and one.running.name != "list_files")
    return go("report.file", id=id, path="index.html") if is_ready else go(".files", id=id)


@routes.get("/files")
def files(id: str) -> str:
    one = classwork(id)
    job = one.job if one.job and (one.running or one.job.error) else None
    facts, stored = one.store.facts, one.store.files()
    is_listed = facts.listed == facts.work_revision
    if not (is_listed or job or facts.is_comparison):
        one.start("list_files")
        job = one.job
    return page(
        "files.html",
        id=id,
        facts=facts,
        job=job,
        has_result=one.store.result.exists(),
        stored={kind: [file for file in stored if file.kind == kind] for kind in get_args(Kind)},
        has_archive=library().archive.exists(),
        receipt={name: request.args.get(name, 0, int) for name in ("added", "known")},
        owners=_owners(one) if is_listed else None,
    )


def _owners(one: Classwork) -> dict[str, Any]:
    """One page of them. What was guessed or could not be read comes first."""
    rows, wanted = corrected(one.store), request.args.get("find", "")
    sizes = Counter(row.student for row in rows if row.student)
    doubted = {row.file for row in rows if row.guessed and (row.team or sizes[row.student] > 1)}
    found = [
        r for r in rows if all(w in fold(f"{r.student} {r.file}") for w in fold(wanted).split())
    ]
    found.sort(key=lambda row: (not row.reason, row.file not in doubted, fold(row.student)))
    start = max(0, min(request.args.get("start", 0, int), len(found) - 1))
    return {
        "rows": found[start : start + ROWS_ON_A_PAGE],
        "files": {file.name for file in one.store.files("work")},
        "doubted": doubted,
        "students": sorted(sizes),
        "unread": sum(bool(row.reason) for row in rows),
        "is_long": len(rows) > ROWS_ON_A_PAGE,
        "find": wanted,
        "start": start,
        "found": len(found),
        "step": ROWS_ON_A_PAGE,
    }


@routes.post("/files/<kind>")
def add(id: str, kind: str) -> dict[str, str]:
    one = classwork(id)
    if kind not in get_args(Kind) or (one.store.facts.is_comparison and kind != "templates"):
        abort(404)
    with one.lock:
        one.stop()
        receipt = drops.add(one.store, cast(Kind, kind), drops.unpacked(request.stream, one.store))
        if kind == "earlier":
            one.store.note(uses_archive=True)
    return {"next": url_for(".files", id=id, added=receipt.added, known=receipt.known)}


@routes.post("/remove/<kind>")
def remove(id: str, kind: str) -> ResponseReturnValue:
    """One file, or with no name all of a kind."""
    one, name = classwork(id), request.form.get("name")
    with one.lock:
        one.stop()
        gone = [f for f in one.store.files() if f.kind == kind and name in (None, f.name)]
        one.store.change_files(removed=gone)
    return go(".files", id=id)


@routes.post("/facts")
def describe(id: str) -> ResponseReturnValue:
    one, form = classwork(id), request.form
    one.store.note(
        **{n: form[n].strip()[:LONGEST_NAME] for n in ("course", "assignment") if n in form}
    )
    if "uses_archive" in form:
        one.store.revise(uses_archive=form["uses_archive"] == "true")
    return "", 204


@routes.post("/owner")
def correct(id: str) -> ResponseReturnValue:
    """With no student, the file is whose it was taken to be."""
    one = classwork(id)
    student, team = (" ".join(request.form[n].split())[:LONGEST_NAME] for n in ("student", "team"))
    file = request.form["file"]
    _, stated = one.store.corrections.get(file, ("", None))
    one.store.correct(file, student, team if request.form.get("changed") == "team" else stated)
    return "", 204


@routes.post("/swap")
def swap(id: str) -> ResponseReturnValue:
    """Takes the other file of a comparison for the source."""
    one = classwork(id)
    if not one.store.facts.is_comparison:
        abort(404)
    with one.lock:
        one.stop()
        old = [*one.store.files("sources"), *one.store.files("work")]
        one.store.change_files([old[0]._replace(kind="work"), old[1]._replace(kind="sources")], old)
        one.start("scan")
    return go(".files", id=id)


@routes.post("/scan")
def scan(id: str) -> ResponseReturnValue:
    classwork(id).start("scan")
    return go(".files", id=id)


@routes.post("/cancel")
def cancel(id: str) -> ResponseReturnValue:
    classwork(id).stop()
    return go(".files", id=id)


@routes.get("/progress")
def progress(id: str) -> dict[str, Any]:
    """Once the job is over: where the page goes next."""
    one = classwork(id)
    if job := one.running:
        return job.progress._asdict()
    done = one.job.name if one.job and not one.job.error else ""
    places = {"scan": url_for(".enter", id=id), "archive": url_for("finishing.index", id=id)}
    return {"next": places.get(done, "")}
