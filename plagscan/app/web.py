"""Puts the app's pages together."""

from collections.abc import Callable

from flask import Flask, Response, request
from werkzeug.exceptions import HTTPException

from corpora.errors import InputError
from plagscan.app.library import Library
from plagscan.app.routes import finishing, home, preparing, report
from plagscan.app.routes.shared import page


def create(library: Library, quit_app: Callable[[], None]) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.extensions.update(library=library, quit=quit_app)
    app.config.update(MAX_FORM_PARTS=10_000)
    for routes in (home, preparing, report, finishing):
        app.register_blueprint(routes.routes)
    app.register_error_handler(InputError, lambda error: _problem(str(error), 400))
    app.register_error_handler(OSError, lambda error: _problem(error.strerror or str(error), 507))
    app.register_error_handler(HTTPException, lambda error: _problem(error.description, error.code))
    return app


def _problem(cause: str, status: int) -> Response:
    """A page for a reader, and the bare words for a script."""
    if request.accept_mimetypes.best != "text/html":
        return Response(cause, status, mimetype="text/plain")
    return Response(page("problem.html", cause=cause), status)
