"""One aligner for each method. A run chooses one, once."""

from contextvars import copy_context
from functools import cache, partial
from pathlib import Path

from frames.encoder import Encoder
from frames.hub_encoder import THREADS
from plagscan.alignment.auto import Auto
from plagscan.alignment.candidate import Aligner, Alignment, CandidatePair
from plagscan.alignment.copies import whole_copy, with_copies
from plagscan.alignment.framed import align_frames
from plagscan.alignment.measured import align_measured
from plagscan.alignment.tiles import align_words
from plagscan.alignment.views import skimmed_view
from plagscan.measures import load_measure
from plagscan.settings import Settings

_measure = cache(load_measure)


def aligner_for(settings: Settings, encoder: Encoder, judges: Path, least_score: float) -> Aligner:
    """It may be sent to another process."""
    aligners: dict[str, Aligner] = {
        "auto": Auto(encoder, judges, least_score),
        "words": _by_words,
        "frames": partial(_by_frames, judges, least_score),
    }
    by_measure = partial(_by_measure, settings.method, settings.variant, settings.vectors)
    return partial(_without_direction, aligners.get(settings.method, by_measure))


def _without_direction(align: Aligner, pair: CandidatePair) -> Alignment:
    """The texts themselves decide which comes first, so names and arguments cannot."""
    if not (len(pair.a.words) and len(pair.b.words)):
        return Alignment([], ())
    if pair.is_in_order:
        return align(pair)
    passages, evidence = align(pair.flipped())
    return Alignment(sorted(found.flipped() for found in passages), evidence)


def _by_words(pair: CandidatePair) -> Alignment:
    """Words can be tiled in any language, so the other methods fall back on this one."""
    a, b = pair.a.words, pair.b.words
    copy = whole_copy(pair)
    return Alignment([copy] if copy else with_copies(align_words(a, b), a, b), ("words",))


def _by_frames(judges: Path, least_score: float, pair: CandidatePair) -> Alignment:
    if pair.a.frames is None or pair.b.frames is None:
        return _by_words(pair)
    return Alignment(align_frames(pair, judges, least_score), ("frames",))


def _by_measure(
    method: str, variant: str | None, vectors: Path | None, pair: CandidatePair
) -> Alignment:
    measure = _measure(method, variant, vectors)
    if not all(measure.knows(text.words.language) for text in pair[:2]):
        return _by_words(pair)
    alone = copy_context()
    alone.run(THREADS.set, 1)  # pairs are spread over the cores already
    return Alignment(alone.run(align_measured, skimmed_view(pair), measure), (method,))
