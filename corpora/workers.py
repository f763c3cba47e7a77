"""Runs risky calls in other processes, so that a crash or a hang costs one call only."""

import logging
import os
import signal
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Generic, Self, TypeVar

from corpora.errors import UnreadableError

T = TypeVar("T")

_parent: Any = None  # in a worker, the connection to the pool


@dataclass(frozen=True)
class _Extension:
    seconds: float


def allow_time(seconds: float) -> None:
    """The call under way may take this much longer, for a step that is known to be slow."""
    if _parent is not None:
        _parent.send(_Extension(seconds))


@dataclass(eq=False)
class _Worker:
    process: Any
    connection: Any
    scratch: tempfile.TemporaryDirectory[str]  # ours to remove, as a killed worker cannot
    key: int = 0
    deadline: float = 0.0
    allowed: float = 0.0


class ReaderPool(Generic[T]):
    """Each worker has one call at a time, which tells whose fault a failure is.

    An executor cannot do this: one dead worker breaks all its futures, and none can be timed out.
    Processes start when they are first needed, and are killed on leaving the `with` block.
    """

    def __init__(self, jobs: int | None, seconds: float) -> None:
        self._jobs = jobs
        self._seconds = seconds
        self._started: list[_Worker] = []
        self._busy: list[_Worker] = []
        self._results: dict[int, T | UnreadableError] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for worker in list(self._started):
            self._stop(worker)

    def submit(self, key: int, call: Callable[[], T]) -> None:
        """Waits for a free worker, which keeps the files in memory few."""
        import loky

        self._jobs = self._jobs or min(8, loky.cpu_count())
        self._gather(patient=False)
        while len(self._busy) >= self._jobs:
            self._gather(patient=True)
        worker = next((w for w in self._started if w not in self._busy), None) or self._start()
        self._busy.append(worker)
        worker.key, worker.allowed = key, self._seconds
        worker.deadline = time.monotonic() + self._seconds
        with suppress(OSError):  # a worker that has died is noticed when its answer is due
            worker.connection.send(call)

    def results(self) -> dict[int, T | UnreadableError]:
        while self._busy:
            self._gather(patient=True)
        return self._results

    def _start(self) -> _Worker:
        from loky.backend import get_context

        context = get_context("loky")
        ours, theirs = context.Pipe()
        scratch = tempfile.TemporaryDirectory(prefix="plagscan-", ignore_cleanup_errors=True)
        process = context.Process(target=_serve, args=(theirs, scratch.name), daemon=True)
        worker = _Worker(process, ours, scratch)
        worker.process.start()
        self._started.append(worker)
        theirs.close()
        return worker

    def _gather(self, patient: bool) -> None:
        from multiprocessing.connection import wait

        # Short waits, because Windows does not interrupt them for Ctrl-C.
        ready = wait([worker.connection for worker in self._busy], 0.2 if patient else 0)
        for worker in list(self._busy):
            if worker.connection in ready:
                try:
                    self._receive(worker, worker.connection.recv())
                except (EOFError, OSError):
                    self._fail(worker, "corrupt: it crashed the reader")
            elif time.monotonic() > worker.deadline:
                self._fail(worker, f"took over {worker.allowed:g} seconds to read")

    def _receive(self, worker: _Worker, message: T | UnreadableError | _Extension) -> None:
        if isinstance(message, _Extension):
            worker.allowed += message.seconds
            worker.deadline += message.seconds
        else:
            self._results[worker.key] = message
            self._busy.remove(worker)

    def _fail(self, worker: _Worker, reason: str) -> None:
        self._results[worker.key] = UnreadableError(reason)
        self._stop(worker)

    def _stop(self, worker: _Worker) -> None:
        from loky.backend.utils import kill_process_tree

        if worker in self._busy and worker.process.is_alive():
            kill_process_tree(worker.process)  # it may be running LibreOffice
        worker.process.terminate()
        worker.process.join()
        worker.connection.close()
        worker.scratch.cleanup()
        self._started.remove(worker)
        self._busy = [other for other in self._busy if other is not worker]


def _serve(connection: Any, scratch: str) -> None:
    global _parent
    _parent = connection
    tempfile.tempdir = scratch
    logging.disable()  # a parser's complaints mean nothing to the user
    signal.signal(signal.SIGINT, lambda *_: None)  # the parent answers Ctrl-C, by killing us
    exit_with_parent()
    with suppress(EOFError, OSError):
        while True:
            connection.send(_attempt(connection.recv()))


def _attempt(call: Callable[[], T]) -> T | UnreadableError:
    try:
        return call()
    except UnreadableError as reason:
        return reason
    except OSError as error:
        return UnreadableError(f"cannot be read: {error.strerror or error}")
    except Exception as error:  # parsers answer damaged input with errors of every kind
        return UnreadableError(f"corrupt: the reader failed ({type(error).__name__})")


def exit_with_parent() -> None:
    """Call it in a worker, which then ends when the process that started it does."""
    from multiprocessing import parent_process

    def watch(parent: Any) -> None:
        if sys.platform == "win32":  # where an orphan keeps its parent's number
            parent.join()
        else:  # where loky gives it nothing to wait on
            while os.getppid() == parent.pid:
                time.sleep(1)
        os._exit(1)

    threading.Thread(target=watch, args=(parent_process(),), daemon=True).start()
