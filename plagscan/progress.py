"""What a long run tells its caller, and how the command line shows it."""

import sys
import time
from collections.abc import Callable
from typing import Any, NamedTuple

SECONDS_BETWEEN_LINES = 10.0


class Progress(NamedTuple):
    """A task, and how far it is. With no count, the message is a notice for the user."""

    message: str
    done: int | None = None
    total: int | None = None  # not known while files are still being found


Listener = Callable[[Progress], None]  # cancels the run by raising


class Terminal:
    """On standard error: a bar on a terminal, and a plain line now and then in a log.

    Says nothing about a task that is soon over.
    """

    def __init__(self) -> None:
        self._task = ""
        self._bar: Any = None
        self._started = self._spoke = 0.0

    def __call__(self, progress: Progress) -> None:
        task, done, total = progress
        if task != self._task:
            self._end()
            self._task, self._started = task, time.monotonic()
            self._spoke = self._started
        if done is None:
            print(task, file=sys.stderr)
        elif sys.stderr.isatty():
            self._draw(task, done, total)
        elif time.monotonic() - self._spoke >= SECONDS_BETWEEN_LINES or (
            done == total and self._spoke > self._started
        ):
            print(f"{task}: {done:,}" + f" of {total or 0:,}" * bool(total), file=sys.stderr)
            self._spoke = time.monotonic()
        if done == total:
            self._end()

    def _draw(self, task: str, done: int, total: int | None) -> None:
        from tqdm import tqdm

        if self._bar is None:
            self._bar = tqdm(None, task, total, leave=False, delay=0.5, mininterval=0.5, unit="")
        self._bar.update(done - self._bar.n)

    def _end(self) -> None:
        if self._bar is not None:
            self._bar.close()
        self._task, self._bar = "", None
