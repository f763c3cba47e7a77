"""Adds to an archive, lists it and removes from it."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from corpora.collection import collect, nothing_readable
from corpora.documents import Document, Unread
from corpora.errors import InputError, input_error
from corpora.paths import File, Files, paths
from frames.multilingual import default_encoder
from plagscan.archive.identity import digest, plain_name, recognise, student
from plagscan.archive.indexing import bring_up_to_date, indexed
from plagscan.archive.store import Archive, Record, opened
from plagscan.cache import clear_cache
from plagscan.naming import printable
from plagscan.running.workers import Workers
from plagscan.settings import Settings


@dataclass(frozen=True)
class Added:
    new: int  # files
    known: int  # files that were in the archive already
    unread: tuple[Unread, ...]
    total: int  # files in the archive now


def add(archive: File, submissions: Files, *, label: str = "", **options: Any) -> Added:
    """Each folder or zip is a class, and so are the lone files together.

    The archive is created if need be. `options` are those of `Settings`.
    """
    settings, label = Settings(**options), printable(label).strip()
    classes: list[list[Document]] = [[]]
    unread: list[Unread] = []
    for path in (given := paths(submissions)):
        documents, missed = collect(path, "archive", settings.jobs)
        if not documents and (not missed or path.is_dir() or len(given) == 1):
            raise nothing_readable(path, missed)
        unread += missed
        if path.is_file() and len(documents) == 1:
            classes[0] += documents
        else:
            classes.append(documents)
    if not any(classes):
        raise nothing_readable(given[0], unread) if given else InputError("nothing to add")
    with opened(Path(archive), create=True) as store, Workers(settings) as workers:
        bring_up_to_date(store, default_encoder(), workers)
        new = sum(_add_class(store, one, label, settings, workers) for one in classes if one)
        return Added(new, sum(map(len, classes)) - new, tuple(unread), len(store))


def contents(archive: File, *, label: str | None = None) -> list[Record]:
    """The archived files, by label and name."""
    with opened(Path(archive)) as store:
        return sorted(_labelled(store, label), key=lambda r: (r.label, r.submission, r.name))


def remove(
    archive: File, *names: str, label: str | None = None, everywhere: bool = False
) -> list[Record]:
    """Erases submissions or files by name, or with no name all that has `label`; and the cache.

    A name that several submissions have is refused, unless `everywhere` is set.
    """
    if not names and label is None:
        raise InputError("name the submissions to remove, or a label")
    with opened(Path(archive)) as store:
        records = _labelled(store, label)
        if names:
            named = (_named(records, name, everywhere, archive) for name in names)
            records = sorted({record for some in named for record in some})
        elif not records:
            raise input_error(archive, f"nothing has the label '{label}'")
        # All of it, as a draft that was scanned and never archived is in there too. And first:
        # if this fails or is killed, the same command can be run again.
        clear_cache()
        store.erase(record.id for record in records)
    return records


def _labelled(store: Archive, label: str | None) -> list[Record]:
    return [r for r in store.records() if label is None or r.label == printable(label).strip()]


def _named(records: list[Record], name: str, everywhere: bool, archive: File) -> list[Record]:
    wanted = plain_name(name)
    found = [r for r in records if wanted in map(plain_name, (r.student, r.submission, r.name))]
    if not found:
        raise input_error(archive, f"no submission or file is called '{name}'")
    owners = sorted({(record.label, record.submission) for record in found})
    if len(owners) > 1 and not everywhere:
        some = ", ".join(f"{submission} in '{label}'" for label, submission in owners[:5])
        cause = f"{len(owners)} submissions are called '{name}' ({some})"
        raise input_error(archive, f"{cause}; give --label, the full name, or --everywhere")
    return found


def _add_class(
    store: Archive, documents: list[Document], label: str, settings: Settings, workers: Workers
) -> int:
    recognised = recognise(store, documents, is_adding=True)
    known = [(at, record) for at, record in recognised if label in ("", record.label)]
    digests = [digest(document.text) for document in documents]
    if known:
        label, class_id = known[0][1].label, known[0][1].class_id
    else:  # from the content, so that two commands that add one class agree
        class_id = digest(repr([label, *digests, *(document.name for document in documents)]))
    stored = {at for at, record in known if record.digest == digests[at]}
    new = [replace(one, label=label) for at, one in enumerate(documents) if at not in stored]

    def record(file: Document, words: int) -> Record:
        who = file.submission, file.name, student(file)
        return Record(0, label, *who, class_id, digest(file.text), settings.language, words)

    return sum(
        store.add((record(e.document, len(e.whole)), e.document, index) for _, e, index in batch)
        for batch in indexed("Archiving", new, settings.language, default_encoder(), workers)
    )
