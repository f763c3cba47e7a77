"""Decides which pairs of a class, and of its sources, are aligned."""

from collections.abc import Iterator, Sequence

import numpy as np

from corpora.documents import are_compared
from plagscan.alignment import translated
from plagscan.alignment.candidate import CandidatePair
from plagscan.analysis.analysis import Analysis, Encoding, owners_of
from plagscan.analysis.context import Classroom
from plagscan.arrays import Floats
from plagscan.retrieval import class_index, thresholds
from plagscan.running.workers import Workers

MOST_LEADS = 20  # for one text, of each kind
_EVERY_PAIR_UP_TO = 60


def candidates(
    texts: Sequence[Analysis], classroom: Classroom | None, workers: Workers
) -> Iterator[CandidatePair]:
    """`texts` has the sources first."""
    owners = owners_of(texts)
    sources = sum(not text.is_submission for text in texts)
    classmates, files = len(set(owners[sources:])) - 1, len(texts) - sources
    if files * (sources + (files - 1) / 2) <= _EVERY_PAIR_UP_TO:
        chosen = {(a, b) for b in range(sources, len(texts)) for a in range(b)}
    else:
        chosen = _shortlisted(texts, classroom, workers)
    for a, b in sorted(chosen):
        if b >= sources and are_compared(texts[a].document, texts[b].document):
            first, second = (a, b) if a >= sources else (b, a)
            yield CandidatePair(
                texts[first], texts[second], classmates if a >= sources else sources
            )


def usual(encoding: Encoding) -> Floats:
    if encoding.context:
        return encoding.context.usual
    return np.full(len(encoding.sentences), 0.35, np.float32)


def _shortlisted(
    texts: Sequence[Analysis], classroom: Classroom | None, workers: Workers
) -> set[tuple[int, int]]:
    is_student = np.array([text.is_submission for text in texts])

    def allowed(leads: class_index.Leads, least: float) -> set[tuple[int, int]]:
        leads = leads.where(is_student[leads.b] & (leads.weight >= least))
        files = zip(leads.a.tolist(), leads.b.tolist(), strict=True)
        wanted = [are_compared(texts[a].document, texts[b].document) for a, b in files]
        return leads.where(np.array(wanted, bool)).best(MOST_LEADS).pairs()

    wording = class_index.by_wording([text.words for text in texts])
    chosen = allowed(wording, thresholds.LEAST_WORDING)
    encodings = {at: text.encoding for at, text in enumerate(texts) if text.encoding}
    if len(encodings) > 1:
        places = np.array(list(encodings))
        vectors = [encoding.sentences for encoding in encodings.values()]
        if classroom:
            vectors = [classroom.centred(rows) for rows in vectors]
        a, b, weights = class_index.by_meaning(vectors, [*map(usual, encodings.values())], workers)
        least = thresholds.least_meaning(len(texts))
        chosen |= allowed(class_index.Leads(places[a], places[b], weights), least)
    if encodings:
        chosen |= translated.leads([text.words for text in texts])
    return chosen
