"""Progress on standard error: a bar on a terminal, and a plain line now and then in a log."""

import sys
import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")

SECONDS_BETWEEN_LINES = 10.0


def counted(task: str, steps: Iterable[T], count: int) -> Iterator[T]:
    """Says nothing about a task that is soon over."""
    if sys.stderr.isatty():
        from tqdm import tqdm

        yield from tqdm(steps, task, count, leave=False, delay=0.5, mininterval=0.5, unit="")
        return
    started = spoke = time.monotonic()
    for done, step in enumerate(steps, 1):
        now = time.monotonic()
        if now - spoke >= SECONDS_BETWEEN_LINES or (done == count and spoke > started):
            print(f"{task}: {done:,} of {count:,}", file=sys.stderr)
            spoke = now
        yield step
