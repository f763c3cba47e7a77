"""The paths that a caller gives, and the files that are written for them."""

import os
import tempfile
from collections.abc import Iterable
from pathlib import Path

from corpora.errors import input_error

File = str | os.PathLike[str]
Files = File | Iterable[File]


def paths(files: Files) -> list[Path]:
    return [Path(files)] if isinstance(files, str | os.PathLike) else [Path(one) for one in files]


def is_within(path: Path, folder: Path) -> bool:
    """Also when it is the folder itself, or the same one by a link or in other letter case."""
    path, folder = path.resolve(), folder.resolve()
    return path.is_relative_to(folder) or (
        folder.exists()
        and any(one.exists() and one.samefile(folder) for one in (path, *path.parents))
    )


def write_whole(path: Path, content: bytes) -> None:
    """For its owner alone. If writing fails, what was there stays as it was."""
    try:
        if path.exists() and not path.is_file():  # a pipe or a device
            path.write_bytes(content)
            return
        with tempfile.TemporaryDirectory(prefix=".plagscan-", dir=path.resolve().parent) as scratch:
            draft = Path(scratch, "draft")
            draft.touch(0o600)
            draft.write_bytes(content)
            draft.replace(path.resolve())
    except OSError as error:
        raise input_error(path, f"cannot be written: {error.strerror}") from error
