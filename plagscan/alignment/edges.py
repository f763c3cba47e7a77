"""Step 3: the word at which a passage starts and ends, on each side."""

from typing import NamedTuple

import numpy as np

from corpora.spans import WordRange
from frames.word_vectors import unit_rows
from plagscan.alignment.chains import Chain
from plagscan.alignment.couple import Couple
from plagscan.arrays import Floats, Ints, among, ngrams, running_total

OUTWARD, INWARD = 70, 45  # words that an edge may move
_REACH = 32  # words that the judge reads on each side of a possible edge
_WINDOWS = np.array([-_REACH, -16, -8, -4, -2, -1, 0, 1, 2, 4, 8, 16, _REACH])
_MARGIN = 40  # words around the other side, where the counterpart of an unlinked sentence may be
_MOST_COUNTERPARTS = 600


class Edge(NamedTuple):
    """The gaps between words at which one edge may lie, and their features."""

    gaps: Ints
    features: Floats


def possible_edges(couple: Couple, chain: Chain) -> list[Edge]:
    """The start and end in `a`, then the start and end in `b`."""
    return [
        *_side(couple, chain.a, chain.b, chain.a_sentences, chain.evidence, is_source=False),
        *_side(couple.flipped(), chain.b, chain.a, chain.b_sentences, chain.evidence, True),
    ]


def choose_edges(edges: list[Edge], log_odds: Floats) -> tuple[WordRange, WordRange]:
    """Each edge goes to the median of its distribution, which is the fewest words off."""
    chosen, start = [], 0
    for edge in edges:
        odds = log_odds[start : start + len(edge.gaps)]
        mass = np.cumsum(np.exp(odds - odds.max()))
        chosen.append(int(edge.gaps[mass.searchsorted(mass[-1] / 2)]))
        start += len(edge.gaps)
    return WordRange(*chosen[:2]), WordRange(*chosen[2:])


def _side(
    couple: Couple,
    core: WordRange,
    other: WordRange,
    sentences: Ints,
    evidence: Floats,
    is_source: bool,
) -> list[Edge]:
    text, middle = couple.a.text, (core.start + core.end) // 2
    read = WordRange(
        max(0, core.start - OUTWARD - _REACH), min(len(text), core.end + OUTWARD + _REACH)
    )
    linked = np.zeros(len(couple.a), np.float32)
    np.maximum.at(linked, sentences, evidence[:, 0])
    totals = running_total(_word_evidence(couple, read, other, linked)).astype(np.float32)
    general = [*couple.flags, is_source, *evidence.mean(axis=0), np.log(other.length)]
    edges = []
    for inward, gaps in (
        (1, np.arange(max(0, core.start - OUTWARD), min(core.start + INWARD, middle) + 1)),
        (-1, np.arange(max(core.end - INWARD, middle + 1), min(core.end + OUTWARD, len(text)) + 1)),
    ):
        here, far = core if inward > 0 else core[::-1]
        # Mirrored at the end of a passage, so that one network reads both: outside, then inside.
        stops = np.clip(gaps[:, None] + inward * _WINDOWS - read.start, 0, read.length)
        means = np.diff(totals[stops], axis=1) * (inward / np.diff(_WINDOWS))[:, None]
        moved = inward * (gaps - here)
        gained = inward * (totals[here - read.start] - totals[gaps - read.start])
        breaks = text.breaks[gaps]
        crossed = running_total(breaks[:, None] >= (2, 3))[:-1]
        crossed = np.abs(crossed - crossed[np.abs(moved).argmin()])
        own = [
            *(breaks == level for level in range(4)),
            (gaps == 0) | (gaps == len(text)),
            moved == 0,
            np.arcsinh(moved),
            np.log(np.abs(far - gaps) / other.length + 0.01),
            np.abs(far - gaps) == other.length,
            np.full(len(gaps), inward),
        ]
        columns = [
            means.reshape(len(gaps), -1),
            gained / (np.abs(moved)[:, None] + 2),
            np.minimum(crossed, 3),
            np.transpose(own),
            np.broadcast_to(general, (len(gaps), len(general))),
        ]
        edges.append(Edge(gaps, np.concatenate(columns, axis=1, dtype=np.float32)))
    return edges


def _word_evidence(couple: Couple, read: WordRange, other: WordRange, linked: Floats) -> Floats:
    """For each word that is read: is it, or something like it, on the other side?"""
    a, b = couple.a, couple.b
    wide = WordRange(max(0, other.start - _MARGIN), min(len(b.text), other.end + _MARGIN))
    stems, weights = a.text.stems[slice(*read)], a.text.weights[slice(*read)]
    theirs = b.text.stems[slice(*wide)]
    evidence = np.zeros((read.length, 8), np.float32)
    evidence[:, 0] = weights
    evidence[:, 1] = weights * among(stems, b.text.stems[slice(*other)])
    evidence[:, 2] = weights * among(stems, theirs)
    for column, length in ((3, 2), (4, 4)):
        shared = np.flatnonzero(among(ngrams(stems, length), ngrams(theirs, length)))
        evidence[shared[:, None] + np.arange(length), column] = 1
    evidence[:, 5] = linked[a.sentence_of[slice(*read)]]
    evidence[:, 6] = a.text.breaks[slice(*read)] >= 2
    if couple.static:
        words, counterparts = _ends(read), _ends(other)
        words = words[a.text.weights[words] > 0.3]
        first, second = a.vectors(words, couple.encoded), b.vectors(counterparts, couple.encoded)
        cosines = unit_rows(first) @ unit_rows(second).T
        evidence[words - read.start, 7] = cosines.max(axis=1) * a.text.weights[words]
    return evidence


def _ends(words: WordRange) -> Ints:
    """All the words of a passage, or those at the two ends of a long one."""
    every = np.arange(*words)
    return every[np.minimum(every - words.start, words.end - every) <= _MOST_COUNTERPARTS // 2]
