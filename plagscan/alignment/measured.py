"""Aligns by one of the sentence similarity measures."""

import numpy as np

from corpora.spans import WordRange
from plagscan.alignment.candidate import AlignedWords
from plagscan.alignment.couple import Couple
from plagscan.alignment.links import BIGRAMS, STATIC, STEMS, candidate_links
from plagscan.alignment.tiles import chain
from plagscan.measures.measure import Measure

ENOUGH_WORDS = 30
_LEAST_PROMISE = 0.3  # of shared words and word vectors, for a pair to be worth measuring


def align_measured(couple: Couple, measure: Measure) -> list[AlignedWords]:
    """Promising pairs of sentences are measured, and those that pass are chained."""
    a, b = couple.a, couple.b
    cells = []
    for links in candidate_links(couple):
        promise = links.features[:, [STEMS, BIGRAMS, STATIC]] @ (1, 1, 0.4)
        cells += np.column_stack([links.a, links.b])[promise >= _LEAST_PROMISE].tolist()
    first, second = a.text.sentence_wordings, b.text.sentence_wordings
    scores = measure.score([(first[i], second[j]) for i, j in cells])
    best: dict[int, tuple[float, int]] = {}
    for (i, j), score in zip(cells, scores.tolist(), strict=True):
        if score >= measure.threshold:
            best[i] = max(best.get(i, (0.0, j)), (score, j))
    pieces = [
        (
            a.words_of(WordRange(i, i + 1)),
            b.words_of(WordRange(j, j + 1)),
            score * int(a.lengths[i]),
        )
        for i, (score, j) in best.items()
    ]
    return chain(pieces, ENOUGH_WORDS)
