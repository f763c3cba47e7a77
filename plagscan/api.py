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
from plagscan.labelling import label_meanwhile
from plagscan.scanning import pipeline
from plagscan.settings import Settings
from plagscan.text.prepared import prepare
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
    forms = _templates(templates, settings)
    texts = [prepare(document.text, settings.language) for document in (a, b)]
    english = all(text.language == "en" for text in texts)
    sentences = [sentence for text in texts if english for sentence in text.sentence_wordings]
    labelled = label_meanwhile(sentences, settings)
    shares = {
        "words": symbol_similarity(
            word_symbols(texts[0]), word_symbols(texts[1]), SHORTEST_WORD_TILE
        )
    }
    result = pipeline.run([a, b], forms, settings, known_frames=labelled.result)
    if english:
        frames = labelled.result()
        first, second = (labels(f for s in t.sentence_wordings for f in frames[s]) for t in texts)
        shares["frames"] = symbol_similarity(first, second, SHORTEST_FRAME_TILE)
    unmatched = Pair(a.submission, b.submission, 0.0, 0.0, 0.0, False, ())
    (pair,) = result.pairs or [unmatched]
    pair = replace(pair, similarities=shares)
    title = printable(f"{a.name} and {b.name}")
    return replace(result, title=title, is_comparison=True, pairs=(pair,))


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
        result = pipeline.run(documents, forms, settings, past, unread)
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
