"""From documents to findings: analyse, retrieve, align and judge, explain.

`compare`, `scan`, `evaluate` and training all come through here. `reports/review.py` then says
who is flagged.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from corpora.documents import Document, Unread
from frames.encoder import Encoder, english_encoder
from plagscan.alignment.aligners import aligner_for
from plagscan.alignment.candidate import CandidatePair
from plagscan.analysis.analysis import Analyser, Analysis
from plagscan.analysis.common import without_common_text
from plagscan.analysis.context import in_context
from plagscan.analysis.encoding import encoded
from plagscan.analysis.labelling import Frames, Labelling
from plagscan.archive.store import Archive
from plagscan.explaining.pairs import checked_file, credited, found_pairs
from plagscan.explaining.reasons import with_reasons
from plagscan.retrieval.candidates import candidates
from plagscan.retrieval.past import PastWork
from plagscan.running.workers import Workers
from plagscan.settings import Settings
from plagscan.text.words import prepare
from reports.findings import CommonText, Findings
from reports.review import LIKELY

_SECONDS_PER_CHARACTER = 3e-7
_SECONDS_PER_WORD_ALIGNED = 1e-5


class Purpose(NamedTuple):
    """What an entry point wants. Nothing is inferred from the number of files."""

    as_class: bool  # the texts are each other's context, and only promising pairs are aligned
    excludes: bool  # quotations, references and the like do not count
    explains: bool  # a reader is shown why each passage matched
    least_score: float  # of a passage that is kept


SCAN = Purpose(as_class=True, excludes=True, explains=True, least_score=0.15)
COMPARISON = Purpose(as_class=False, excludes=True, explains=True, least_score=LIKELY)
EVALUATION = Purpose(as_class=False, excludes=False, explains=False, least_score=LIKELY)


@dataclass(frozen=True)
class Request:
    purpose: Purpose
    documents: Sequence[Document]  # each one's origin says whether it is a known source
    templates: Sequence[Document] = ()
    unread: Sequence[Unread] = ()
    archive: Archive | None = None
    encoder: Encoder = field(default_factory=english_encoder)
    frames: Frames | None = None  # of sentences that have been labelled already


class Retrieved(NamedTuple):
    texts: list[Analysis]
    common: tuple[CommonText, ...]
    pairs: list[CandidatePair]
    past: PastWork | None


def find(request: Request, settings: Settings, workers: Workers) -> Findings:
    purpose, labelling = request.purpose, Labelling(settings.semafor, workers, request.frames)
    texts, common, pairs, past = retrieve(request, settings, workers)
    if settings.method == "frames":
        pairs = _with_frames(pairs, labelling)

    align = aligner_for(settings, request.encoder, purpose.least_score)
    seconds = _SECONDS_PER_WORD_ALIGNED * sum(len(a.words) + len(b.words) for a, b, _ in pairs)
    alignments = workers.in_processes("Aligning", align, pairs, len(pairs), seconds)

    texts, aligned = credited(
        texts, zip(pairs, alignments, strict=True), request.unread, purpose.excludes
    )
    findings = Findings(
        title="",
        method=settings.method,
        is_comparison=not purpose.as_class,
        texts=tuple(map(checked_file, texts)),
        unread=tuple(request.unread),
        pairs=found_pairs(texts, aligned, keep_unmatched=not purpose.as_class),
        shared_by_many=common,
        templates=tuple(template.name for template in request.templates),
        archived_documents=past.size if past else 0,
        notes=past.notes if past else (),
    )
    if purpose.explains:
        return with_reasons(findings, texts, request.encoder, labelling)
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
    if not request.purpose.as_class:
        return Retrieved(texts, (), list(candidates(texts, None, workers)), None)

    texts, common = without_common_text(texts)
    past = None
    if request.archive is not None:
        past = PastWork(request.archive, texts, analyse, request.encoder, workers)
        if witnesses := past.witnesses:
            texts, common_in_the_past = without_common_text(texts, witnesses)
            common += common_in_the_past
    classroom = None
    if settings.method == "auto":
        texts, classroom = in_context(encoded(texts, request.encoder, workers, "Reading"))
    pairs = list(candidates(texts, classroom, workers))
    pairs += past.candidates(texts, classroom) if past else ()
    return Retrieved(texts, common, pairs, past)


def _with_frames(pairs: Sequence[CandidatePair], labelling: Labelling) -> list[CandidatePair]:
    english = dict.fromkeys(t for pair in pairs for t in pair[:2] if t.words.language == "en")
    labelling.frames(sentence for text in english for sentence in text.words.sentence_wordings)
    framed = {t: replace(t, frames=labelling.frames(t.words.sentence_wordings)) for t in english}
    return [CandidatePair(framed.get(a, a), framed.get(b, b), rivals) for a, b, rivals in pairs]
