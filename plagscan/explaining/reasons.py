"""Adds what a reader is shown: why each passage matched, and a pair's two tiled similarities."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import chain, islice

from frames.encoder import Encoder
from plagscan.analysis.analysis import Analysis
from plagscan.analysis.labelling import Frames, Labelling
from plagscan.explaining.evidence import with_evidence
from plagscan.running.workers import Workers
from plagscan.tiling.frames import labels, side_by_side
from plagscan.tiling.similarity import (
    SHORTEST_FRAME_TILE,
    SHORTEST_WORD_TILE,
    frame_sample,
    symbol_similarity,
    word_symbols,
)
from reports.findings import Findings, FoundPair, Match
from reports.review import review

_MOST_FRAMED = 400  # pairs of sentences whose frames are shown

Texts = Mapping[str, Analysis]  # by file name


def with_reasons(
    findings: Findings,
    texts: Sequence[Analysis],
    encoder: Encoder,
    labelling: Labelling,
    workers: Workers,
) -> Findings:
    """Frames take long to label, so a scan's weaker leads go without them."""
    by_name = {text.document.name: text for text in texts}
    leading = [(p.a, p.b) for p in review(findings).pairs if p.flagged or findings.is_comparison]

    def explained(match: Match) -> Match:
        return with_evidence(match, by_name[match.passage.a], by_name[match.passage.b], encoder)

    every = iter(workers.in_threads("", explained, [m for p in findings.pairs for m in p.matches]))
    pairs = {
        (pair.a, pair.b): replace(pair, matches=tuple(islice(every, len(pair.matches))))
        for pair in findings.pairs
    }
    similarities = _similarities([pairs[names] for names in leading], texts, labelling)
    shown = [s for names in leading for m in pairs[names].matches for s in _sentences(m, by_name)]
    frames = labelling.frames(sentence for both in shown[:_MOST_FRAMED] for sentence in both)
    for names, shares in zip(leading, similarities, strict=True):
        matches = tuple(_with_frames(match, by_name, frames) for match in pairs[names].matches)
        pairs[names] = replace(pairs[names], matches=matches, similarities=shares)
    return replace(findings, pairs=tuple(pairs.values()))


def _similarities(
    pairs: Sequence[FoundPair], texts: Iterable[Analysis], labelling: Labelling
) -> list[dict[str, float]]:
    """Those of Lee et al. (2019), over all that each submission holds."""
    files = defaultdict(list)
    for text in texts:
        files[text.document.submission].append(text.whole)

    def is_english(pair: FoundPair) -> bool:
        return all(file.language == "en" for file in files[pair.a] + files[pair.b])

    # Words first: frames are being labelled meanwhile.
    words_of = cache(lambda name: [word for file in files[name] for word in word_symbols(file)])
    found = [
        {"words": symbol_similarity(words_of(pair.a), words_of(pair.b), SHORTEST_WORD_TILE)}
        for pair in pairs
    ]
    samples = {
        at: frame_sample(files[p.a], files[p.b]) for at, p in enumerate(pairs) if is_english(p)
    }
    frames = labelling.frames(s for both in samples.values() for side in both for s in side)
    labels_of = cache(lambda sentence: labels(frames[sentence]))
    for at, both in samples.items():
        ours, theirs = ([*chain.from_iterable(map(labels_of, side))] for side in both)
        found[at]["frames"] = symbol_similarity(ours, theirs, SHORTEST_FRAME_TILE)
    return found


def _sentences(match: Match, texts: Texts) -> list[tuple[str, str]]:
    a, b = texts[match.passage.a].whole, texts[match.passage.b].whole
    if not a.language == b.language == "en":
        return []
    return [(a.wording_at(pair.a), b.wording_at(pair.b)) for pair in match.sentences]


def _with_frames(match: Match, texts: Texts, frames: Frames) -> Match:
    sentences = tuple(
        replace(pair, frames=side_by_side(frames[first], frames[second]))
        if first in frames and second in frames
        else pair
        for pair, (first, second) in zip(match.sentences, _sentences(match, texts), strict=False)
    )
    return replace(match, sentences=sentences or match.sentences)
