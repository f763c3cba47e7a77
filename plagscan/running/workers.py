"""Spreads work over the cores or a cluster. Results come in order, wherever they were made."""

import os
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future, ThreadPoolExecutor, wait
from contextlib import AbstractContextManager, ExitStack
from functools import cache, cached_property, partial
from itertools import islice
from typing import Any, Self, TypeVar

import numpy  # noqa: F401 (its BLAS has to be loaded before it can be held to one thread)
from threadpoolctl import ThreadpoolController

from corpora.errors import InputError
from corpora.workers import exit_with_parent
from plagscan.progress import Progress, Terminal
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
_libraries = cache(ThreadpoolController)


class Workers:
    """Leaving the `with` block stops whatever still runs."""

    def __init__(self, settings: Settings) -> None:
        self.jobs = settings.jobs or os.cpu_count() or 1
        self._scheduler, progress = settings.scheduler, settings.progress
        self._listener = Terminal() if progress is True else progress or (lambda _: None)
        self._latest: Progress | None = None
        self._said: set[str] = set()
        self._started = ExitStack()

    def __enter__(self) -> Self:
        self._started.enter_context(_one_blas_thread())
        return self

    def __exit__(self, *outcome: object) -> None:
        self._started.__exit__(*outcome)  # type: ignore[arg-type]

    @property
    def width(self) -> int:
        """How many tasks run at once."""
        return self._cluster[1] if self._scheduler else self.jobs

    def in_threads(self, task: str, function: Callable[[T], R], items: Sequence[T]) -> list[R]:
        """On this machine, for the models, which let other threads run while they work."""
        return list(self.watched(task, self._threaded(function, items), len(items)))

    def in_threads_or_cluster(self, function: Callable[[T], R], items: Sequence[T]) -> Iterator[R]:
        if self._scheduler and items:
            return self._spread(*self._cluster, partial(_away, function), items)
        return self._threaded(function, items)

    def is_spread(self, count: int, seconds: float) -> bool:
        """Whether `in_processes` finds it worth leaving this thread."""
        is_slow = self.jobs > 1 and seconds >= WORTH_PROCESSES
        return count > 1 and (is_slow or bool(self._scheduler))

    def in_processes(
        self, task: str, function: Callable[[T], R], items: Iterable[T], count: int, seconds: float
    ) -> list[R]:
        """For Python code, here or on the cluster. `seconds` guesses at the whole, on one core."""
        if not self.is_spread(count, seconds):
            return list(self.watched(task, map(function, items), count))
        executor, width = self._cluster if self._scheduler else self._processes
        size = int(min(count * _SECONDS_PER_BATCH / max(seconds, 1e-3), count / (4 * width)))
        results = self._spread(executor, width, partial(_away, function), items, size)
        try:
            return list(self.watched(task, results, count))
        except BrokenExecutor as error:
            raise InputError("a worker was killed, perhaps for memory: try fewer --jobs") from error

    def meanwhile(self, work: Callable[[], R]) -> Future[R]:
        """On a core that this thread leaves idle. With none, the work waits to be cancelled."""
        return self._spare.submit(work) if self.jobs > 1 else Future()

    def watched(self, task: str, steps: Iterable[T], count: int) -> Iterator[T]:
        """A task with no name is part of another one."""
        if task and count:
            self.tell(task, 0, count)
        for done, step in enumerate(steps, 1):
            if task:
                self.tell(task, done, count)
            yield step

    def tell(self, task: str, done: int, total: int | None = None) -> None:
        self._latest = Progress(task, done, total)
        self._listener(self._latest)

    def say(self, notice: str) -> None:
        if notice not in self._said:
            self._said.add(notice)
            self._listener(Progress(notice))

    def _threaded(self, function: Callable[[T], R], items: Sequence[T]) -> Iterator[R]:
        if self.jobs == 1:
            yield from map(function, items)
            return
        pool = ThreadPoolExecutor(self.jobs)
        try:
            yield from self._spread(pool, self.jobs, partial(_each, function), items)
        finally:
            pool.shutdown(wait=False, cancel_futures=True)

    def _spread(
        self,
        executor: Executor,
        width: int,
        work: Callable[[list[T]], list[R]],
        items: Iterable[T],
        size: int = 1,
    ) -> Iterator[R]:
        """`Executor.map` in batches, but only so far ahead that memory stays bounded."""
        remaining, running = iter(items), deque[Future[list[R]]]()
        while batch := list(islice(remaining, max(1, size))):
            running.append(executor.submit(partial(work, batch)))
            if len(running) > _BATCHES_AHEAD * width:
                yield from self._result(running.popleft())
        while running:
            yield from self._result(running.popleft())

    def _result(self, future: Future[R]) -> R:
        # Short waits, so that neither Ctrl-C nor a listener's wish to cancel goes unheard.
        # Dask's futures are of its own kind, and cannot be waited for in this way.
        while isinstance(future, Future) and not wait([future], timeout=0.2).done:
            if self._latest and self._latest.done != self._latest.total:
                self._listener(self._latest)
        return future.result()

    @cached_property
    def _spare(self) -> Executor:
        pool = ThreadPoolExecutor(self.jobs - 1)
        self._started.callback(pool.shutdown, wait=False, cancel_futures=True)
        return pool

    @cached_property
    def _processes(self) -> tuple[Executor, int]:
        import loky

        pool = loky.ProcessPoolExecutor(self.jobs, initializer=_follow_parent, env=_ENVIRONMENT)
        self._started.callback(pool.shutdown, kill_workers=True)
        return pool, self.jobs

    @cached_property
    def _cluster(self) -> tuple[Executor, int]:
        from plagscan.running.cluster import connected

        return self._started.enter_context(connected(str(self._scheduler)))


def _one_blas_thread() -> AbstractContextManager[Any]:
    """Sums that are split among threads round differently, and that can move a passage's edge."""
    limit: AbstractContextManager[Any] = _libraries().limit(limits=1, user_api="blas")
    return limit


def _each(function: Callable[[T], R], batch: list[T]) -> list[R]:
    return [function(item) for item in batch]


def _away(function: Callable[[T], R], batch: list[T]) -> list[R]:
    _one_blas_thread()  # and for good: another thread of a cluster's worker may be at work
    return _each(function, batch)


def _follow_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C, by killing us
    exit_with_parent()
