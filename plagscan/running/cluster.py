"""A Dask cluster as an executor. Everything a task needs travels with it."""

import logging
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager
from hashlib import blake2b
from importlib.util import find_spec
from pathlib import Path
from typing import Any, cast

from corpora.errors import InputError, input_error

SECONDS_TO_CONNECT = 15
_PACKAGES = ("corpora", "frames", "plagscan", "reports")


class _OnCluster(Executor):
    """Dask's own executor can fail a task whose worker dies as its result is fetched."""

    def __init__(self, client: Any) -> None:
        self._client = client

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        return self._client.submit(fn, *args, pure=False, **kwargs)


@contextmanager
def connected(address: str) -> Iterator[tuple[Executor, int]]:
    """The executor and its number of threads. Dask itself repeats the tasks of a lost worker."""
    if not find_spec("distributed"):
        raise InputError("--scheduler needs Dask: python -m pip install distributed")
    import dask.config
    from distributed import Client, KilledWorker
    from distributed.comm.addressing import get_address_host_port

    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)  # we report it, in a line
    with dask.config.set({"distributed.admin.large-graph-warning-threshold": "10GB"}):
        try:
            get_address_host_port(address)  # a client with a malformed one hangs as it closes
            client = cast(Any, Client)(address, timeout=SECONDS_TO_CONNECT, set_as_default=False)
        except (OSError, ValueError, TypeError, RuntimeError) as error:
            raise input_error(address, f"no Dask scheduler answers: {error}") from error
        try:
            try:
                client.wait_for_workers(1, timeout=SECONDS_TO_CONNECT)
            except TimeoutError as error:
                raise input_error(address, "the cluster has no workers") from error
            ours = build()
            for worker, theirs in client.run(build, on_error="return").items():
                if theirs != ours:
                    raise input_error(worker, "this worker lacks our version of plagscan")
            yield _OnCluster(client), sum(client.nthreads().values())
        except (CancelledError, KilledWorker) as error:
            raise input_error(address, "the cluster dropped the work; run it again") from error
        finally:
            client.close()


def build() -> str:
    """Differs between installations that might align differently."""
    digest, home = blake2b(), Path(__file__).parents[2]
    for package in _PACKAGES:
        for path in sorted((home / package).rglob("*"), key=Path.as_posix):
            if path.suffix == ".py" or path.parent.name == "weights":
                digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()
