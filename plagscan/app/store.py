"""One class on disk: a folder with an SQLite file, the files as they came, and the last result."""

import hashlib
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, Literal, NamedTuple

import msgspec

from corpora.errors import input_error
from corpora.paths import write_whole
from reports.decisions import Decision, Decisions

FORMAT = 1
APPLICATION_ID = 0x504C4143  # PLAC
DATABASE = "class.db"
_SCHEMA = f"""
    BEGIN;
    PRAGMA application_id = {APPLICATION_ID};
    PRAGMA user_version = {FORMAT};
    CREATE TABLE facts (name TEXT PRIMARY KEY, value TEXT NOT NULL);
    CREATE TABLE files (
        kind TEXT, name TEXT, digest TEXT NOT NULL, refusal TEXT NOT NULL, PRIMARY KEY (kind, name)
    );
    CREATE TABLE corrections (file TEXT PRIMARY KEY, student TEXT NOT NULL, team TEXT);
    CREATE TABLE decisions (key TEXT PRIMARY KEY, decision TEXT NOT NULL);
    COMMIT;
"""

Kind = Literal["work", "templates", "sources", "earlier", "roster"]


class Facts(msgspec.Struct):
    course: str = ""
    assignment: str = ""
    created: str = ""
    is_comparison: bool = False
    is_example: bool = False
    uses_archive: bool = True
    archived_as: str = ""  # its label there
    is_archived: bool = False  # and all of it has arrived
    revision: int = 0  # of all that a scan is given
    scanned: int = -1  # the revision of result.json
    work_revision: int = 0  # of all that tells whose each file is
    listed: int = -1  # the work revision of listing.json
    tally: tuple[int, int] | None = None  # its cases, and those that are not decided

    @property
    def title(self) -> str:
        return ": ".join(filter(None, [self.course, self.assignment])) or "Untitled"


class StoredFile(NamedTuple):
    kind: Kind
    name: str
    digest: str
    refusal: str = ""  # why its content was not kept


class Store:
    """Each call is a transaction, and is on the disk when it returns."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.result, self.listing = folder / "result.json", folder / "listing.json"

    def create(self, **facts: Any) -> None:
        (self.folder / "files").mkdir(0o700, parents=True)
        with closing(sqlite3.connect(self.folder / DATABASE)) as database:
            database.executescript(_SCHEMA)
        self.note(**facts)

    @property
    def facts(self) -> Facts:
        with self._opened() as database:
            rows = database.execute("SELECT name, value FROM facts").fetchall()
        return msgspec.convert({name: msgspec.json.decode(value) for name, value in rows}, Facts)

    def note(self, **facts: Any) -> None:
        with self._opened() as database:
            _note(database, facts)

    def files(self, kind: Kind | None = None) -> list[StoredFile]:
        with self._opened() as database:
            rows = database.execute("SELECT * FROM files ORDER BY name").fetchall()
        return [StoredFile(*row) for row in rows if kind in (None, row[0])]

    def content(self, file: StoredFile) -> bytes:
        return (self.folder / "files" / file.digest).read_bytes()

    def keep(self, content: bytes) -> str:
        """Under its digest, so that no student's choice of a file name reaches the disk."""
        digest = hashlib.sha256(content).hexdigest()[:32]
        if not (self.folder / "files" / digest).exists():
            write_whole(self.folder / "files" / digest, content)
        return digest

    def change_files(
        self, added: Iterable[StoredFile] = (), removed: Iterable[StoredFile] = ()
    ) -> None:
        added, removed = list(added), list(removed)
        with self._opened() as database:
            for kind, name, *_ in removed:
                database.execute("DELETE FROM files WHERE kind = ? AND name = ?", (kind, name))
                database.execute(
                    "DELETE FROM corrections WHERE file = ?", (name * (kind == "work"),)
                )
            database.executemany("INSERT INTO files VALUES (?, ?, ?, ?)", added)
            if kinds := {file.kind for file in (*added, *removed)}:
                _revise(database, "revision", *["work_revision"] * bool(kinds & {"work", "roster"}))
        wanted = {file.digest for file in self.files()}
        for path in (self.folder / "files").iterdir():
            if path.name not in wanted and path.is_file():
                path.unlink()

    def revise(self, **facts: Any) -> None:
        """Notes facts that would change what a scan finds."""
        with self._opened() as database:
            _note(database, facts)
            _revise(database, "revision")

    @property
    def corrections(self) -> dict[str, tuple[str, str | None]]:
        """By file, oldest first: its student, and their team if that was corrected too."""
        with self._opened() as database:
            rows = database.execute("SELECT * FROM corrections ORDER BY rowid")
            return {file: (student, team) for file, student, team in rows}

    def correct(self, file: str, student: str, team: str | None) -> None:
        """With no student, it takes the correction back."""
        with self._opened() as database:
            database.execute("DELETE FROM corrections WHERE file = ?", (file,))
            if student:
                database.execute("INSERT INTO corrections VALUES (?, ?, ?)", (file, student, team))
            _revise(database, "revision")

    @property
    def decisions(self) -> Decisions:
        with self._opened() as database:
            rows = database.execute("SELECT * FROM decisions").fetchall()
        return {key: msgspec.json.decode(text, type=Decision) for key, text in rows}

    def decide(self, decisions: Decisions) -> None:
        rows = [(key, msgspec.json.encode(one).decode()) for key, one in decisions.items()]
        with self._opened() as database:
            database.executemany("REPLACE INTO decisions VALUES (?, ?)", rows)
            _note(database, {"tally": None})

    @contextmanager
    def _opened(self) -> Iterator[sqlite3.Connection]:
        path = self.folder / DATABASE
        try:
            with closing(sqlite3.connect(path, timeout=30)) as database, database:
                (found,) = database.execute("PRAGMA user_version").fetchone()
                if found > FORMAT:
                    cause = f"written by a newer plagscan (format {found}; this one reads {FORMAT})"
                    raise input_error(path, cause)
                yield database
        except sqlite3.Error as error:
            raise input_error(path, error) from error


def _note(database: sqlite3.Connection, facts: dict[str, Any]) -> None:
    rows = [(name, msgspec.json.encode(value).decode()) for name, value in facts.items()]
    database.executemany("REPLACE INTO facts VALUES (?, ?)", rows)


def _revise(database: sqlite3.Connection, *counters: str) -> None:
    database.executemany(
        "INSERT INTO facts VALUES (?, 1) ON CONFLICT DO UPDATE SET value = value + 1",
        [(name,) for name in counters],
    )
