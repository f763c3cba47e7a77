"""The archive's SQLite file. All that is known of a document is in rows of its own."""

import json
import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec
import numpy as np

from corpora.documents import Document
from corpora.errors import input_error

FORMAT = 1
APPLICATION_ID = int.from_bytes(b"PLAG")
SECONDS_TO_WAIT = 120  # for another command's transaction
BLOCK_BYTES = 1 << 23
FINGERPRINT = np.dtype([("key", "<u4"), ("place", "<u2")])

_OF_A_DOCUMENT = "id INTEGER PRIMARY KEY REFERENCES documents ON DELETE CASCADE"
_SCHEMA = (
    """CREATE TABLE documents (
        id INTEGER PRIMARY KEY AUTOINCREMENT, label TEXT, submission TEXT, name TEXT,
        student TEXT, class_id TEXT, digest TEXT, language TEXT, words INTEGER, version TEXT,
        UNIQUE (name, digest, label))""",
    "CREATE INDEX students ON documents (student)",
    "CREATE INDEX classes ON documents (class_id, submission)",
    f"CREATE TABLE texts ({_OF_A_DOCUMENT}, layout TEXT, text TEXT)",
    f"CREATE TABLE fingerprints ({_OF_A_DOCUMENT}, content BLOB)",
    f"CREATE TABLE vectors ({_OF_A_DOCUMENT}, key TEXT, content BLOB)",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT}",
)
_CAUSES = {
    sqlite3.SQLITE_BUSY: "another command is using the archive; try again when it ends",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened, or its folder cannot be written",
    sqlite3.SQLITE_CORRUPT: "the archive is damaged; restore it from a backup",
    sqlite3.SQLITE_FULL: "the disk is full; what was stored before is safe",
    sqlite3.SQLITE_IOERR: "the disk is full or failing; what was stored before is safe",
    sqlite3.SQLITE_NOTADB: "not a plagscan archive",
    sqlite3.SQLITE_READONLY: "the archive must be changed, but it or its folder is read-only",
}


class Record(NamedTuple):
    """One archived file."""

    id: int
    label: str
    submission: str
    name: str
    student: str  # the submission's name, without what changes from one download to the next
    class_id: str  # shared by the files that were handed in together
    digest: str  # of the text
    language: str | None  # if the user named one
    words: int


class Index(NamedTuple):
    """What a search reads of one document."""

    version: str
    fingerprints: bytes
    key: str  # of the words that were encoded
    vectors: bytes


Table = Literal["fingerprints", "vectors"]


class Archive:
    """Holds no lock between calls, so that a long scan does not keep others waiting."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._db = connection

    def __len__(self) -> int:
        return int(self._db.execute("SELECT count(*) FROM documents").fetchone()[0])

    def records(self) -> list[Record]:
        return self._records("1")

    def outdated(self, *versions: str) -> list[Record]:
        return self._records(f"version NOT IN ({', '.join('?' * len(versions))})", *versions)

    def namesakes(self, students: Iterable[str], names: Iterable[str]) -> list[Record]:
        among = "IN (SELECT value FROM json_each(?))"
        lists = (json.dumps(list(values)) for values in (students, names))
        return self._records(f"student {among} OR name {among}", *lists)

    def class_size(self, class_id: str) -> int:
        query = "SELECT count(DISTINCT submission) FROM documents WHERE class_id = ?"
        return int(self._db.execute(query, (class_id,)).fetchone()[0])

    def document(self, number: int) -> Document | None:
        """None if another command has removed it meanwhile."""
        query = "SELECT layout, text FROM texts WHERE id = ?"
        row = self._db.execute(query, (number,)).fetchone()
        return replace(msgspec.json.decode(row[0], type=Document), text=row[1]) if row else None

    def content(self, table: Table, row_bytes: int, number: int, key: str | None = None) -> bytes:
        query = f"SELECT content FROM {table} WHERE id = ?" + " AND key = ?" * bool(key)
        row = self._db.execute(query, (number, key) if key else (number,)).fetchone()
        return _sound(row[0], row_bytes) if row else b""

    def blocks(self, table: Table, row_bytes: int, without: set[int]) -> Iterator[dict[int, bytes]]:
        """The whole table, a few megabytes at a time."""
        last, query = 0, f"SELECT id, content FROM {table} WHERE id > ? ORDER BY id"
        while True:
            block, size = {}, 0
            with closing(self._db.execute(query, (last,))) as rows:
                for last, content in rows:
                    if content and last not in without:
                        block[last], size = _sound(content, row_bytes), size + len(content)
                    if size >= BLOCK_BYTES:
                        break
            if not block:
                return
            yield block

    def add(self, files: Iterable[tuple[Record, Document, Index]]) -> int:
        """All or none. Returns how many were new: another command may have been quicker."""
        added = 0
        with _writing(self._db):
            for record, document, index in files:
                insert = f"INSERT OR IGNORE INTO documents VALUES (NULL{', ?' * len(record)})"
                row = self._db.execute(insert, (*record[1:], index.version))
                if row.rowcount and row.lastrowid:
                    layout = msgspec.json.encode(replace(document, text="")).decode()
                    values = (row.lastrowid, layout, document.text)
                    self._db.execute("INSERT INTO texts VALUES (?, ?, ?)", values)
                    self._set_index(row.lastrowid, index)
                    added += 1
        return added

    def replace_indexes(self, indexes: Iterable[tuple[int, Index]]) -> None:
        with _writing(self._db):
            for number, index in indexes:
                update = "UPDATE documents SET version = ? WHERE id = ?"
                if self._db.execute(update, (index.version, number)).rowcount:
                    self._set_index(number, index)

    def erase(self, numbers: Iterable[int]) -> None:
        with _writing(self._db):
            self._db.executemany("DELETE FROM documents WHERE id = ?", ((n,) for n in numbers))
        # Deleting zeroes the rows, but not any copy left behind when SQLite once moved one.
        self._db.execute("VACUUM")

    def _records(self, condition: str, *values: str) -> list[Record]:
        query = f"SELECT {', '.join(Record._fields)} FROM documents WHERE {condition} ORDER BY id"
        return [Record(*row) for row in self._db.execute(query, values)]

    def _set_index(self, number: int, index: Index) -> None:
        self._db.execute("REPLACE INTO fingerprints VALUES (?, ?)", (number, index.fingerprints))
        self._db.execute("REPLACE INTO vectors VALUES (?, ?, ?)", (number, *index[2:]))


@contextmanager
def opened(path: Path, create: bool = False) -> Iterator[Archive]:
    """Any failure of the file, also within the block, becomes an InputError."""
    try:
        if create and not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            with suppress(FileExistsError):
                path.touch(0o600, exist_ok=False)  # SQLite gives its journal the same mode
        path.stat()
        if not os.access(path, os.R_OK) or not path.is_file():
            raise input_error(path, "not a file that can be read")
    except OSError as error:
        raise input_error(path, error.strerror) from error
    try:
        with closing(sqlite3.connect(path.absolute(), SECONDS_TO_WAIT, isolation_level=None)) as db:
            for setting in ("secure_delete = ON", "foreign_keys = ON", "page_size = 32768"):
                db.execute(f"PRAGMA {setting}")
            if create and _is_blank(db):
                _create(db, path)
            _check_format(db, path)
            yield Archive(db)
    except msgspec.DecodeError as error:
        raise input_error(path, _CAUSES[sqlite3.SQLITE_CORRUPT]) from error
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        raise input_error(path, _CAUSES.get(code, error)) from error


def _sound(content: object, row_bytes: int) -> bytes:
    if not isinstance(content, bytes) or len(content) % row_bytes:
        raise sqlite3.DatabaseError(_CAUSES[sqlite3.SQLITE_CORRUPT])
    return content


@contextmanager
def _writing(db: sqlite3.Connection) -> Iterator[None]:
    with db:
        db.execute("BEGIN IMMEDIATE")
        yield


def _is_blank(db: sqlite3.Connection) -> bool:
    return not db.execute("SELECT count(*) FROM sqlite_master").fetchone()[0]


def _create(db: sqlite3.Connection, path: Path) -> None:
    with suppress(OSError):  # the user may have made the empty file; not every disk has modes
        path.chmod(0o600)
    with _writing(db):
        for statement in _SCHEMA if _is_blank(db) else ():  # unless another command was quicker
            db.execute(statement)


def _check_format(db: sqlite3.Connection, path: Path) -> None:
    owner, found = (
        db.execute(f"PRAGMA {name}").fetchone()[0] for name in ("application_id", "user_version")
    )
    if found > FORMAT and owner == APPLICATION_ID:
        cause = f"written by a newer plagscan (format {found}; this one reads {FORMAT})"
        raise input_error(path, f"{cause}; upgrade plagscan")
    if owner != APPLICATION_ID:
        raise input_error(path, _CAUSES[sqlite3.SQLITE_NOTADB])
