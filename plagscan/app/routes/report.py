"""The report's own pages, and the decisions that are made on them."""

import msgspec
from flask import Blueprint, Response, abort, request, url_for
from flask.typing import ResponseReturnValue

from plagscan.app.edits import Edits
from plagscan.app.library import Classwork
from plagscan.app.routes.shared import classwork, go, media_type
from reports.site import Host, Link

routes = Blueprint("report", __name__, url_prefix="/classes/<id>")


def scanned(id: str) -> Classwork:
    one = classwork(id)
    if not one.store.result.exists():
        abort(go("preparing.files", id=id))
    return one


@routes.get("/report/<path:path>")
def file(id: str, path: str) -> ResponseReturnValue:
    one = scanned(id)
    site = one.reviewer.site(_host(one))
    if path in site.files:
        response = Response(site.files[path](), mimetype=media_type(path))
        if path == "static/overview.js":  # the last thing that the first page asks for
            response.call_on_close(one.reviewer.prepare)
        return response
    if path.endswith(".html"):  # a dismissal or a rescan can end a case
        return go(".file", id=id, path="index.html")
    abort(404)


def _host(one: Classwork) -> Host:
    files, facts = url_for("preparing.files", id=one.id), one.store.facts
    notice = None
    if one.running and one.running.name == "scan":
        notice = Link("A new scan is running. What you decide here will carry over to it.", files)
    elif facts.scanned != facts.revision:
        notice = Link("The files have changed since this scan. Scan again…", files)
    return Host(
        url_for("report.decisions", id=one.id),
        Link("plagscan", url_for("home.index")),
        [
            Link("Files" if facts.is_comparison else "Files and late work", files),
            Link("Export and finish", url_for("finishing.index", id=one.id)),
        ],
        notice,
    )


@routes.get("/decisions")
def decisions(id: str) -> Response:
    one = scanned(id)
    return _json(one.store.decisions | one.reviewer.site().placement.decisions)


@routes.post("/decisions")
def decide(id: str) -> Response:
    try:
        edits = msgspec.json.decode(request.get_data(), type=Edits)
    except (msgspec.DecodeError, UnicodeError) as error:
        abort(400, str(error))
    return _json(scanned(id).reviewer.save(edits))


def _json(value: object) -> Response:
    return Response(msgspec.json.encode(value), mimetype="application/json")
