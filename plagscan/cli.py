"""The command line. Each command imports what it needs only when it runs."""

import gc
import io
import os
import signal
import sys
import threading
from typing import Any

import click

from corpora.errors import InputError
from frames.errors import ModelError
from plagscan.commands.app import app
from plagscan.commands.archive import archive
from plagscan.commands.cache import cache
from plagscan.commands.detect import compare, scan
from plagscan.commands.evaluate import evaluate
from plagscan.commands.show import frames, text
from plagscan.commands.similarity import similarity

INTERRUPTED = 130


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (InputError, ModelError) as error:
            raise click.ClickException(str(error)) from error
        except KeyboardInterrupt:
            raise SystemExit(INTERRUPTED) from None


@click.group(
    cls=_Commands, commands=[app, scan, compare, archive, cache, evaluate, similarity, frames, text]
)
@click.version_option(package_name="plagscan")
def plagscan() -> None:
    """Find copied and paraphrased passages, and show the evidence side by side."""


def main() -> None:
    # Our matrices are small and our own workers use every core: BLAS threads only get in the way.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(50_000)  # a run makes few cycles, and seeking them often is slow
    # After Ctrl-C, loky's tracker process frees the workers' locks; it need not say so.
    filters = [os.environ.get("PYTHONWARNINGS"), "ignore:resource_tracker:UserWarning"]
    os.environ["PYTHONWARNINGS"] = ",".join(filter(None, filters))
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    interrupted = threading.Event()

    def interrupt(*_: object) -> None:
        interrupted.set()
        raise KeyboardInterrupt

    signal.signal(signal.SIGINT, interrupt)
    try:
        plagscan()
    except OSError as error:  # every file has its own message, so this is standard output
        print(f"Error: cannot write the output: {error.strerror}", file=sys.stderr, flush=True)
        os._exit(1)  # Python would try to flush it again, and complain
    finally:
        gc.freeze()  # or Python would seek them all again on its way out
        # Raised inside a lock, the interrupt can come out as another error, so a flag decides.
        if interrupted.is_set():
            print("\nStopped.", file=sys.stderr, flush=True)
            os._exit(INTERRUPTED)  # Python would wait for a thread to finish encoding its thesis
