"""Starts the app, or leads to the one that is running."""

import os
import socket
import threading
import time
import webbrowser
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock, Timeout
from waitress.server import create_server

from corpora.errors import InputError, input_error
from corpora.paths import write_whole
from plagscan.app.drops import LARGEST_DROP
from plagscan.app.guard import Guard
from plagscan.app.library import Library
from plagscan.app.web import create

LOOPBACK = "127.0.0.1"
_LOCK, _ADDRESS = "running.lock", "address"


def serve(home: Path, port: int, opens_browser: bool, say: Callable[[str], object]) -> None:
    os.umask(0o077)  # for its workers too
    try:
        home.mkdir(0o700, parents=True, exist_ok=True)
        lock = FileLock(home / _LOCK, timeout=0, mode=0o600)
        lock.acquire()
    except Timeout:
        return _join(home, opens_browser, say)
    except OSError as error:
        raise input_error(home, f"cannot keep classes here: {error.strerror}") from error
    (home / _ADDRESS).unlink(missing_ok=True)
    library, has_quit = Library(home.resolve()), threading.Event()
    listening = _listen(port)
    # A moment later, so that the last page goes out.
    application = create(library, lambda: threading.Timer(0.3, has_quit.set).start())
    guard = Guard(application, listening.getsockname()[1])
    server = create_server(
        guard, sockets=[listening], threads=8, max_request_body_size=LARGEST_DROP, ident="plagscan"
    )
    threading.Thread(target=server.run, daemon=True).start()
    write_whole(home / _ADDRESS, guard.address.encode())
    say(guard.address)
    if opens_browser:  # some browsers keep their caller waiting
        threading.Thread(target=webbrowser.open, args=(guard.ticket(),), daemon=True).start()
    try:
        while not has_quit.wait(0.3):  # short, as Windows does not interrupt it for Ctrl-C
            pass
    finally:
        library.close()
        (home / _ADDRESS).unlink(missing_ok=True)
        lock.release()


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server((LOOPBACK, port))
    except OSError as error:
        raise InputError(f"port {port} cannot be used: {os.strerror(error.errno or 0)}") from error


def _join(home: Path, opens_browser: bool, say: Callable[[str], object]) -> None:
    """A second double-click opens the first one's pages."""
    from urllib.request import ProxyHandler, build_opener

    for _ in range(100):  # it may be starting
        if (home / _ADDRESS).exists():
            address = (home / _ADDRESS).read_text(encoding="ascii")
            say(address)
            if opens_browser:
                with build_opener(ProxyHandler({})).open(f"{address}&ticket") as answer:
                    webbrowser.open(answer.read().decode())
            return
        time.sleep(0.1)
    raise input_error(home, "another plagscan is using this folder")
