"""The aligner of `--method frames`: the same steps, with a judge that sees no words at all."""

from dataclasses import replace
from hashlib import blake2b
from math import log
from pathlib import Path

import numpy as np

from frames.relations import family, rarity
from frames.runtime import WEIGHTS, version_of
from plagscan.alignment.candidate import AlignedWords, CandidatePair, best_of_overlapping
from plagscan.alignment.side import Side, View
from plagscan.alignment.steps import judged
from plagscan.alignment.views import in_texts
from plagscan.analysis.analysis import Analysis
from plagscan.analysis.context import Context
from plagscan.analysis.static import identity_vectors
from plagscan.judging.judge import judge_for
from plagscan.text.sentences import Break

_RAREST = 10.0  # nats, about


def frames_name() -> str:
    return f"frames-{version_of(WEIGHTS / 'labeller-relations.json')}"


def align_frames(pair: CandidatePair, judges: Path, least_score: float) -> list[AlignedWords]:
    view = frames_view(pair)
    found = judged(view, judge_for(frames_name(), judges)) if view else []
    likely = (in_texts(one, view, pair) for one in found if view and one.score >= least_score)
    return best_of_overlapping(likely)


def frames_view(pair: CandidatePair) -> View | None:
    a, b = _as_frames(pair.a), _as_frames(pair.b)
    return View(a, b, log(pair.rivals)) if a and b else None


def _as_frames(text: Analysis) -> Side | None:
    """A symbol for each frame's family, then one for each of its roles. Each spans its sentence.

    Any two texts share common frames, so a symbol weighs as much as its frame is rare.
    """
    words, frames = text.words, text.frames or {}
    rows = [
        (sentence, f"{family(frame.name)}.{role}", rarity(frame.name) / _RAREST / (1 + bool(role)))
        for sentence, wording in enumerate(words.sentence_wordings)
        for frame in frames[wording]
        for role in ["", *(role.name for role in frame.roles)]
    ]
    if not rows:
        return None
    sentences, labels, weights = map(np.array, zip(*rows, strict=True))
    firsts, ends = words.sentences[sentences], words.sentences[sentences + 1]
    breaks = np.maximum(words.breaks[firsts], Break.SENTENCE) * (np.diff(sentences, prepend=-1) > 0)
    digests = b"".join(blake2b(label.encode(), digest_size=8).digest() for label in labels)
    symbols = replace(
        words,
        starts=words.starts[firsts],
        ends=words.ends[ends - 1],
        stems=np.frombuffer(digests, np.uint64),
        weights=weights.astype(np.float32),
        unspaced=np.zeros(len(rows), bool),
        foreign=np.zeros(len(rows), bool),
        breaks=np.append(breaks, Break.PARAGRAPH),
        entries=words.entries[firsts],
    )
    vectors = identity_vectors(symbols.stems, symbols.weights)
    return Side(
        symbols, vectors.of_sentences(symbols), vectors.of_words, Context.of_nobody(symbols)
    )
