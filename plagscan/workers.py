"""Spreads work over the cores. Results come in order, so they never depend on `jobs`."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

from plagscan.settings import Settings

T = TypeVar("T")
R = TypeVar("R")

WORTH_PROCESSES = 2.0  # estimated seconds of work; starting them takes about one
_ONE_THREAD = dict.fromkeys(
    ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)


class Workers:
    def __init__(self, settings: Settings) -> None:
        self.jobs = settings.jobs or os.cpu_count() or 1
        self._progress = settings.progress

    def in_threads(self, task: str, function: Callable[[T], R], items: Sequence[T]) -> list[R]:
        """For the models, which let other threads run while they work."""
        with _cancelling(ThreadPoolExecutor(self.jobs)) as pool:
            return self._gather(task, pool.map(function, items), len(items))

    def in_processes(
        self, task: str, function: Callable[[T], R], items: Sequence[T], seconds: float
    ) -> list[R]:
        """For Python code. `seconds` is a rough guess at the whole, on one core."""
        if self.jobs == 1 or len(items) < 2 or seconds < WORTH_PROCESSES:
            return self._gather(task, map(function, items), len(items))
        import loky

        pool = loky.ProcessPoolExecutor(min(self.jobs, len(items)), env=_ONE_THREAD)
        size = max(1, min(int(len(items) * 0.3 / seconds), len(items) // (4 * self.jobs)))
        try:
            return self._gather(task, pool.map(function, items, chunksize=size), len(items))
        finally:
            pool.shutdown(kill_workers=True)

    def _gather(self, task: str, results: Iterator[R], count: int) -> list[R]:
        if not self._progress or count < 20:
            return list(results)
        from tqdm import tqdm

        return list(tqdm(results, task, count, leave=False, delay=0.5, mininterval=0.5, unit=""))


@contextmanager
def _cancelling(pool: Executor) -> Iterator[Executor]:
    try:
        yield pool
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
