"""The output folder: replace what an earlier run wrote there, and touch nothing else.

The marker file lists what is ours, one name a line. A report has one level of subfolders.
"""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from corpora.errors import InputError
from corpora.walking import REPORT_MARKER, report_files

LOCK = ".plagscan-lock"
WORKSPACE_PREFIX = ".plagscan-writing-"


def check(folder: Path, names: Iterable[str]) -> None:
    """Refuse now, and leave no trace, if files called `names` could not be written later."""
    with _one_line_errors(folder):
        _refuse_to_overwrite(folder, set(names), report_files(folder))
        existing = next(path for path in (folder, *folder.absolute().parents) if path.exists())
        probe = _workspace(existing)
        probe.mkdir()
        probe.rmdir()


@contextmanager
def replacing(folder: Path) -> Iterator[Path]:
    """An empty folder to write into. Once it is complete, it is swapped for the earlier report."""
    with _one_line_errors(folder):
        folder.mkdir(0o700, parents=True, exist_ok=True)
        with _alone_in(folder) as workspace:
            old, draft = report_files(folder), workspace / "new"
            draft.mkdir()
            yield draft
            for entry in draft.iterdir():  # the folder may be one that others can read
                with suppress(OSError):  # not every disk has modes
                    entry.chmod(0o700 if entry.is_dir() else 0o600)
            new = {name for entry in draft.iterdir() for name in _contents(entry)}
            _refuse_to_overwrite(folder, new, old)
            _mark(folder, workspace, old | new)  # so that a kill in mid-swap disowns nothing
            _move_all_or_none(_swaps(folder, workspace, old, new))
            _mark(folder, workspace, new)


@contextmanager
def _alone_in(folder: Path) -> Iterator[Path]:
    """A workspace. Its lock ends with the process, so a killed run holds nobody up."""
    try:
        with FileLock(folder / LOCK, timeout=0, mode=0o600):
            for left_by_a_killed_run in folder.glob(f"{WORKSPACE_PREFIX}*"):
                shutil.rmtree(left_by_a_killed_run, ignore_errors=True)
            workspace = _workspace(folder)
            try:
                workspace.mkdir(0o700)
                yield workspace
            finally:
                shutil.rmtree(workspace, ignore_errors=True)
                with suppress(OSError):  # on Windows, releasing the lock removes it
                    (folder / LOCK).unlink()
    except Timeout:
        raise InputError(f"{folder}: another run is writing its report here") from None


@contextmanager
def _one_line_errors(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"{folder}: cannot write the report here: {error.strerror}") from error


def _workspace(folder: Path) -> Path:
    return folder / f"{WORKSPACE_PREFIX}{os.urandom(4).hex()}"


def _top(name: str) -> str:
    return name.partition("/")[0]


def _entries(folder: Path, names: set[str]) -> list[Path]:
    """The folder's entries that these names start with. Windows and macOS ignore case."""
    tops = {_top(name).lower() for name in names}
    return [path for path in folder.iterdir() if path.name.lower() in tops]


def _contents(entry: Path) -> set[str]:
    """The name of a file or a link, or the names within a subfolder."""
    if entry.is_dir() and not entry.is_symlink():
        return {f"{entry.name}/{inner.name}" for inner in os.scandir(entry)}
    return {entry.name}


def _refuse_to_overwrite(folder: Path, new: set[str], ours: set[str]) -> None:
    wanted = {name.lower() for name in new}
    for entry in _entries(folder, new) if folder.exists() else ():
        for name in sorted(_contents(entry) - ours):
            if name == entry.name or {name.lower(), entry.name.lower()} & wanted:
                raise InputError(
                    f"{folder / name}: plagscan did not write this and will not overwrite it;"
                    " choose another --out"
                )


def _mark(folder: Path, workspace: Path, names: set[str]) -> None:
    listing = "".join(f"{name}\n" for name in sorted(names))
    (workspace / REPORT_MARKER).touch(0o600)
    (workspace / REPORT_MARKER).write_text(listing, encoding="utf-8")
    (workspace / REPORT_MARKER).replace(folder / REPORT_MARKER)


def _swaps(folder: Path, workspace: Path, old: set[str], new: set[str]) -> list[tuple[Path, Path]]:
    """The fewest renames: a subfolder moves whole unless it holds someone else's file."""
    leaving: list[str] = []
    shared = set()
    for entry in _entries(folder, old | new):
        contents = _contents(entry)
        if contents <= old:
            leaving.append(entry.name)
        else:
            leaving.extend(contents & old)
            shared.add(entry.name)
    arriving = {name if _top(name) in shared else _top(name) for name in new}
    return [
        *((folder / name, workspace / f"old-{number}") for number, name in enumerate(leaving)),
        *((workspace / "new" / name, folder / name) for name in sorted(arriving)),
    ]


def _move_all_or_none(moves: list[tuple[Path, Path]]) -> None:
    started = []
    try:
        for source, target in moves:
            started.append((source, target))
            source.rename(target)
    except BaseException:  # Ctrl-C, or on Windows a CSV file that is open in Excel
        for source, target in reversed(started):
            if not source.exists():
                target.rename(source)
        raise
