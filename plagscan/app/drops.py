"""Takes in what was dropped onto a page.

A drop is one request: a line of JSON with each file's name and size, and then their bytes. So it
arrives whole or not at all, however many files it has.
"""

from collections.abc import Iterable, Iterator
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import IO, Annotated, NamedTuple

import msgspec

from corpora import limits
from corpora.errors import InputError, UnreadableError
from corpora.walking import REPORT_MARKER, Entry, is_litter, walk
from plagscan.app.store import Kind, Store, StoredFile

LARGEST_DROP = 4000 * limits.MEGABYTE
MOST_FILES = limits.ZIP_MEMBERS  # of one class
SCRATCH = ".plagscan-scratch-"
_LONGEST_LIST = 50 * limits.MEGABYTE
_PIECE = 1 << 20

_Listed = list[
    tuple[Annotated[str, msgspec.Meta(max_length=2000)], Annotated[int, msgspec.Meta(ge=0)]]
]


class Receipt(NamedTuple):
    added: int
    known: int  # were there already
    wrapper: str  # the folder or zip that held them all


def unpacked(body: IO[bytes], store: Store) -> Iterator[Entry]:
    """Each file of a drop. A zip counts as a folder, as it does in a scan."""
    try:
        listed = msgspec.json.decode(body.readline(_LONGEST_LIST), type=_Listed)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise InputError(f"The list of files could not be read: {error}") from error
    marked = (name for name, _ in listed if name.endswith(f"/{REPORT_MARKER}"))
    reports = tuple(name.removesuffix(REPORT_MARKER) for name in marked)
    with TemporaryDirectory(prefix=SCRATCH, dir=store.folder) as scratch:
        path = Path(scratch, Path(scratch).name)
        for given, size in listed:
            _receive(body, size, path)
            parts = [p for p in given.replace("\\", "/").split("/") if p.strip(".")] or ["file"]
            if not (given.startswith(reports) or any(map(is_litter, parts))):
                yield from _entries(path, "/".join(parts).replace("\0", ""))


def _receive(body: IO[bytes], size: int, path: Path) -> None:
    with path.open("wb") as file:
        while size:
            if not (piece := body.read(min(size, _PIECE))):
                raise InputError("The files did not arrive whole. Drop them again.")
            size -= file.write(piece)


def _entries(path: Path, name: str) -> Iterator[Entry]:
    try:
        for inner, content in walk(path):
            yield Entry(name if inner == path.name else f"{name}/{inner}", content)
    except UnreadableError as reason:
        yield Entry(name, reason)


def kept(store: Store, kind: Kind, entries: Iterable[Entry]) -> list[StoredFile]:
    """A file that cannot be read stays on the list, with the reason."""
    files = []
    for name, content in entries:
        if isinstance(content, bytes):
            files.append(StoredFile(kind, name, store.keep(content)))
        else:
            files.append(StoredFile(kind, name, store.keep(b""), str(content)))
        if len(files) > MOST_FILES:
            raise InputError(f"A class may have {MOST_FILES:,} files.")
    if not files:
        raise InputError("There is no file in what was dropped.")
    return files


def add(store: Store, kind: Kind, entries: Iterable[Entry]) -> Receipt:
    """Nothing is overwritten: another file of the same name may be another student's."""
    files, present = kept(store, kind, entries), store.files(kind)
    if kind in ("roster", "templates") and (refused := [file for file in files if file.refusal]):
        raise InputError(f"{refused[0].name}: {refused[0].refusal}")
    if kind == "roster":
        if len(files) > 1:
            raise InputError("The class list is one file: a CSV file or a workbook.")
        store.change_files(files, present)
        return Receipt(1, 0, "")
    if len(files) + len(present) > MOST_FILES:
        raise InputError(f"A class may have {MOST_FILES:,} files.")
    digests = {file.name: file.digest for file in present}
    files, wrapper = (files, "") if kind == "earlier" else _unwrapped(files, digests)
    new = []
    for file in files:
        name = next(
            one for one in _names_for(file.name) if digests.get(one, file.digest) == file.digest
        )
        if name not in digests:
            digests[name] = file.digest
            new.append(file._replace(name=name))
    store.change_files(new)
    return Receipt(len(new), len(files) - len(new), wrapper)


def _unwrapped(files: list[StoredFile], present: dict[str, str]) -> tuple[list[StoredFile], str]:
    """The first folder or zip is the class, and so is a later download of it. Any other keeps its
    name, which may be a late student's."""
    wrapper = files[0].name.partition("/")[0]
    if all(file.name.startswith(f"{wrapper}/") for file in files):
        inner = [file._replace(name=file.name.partition("/")[2]) for file in files]
        if not present or sum(present.get(file.name) == file.digest for file in inner) > 1:
            return inner, wrapper
    return files, ""


def _names_for(name: str) -> Iterator[str]:
    yield name
    suffix = PurePosixPath(name).suffix
    for number in range(2, MOST_FILES + 2):
        yield f"{name.removesuffix(suffix)} ({number}){suffix}"
