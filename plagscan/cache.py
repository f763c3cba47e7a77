"""Keeps the encoder's output on disk, a file for each text, so that a rescan is quick.

The cache only ever saves time: an entry that cannot be read or written is worked out again.
"""

import os
import tempfile
import zlib
from contextlib import suppress
from pathlib import Path

from corpora.errors import input_error

MOST_BYTES = 1 << 30  # about five million words
_SUFFIX = ".vectors"


def home() -> Path:
    if chosen := os.environ.get("PLAGSCAN_CACHE"):
        return Path(chosen)
    from platformdirs import user_cache_path

    return user_cache_path("plagscan", appauthor=False)


class Cache:
    def __init__(self) -> None:
        self.folder = home() / "encoded"
        self.failure = ""  # why something was not kept
        self._room: int | None = None

    def load(self, key: str) -> bytes | None:
        path = self.folder / f"{key}{_SUFFIX}"
        try:
            stored = path.read_bytes()
        except OSError:
            return None
        with suppress(OSError):
            os.utime(path)  # those unused for longest go first
        return stored[4:] if stored[:4] == _checksum(key, stored[4:]) else None

    def save(self, key: str, content: bytes) -> None:
        draft = None
        try:
            self._make_room(len(content) + 4)
            handle, draft = tempfile.mkstemp(_SUFFIX, "draft-", self.folder)  # the owner's alone
            with os.fdopen(handle, "wb") as file:
                file.write(_checksum(key, content) + content)
            Path(draft).replace(self.folder / f"{key}{_SUFFIX}")
        except OSError as error:
            self.failure = error.strerror or str(error)
            if draft:
                with suppress(OSError):
                    Path(draft).unlink()

    def clear(self) -> int:
        """Returns the number of bytes freed."""
        try:
            files = self._files()
            for _, _, path in files:
                path.unlink(missing_ok=True)
        except OSError as error:
            raise input_error(self.folder, f"cannot clear the cache: {error.strerror}") from error
        return sum(size for _, size, _ in files)

    def _make_room(self, wanted: int) -> None:
        if self._room is None or self._room < wanted:
            for folder in (self.folder.parent, self.folder):
                folder.mkdir(0o700, parents=True, exist_ok=True)
            files = self._files()
            self._room = MOST_BYTES - sum(size for _, size, _ in files)
            # More than is needed now, so that the folder is seldom listed.
            enough = wanted + MOST_BYTES // 10 if self._room < wanted else 0
            for _, size, path in files:
                if self._room < enough:
                    path.unlink(missing_ok=True)
                    self._room += size
        self._room -= wanted

    def _files(self) -> list[tuple[float, int, Path]]:
        """The time of last use, size and path of each entry, oldest first."""
        files = []
        for path in self.folder.iterdir() if self.folder.is_dir() else ():
            with suppress(FileNotFoundError):  # another command may be at work
                if path.suffix == _SUFFIX:
                    status = path.stat()
                    files.append((status.st_mtime, status.st_size, path))
        return sorted(files)


def clear_cache() -> int:
    """Deletes all that scans have kept of any text. Returns the number of bytes freed."""
    return Cache().clear()


def _checksum(key: str, content: bytes) -> bytes:
    return zlib.crc32(content, zlib.crc32(key.encode())).to_bytes(4)
