"""The instructor's classes, and what is going on in each."""

import secrets
import shutil
import threading
import time
from collections import Counter
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import Any

import plagscan
from corpora.errors import InputError
from plagscan.app.jobs import Job, Name
from plagscan.app.reviewing import Reviewer
from plagscan.app.store import DATABASE, Store

_MOST_OPEN = 3  # results that are held in memory
_UNFINISHED = ".plagscan-unfinished-"


class Classwork:
    """A class, or a comparison of two files."""

    def __init__(self, folder: Path, archive: Path) -> None:
        self.id, self.store, self._archive = folder.name, Store(folder), archive
        self.reviewer = Reviewer(self.store)
        self.job: Job | None = None
        self.lock = threading.RLock()  # held while its files change, or a job starts

    @property
    def running(self) -> Job | None:
        return self.job if self.job and self.job.is_running else None

    def start(self, name: Name) -> None:
        with self.lock:
            if not (self.running and self.running.name == name):
                self.stop()
                self.job = Job(name, self.store, self._archive)

    def stop(self) -> None:
        with self.lock:
            if self.job:
                self.job.cancel()
            self.job = None


class Library:
    def __init__(self, home: Path) -> None:
        self.folder, self.archive = home / "classes", home / "archive.db"
        self.folder.mkdir(0o700, exist_ok=True)
        for pattern in (f"{_UNFINISHED}*", "*/.plagscan-*", "*/files/.plagscan-*"):
            for left_by_a_killed_run in self.folder.glob(pattern):
                shutil.rmtree(left_by_a_killed_run, ignore_errors=True)
        self.classes = {
            path.parent.name: Classwork(path.parent, self.archive)
            for path in self.folder.glob(f"[!.]*/{DATABASE}")
        }
        self._opened: list[Classwork] = []

    def draft(self, **facts: Any) -> Store:
        """A class that does not exist until it is adopted."""
        store = Store(self.folder / f"{_UNFINISHED}{secrets.token_hex(4)}")
        store.create(created=date.today().isoformat(), **facts)
        return store

    def adopt(self, draft: Store) -> Classwork:
        folder = draft.folder.rename(self.folder / f"{time.time_ns() // 1000:x}")
        self.classes[folder.name] = Classwork(folder, self.archive)
        return self.classes[folder.name]

    def opened(self, one: Classwork) -> Classwork:
        self._opened = [*(other for other in self._opened if other is not one), one]
        for other in self._opened[:-_MOST_OPEN]:
            other.reviewer.forget()
        self._opened = self._opened[-_MOST_OPEN:]
        return one

    def labels(self) -> Counter[str]:
        """Of the archive, with their numbers of files."""
        records = plagscan.archive.contents(self.archive) if self.archive.exists() else []
        return Counter(record.label for record in records)

    def erase_label(self, label: str) -> None:
        if label in self.labels():
            plagscan.archive.remove(self.archive, label=label)
        for one in list(self.classes.values()):
            with suppress(InputError):  # a class that cannot be opened
                if one.store.facts.archived_as == label:
                    one.store.note(archived_as="", is_archived=False)

    def erase(self, one: Classwork) -> None:
        """The class goes last, so that an erasure that is cut short can be asked for again."""
        with one.lock:
            one.stop()
            label = ""
            with suppress(InputError):
                label = one.store.facts.archived_as
            if label:
                self.erase_label(label)
            plagscan.clear_cache()
            doomed = one.store.folder.rename(self.folder / f"{_UNFINISHED}{one.id}")
            del self.classes[one.id]
            one.reviewer.forget()
            shutil.rmtree(doomed)

    def close(self) -> None:
        for one in list(self.classes.values()):
            one.stop()
