"""Finds the files in a folder or a zip. A zip is only ever unpacked into memory."""

import io
import os
import re
import stat
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple
from zipfile import ZipFile, ZipInfo

from corpora import limits, zips
from corpora.errors import UnreadableError

REPORT_MARKER = ".plagscan-report"

_DECISIONS = re.compile(r"decisions.*\.json")
_LITTER = re.compile(
    r"__MACOSX|\.DS_Store|\._.*|\.localized|Icon\r|\.Trash.*|\.Spotlight-V100|\.fseventsd"
    r"|(eh)?Thumbs\.db|desktop\.ini|\$RECYCLE\.BIN|System Volume Information"
    r"|~\$.*|~WRL\d+\.tmp|\.~lock\..*#|\..*\.swp|\.directory"
    r"|\.plagscan-.*|\.git(ignore|keep|attributes)?|\.svn|\.hg|\.idea|\.vscode|\.ipynb_checkpoints|__pycache__",
    re.IGNORECASE | re.DOTALL,
)


class Entry(NamedTuple):
    name: str  # a zip counts as a folder
    content: bytes | UnreadableError


def is_litter(name: str) -> bool:
    return _LITTER.fullmatch(name) is not None


def report_files(folder: Path) -> set[str]:
    """The names of the files that plagscan wrote into this folder as a report."""
    marker = folder / REPORT_MARKER
    if not marker.is_file():
        return set()
    return set(marker.read_text(encoding="utf-8", errors="replace").split("\n")) - {""}


def read_bytes(path: Path) -> bytes:
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            raise UnreadableError("a folder, not a file")
        if not stat.S_ISREG(status.st_mode):
            raise UnreadableError("not a regular file")
        zips.check_size(status.st_size, limits.FILE_BYTES)
        return path.read_bytes()
    except OSError as error:
        raise _unreadable(error) from None


def walk(path: Path) -> Iterator[Entry]:
    """Every file, in order of name. Raises if `path` is missing, or cannot be listed."""
    try:
        if stat.S_ISDIR(path.stat().st_mode):
            yield from _folder(path, "")
        else:
            yield from _file(path, disk_name(path), prefix="")
    except OSError as error:
        raise _unreadable(error) from None


def _unreadable(error: OSError) -> UnreadableError:
    if isinstance(error, FileNotFoundError):
        return UnreadableError("no such file or folder")
    return UnreadableError(f"cannot be opened: {(error.strerror or str(error)).lower()}")


def disk_name(path: Path) -> str:
    return os.fsencode(path.name).decode(errors="replace")


def _folder(folder: Path, prefix: str) -> Iterator[Entry]:
    reported = {name.partition("/")[0] for name in report_files(folder)}
    for child in sorted(os.listdir(folder)):  # noqa: PTH208 (paths are slow to sort)
        if is_litter(child) or child in reported or (reported and _DECISIONS.fullmatch(child)):
            continue
        path = folder / child
        name = prefix + disk_name(path)
        try:
            if not path.is_dir():
                yield from _file(path, name, f"{name}/")
            elif path.is_symlink():  # it may loop, or lead to the instructor's own files
                raise UnreadableError("a link to a folder, which is not followed")
            else:
                yield from _folder(path, f"{name}/")
        except OSError as error:
            yield Entry(name, _unreadable(error))
        except UnreadableError as reason:
            yield Entry(name, reason)


def _file(path: Path, name: str, prefix: str) -> Iterator[Entry]:
    content: bytes | UnreadableError
    try:
        content = read_bytes(path)
        may_be_zip = content.startswith(zips.SIGNATURES)
    except UnreadableError as reason:
        content = reason
        may_be_zip = _starts_like_zip(path)  # a course export may be of any size
    if may_be_zip:
        with zips.open_zip(path) as archive:
            if zips.package_kind(archive) is None:
                budget = _Budget(zips.expansion_limit(path.stat().st_size))
                yield from _members(archive, prefix, budget, depth=1)
                return
    yield Entry(name, content)


def _starts_like_zip(path: Path) -> bool:
    if not (path.is_file() and os.access(path, os.R_OK)):
        return False
    with path.open("rb") as file:
        return file.read(4) in zips.SIGNATURES


@dataclass
class _Budget:
    """What a zip on disk, with all the zips in it, may still unpack to."""

    size: int
    members: int = limits.ZIP_MEMBERS


def _members(archive: ZipFile, prefix: str, budget: _Budget, depth: int) -> Iterator[Entry]:
    if len(archive.infolist()) > budget.members:
        raise UnreadableError(f"too large: a zip of over {limits.ZIP_MEMBERS:,} files")
    budget.members -= len(archive.infolist())
    files = zips.files(archive)
    reports = tuple(
        name.removesuffix(REPORT_MARKER) for name, _ in files if name.endswith(f"/{REPORT_MARKER}")
    )
    wanted = [
        (prefix + name, member)
        for name, member in files
        if not name.startswith(reports) and not any(map(is_litter, name.split("/")))
    ]
    if not wanted:
        raise UnreadableError("empty: a zip with no files in it")
    if sum(m.file_size for _, m in wanted if m.file_size <= zips.member_limit(m)) > budget.size:
        raise UnreadableError(zips.EXPANDS_TOO_FAR)
    for name, member in wanted:
        try:
            yield from _member(archive, member, name, budget, depth)
        except UnreadableError as reason:
            yield Entry(name, reason)


def _member(
    archive: ZipFile, member: ZipInfo, name: str, budget: _Budget, depth: int
) -> Iterator[Entry]:
    is_zip = zips.unpack(archive, member, 4) in zips.SIGNATURES
    zips.check_size(member.file_size, limits.INNER_ZIP_BYTES if is_zip else limits.FILE_BYTES)
    # Refusing a bomb on its own account leaves the budget to the files around it.
    if member.file_size > min(budget.size, zips.member_limit(member)):
        raise UnreadableError(zips.EXPANDS_TOO_FAR)
    budget.size -= member.file_size
    data = zips.unpack(archive, member, member.file_size)
    if is_zip:
        with zips.open_zip(io.BytesIO(data)) as inner:
            if zips.package_kind(inner) is None:
                if depth == limits.ZIP_DEPTH:
                    raise UnreadableError(f"zips are nested more than {depth} deep")
                # A zip in a zip may not use up the budget of the files that follow it.
                allowed = min(zips.expansion_limit(len(data)), budget.size // 2)
                rest, budget.size = budget.size - allowed, allowed
                try:
                    yield from _members(inner, f"{name}/", budget, depth + 1)
                finally:
                    budget.size += rest
                return
    zips.check_size(len(data), limits.FILE_BYTES)
    yield Entry(name, data)
