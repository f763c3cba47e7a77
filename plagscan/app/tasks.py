"""The long jobs, as calls to the public API. Each runs in a process of its own."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from zipfile import ZipFile

import msgspec

import plagscan
from corpora.errors import InputError, input_error
from corpora.notes import counted, sentence_and_names
from corpora.paths import write_whole
from plagscan.app.store import Kind, Store, StoredFile
from plagscan.listing import ListedFile
from plagscan.progress import Listener
from reports.json_files import result_json
from reports.result import Result
from reports.review import review

_UNSAFE = re.compile(r'[\x00-\x1f<>:"/\\|?*]')
_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d) *(\.|$)", re.IGNORECASE)
_WHAT = {"work": "The students' work", "sources": "readings", "templates": "The assignment sheet"}


def safe_name(name: str) -> str:
    """For a file on any system."""
    name = _UNSAFE.sub("_", name)[-60:].rstrip(". ") or "file"
    return f"_{name}" if _DEVICE.match(name) else name


def corrected(store: Store) -> list[ListedFile]:
    """Whose each file is, as last worked out and then corrected."""
    rows = msgspec.json.decode(store.listing.read_bytes(), type=list[ListedFile])
    corrections = store.corrections
    teams = {row.student: row.team for row in rows}
    teams |= {student: team for student, team in corrections.values() if team is not None}

    def row(old: ListedFile) -> ListedFile:
        if old.file not in corrections:
            return replace(old, team=teams[old.student])
        student, _ = corrections[old.file]
        new = replace(old, student=student, team=teams.get(student, old.team))
        return replace(new, basis="you", guessed=False, id=old.id * (student == old.student))

    return list(map(row, rows))


class Task:
    def __init__(self, store: Store, archive: Path, scratch: Path, progress: Listener) -> None:
        self._store, self._archive, self._scratch = store, archive, scratch
        self._progress, self._facts = progress, store.facts
        self._refusals = {(f.kind, f.name): f.refusal for f in store.files() if f.refusal}

    def list_files(self) -> None:
        work, roster = self._zip("work"), self._lone("roster")
        rows = plagscan.list_files(work[0], roster=roster, progress=self._progress) if work else []
        rows = [replace(row, reason=self._reason("work", row.file, row.reason)) for row in rows]
        write_whole(self._store.listing, msgspec.json.encode(rows))
        self._store.note(listed=self._facts.work_revision)

    def scan(self) -> None:
        result = self._compare() if self._facts.is_comparison else self._scan_class()
        write_whole(self._store.result, result_json(result))
        self._store.note(scanned=self._facts.revision, tally=None)

    def archive(self) -> None:
        """The label is noted first, so that erasing finds even a class that was half archived."""
        label = self._facts.archived_as or self._free_label(self._facts.title)
        self._store.note(archived_as=label)
        plagscan.archive.add(self._archive, self._zip("work"), label=label, progress=self._progress)
        self._store.note(is_archived=True)

    def _compare(self) -> Result:
        source, suspicious = self._lone("sources"), self._lone("work")
        assert source and suspicious
        templates = self._zip("templates")
        return plagscan.compare(source, suspicious, templates=templates, progress=self._progress)

    def _scan_class(self) -> Result:
        if not (work := self._zip("work")):
            raise InputError("There is no work to scan yet.")
        notes = self._archive_earlier_years()
        if self._store.corrections and self._facts.listed != self._facts.work_revision:
            self.list_files()
        result = plagscan.scan(
            work[0],
            sources=self._zip("sources"),
            templates=self._zip("templates"),
            archive=self._archive if self._facts.uses_archive and self._archive.exists() else None,
            roster=corrected(self._store) if self._store.corrections else self._lone("roster"),
            progress=self._progress,
        )
        kinds: dict[str, Kind] = {"submission": "work", "source": "sources"}
        unread = (
            replace(file, reason=self._reason(kinds[file.origin], file.name, file.reason))
            for file in result.unread
        )
        unchecked = (*result.unchecked, *(sentence_and_names(note)[0] for note in notes))
        result = replace(result, unchecked=unchecked, notes=(*result.notes, *notes))
        return review(replace(result, unread=tuple(unread)))

    def _archive_earlier_years(self) -> list[str]:
        """Each dropped folder or zip is a class there, under its own name. Then it leaves this
        class, so that erasing it there is the end of it. Says what could not be read."""
        years = defaultdict(list)
        for file in self._store.files("earlier"):
            folder, slash, inner = file.name.partition("/")
            label = folder.removesuffix(".zip") if slash else "Earlier work"
            years[label].append(file._replace(name=inner or folder))
        unread = []
        for label, files in years.items():
            packed = self._pack(safe_name(label), files)
            added = plagscan.archive.add(
                self._archive, packed, label=label, progress=self._progress
            )
            unread += [f"{label}/{file.name}" for file in added.unread]
        self._store.change_files(removed=self._store.files("earlier"))
        self._facts = self._store.facts
        return counted("Files of earlier years that could not be read", unread)

    def _free_label(self, title: str) -> str:
        records = plagscan.archive.contents(self._archive) if self._archive.exists() else []
        taken = {record.label for record in records}
        first = f"{title} ({self._facts.created})"
        labels = (first, *(f"{first} {number + 2}" for number in range(len(taken))))
        return next(label for label in labels if label not in taken)

    def _reason(self, kind: Kind, name: str, otherwise: str) -> str:
        return self._refusals.get((kind, name), otherwise)

    def _zip(self, kind: Kind) -> list[Path]:
        """One, or none if there are no such files. In a zip, any name is safe on any system."""
        files = self._store.files(kind)
        return [self._pack(_WHAT[kind], files)] if files else []

    def _pack(self, name: str, files: Iterable[StoredFile]) -> Path:
        path = self._scratch / name
        with ZipFile(path, "w") as packed:
            for file in files:
                packed.writestr(file.name, self._store.content(file))
        return path

    def _lone(self, kind: Kind) -> Path | None:
        """The first file of a kind, on disk under much the same name."""
        for file in self._store.files(kind):
            if file.refusal:
                raise input_error(file.name, file.refusal)
            path = self._scratch / f"{kind} file" / safe_name(file.name.rpartition("/")[2])
            path.parent.mkdir(exist_ok=True)
            path.write_bytes(self._store.content(file))
            return path
        return None
