"""One aligner for each method. A run chooses one, once."""

from dataclasses import replace
from functools import cache, partial
from math import log
from pathlib import Path

from frames.encoder import Encoder
from frames.hub_encoder import multilingual_encoder
from plagscan.alignment import auto, translated
from plagscan.alignment.candidate import Aligner, Alignment, CandidatePair, best_of_overlapping
from plagscan.alignment.copies import with_copies
from plagscan.alignment.couple import Couple
from plagscan.alignment.measured import align_measured
from plagscan.alignment.profile import Profile
from plagscan.alignment.tiles import align_frames, align_words
from plagscan.judging.judge import shipped_judge
from plagscan.measures import load_measure
from plagscan.settings import Settings

_measure = cache(load_measure)


def aligner_for(settings: Settings, encoder: Encoder, least_score: float) -> Aligner:
    """It may be sent to another process."""
    aligners: dict[str, Aligner] = {
        "auto": partial(_by_all_evidence, encoder, least_score),
        "words": _by_words,
        "frames": _by_frames,
    }
    by_measure = partial(_by_measure, encoder, settings.method, settings.variant, settings.vectors)
    return partial(_unless_empty, aligners.get(settings.method, by_measure))


def _unless_empty(align: Aligner, pair: CandidatePair) -> Alignment:
    return align(pair) if len(pair.a.words) and len(pair.b.words) else Alignment([], ())


def _by_words(pair: CandidatePair) -> Alignment:
    """Words can be tiled in any language, so the other methods fall back on this one."""
    a, b = pair.a.words, pair.b.words
    return Alignment(with_copies(align_words(a, b), a, b), ("words",))


def _by_frames(pair: CandidatePair) -> Alignment:
    a, b, _ = pair
    if a.frames is None or b.frames is None:
        return _by_words(pair)
    return Alignment(align_frames(a.words, b.words, a.frames | b.frames), ("frames",))


def _by_measure(
    encoder: Encoder, method: str, variant: str | None, vectors: Path | None, pair: CandidatePair
) -> Alignment:
    measure, languages = _measure(method, variant, vectors), [t.words.language for t in pair[:2]]
    if not all(map(measure.knows, languages)):
        return _by_words(pair)
    if not all(map(measure.reads, languages)):
        multilingual_encoder()  # raises the error that says what to install
    couple = Couple.of(Profile(pair.a, encoder), Profile(pair.b, encoder))
    return Alignment(align_measured(replace(couple, encoded=False), measure), (method,))


def _by_all_evidence(encoder: Encoder, least_score: float, pair: CandidatePair) -> Alignment:
    a, b = Profile(pair.a, encoder), Profile(pair.b, encoder)
    couple = Couple.of(a, b, bool(pair.a.encoding and pair.b.encoding))
    caution = 3.2 + 0.4 * log(max(1, pair.rivals / 60))
    if not couple.in_class:
        caution = min(1.6 * log(max(1, pair.rivals)), caution)
    # On words alone the judge is never as sure, either way.
    passages = auto.align(couple, shipped_judge(), caution * (couple.static or 0.6), least_score)
    if translated.applies(a.text, b.text):
        passages += translated.align(a, b, caution, least_score)
        return Alignment(best_of_overlapping(passages), ("words", translated.EVIDENCE))
    english = ("word vectors", "sentence vectors") if couple.static else ()
    return Alignment(passages, ("words", *english, *("the class",) * couple.in_class))
