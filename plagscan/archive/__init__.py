"""A department's past submissions in one file: `add`, `contents` and `remove`."""

from plagscan.archive.keeping import Added, add, contents, remove
from plagscan.archive.store import Record

__all__ = ["Added", "Record", "add", "contents", "remove"]
