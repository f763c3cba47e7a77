"""Sends a pair of texts to the aligner for the chosen method and their languages."""

from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

import numpy as np

from frames.hub_encoder import multilingual_encoder
from plagscan.alignment import auto, translated
from plagscan.alignment.copies import with_copies
from plagscan.alignment.couple import Couple
from plagscan.alignment.found import Found, best_of_overlapping
from plagscan.alignment.judge import shipped_judge
from plagscan.alignment.measured import align_measured
from plagscan.alignment.profile import Profile
from plagscan.alignment.tiles import align_frames, align_words
from plagscan.labelling import Frames
from plagscan.measures import load_measure
from plagscan.settings import Settings
from plagscan.text.prepared import Prepared
from plagscan.tiling.greedy import tile_hashes, tiled_share

LIKELY = 0.5

_measure = cache(load_measure)


@dataclass(frozen=True)
class Task:
    """One pair of texts to align. It may be sent to another process."""

    a: Profile
    b: Profile
    settings: Settings
    frames: Frames | None = None  # of both texts' sentences, for the method of that name
    encoded: bool = False
    caution: float = 0.0
    least_score: float = LIKELY

    @property
    def is_across_languages(self) -> bool:
        """Such tasks are kept to one process: their model takes 450 MB, and uses every core."""
        return self.settings.method == "auto" and translated.applies(self.a, self.b)


class Alignment(NamedTuple):
    passages: list[Found]
    evidence: tuple[str, ...]  # what was used


def align(task: Task) -> Alignment:
    if not (len(task.a.text) and len(task.b.text)):
        return Alignment([], ())
    passages, evidence = _by_method(task)
    a, b = task.a.text, task.b.text
    return Alignment([replace(p, kind=p.kind or _kind(p, a, b)) for p in passages], evidence)


def _by_method(task: Task) -> Alignment:
    a, b, settings = task.a.text, task.b.text, task.settings
    couple = Couple.of(task.a, task.b, task.encoded)
    if settings.method == "auto":
        return _by_all_evidence(task, couple)
    if settings.method == "frames" and couple.static and task.frames is not None:
        return Alignment(align_frames(a, b, task.frames), ("frames",))
    if settings.method not in ("words", "frames"):
        measure = _measure(settings.method, settings.variant, settings.vectors)
        if measure.knows(a.language) and measure.knows(b.language):
            if not (measure.reads(a.language) and measure.reads(b.language)):
                multilingual_encoder()  # raises the error that says what to install
            return Alignment(align_measured(couple, measure), (settings.method,))
    # Words can be tiled in any language.
    return Alignment(with_copies(align_words(a, b), a, b), ("words",))


def _by_all_evidence(task: Task, couple: Couple) -> Alignment:
    # On words alone the judge is never as sure, either way.
    caution = task.caution if couple.static else 0.6 * task.caution
    passages = auto.align(couple, shipped_judge(), caution, task.least_score)
    if task.is_across_languages:
        passages += translated.align(task.a, task.b, task.caution, task.least_score)
        return Alignment(best_of_overlapping(passages), ("words", translated.EVIDENCE))
    english = ("word vectors", "sentence vectors", "frames") if couple.static else ()
    return Alignment(passages, ("words", *english, *("the class",) * couple.in_class))


def _kind(found: Found, a: Prepared, b: Prepared) -> str:
    first, second = a.stems[slice(*found.a)], b.stems[slice(*found.b)]
    if np.array_equal(first, second):
        return "verbatim"
    tiles = tile_hashes(first, second, 2)
    if tiled_share((tile for tile in tiles if tile.length >= 10), len(first), len(second)) >= 0.95:
        return "verbatim"
    edited = tiled_share(tiles, len(first), len(second)) >= 0.45
    return "lightly edited" if edited else "paraphrased"
