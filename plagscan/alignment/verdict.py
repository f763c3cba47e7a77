"""Step 4: the evidence on which a whole passage is judged."""

import numpy as np

from corpora.spans import WordRange
from frames.word_vectors import unit_rows
from plagscan.alignment.chains import Chain
from plagscan.alignment.couple import Couple
from plagscan.alignment.links import centred, usual
from plagscan.alignment.profile import Profile
from plagscan.arrays import Floats, Ints, among, ngrams
from plagscan.tiling.greedy import tile_hashes

Evidence = dict[str, list[float]]
# The judge reads the groups in this order. A group that is absent is zeros.
WIDTHS = {
    "shape": 15,
    "links": 16,
    "words": 16,
    "static": 27,
    "encoded": 27,
    "class": 14,
    "frames": 8,
}
_MOST_WORDS = 500  # of a passage that are compared by vector


def features(evidence: Evidence) -> Floats:
    return np.array(
        [
            value
            for group, width in WIDTHS.items()
            for value in ([1.0, *evidence[group]] if group in evidence else [0.0] * (width + 1))
        ],
        np.float32,
    )


def quick_evidence(
    couple: Couple, chain: Chain, a: WordRange, b: WordRange, company: int
) -> Evidence:
    """All that needs no encoder. `company` counts the pair's other convincing chains."""
    evidence = {
        "shape": [
            *_shape(couple.a, a),
            *_shape(couple.b, b),
            np.log(chain.runs),
            np.log1p(company),
            couple.encoded,
        ],
        "links": [
            *chain.evidence.mean(axis=0),
            *chain.evidence.max(axis=0),
            np.log(chain.evidence[:, 0].sum()),
            np.log(len(chain.evidence)),
        ],
        "words": _words(couple, a, b),
    }
    if couple.static:
        first, second = _compared(couple.a, a), _compared(couple.b, b)
        vectors = couple.a.static(first), couple.b.static(second)
        evidence["static"] = _agreement(couple, first, second, *vectors)
    return evidence


def encoded_evidence(couple: Couple, a: WordRange, b: WordRange) -> Evidence:
    """What the encoder adds. It reads these sentences now if it has not yet."""
    first, second = _compared(couple.a, a), _compared(couple.b, b)
    vectors = couple.a.vectors(first, encoded=True), couple.b.vectors(second, encoded=True)
    evidence = {"encoded": _agreement(couple, first, second, *vectors)}
    if couple.in_class:
        evidence["class"] = _in_class(couple, a, b) + _in_class(couple.flipped(), b, a)
    return evidence


def _compared(text: Profile, words: WordRange) -> Ints:
    return np.arange(words.start, min(words.end, words.start + _MOST_WORDS))


def _shape(side: Profile, words: WordRange) -> list[float]:
    text = side.text
    return [
        np.log(words.length),
        np.log(text.weights[slice(*words)].sum()),
        np.log(side.sentences_of(words).length),
        np.log(len(text)),
        min(text.breaks[words.start], 2) + min(text.breaks[words.end], 2),
        np.log1p(len(np.unique(text.stems[slice(*words)]))),
    ]


def _words(couple: Couple, a: WordRange, b: WordRange) -> list[float]:
    """Word tiles; then, for each side, how much is shared here and how much anywhere."""
    first, second = couple.a.text.stems[slice(*a)], couple.b.text.stems[slice(*b)]
    lengths = np.array([tile.length for tile in tile_hashes(first, second, 3)])
    shorter = min(a.length, b.length)
    values = [lengths[lengths >= least].sum() / shorter for least in (3, 5, 10)]
    values.append(np.log1p(lengths.max(initial=0)))
    for side, words, other, theirs in (
        (couple.a, a, couple.b, second),
        (couple.b, b, couple.a, first),
    ):
        stems, weights = side.text.stems[slice(*words)], side.text.weights[slice(*words)]
        terms = side.stems.terms
        spread = terms.searchsorted(stems, "right") - terms.searchsorted(stems)
        rare = weights / np.maximum(spread, 1) * (spread > 0)
        shared = among(stems, theirs)
        values += [
            weights @ shared / weights.sum(),
            rare @ shared / (rare.sum() + 1),
            np.log1p(rare @ shared),
            among(ngrams(stems, 2), ngrams(theirs, 2)).sum() / len(stems),
            rare @ among(stems, other.stems.terms) / (rare.sum() + 1),
            among(terms, other.stems.terms).sum() / (len(terms) + 1),
        ]
    return values


def _agreement(
    couple: Couple, a: Ints, b: Ints, a_vectors: Floats, b_vectors: Floats
) -> list[float]:
    """A rewrite answers every part of its source, sentence for sentence; a classmate does not."""
    words = unit_rows(a_vectors) @ unit_rows(b_vectors).T
    same = couple.a.text.stems[a, None] == couple.b.text.stems[b]
    a_owner, b_owner = (
        side.sentence_of[places] - side.sentence_of[places[0]]
        for side, places in ((couple.a, a), (couple.b, b))
    )
    a_sums, b_sums = (
        (np.arange(owner[-1] + 1)[:, None] == owner).astype(np.float32) @ vectors
        for owner, vectors in ((a_owner, a_vectors), (b_owner, b_vectors))
    )
    sentences = unit_rows(a_sums) @ unit_rows(b_sums).T
    return [
        float(unit_rows(a_sums.sum(axis=0)) @ unit_rows(b_sums.sum(axis=0))),
        *_answered(words, same, sentences, a_owner, b_owner, a_vectors),
        *_answered(words.T, same.T, sentences.T, b_owner, a_owner, b_vectors),
    ]


def _answered(
    words: Floats, same: Ints, sentences: Floats, owner: Ints, their_owner: Ints, vectors: Floats
) -> list[float]:
    weights = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))
    weights /= weights.sum() + 1e-6
    places, best = words.argmax(axis=1), words.max(axis=1)
    changed = weights * ~same.any(axis=1)
    partners, closeness = sentences.argmax(axis=1), sentences.max(axis=1)
    in_partner = np.where(partners[owner, None] == their_owner, words, 0).max(axis=1)
    steps = np.abs(np.diff(places, prepend=0))
    drift = np.abs(places / words.shape[1] - np.arange(len(places)) / len(places))
    return [
        weights @ best,
        weights @ (best < 0.3),
        weights @ (best < 0.45),
        changed @ best / (changed.sum() + 0.02),
        changed @ (best > 0.55),
        weights @ in_partner,
        weights @ ((steps > 0) & (steps <= 4)),
        weights @ drift,
        len(np.unique(places)) / len(places),
        weights @ closeness[owner],
        weights @ (closeness - sentences.mean(axis=1))[owner],
        closeness.min(),
        len(np.unique(partners)) / len(partners),
    ]


def _in_class(couple: Couple, a: WordRange, b: WordRange) -> list[float]:
    """How much better than by any other classmate this side is matched."""
    rows, columns = slice(*couple.a.sentences_of(a)), slice(*couple.b.sentences_of(b))
    cosines = centred(couple)[rows] @ centred(couple.flipped()).T
    best, habit = cosines[:, columns].max(axis=1), usual(couple)[rows]
    weights = couple.a.lengths[rows] / couple.a.lengths[rows].sum()
    assert couple.a.context
    common = couple.a.context.common[slice(*a)]
    shared = among(couple.a.text.stems[slice(*a)], couple.b.text.stems[slice(*b)])
    return [
        weights @ best,
        weights @ habit,
        weights @ (best > habit + 0.1),
        np.arcsinh(couple.a.lengths[rows] @ (best - habit) / 5),
        weights @ (cosines.max(axis=1) - best),
        np.log1p((shared * (common < 0.05)).sum()),
        (common < 0.05).mean(),
    ]
