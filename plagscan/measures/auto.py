"""Our own measure: a sentence encoder, word alignment and wording, fused; then contrasts."""

import json
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain
from typing import NamedTuple

import numpy as np

from frames.hub_encoder import (
    HubEncoder,
    Reading,
    english_encoder,
    multilingual_encoder,
)
from frames.runtime import WEIGHTS
from frames.word_vectors import word_vectors
from plagscan.arrays import Floats, running_total
from plagscan.measures.contrast import contrasts
from plagscan.measures.methods import Options
from plagscan.measures.scoring import (
    Comparison,
    Pairing,
    Scorers,
    best_matches,
    best_pairings,
    cosine,
    cosines,
    same_words,
)
from plagscan.measures.sentence import Sentence, root

FUSION = WEIGHTS / "similarity_fusion.json"
STOP_WORD_WEIGHT = 0.2
ENGLISH_CURVE = 0.75
PERFECT_MATCH = [1, 0, *[1, 1, 0] * 3]  # as the features of `evidence`


def scorers(options: Options) -> Scorers:
    return Scorers(
        lambda: Fused(english_encoder(), english=True),
        lambda: Fused(multilingual_encoder(), english=False),
    )


class Encoded(NamedTuple):
    sentence: Sentence
    vector: Floats
    in_context: Floats  # a vector for each word
    alone: Floats | None  # English only
    weights: Floats
    roots: list[str]


class Evidence(NamedTuple):
    kind: str  # of pair; each kind has its own features and weights
    features: list[float]
    likeness: Floats  # of each word to each word


class Fused:
    def __init__(self, encoder: HubEncoder, english: bool) -> None:
        self._encoder, self._english = encoder, english

    def analyse(self, sentences: Sequence[Sentence]) -> list[Encoded]:
        readings = self._encoder.read([sentence.spelled for sentence in sentences])
        return [_encoded(*pair, self._english) for pair in zip(sentences, readings, strict=True)]

    def compare(self, a: Encoded, b: Encoded) -> Comparison:
        found = evidence(a, b)
        fused = fuse(found)
        ceilings = contrasts(a.sentence, b.sentence, found.likeness)
        steps = [
            Pairing("sentence vectors", "", "", found.features[0]),
            Pairing("fused", "", "", fused),
            *(ceiling._replace(part=f"{ceiling.part}: at most") for ceiling in ceilings),
        ]
        score = min([fused, *(ceiling.score for ceiling in ceilings)])
        return Comparison(score, chain(_aligned(a.sentence, b.sentence, found.likeness), steps))


def fuse(found: Evidence) -> float:
    """The rating that people would give, against the one that they would give a perfect match."""
    *weights, bias = _weights()[found.kind]
    totals = np.array([found.features, PERFECT_MATCH[: len(weights)]]) @ weights + bias
    rating, best = 1 / (1 + np.exp(-totals))
    share = min(1.0, float(rating / best))
    if found.kind != "english":
        return share
    # Raters of equivalence, whom the fusion learned from, give half-related sentences less than
    # raters of relatedness do. The curve and the plain cosine put the scale between the two.
    return float(share**ENGLISH_CURVE + found.features[0]) / 2


@cache
def _weights() -> dict[str, list[float]]:
    return dict(json.loads(FUSION.read_bytes()))


def _encoded(sentence: Sentence, reading: Reading, english: bool) -> Encoded:
    ends = np.cumsum([len(piece) for piece in sentence.pieces])
    first = reading.offsets[:, 1].searchsorted(ends[:-1:2], side="right")
    last = reading.offsets[:, 0].searchsorted(ends[1::2])
    totals = running_total(reading.tokens)
    in_context = (totals[last] - totals[first]).astype(np.float32)
    weights = np.full(len(sentence.words), STOP_WORD_WEIGHT, np.float32)
    weights[sentence.content] = 1
    roots = [root(word, sentence.language) for word in sentence.split.written]
    if not english:
        return Encoded(sentence, reading.vector, in_context, None, weights, roots)
    alone = word_vectors(sentence.words)
    return Encoded(
        sentence, reading.vector, in_context, alone.vectors, weights * alone.rarity, roots
    )


def evidence(a: Encoded, b: Encoded) -> Evidence:
    likeness, same = cosines(a.in_context, b.in_context), same_words(a.roots, b.roots)
    numbers = [{word for word in side.sentence.words if word.isdigit()} for side in (a, b)]
    differing = len(numbers[0] ^ numbers[1]) / max(1, len(numbers[0] | numbers[1]))
    overall = cosine(a.vector, b.vector)
    features = [overall, overall * differing, *_coverage(likeness, a, b)]
    if a.sentence.language != b.sentence.language:
        return Evidence("across languages", features, likeness)
    features += _coverage(same, a, b)
    if a.alone is None or b.alone is None:
        return Evidence("within a language", features, np.maximum(likeness, (likeness + same) / 2))
    alone = np.maximum(cosines(a.alone, b.alone), same)
    return Evidence("english", features + _coverage(alone, a, b), (likeness + alone) / 2)


def _coverage(matrix: Floats, a: Encoded, b: Encoded) -> list[float]:
    """How well each text's words are matched in the other, the lower first; and the worst miss."""
    sides = list(zip(best_matches(matrix), (a.weights, b.weights), strict=True))
    covered = sorted(float(best @ weights / weights.sum()) for best, weights in sides)
    return [*covered, max(float(((1 - best) * weights).max()) for best, weights in sides)]


def _aligned(a: Sentence, b: Sentence, likeness: Floats) -> Iterator[Pairing]:
    words = [[side.split.written[place] for place in side.content] for side in (a, b)]
    yield from best_pairings("word", words[0], words[1], likeness[a.content][:, b.content])
