"""The paths and names that the API is given."""

from collections.abc import Collection, Iterable, Sequence
from os import PathLike
from pathlib import Path

from corpora.documents import Unread
from corpora.errors import InputError, input_error

File = str | PathLike[str]
Files = File | Iterable[File]


def paths(files: Files) -> list[Path]:
    return [Path(files)] if isinstance(files, str | PathLike) else [Path(file) for file in files]


def printable(name: str) -> str:
    """Without the undecodable bytes that a command line can hold."""
    return name.encode(errors="replace").decode()


def apart(name: str, taken: Collection[str], folder: str) -> str:
    """A name that is taken already gets the folder that it came from in front."""
    while name in taken:
        name = f"{folder}/{name}"
    return name


def nothing_readable(path: Path, unread: Sequence[Unread]) -> InputError:
    cause = f"; {unread[0].name}: {unread[0].reason}" if unread else ""
    return input_error(path, f"holds no readable document{cause}")
