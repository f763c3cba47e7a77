"""Matches that are shown but do not count: in excluded text, or explained by a common source."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

import numpy as np

from corpora.spans import Passage, WordRange, union
from plagscan.analysis.analysis import Analysis
from plagscan.analysis.exclusions import Reason
from plagscan.explaining.evidence import shared_words
from plagscan.tiling.greedy import tile_hashes
from reports.findings import Match

SHORTEST = 8  # words
_NO_WORDS = WordRange(0, 0)


def excluded_matches(a: Analysis, b: Analysis) -> Iterator[Match]:
    """The word tiles of the whole texts, where they lie in text that either side excludes."""
    if not (a.reasons.any() or b.reasons.any()):
        return
    for i, j, length in tile_hashes(a.whole.stems, b.whole.stems, SHORTEST):
        reasons = np.maximum(a.reasons[i : i + length], b.reasons[j : j + length])
        done = 0
        for reason, words in groupby(reasons.tolist()):
            start, done = done, done + len(list(words))
            if reason and done - start >= SHORTEST // 2:
                in_a, in_b = WordRange(i + start, i + done), WordRange(j + start, j + done)
                passage = Passage(
                    a.document.name,
                    a.whole.span(in_a),
                    b.document.name,
                    b.whole.span(in_b),
                    kind="verbatim",
                    excluded=Reason(reason).label,
                )
                shared = tuple(shared_words(a.whole, b.whole, in_a, in_b))
                yield Match(passage, _NO_WORDS, _NO_WORDS, shared)


def blame_sources(matches: Sequence[Match], texts: dict[str, Analysis]) -> list[Match]:
    """Two students who copied one source are each matched to it, and not to each other."""
    copied: dict[str, dict[str, list[WordRange]]] = defaultdict(lambda: defaultdict(list))
    for match in matches:
        passage, source = match.passage, texts[match.passage.b]
        if not source.is_submission and not passage.excluded:
            copied[passage.a][passage.b].append(match.a_words)

    def is_explained(match: Match) -> bool:
        a, b = match.passage.a, match.passage.b
        sources = copied[a].keys() & copied[b].keys()
        return bool(sources) and all(
            _little_left(match, words, [s for source in sources for s in copied[name][source]])
            for name, words in ((a, match.a_words), (b, match.b_words))
        )

    return [
        replace(match, passage=replace(match.passage, excluded="in a source"))
        if not match.passage.excluded and is_explained(match)
        else match
        for match in matches
    ]


def _little_left(match: Match, words: WordRange, explained: list[WordRange]) -> bool:
    """Two rewordings of a source resemble each other further than each is matched to it."""
    left = words.length - sum(map(words.overlap, union(explained)))
    leeway = 0.15 if match.passage.kind in ("verbatim", "lightly edited") else 0.6
    return left <= min(0.6 * words.length, max(40, leeway * words.length))
