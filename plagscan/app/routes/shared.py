"""What all routes need."""

from pathlib import Path

from flask import abort, current_app, redirect, request, url_for
from werkzeug import Response

from corpora import limits
from plagscan.app.drops import LARGEST_DROP, MOST_FILES
from plagscan.app.library import Classwork, Library
from reports import pages

HERE = Path(__file__).parents[1]
LIMITS = {"drop": LARGEST_DROP, "files": MOST_FILES, "file": limits.FILE_BYTES}


def library() -> Library:
    found: Library = current_app.extensions["library"]
    return found


def classwork(id: str) -> Classwork:
    if id not in library().classes:
        abort(404, "That class is not here. It may have been erased.")
    return library().opened(library().classes[id])


def page(template: str, **values: object) -> str:
    found = pages.environment(HERE / "templates").get_template(template)
    return found.render(values, url_for=url_for, root=f"{request.script_root}/", limits=LIMITS)


def go(endpoint: str, **values: str) -> Response:
    return redirect(url_for(endpoint, **values), 303)  # type: ignore[arg-type]


def media_type(name: str) -> str:
    """Not by `mimetypes`, which on Windows takes whatever another program left in the registry."""
    return f"text/{name.rpartition('.')[2].replace('js', 'javascript')}"
