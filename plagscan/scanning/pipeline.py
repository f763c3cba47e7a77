"""A scan from documents to pairs. A comparison is a scan of two documents."""

from collections.abc import Callable, Sequence

from corpora.documents import Document, Unread
from plagscan.alignment.methods import Alignment, Task, align
from plagscan.archive.lookup import Lookup, named_apart
from plagscan.archive.store import Archive
from plagscan.cache import Cache
from plagscan.labelling import Frames, label_sentences
from plagscan.scanning import findings, pairs, planning
from plagscan.scanning.encoding import encode
from plagscan.scanning.entries import prepared_entries, reader, set_common_text_aside
from plagscan.settings import Settings
from plagscan.workers import Workers
from reports.result import Result

_SECONDS_PER_WORD_ALIGNED = 1e-5


def run(
    documents: Sequence[Document],
    templates: Sequence[Document],
    settings: Settings,
    archive: Archive | None = None,
    unread: Sequence[Unread] = (),
    known_frames: Callable[[], Frames] = dict,
) -> Result:
    """`known_frames` waits for any sentences that the caller is having labelled."""
    is_pair = len(documents) == 2 and archive is None
    encoded = settings.method == "auto" and not is_pair
    with Workers(settings) as workers:
        read = reader(templates, settings.language)
        entries = prepared_entries(documents, read, workers)
        common = set_common_text_aside(entries)
        past = None if archive is None else Lookup(archive, entries, read, workers)
        common += past.set_common_text_aside() if past else ()

        encode([entry.profile for entry in entries if encoded], workers, Cache(), "Reading")
        classroom = planning.classroom_of(entries) if encoded else None
        candidates = list(planning.candidates(entries, encoded, classroom))
        candidates += past.candidates(encoded, classroom) if past else ()

        frames = (
            _frames(candidates, known_frames(), settings) if settings.method == "frames" else {}
        )
        tasks = [candidate.task(settings, frames, encoded, is_pair) for candidate in candidates]
        aligned = list(zip(candidates, _align(tasks, workers), strict=True))

    matched = (b for (_, b, _), (passages, _) in aligned if passages and b.is_archived)
    archived = named_apart(matched, [*documents, *unread])
    by_name = {entry.document.name: entry for entry in entries + archived}
    summed = findings.summed_up(aligned, by_name, is_pair)
    students = {entry.document.submission for entry in entries if entry.is_submission}
    return Result(
        title="",
        method=settings.method,
        is_comparison=False,
        texts=tuple(entry.as_text() for entry in by_name.values()),
        unread=tuple(unread),
        pairs=tuple(
            findings.with_frames(summed, by_name, is_pair, frames | known_frames(), settings)
        ),
        groups=pairs.groups(summed, students),
        shared_by_many=common,
        templates=tuple(template.name for template in templates),
        archived_documents=past.size if past else 0,
    )


def _align(tasks: Sequence[Task], workers: Workers) -> list[Alignment]:
    spread = [task for task in tasks if not task.is_across_languages]
    seconds = _SECONDS_PER_WORD_ALIGNED * sum(len(t.a.text) + len(t.b.text) for t in spread)
    done = iter(workers.in_processes("Aligning", align, spread, len(spread), seconds))
    return [align(task) if task.is_across_languages else next(done) for task in tasks]


def _frames(candidates: Sequence[planning.Candidate], known: Frames, settings: Settings) -> Frames:
    """For the method of that name: the frames of every text that is to be aligned."""
    texts = dict.fromkeys(e.counted for a, b, _ in candidates for e in (a, b) if e.profile.english)
    return label_sentences((s for text in texts for s in text.sentence_wordings), settings, known)
