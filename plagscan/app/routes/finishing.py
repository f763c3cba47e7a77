"""The end of the job: exports of the whole class, the archive, and erasing."""

import io
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from flask import Blueprint, request, send_file
from flask.typing import ResponseReturnValue
from werkzeug import Response

import plagscan
from plagscan.app.drops import SCRATCH
from plagscan.app.library import Classwork
from plagscan.app.routes.report import scanned
from plagscan.app.routes.shared import classwork, go, library, page
from plagscan.app.tasks import safe_name
from reports.result import CSV_FILES

routes = Blueprint("finishing", __name__)


@routes.get("/classes/<id>/finish")
def index(id: str) -> str:
    store = classwork(id).store
    return page("finish.html", id=id, facts=store.facts, has_result=store.result.exists())


@routes.get(f"/classes/<id>/export/<any({', '.join(map(repr, CSV_FILES))}):name>")
def table(id: str, name: str) -> Response:
    one = scanned(id)
    return _attachment(one, name, one.reviewer.site().files[name]())


@routes.get("/classes/<id>/export/<any(named, anonymised):kind>")
def report(id: str, kind: str) -> Response:
    """A result holds the marks, notes and dismissals, and no private note."""
    one, packed = scanned(id), io.BytesIO()
    with TemporaryDirectory(prefix=SCRATCH, dir=one.store.folder) as scratch, one.lock:
        folder = Path(scratch, "report")
        key_file = _key(one) if kind == "anonymised" else None
        plagscan.write_report(one.reviewer.site().result, folder, key_file=key_file)
        with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
            for path in sorted(folder.rglob("*")):
                archive.write(path, path.relative_to(scratch))
    return _attachment(one, f"{kind} report.zip", packed.getvalue())


@routes.get("/classes/<id>/export/key")
def key(id: str) -> Response:
    from reports.anonymise import anonymise
    from reports.key import write_key

    one = scanned(id)
    with one.lock:
        write_key(anonymise(one.reviewer.site().result, _key(one))[1], _key(one))
        return _attachment(one, "key.csv", _key(one).read_bytes())


def _key(one: Classwork) -> Path:
    """It is kept, so that each student has the same number in every export."""
    return one.store.folder / "key.csv"


def _attachment(one: Classwork, name: str, content: bytes) -> Response:
    title = safe_name(one.store.facts.title.replace(":", ""))
    return send_file(
        io.BytesIO(content), "application/octet-stream", True, download_name=f"{title} - {name}"
    )


@routes.post("/classes/<id>/archive")
def archive(id: str) -> ResponseReturnValue:
    classwork(id).start("archive")
    return go("preparing.files", id=id)


@routes.post("/classes/<id>/erase")
def erase(id: str) -> ResponseReturnValue:
    library().erase(classwork(id))
    return go("home.index")


@routes.get("/earlier")
def earlier() -> str:
    return page("earlier.html", labels=library().labels())


@routes.post("/earlier/erase")
def erase_earlier() -> ResponseReturnValue:
    library().erase_label(request.form["label"])
    return go(".earlier")
