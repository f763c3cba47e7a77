"""Aligns by one of the sentence similarity measures."""

import numpy as np

from corpora.spans import SentenceRange
from plagscan.alignment.candidate import AlignedWords
from plagscan.alignment.links import candidate_links
from plagscan.alignment.side import View
from plagscan.alignment.tiles import chain
from plagscan.measures.measure import Measure

ENOUGH_WORDS = 30
_LEAST_PROMISE = 0.3  # of shared words and word vectors, for a pair to be worth measuring


def align_measured(view: View, measure: Measure) -> list[AlignedWords]:
    """Promising pairs of sentences are measured, and those that pass are chained."""
    a, b = view.a.words, view.b.words
    cells = []
    for rows, columns, features in candidate_links(view):
        promise = features["wording"] + 0.4 * features["cosine"]
        cells += np.column_stack([rows, columns])[promise >= _LEAST_PROMISE].tolist()
    first, second = a.sentence_wordings, b.sentence_wordings
    scores = measure.score([(first[i], second[j]) for i, j in cells])
    best: dict[int, tuple[float, int]] = {}
    for (i, j), score in zip(cells, scores.tolist(), strict=True):
        if score >= measure.threshold:
            best[i] = max(best.get(i, (0.0, j)), (score, j))
    pieces = [
        (words, b.words_of(SentenceRange(j, j + 1)), score * words.length)
        for i, (score, j) in best.items()
        for words in [a.words_of(SentenceRange(i, i + 1))]
    ]
    return chain(pieces, ENOUGH_WORDS)
