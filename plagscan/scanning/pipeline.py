"""A scan from documents to pairs. A comparison is a scan of two documents."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from corpora.documents import Document
from frames.encoder import encoder
from plagscan.alignment.methods import align
from plagscan.labelling import Frames, label_sentences
from plagscan.scanning import explaining, pairs, uncounted
from plagscan.scanning.entries import Entry, set_common_text_aside
from plagscan.scanning.planning import plan
from plagscan.settings import Settings
from plagscan.text.prepared import prepare
from plagscan.workers import Workers
from reports.result import Match, Result

_MOST_FRAMED = 400  # pairs of sentences whose frames a scan shows
_SECONDS_PER_WORD_ALIGNED = 5e-6


@dataclass(frozen=True)
class Scan:
    entries: list[Entry]
    frames: Frames
    result: Result


def run(documents: Sequence[Document], templates: Sequence[Document], settings: Settings) -> Scan:
    workers = Workers(settings)
    forms = [prepare(template.text, settings.language) for template in templates]
    # A student's files stay together, so that each pair of students comes in one order.
    ordered = sorted(documents, key=lambda d: (d.origin == "submission", d.submission, d.name))
    entries = list(map(partial(Entry.of, templates=forms, language=settings.language), ordered))
    common = set_common_text_aside(entries)

    english = [entry for entry in entries if entry.profile.english and len(entry.counted)]
    is_pair = len(entries) == 2
    encoded = settings.method == "auto" and not is_pair and bool(english)
    if encoded:
        encoder()  # loaded once, before the threads ask for it
        workers.in_threads("Reading", lambda entry: entry.profile.encoded_sentences, english)
    frames: Frames = {}
    if settings.method == "frames":
        frames = label_sentences(
            (s for e in english for s in e.counted.sentence_wordings), settings
        )

    planned = plan(entries, settings, encoded, frames)
    words = sum(len(a.counted) + len(b.counted) for a, b, _ in planned)
    tasks = [task for _, _, task in planned]
    alignments = workers.in_processes("Aligning", align, tasks, words * _SECONDS_PER_WORD_ALIGNED)

    matches: list[Match] = []
    evidence = {}
    for (a, b, _), (passages, used) in zip(planned, alignments, strict=True):
        evidence[a.document.name, b.document.name] = used
        by_meaning = a.profile.english and b.profile.english and (is_pair or used != ("words",))
        matches += (explaining.explain(a, b, found, by_meaning) for found in passages)
        matches += uncounted.excluded_matches(a, b)
    by_name = {entry.document.name: entry for entry in entries}
    summed = pairs.summarise(uncounted.blame_sources(matches, by_name), by_name, evidence)

    def sides(match: Match) -> tuple[Match, Entry, Entry]:
        return match, by_name[match.passage.a], by_name[match.passage.b]

    shown = [
        sentences
        for pair in summed
        for match in pair.matches
        if is_pair or (pair.flagged and match.passage.kind != "verbatim")
        for sentences in explaining.sentences_of(*sides(match))
    ]
    wanted = (sentence for both in shown[:_MOST_FRAMED] for sentence in both)
    frames |= label_sentences((sentence for sentence in wanted if sentence not in frames), settings)
    summed = [
        replace(
            pair, matches=tuple(explaining.with_frames(*sides(m), frames) for m in pair.matches)
        )
        for pair in summed
    ]
    students = {entry.document.submission for entry in entries if entry.is_submission}
    result = Result(
        title="",
        method=settings.method,
        is_comparison=False,
        texts=tuple(entry.as_text() for entry in entries),
        unread=(),
        pairs=tuple(summed),
        groups=pairs.groups(summed, students),
        shared_by_many=common,
        templates=tuple(template.name for template in templates),
    )
    return Scan(entries, frames, result)
