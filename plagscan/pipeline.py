"""From documents to findings: analyse, retrieve, align and judge, explain.

`compare`, `scan`, `evaluate` and training all come through here. `reports/review.py` then says
who is flagged.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from math import inf
from pathlib import Path
from typing import NamedTuple

from corpora.documents import Document, Unread
from frames.encoder import Encoder
from frames.multilingual import default_encoder
from plagscan.alignment.aligners import aligner_for
from plagscan.alignment.candidate import Aligner, Alignment, CandidatePair
from plagscan.alignment.views import is_read_whole
from plagscan.analysis.analysis import Analyser, Analysis
from plagscan.analysis.common import without_common_text
from plagscan.analysis.encoding import encoded
from plagscan.analysis.labelling import Frames, Labelling
from plagscan.archive.store import Archive
from plagscan.cache import Cache
from plagscan.explaining.pairs import checked_file, credited, found_pairs
from plagscan.explaining.reasons import with_reasons
from plagscan.judging.judge import WEIGHTS
from plagscan.retrieval.candidates import Pairing
from plagscan.retrieval.past import PastWork
from plagscan.running.workers import Workers
from plagscan.settings import Settings
from plagscan.text.words import prepare
from plagscan.tiling.similarity import frame_sample
from reports.findings import CommonText, Findings
from reports.review import LIKELY

_SECONDS_PER_CHARACTER = 3e-7
_SECONDS_PER_WORD_ALIGNED = 4e-6


class Purpose(NamedTuple):
    """What an entry point wants. Nothing is inferred from the number of files."""

    as_class: bool  # the texts are each other's context, and only promising pairs are aligned
    excludes: bool  # quotations, references and the like do not count
    explains: bool  # a reader is shown why each passage matched
    remembers: bool  # the encoder's output is kept for the next run
    least_score: float  # of a passage that is kept
    most_read_whole: float  # words; longer texts are skimmed, and read closely where in doubt


SCAN = Purpose(
    as_class=True,
    excludes=True,
    explains=True,
    remembers=True,
    least_score=0.15,
    most_read_whole=inf,
)
COMPARISON = SCAN._replace(
    as_class=False, remembers=False, least_score=LIKELY, most_read_whole=30_000
)
EVALUATION = COMPARISON._replace(excludes=False, explains=False, most_read_whole=0)


@dataclass(frozen=True)
class Request:
    purpose: Purpose
    documents: Sequence[Document]  # each one's origin says whether it is a known source
    templates: Sequence[Document] = ()
    unread: Sequence[Unread] = ()
    archive: Archive | None = None
    encoder: Encoder = field(default_factory=default_encoder)
    judges: Path = WEIGHTS  # the folder of those that were fitted to it
    frames: Frames | None = None  # of sentences that have been labelled already


class Retrieved(NamedTuple):
    texts: list[Analysis]
    common: tuple[CommonText, ...]
    pairing: Pairing
    pairs: list[CandidatePair]
    past: PastWork | None


def find(request: Request, settings: Settings, workers: Workers) -> Findings:
    purpose, labelling = request.purpose, Labelling(settings.semafor, workers, request.frames)
    texts, common, pairing, pairs, past = retrieve(request, settings, workers)

    aligner = aligner_for(settings, request.encoder, request.judges, purpose.least_score)

    def align(pairs: list[CandidatePair]) -> list[tuple[CandidatePair, Alignment]]:
        work = _with_frames(pairs, labelling) if settings.method == "frames" else pairs
        seconds = _SECONDS_PER_WORD_ALIGNED * sum(len(p.a.words) + len(p.b.words) for p in pairs)
        is_idle = purpose.explains and not workers.is_spread(len(work), seconds)
        step = partial(_with_head_start, aligner, labelling) if is_idle else aligner
        alignments = workers.in_processes("Aligning", step, work, len(work), seconds)
        return list(zip(pairs, alignments, strict=True))

    aligned = align(pairs)
    aligned += align(pairing.rest_of_rings(aligned))

    texts, shared = credited(texts, aligned, request.unread, purpose.excludes)
    findings = Findings(
        title="",
        method=settings.method,
        is_comparison=not purpose.as_class,
        texts=tuple(map(checked_file, texts)),
        unread=tuple(request.unread),
        pairs=found_pairs(texts, shared, keep_unmatched=not purpose.as_class),
        shared_by_many=common,
        templates=tuple(template.name for template in request.templates),
        archived_documents=past.size if past else 0,
        unchecked=_unchecked(texts, past, request.encoder) if settings.method == "auto" else (),
        notes=past.notes if past else (),
    )
    if purpose.explains:
        return with_reasons(findings, texts, request.encoder, labelling, workers)
    return findings


def retrieve(request: Request, settings: Settings, workers: Workers) -> Retrieved:
    """Analyses the texts, and picks the pairs that are worth aligning."""
    forms = [prepare(template.text, settings.language) for template in request.templates]
    analyse = Analyser(settings.language, forms, request.purpose.excludes)
    # Sources first. A student's files stay together, so each pair comes in one order.
    files = sorted(
        request.documents, key=lambda d: (d.origin == "submission", d.submission, d.name)
    )
    seconds = _SECONDS_PER_CHARACTER * sum(len(file.text) for file in files)
    texts = workers.in_processes("Preparing", analyse, files, len(files), seconds)
    texts, common = without_common_text(texts)
    past = None
    if request.archive is not None:
        past = PastWork(request.archive, texts, analyse, request.encoder, workers)
        if witnesses := past.witnesses:
            texts, common_in_the_past = without_common_text(texts, witnesses)
            common += common_in_the_past
    if settings.method == "auto" and is_read_whole(texts, request.purpose.most_read_whole):
        cache = Cache() if request.purpose.remembers else None
        texts = encoded(texts, request.encoder, workers, cache, "Reading")
    pairing = Pairing(texts)
    pairs = pairing.promising(workers)
    pairs += past.candidates(texts, pairing.classmates) if past else ()
    return Retrieved(texts, common, pairing, pairs, past)


def _unchecked(
    texts: Sequence[Analysis], past: PastWork | None, encoder: Encoder
) -> tuple[str, ...]:
    """A long text that is mostly English was skimmed, and needed no other model."""
    needed = (t.words.foreign.any() and (t.encoding or t.words.language != "en") for t in texts)
    if (any(needed) or (past and past.is_partly_read)) and (cause := encoder.obstacle(False)):
        return (
            "Paraphrase and translation were not checked in text that is not English; only copies"
            f" and light edits were. {cause}",
        )
    return ()


def _with_head_start(aligner: Aligner, labelling: Labelling, pair: CandidatePair) -> Alignment:
    """A pair that matches will need its frames, and aligning keeps only one core busy."""
    alignment = aligner(pair)
    is_english = pair.a.whole.language == pair.b.whole.language == "en"
    if is_english and any(found.score >= LIKELY for found in alignment.passages):
        for sentences in frame_sample([pair.a.whole], [pair.b.whole]):
            labelling.expect(sentences)
    return alignment


def _with_frames(pairs: Sequence[CandidatePair], labelling: Labelling) -> list[CandidatePair]:
    english = dict.fromkeys(t for pair in pairs for t in pair[:2] if t.words.language == "en")
    labelling.frames(sentence for text in english for sentence in text.words.sentence_wordings)
    framed = {t: replace(t, frames=labelling.frames(t.words.sentence_wordings)) for t in english}
    return [p._replace(a=framed.get(p.a, p.a), b=framed.get(p.b, p.b)) for p in pairs]
