"""`compare` and `scan`: files in, a result out."""

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from corpora.collection import collect, collect_class, nothing_readable
from corpora.documents import Document, Unread
from corpora.errors import InputError, input_error
from corpora.owners.roster import RosterSource, read_roster
from corpora.paths import File, Files, paths
from corpora.reading import read_document
from plagscan.archive.store import opened
from plagscan.naming import apart, printable
from plagscan.pipeline import COMPARISON, SCAN, Request, find
from plagscan.running.workers import Workers
from plagscan.settings import Settings
from reports.result import Result
from reports.review import review

Met = TypeVar("Met", Document, Unread)


def compare(source: File, suspicious: File, *, templates: Files = (), **options: Any) -> Result:
    """Finds the passages of `suspicious` that match `source`. `options` are those of `Settings`."""
    settings = Settings(**options)
    a, b = read_document(Path(suspicious)), read_document(Path(source))
    (b,), _ = _named_apart([replace(b, origin="source")], [], [a], Path(source))
    with Workers(settings) as workers:
        findings = find(
            Request(COMPARISON, [a, b], _templates(templates, settings)), settings, workers
        )
    return review(replace(findings, title=printable(f"{a.name} and {b.name}")))


def scan(
    submissions: File,
    *,
    sources: Files = (),
    templates: Files = (),
    archive: File | None = None,
    roster: RosterSource | None = None,
    **options: Any,
) -> Result:
    """Compares the submissions in a folder or zip with each other, `sources` and an `archive`.

    A `roster` is a file, or rows such as those of `list_files`.
    """
    settings, path = Settings(**options), Path(submissions)
    stated = None if roster is None else read_roster(roster)
    past_work = nullcontext() if archive is None else opened(Path(archive))
    with past_work as past, Workers(settings) as workers:
        forms, on_file = _templates(templates, settings), partial(workers.tell, "Opening files")
        documents, unread, absent, notes = collect_class(
            path, jobs=settings.jobs, on_file=on_file, roster=stated
        )
        if not documents:
            raise nothing_readable(path, unread)
        for source in paths(sources):
            found, missed = collect(source, "source", settings.jobs, on_file)
            if not found and not missed:
                raise input_error(source, "holds no document")
            found, missed = _named_apart(found, missed, [*documents, *unread], source)
            documents, unread = documents + found, unread + missed
        findings = find(Request(SCAN, documents, forms, unread, past), settings, workers)
    findings = replace(findings, absent=tuple(absent), notes=(*notes, *findings.notes))
    return review(replace(findings, title=printable(path.resolve().name)))


def _templates(files: Files, settings: Settings) -> list[Document]:
    """A template that went unread would leave the whole class matching, so it stops the scan."""
    templates = []
    for path in paths(files):
        documents, unread = collect(path, "source", settings.jobs)
        if unread or not documents:
            name, cause = (unread[0].name, unread[0].reason) if unread else (path, "no document")
            raise InputError(f"{name}: the template cannot be read: {cause}")
        templates += documents
    return templates


def _named_apart(
    documents: list[Document], unread: list[Unread], met: Sequence[Document | Unread], root: Path
) -> tuple[list[Document], list[Unread]]:
    taken = {name for file in met for name in (file.name, file.submission)}
    folder = printable(
        (root.resolve() if root.is_dir() else root.resolve().parent).name or "source"
    )

    def renamed(file: Met) -> Met:
        name, submission = (apart(old, taken, folder) for old in (file.name, file.submission))
        return replace(file, name=name, submission=submission)

    return [renamed(file) for file in documents], [renamed(file) for file in unread]
