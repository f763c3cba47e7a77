"""Spreads work over the cores or a cluster. Results come in order, wherever they were made."""

import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack
from functools import cached_property, partial
from itertools import islice
from typing import Self, TypeVar

from corpora.errors import InputError
from corpora.workers import exit_with_parent
from plagscan.progress import counted
from plagscan.settings import Settings

T = TypeVar("T")
R = TypeVar("R")

WORTH_PROCESSES = 2.0  # estimated seconds of work; starting them takes about one
_SECONDS_PER_BATCH = 0.3
_BATCHES_AHEAD = 8  # for each core
_ENVIRONMENT = {
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "VECLIB_MAXIMUM_THREADS": "1",
    "LOKY_MAX_MEMORY_LEAK_SIZE": "1e12",  # or loky takes a loaded model for a leak
}


class Workers:
    """Leaving the `with` block stops whatever still runs. `in_threads` needs no such block."""

    def __init__(self, settings: Settings) -> None:
        self.jobs = settings.jobs or os.cpu_count() or 1
        self._settings = settings
        self._started = ExitStack()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *outcome: object) -> None:
        self._started.__exit__(*outcome)  # type: ignore[arg-type]

    @property
    def width(self) -> int:
        """How many tasks run at once."""
        return self._cluster[1] if self._settings.scheduler else self.jobs

    def in_threads(self, task: str, function: Callable[[T], R], items: Sequence[T]) -> list[R]:
        """On this machine, for the models, which let other threads run while they work."""
        return list(self.watched(task, self._threaded(function, items), len(items)))

    def in_threads_or_cluster(self, function: Callable[[T], R], items: Sequence[T]) -> Iterator[R]:
        if self._settings.scheduler and items:
            return _spread(*self._cluster, function, items)
        return self._threaded(function, items)

    def in_processes(
        self, task: str, function: Callable[[T], R], items: Iterable[T], count: int, seconds: float
    ) -> list[R]:
        """For Python code, here or on the cluster. `seconds` guesses at the whole, on one core."""
        quick = self.jobs == 1 or seconds < WORTH_PROCESSES
        if count < 2 or (quick and not self._settings.scheduler):
            return list(self.watched(task, map(function, items), count))
        executor, width = self._cluster if self._settings.scheduler else self._processes
        size = int(min(count * _SECONDS_PER_BATCH / max(seconds, 1e-3), count / (4 * width)))
        try:
            return list(self.watched(task, _spread(executor, width, function, items, size), count))
        except BrokenExecutor as error:
            raise InputError("a worker was killed, perhaps for memory: try fewer --jobs") from error

    def watched(self, task: str, steps: Iterable[T], count: int) -> Iterable[T]:
        return counted(task, steps, count) if self._settings.progress and task else steps

    def say(self, line: str) -> None:
        if self._settings.progress:
            print(line, file=sys.stderr)

    def _threaded(self, function: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
        pool = ThreadPoolExecutor(self.jobs)
        try:
            yield from _spread(pool, self.jobs, function, items)
        finally:
            pool.shutdown(wait=False, cancel_futures=True)

    @cached_property
    def _processes(self) -> tuple[Executor, int]:
        import loky

        pool = loky.ProcessPoolExecutor(self.jobs, initializer=_follow_parent, env=_ENVIRONMENT)
        self._started.callback(pool.shutdown, kill_workers=True)
        return pool, self.jobs

    @cached_property
    def _cluster(self) -> tuple[Executor, int]:
        from plagscan.cluster import connected

        return self._started.enter_context(connected(str(self._settings.scheduler)))


def _spread(
    executor: Executor, width: int, function: Callable[[T], R], items: Iterable[T], size: int = 1
) -> Iterator[R]:
    """`Executor.map` in batches, but only so far ahead that memory stays bounded."""
    remaining, running = iter(items), deque[Future[list[R]]]()
    while batch := list(islice(remaining, max(1, size))):
        running.append(executor.submit(partial(_each, function, batch)))
        if len(running) > _BATCHES_AHEAD * width:
            yield from _result(running.popleft())
    while running:
        yield from _result(running.popleft())


def _result(future: Future[R]) -> R:
    # One long wait can sleep through a Ctrl-C that comes just before it, or to another thread.
    # Dask's futures are of its own kind, and cannot be waited for in this way.
    while isinstance(future, Future) and not wait([future], timeout=0.2).done:
        pass
    return future.result()


def _each(function: Callable[[T], R], batch: list[T]) -> list[R]:
    return [function(item) for item in batch]


def _follow_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C, by killing us
    threading.Thread(target=exit_with_parent, args=(os.getppid(),), daemon=True).start()
