"""`compare` and `scan`: files in, a result out."""

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from corpora.collection import collect
from corpora.documents import Document, Unread
from corpora.errors import InputError, input_error
from corpora.reading import read_document
from plagscan.archive.store import opened
from plagscan.inputs import File, Files, apart, nothing_readable, paths, printable
from plagscan.labelling import label_sentences
from plagscan.scanning import pipeline
from plagscan.settings import Settings
from plagscan.tiling.frames import labels
from plagscan.tiling.similarity import (
    SHORTEST_FRAME_TILE,
    SHORTEST_WORD_TILE,
    symbol_similarity,
    word_symbols,
)
from reports.result import Pair, Result

Met = TypeVar("Met", Document, Unread)


def compare(source: File, suspicious: File, *, templates: Files = (), **options: Any) -> Result:
    """Finds the passages of `suspicious` that match `source`. `options` are those of `Settings`."""
    settings = Settings(**options)
    a, b = read_document(Path(suspicious)), read_document(Path(source))
    (b,), _ = _named_apart([replace(b, origin="source")], [], [a], Path(source))
    scan = pipeline.run([a, b], _templates(templates, settings), settings)
    unmatched = Pair(a.submission, b.submission, 0.0, 0.0, 0.0, False, ())
    (pair,) = scan.result.pairs or [unmatched]
    pair = replace(pair, similarities=_similarities(scan, settings))
    title = printable(f"{a.name} and {b.name}")
    return replace(scan.result, title=title, is_comparison=True, pairs=(pair,))


def scan(
    submissions: File,
    *,
    sources: Files = (),
    templates: Files = (),
    archive: File | None = None,
    **options: Any,
) -> Result:
    """Compares the submissions in a folder or zip with each other, `sources` and an `archive`."""
    settings, path = Settings(**options), Path(submissions)
    with nullcontext() if archive is None else opened(Path(archive)) as past:
        forms = _templates(templates, settings)
        documents, unread = collect(path, jobs=settings.jobs)
        if not documents:
            raise nothing_readable(path, unread)
        for source in paths(sources):
            found, missed = collect(source, "source", settings.jobs)
            if not found and not missed:
                raise input_error(source, "holds no document")
            found, missed = _named_apart(found, missed, [*documents, *unread], source)
            documents, unread = documents + found, unread + missed
        result = pipeline.run(documents, forms, settings, past, unread).result
    return replace(result, title=printable(path.resolve().name))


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


def _similarities(scan: pipeline.Scan, settings: Settings) -> dict[str, float]:
    b, a = (entry.whole for entry in scan.entries)
    shares = {"words": symbol_similarity(word_symbols(a), word_symbols(b), SHORTEST_WORD_TILE)}
    if a.language == b.language == "en":
        sentences = a.sentence_wordings + b.sentence_wordings
        frames = scan.frames | label_sentences(
            (s for s in sentences if s not in scan.frames), settings
        )
        first, second = (
            labels(frame for sentence in text.sentence_wordings for frame in frames[sentence])
            for text in (a, b)
        )
        shares["frames"] = symbol_similarity(first, second, SHORTEST_FRAME_TILE)
    return shares
