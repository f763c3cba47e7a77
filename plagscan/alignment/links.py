"""Step 1: pairs of sentences that may match, each described with the pairs around it."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from plagscan.alignment.couple import Couple
from plagscan.alignment.profile import Postings, Profile
from plagscan.analysis.context import centred_on
from plagscan.arrays import Floats, Ints, ranges
from plagscan.text.sentences import Break

# Layers of the grid of all pairs of sentences.
GRID_LAYERS = 6
STEMS, BIGRAMS, STATIC, ENCODED, A_IN_B, B_IN_A = range(GRID_LAYERS)
_WITH_NEIGHBOURS = 4  # the first layers, which are also read around a link
_ROWS, _COLUMNS = 2, 3  # how far around
_CELLS_AT_ONCE = 1 << 20


class Links(NamedTuple):
    a: Ints
    b: Ints
    features: Floats  # starting with the layers above


def candidate_links(couple: Couple) -> Iterator[Links]:
    """The best two counterparts of each sentence of `a`, and the best of each of `b`."""
    a, b = couple.a, couple.b
    stems, bigrams = _Overlap(a.stems, b.stems, a, b), _Overlap(a.bigrams, b.bigrams, a, b)
    static = (a.static_sentences, b.static_sentences) if couple.static else None
    encoded = (centred(couple), centred(couple.flipped())) if couple.encoded else None
    shapes = _shape(a), _shape(b)
    step = max(16, _CELLS_AT_ONCE // len(b))
    for start in range(0, len(a), step):
        rows = slice(start, min(start + step, len(a)))
        padded = np.zeros(
            (GRID_LAYERS, rows.stop - start + 2 * _ROWS, len(b) + 2 * _COLUMNS), np.float32
        )
        grid = padded[:, _ROWS:-_ROWS, _COLUMNS:-_COLUMNS]
        grid[A_IN_B], grid[B_IN_A] = stems.shares(rows)
        grid[STEMS] = np.sqrt(grid[A_IN_B] * grid[B_IN_A])
        grid[BIGRAMS] = np.sqrt(np.multiply(*bigrams.shares(rows)))
        if static:
            grid[STATIC] = static[0][rows] @ static[1].T
        if encoded:
            grid[ENCODED] = encoded[0][rows] @ encoded[1].T
            grid[ENCODED] -= (usual(couple)[rows, None] + usual(couple.flipped())) / 2
        in_a, in_b, around = _pick(padded, grid)
        in_a += start
        general = np.tile([*couple.flags, np.log(len(a)), np.log(len(b))], (len(in_a), 1))
        columns = [around, shapes[0][in_a], shapes[1][in_b], general]
        yield Links(in_a, in_b, np.concatenate(columns, axis=1, dtype=np.float32))


def centred(couple: Couple) -> Floats:
    """The sentence vectors of `a`, less what the class has in common."""
    vectors, context = couple.a.encoded_sentences, couple.a.context
    if not (couple.in_class and context):
        return vectors
    return centred_on(context.centre, vectors)


def usual(couple: Couple) -> Floats:
    context = couple.a.context
    return context.usual if couple.in_class and context else np.zeros(len(couple.a), np.float32)


def _pick(padded: Floats, grid: Floats) -> tuple[Ints, Ints, Floats]:
    promise = grid[STEMS] + grid[BIGRAMS] + grid[STATIC] + 4 * grid[ENCODED]
    height, width = promise.shape
    chosen = np.zeros(promise.shape, bool)
    chosen[promise.argmax(axis=0), np.arange(width)] = True
    column_best, row_best = promise.max(axis=0), promise.max(axis=1)
    row_mean, column_mean = promise.mean(axis=1), promise.mean(axis=0)
    rest = promise.copy()
    for _ in range(2):
        best = np.arange(height), rest.argmax(axis=1)
        chosen[best], rest[best] = True, -9
    rows, columns = np.nonzero(chosen)
    # patch[layer, row, column, link]
    offsets = np.arange(2 * _ROWS + 1)[:, None] * padded.shape[2] + np.arange(2 * _COLUMNS + 1)
    cells = offsets[:, :, None] + (rows * padded.shape[2] + columns)
    patches = padded.reshape(GRID_LAYERS, -1).take(cells, axis=1)
    patch = patches[:_WITH_NEIGHBOURS]
    # Where sentences were split, merged or jumbled, their words are spread over the neighbours.
    spread = [patches[A_IN_B].sum(axis=1), patches[B_IN_A].sum(axis=0)]
    near = patch[:, [0, 1, 3, 4, 1, 3, 2, 2], [1, 2, 4, 5, 3, 3, 2, 4]]  # the diagonal, and beside
    around = np.concatenate([near, patch.max(axis=1), patch.max(axis=2)], axis=1)
    rivals = [row_best[rows], column_best[columns], row_mean[rows], column_mean[columns]]
    rivals.append(rest.max(axis=1).clip(min=0)[rows])
    # Texts that match in many places are likely to match in one more.
    matched = np.log1p((grid[STEMS].max(axis=1) + grid[BIGRAMS].max(axis=1) > 0.75).sum())
    rivals.append(np.full(len(rows), matched))
    features = [grid[:, rows, columns], around.reshape(-1, len(rows)), *spread, rivals]
    return rows, columns, np.concatenate(features).T


def _shape(text: Profile) -> Floats:
    """For each sentence: its length and its neighbours', and whether paragraphs end around it."""
    sizes = np.zeros(len(text) + 2)
    sizes[1:-1] = np.log1p(np.add.reduceat(text.text.weights, text.bounds[:-1]))
    paragraph = text.text.breaks[text.bounds] == Break.PARAGRAPH
    return np.array([sizes[:-2], sizes[1:-1], sizes[2:], paragraph[:-1], paragraph[1:]]).T


class _Overlap:
    """How much of each sentence's terms are in each sentence of the other text.

    A term weighs less the more sentences of either text have it, so the topic counts for little.
    """

    def __init__(self, a: Postings, b: Postings, a_text: Profile, b_text: Profile) -> None:
        self.a, self.b = a, b
        self.first = b.terms.searchsorted(a.terms)
        self.counts = b.terms.searchsorted(a.terms, "right") - self.first
        self.weights = a.weights / (1 + np.log(np.maximum(a.spread, self.counts)))
        in_a = a.terms.searchsorted(b.terms, "right") - a.terms.searchsorted(b.terms)
        b_weights = b.weights / (1 + np.log(np.maximum(b.spread, in_a)))
        self.a_totals = np.bincount(a.sentences, self.weights, len(a_text)) + 0.5
        self.b_totals = np.bincount(b.sentences, b_weights, len(b_text)) + 0.5

    def shares(self, rows: slice) -> tuple[Floats, Floats]:
        sentences, width = self.a.sentences, len(self.b_totals)
        hits = np.flatnonzero(
            (self.counts > 0) & (sentences >= rows.start) & (sentences < rows.stop)
        )
        counts = self.counts[hits]
        cells = np.repeat((sentences[hits] - rows.start) * width, counts)
        cells += self.b.sentences[ranges(self.first[hits], counts)]
        size = (rows.stop - rows.start) * width
        shared = np.bincount(cells, np.repeat(self.weights[hits], counts), size).reshape(-1, width)
        return shared / self.a_totals[rows, None], shared / self.b_totals
