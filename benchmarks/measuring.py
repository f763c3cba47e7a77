"""Runs the command line as a user would, and measures it."""

import argparse
import csv
import os
import subprocess
import sys
import tempfile
import time
from math import inf
from pathlib import Path
from typing import NamedTuple

import psutil


class Cost(NamedTuple):
    seconds: float
    megabytes: float  # the peak, summed over the process and its workers

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes:.0f} MB"


def data_folder(description: str | None) -> Path:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", nargs="?", type=Path, default=Path("../shared/data"))
    return Path(parser.parse_args().data)


def measure(command: list[str | Path], cache: Path | None = None, limit: float = inf) -> Cost:
    """The cache is empty unless one is given. Past `limit` seconds, the time is infinite."""
    with tempfile.TemporaryDirectory() as cold:
        environment = os.environ | {"PLAGSCAN_CACHE": str(cache or cold)}
        started, peak = time.perf_counter(), 0
        process = psutil.Popen(command, env=environment, stdout=subprocess.DEVNULL)
        while True:
            try:
                if process.wait(0.1):
                    sys.exit(f"failed: {command}")
                return Cost(time.perf_counter() - started, peak / 1e6)
            except psutil.TimeoutExpired:
                peak = max(peak, _memory(process))
            if time.perf_counter() - started > limit:
                process.kill()
                return Cost(inf, peak / 1e6)


def plagscan(*arguments: str | Path, cache: Path | None = None) -> Cost:
    return measure([sys.executable, "-m", "plagscan", *arguments], cache)


def rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def _memory(process: psutil.Process) -> int:
    try:
        return sum(part.memory_info().rss for part in [process, *process.children(recursive=True)])
    except psutil.NoSuchProcess:
        return 0
