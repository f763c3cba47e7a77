"""Ismail et al.: words are alike as far as their nearest neighbours are the same lemmas."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy.optimize import linear_sum_assignment

from frames.word_vectors import unit_rows
from plagscan.arrays import Floats
from plagscan.measures.methods import Options
from plagscan.measures.scoring import Comparison, Pairing, Scorers, best_pairings, negation_pairing
from plagscan.measures.sentence import Sentence, root
from plagscan.measures.vectors import Vectors, scorers_on_vectors

NEIGHBOURS = 25  # the paper takes 10 for each of the forms that a lemma has in its vocabulary
ARABIC_SUBSTITUTES = 60  # neighbours in the edit distance, where a far one only lowers a cost
NEGATION_COST = 1.5 / 5
ALIKE_IN_SPELLING = 0.5  # the least share of letter pairs
WORDS_AT_ONCE = 256


def scorers(options: Options) -> Scorers:
    return scorers_on_vectors(partial(WordSpaces, options.variant), options.vectors, ("ar",))


class Word(NamedTuple):
    written: str
    lemma: str
    space: dict[str, float]  # its own lemma and its neighbours', each with its cosine
    letter_pairs: frozenset[str]  # of an Arabic lemma


Analysis = tuple[Sentence, list[Word]]
Steps = list[tuple[int, int]]


class WordSpaces:
    def __init__(self, variant: str, vectors: Vectors) -> None:
        self._variant, self._vectors = variant, vectors
        self._vocabulary, table = vectors.vocabulary()
        self._table = unit_rows(table)
        self._words: dict[tuple[str, str], Word] = {}

    def analyse(self, sentences: Sequence[Sentence]) -> list[Analysis]:
        keys = [[(s.split.written[place], s.language) for place in s.content] for s in sentences]
        new = sorted({key for sentence in keys for key in sentence} - self._words.keys())
        vectors = unit_rows(self._vectors.of([word for word, _ in new]))
        for start in range(0, len(new), WORDS_AT_ONCE):
            part = slice(start, start + WORDS_AT_ONCE)
            for key, nearness in zip(new[part], vectors[part] @ self._table.T, strict=True):
                self._words[key] = self._word(*key, nearness)
        words = ([self._words[key] for key in sentence] for sentence in keys)
        return list(zip(sentences, words, strict=True))

    def _word(self, written: str, language: str, nearness: Floats) -> Word:
        wide = language == "ar" and self._variant != "overlap"
        count = min(ARABIC_SUBSTITUTES if wide else NEIGHBOURS, len(nearness))
        nearest = np.argpartition(nearness, -count)[-count:]
        space = {
            root(self._vocabulary[index], language): float(nearness[index])
            for index in sorted(nearest, key=nearness.__getitem__)
            if nearness[index] > 0
        }
        lemma = root(written, language)
        pairs = pairwise(f" {lemma} " if language == "ar" and lemma.isalpha() else "")
        return Word(written, lemma, space | {lemma: 1.0}, frozenset(map("".join, pairs)))

    def compare(self, a: Analysis, b: Analysis) -> Comparison:
        likeness = _shared_space if self._variant == "overlap" else _saved_by_substitution
        matrix = np.array([[likeness(one, other) for other in b[1]] for one in a[1]])
        longer, negated = max(matrix.shape), bool(a[0].negators) != bool(b[0].negators)
        if self._variant == "overlap":
            steps = list(zip(*linear_sum_assignment(matrix, maximize=True), strict=True))
            score = sum(matrix[step] for step in steps) / longer
            negation = NEGATION_COST * negated
        else:
            edits = edits_in_any_order if self._variant == "edit-distance" else edits_in_order
            steps = edits(1 - matrix)
            score = 1 - sum(1 - matrix[step] for step in steps) / longer
            negation = max(0, score) / (longer + 1) * negated  # one more word, and one more edit
        return Comparison(float(score - negation), _explain(a, b, matrix, steps, negation))


def _shared_space(a: Word, b: Word) -> float:
    if a.lemma == b.lemma:
        return 1.0
    return len(a.space.keys() & b.space.keys()) / max(len(a.space), len(b.space))


def _saved_by_substitution(a: Word, b: Word) -> float:
    """One less the cost of putting one word for the other."""
    as_neighbours = max(b.space.get(a.lemma, 0.0), a.space.get(b.lemma, 0.0))
    return max(as_neighbours or _shared_space(a, b), _shared_spelling(a, b))


def _shared_spelling(a: Word, b: Word) -> float:
    """The paper's vectors are made of letter groups, so that a root's words are neighbours."""
    shared = len(a.letter_pairs & b.letter_pairs)
    share = shared and 2 * shared / (len(a.letter_pairs) + len(b.letter_pairs))
    return share if share >= ALIKE_IN_SPELLING else 0.0


def edits_in_order(costs: Floats) -> Steps:
    """The cheapest way through the table. As in the paper, any step costs what its cell does."""
    totals = np.full(np.add(costs.shape, 1), np.inf)
    totals[0, 0] = 0
    for i, row in enumerate(costs):
        entered = np.minimum(totals[i, :-1], totals[i, 1:]) + row
        along = np.cumsum(row)
        totals[i + 1, 1:] = np.minimum.accumulate(entered - along) + along
    steps, (i, j) = [], costs.shape
    while i:
        steps.append((i - 1, j - 1))
        i, j = min((i - 1, j - 1), (i - 1, j), (i, j - 1), key=totals.__getitem__)
    return steps[::-1]


def edits_in_any_order(costs: Floats) -> Steps:
    """The cheapest way over all orders of the words, without trying any.

    A way through the table touches every row and column, and any least set of cells that does so
    is a way in some order. That is an edge cover: each word takes its cheapest partner, except
    where an assignment finds that two words save by taking each other.
    """
    savings = np.maximum(costs.min(axis=1)[:, None] + costs.min(axis=0) - costs, 0)
    assigned = zip(*linear_sum_assignment(savings, maximize=True), strict=True)
    steps = [(i, j) for i, j in assigned if costs[i, j] <= costs[i].min() + costs[:, j].min()]
    rows, columns = ({step[axis] for step in steps} for axis in (0, 1))
    steps += [(i, costs[i].argmin()) for i in range(costs.shape[0]) if i not in rows]
    steps += [(costs[:, j].argmin(), j) for j in range(costs.shape[1]) if j not in columns]
    return sorted(set(steps))


def _explain(
    a: Analysis, b: Analysis, matrix: Floats, steps: Steps, negation: float
) -> Iterator[Pairing]:
    taken = np.zeros_like(matrix)
    for step in steps:
        taken[step] = matrix[step]
    yield from best_pairings("word", [w.written for w in a[1]], [w.written for w in b[1]], taken)
    if negation:
        yield negation_pairing(a[0], b[0], -negation)
