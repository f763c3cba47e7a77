"""Lets in only the person who started the app.

The token is the first part of every path. A cookie would not do: a browser sends it to every
port of this computer, and so to any other user's server.
"""

import secrets
from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug import Request, Response
from werkzeug.utils import redirect

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",  # a browser's cache would outlast an erased class
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
}
_REFUSAL = "This address is not plagscan’s, or is from an earlier run. Start plagscan again."


class Guard:
    def __init__(self, application: WSGIApplication, port: int) -> None:
        self._application, self._token = application, secrets.token_urlsafe(24)
        suffix = "" if port == 80 else f":{port}"
        self._hosts = (f"127.0.0.1{suffix}", f"localhost{suffix}")
        self._tickets: set[str] = set()
        self.address = f"http://{self._hosts[0]}/?token={self._token}"

    def ticket(self) -> str:
        """An address that works once. Other users can read the command that opens a browser."""
        self._tickets.add(ticket := secrets.token_urlsafe(24))
        return f"http://{self._hosts[0]}/?token={ticket}"

    def __call__(self, environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        def start_safely(status: str, headers: list[tuple[str, str]], error: Any = None) -> Any:
            kept = [header for header in headers if header[0] not in HEADERS]
            return start(status, [*kept, *HEADERS.items()], error)

        return self._handler(environ)(environ, start_safely)

    def _handler(self, environ: WSGIEnvironment) -> WSGIApplication:
        host, request = environ.get("HTTP_HOST"), Request(environ)
        first, slash, rest = environ["PATH_INFO"].removeprefix("/").partition("/")
        given = request.args.get("token", "")
        if host in self._hosts and request.origin in (None, f"http://{host}"):
            if slash and self._is_token(first):
                environ.update(SCRIPT_NAME=f"/{first}", PATH_INFO=f"/{rest}")
                return self._application
            if self._is_token(given) and "ticket" in request.args:
                return Response(self.ticket())
            if self._is_token(given) or given in self._tickets:
                self._tickets.discard(given)
                return redirect(f"/{self._token}/")
        return Response(_REFUSAL, 403)

    def _is_token(self, given: str) -> bool:
        return secrets.compare_digest(given.encode(), self._token.encode())
