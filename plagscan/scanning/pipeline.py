"""A scan from documents to pairs. A comparison is a scan of two documents."""

from collections.abc import Sequence
from dataclasses import dataclass

from corpora.documents import Document, Unread
from plagscan.alignment.methods import align
from plagscan.archive.lookup import Lookup, name_apart
from plagscan.archive.store import Archive
from plagscan.cache import Cache
from plagscan.labelling import Frames, label_sentences
from plagscan.scanning import findings, pairs, planning
from plagscan.scanning.encoding import encode, is_encodable
from plagscan.scanning.entries import Entry, prepared_entries, reader, set_common_text_aside
from plagscan.settings import Settings
from plagscan.workers import Workers
from reports.result import Result

_SECONDS_PER_WORD_ALIGNED = 5e-6


@dataclass(frozen=True)
class Scan:
    entries: list[Entry]
    frames: Frames
    result: Result


def run(
    documents: Sequence[Document],
    templates: Sequence[Document],
    settings: Settings,
    archive: Archive | None = None,
    unread: Sequence[Unread] = (),
) -> Scan:
    is_pair = len(documents) == 2 and archive is None
    encoded = settings.method == "auto" and not is_pair
    with Workers(settings) as workers:
        read = reader(templates, settings.language)
        entries = prepared_entries(documents, read, workers)
        students = [entry for entry in entries if entry.is_submission]
        common = set_common_text_aside(entries)
        past = None if archive is None else Lookup(archive, entries, read, workers)
        common += past.set_common_text_aside() if past else ()

        classroom = None
        if encoded:
            english = [entry.profile for entry in entries if is_encodable(entry.profile)]
            encode(english, workers, Cache(), "Reading")
            classroom = planning.classroom_of(entries)
        candidates = [*planning.candidates(entries, encoded, classroom)]
        candidates += past.candidates(encoded, classroom) if past else ()

        frames = _frames(candidates, settings)
        tasks = (candidate.task(settings, frames, encoded, is_pair) for candidate in candidates)
        seconds = _SECONDS_PER_WORD_ALIGNED * sum(
            len(a.counted) + len(b.counted) for a, b, _ in candidates
        )
        alignments = workers.in_processes("Aligning", align, tasks, len(candidates), seconds)

    aligned = [
        (candidate, alignment)
        for candidate, alignment in zip(candidates, alignments, strict=True)
        if alignment.passages or candidate.b.document.origin != "archive"
    ]
    archived = list(dict.fromkeys(b for (_, b, _), _ in aligned if b.document.origin == "archive"))
    name_apart(archived, [*documents, *unread])
    by_name = {entry.document.name: entry for entry in entries + archived}
    summed = findings.summed_up(aligned, by_name, is_pair)
    result = Result(
        title="",
        method=settings.method,
        is_comparison=False,
        texts=tuple(entry.as_text() for entry in by_name.values()),
        unread=tuple(unread),
        pairs=tuple(findings.with_frames(summed, by_name, is_pair, frames, settings)),
        groups=pairs.groups(summed, {entry.document.submission for entry in students}),
        shared_by_many=common,
        templates=tuple(template.name for template in templates),
        archived_documents=past.size if past else 0,
    )
    return Scan(entries, frames, result)


def _frames(candidates: Sequence[planning.Candidate], settings: Settings) -> Frames:
    """For the method of that name: the frames of every text that is to be aligned."""
    if settings.method != "frames":
        return {}
    texts = dict.fromkeys(e.counted for a, b, _ in candidates for e in (a, b) if e.profile.english)
    return label_sentences((s for text in texts for s in text.sentence_wordings), settings)
