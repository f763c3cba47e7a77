"""Runs a long task in another process, so that the pages stay quick and a crash costs nothing."""

import os
import shutil
import signal
import sys
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

from corpora.errors import InputError
from corpora.workers import exit_with_parent
from frames.errors import ModelError
from plagscan.app.drops import SCRATCH
from plagscan.app.store import Store
from plagscan.progress import Progress

Name = Literal["list_files", "scan", "archive"]

_PATIENCE = 1.5  # seconds for a task to stop by itself
_BETWEEN_REPORTS = 0.1


class _CancelledError(Exception):
    pass


class Job:
    def __init__(self, name: Name, store: Store, archive: Path) -> None:
        from loky.backend import get_context

        self.name, self.progress, self.error = name, Progress("Starting"), ""
        self.was_cancelled = False
        # Whatever it and its workers unpack lies here, and so goes with the class.
        self._scratch = Path(tempfile.mkdtemp(prefix=SCRATCH, dir=store.folder))
        context = get_context("loky")
        self._connection, theirs = context.Pipe()
        self._process = context.Process(
            target=_work, args=(name, store, archive, self._scratch, theirs)
        )
        self._process.start()
        theirs.close()
        self._watcher = threading.Thread(target=self._watch, daemon=True)
        self._watcher.start()

    @property
    def is_running(self) -> bool:
        return self._watcher.is_alive()

    def cancel(self) -> None:
        """Returns once it has stopped. Its workers end with it."""
        if self.is_running:
            self.was_cancelled = True
            with suppress(OSError):
                self._connection.send("stop")
            self._watcher.join(_PATIENCE)
            if self.is_running:
                self._process.terminate()
                self._watcher.join()

    def _watch(self) -> None:
        outcome = "It stopped unexpectedly, perhaps for want of memory. Nothing was lost."
        with suppress(EOFError, OSError):
            while isinstance(message := self._next(), Progress):
                self.progress = message
            outcome = message
        self._process.join(_PATIENCE)
        self._process.terminate()  # it may be waiting for a thread that is encoding a thesis
        self._process.join()
        self._connection.close()
        shutil.rmtree(self._scratch, ignore_errors=True)
        self.error = "" if self.was_cancelled else outcome

    def _next(self) -> Any:
        while not self._connection.poll(0.2):
            if not self._process.is_alive() and not self._connection.poll():
                raise EOFError
        return self._connection.recv()


def _work(name: Name, store: Store, archive: Path, scratch: Path, connection: Any) -> None:
    """Sends its progress, and last of all what went wrong, if anything did."""
    from plagscan.app.tasks import Task

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the app answers Ctrl-C, by cancelling
    exit_with_parent()
    if sys.platform != "win32":  # which favours the window in front by itself
        os.nice(10)
    tempfile.tempdir = str(scratch)
    reported = 0.0

    def listen(progress: Progress) -> None:
        nonlocal reported
        if time.monotonic() - reported > _BETWEEN_REPORTS or progress.done in (None, 0):
            if connection.poll():
                raise _CancelledError
            connection.send(progress)
            reported = time.monotonic()

    outcome = ""
    try:
        getattr(Task(store, archive, scratch, listen), name)()
    except (InputError, ModelError, OSError, _CancelledError) as error:
        outcome = _without_folders(str(error), scratch)
    with suppress(OSError):
        connection.send(outcome)


def _without_folders(message: str, scratch: Path) -> str:
    for folder in (*filter(Path.is_dir, scratch.iterdir()), scratch):
        message = message.replace(f"{folder}{os.sep}", "")
    return message
