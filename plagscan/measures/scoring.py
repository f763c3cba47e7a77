"""What a method provides, and the word matching that the methods share."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple, Protocol, TypeVar

import numpy as np

from frames.word_vectors import unit_rows
from plagscan.arrays import Floats
from plagscan.measures.sentence import Sentence

Analysis = TypeVar("Analysis")


class Pairing(NamedTuple):
    """One line of an explanation."""

    part: str
    a: str
    b: str
    score: float


class Comparison(NamedTuple):
    score: float
    pairings: Iterable[Pairing]  # lazy, as few comparisons are explained


class Scorer(Protocol[Analysis]):
    def analyse(self, sentences: Sequence[Sentence]) -> list[Analysis]:
        """The work that is done once a sentence. Each sentence has at least one word."""

    def compare(self, a: Analysis, b: Analysis) -> Comparison: ...


class Scorers(NamedTuple):
    """A method's scorers. Each is loaded when the first pair needs it."""

    english: Callable[[], Scorer[Any]]
    other: Callable[[], Scorer[Any]] | None = None
    languages: tuple[str, ...] | None = None  # of `other`; None is all


def cosine(a: Floats, b: Floats) -> float:
    """0 for opposed or zero vectors."""
    return max(0.0, float(a @ b) / max(float(np.sqrt((a @ a) * (b @ b))), 1e-12))


def cosines(a: Floats, b: Floats) -> Floats:
    return np.asarray(np.clip(unit_rows(a) @ unit_rows(b).T, 0, 1))


def same_words(a: Sequence[str], b: Sequence[str]) -> Floats:
    numbers: dict[str, int] = {}
    rows, columns = ([numbers.setdefault(word, len(numbers)) for word in side] for side in (a, b))
    return np.asarray(np.equal.outer(rows, columns), np.float32)


def best_matches(matrix: Floats) -> tuple[Floats, Floats]:
    """For each word of either text, the score of its best match in the other."""
    return matrix.max(axis=1, initial=0), matrix.max(axis=0, initial=0)


def mean_best_match(matrix: Floats) -> float:
    return sum(float(side.mean()) for side in best_matches(matrix)) / 2 if matrix.size else 0.0


def best_pairings(
    part: str, a: Sequence[str], b: Sequence[str], matrix: Floats
) -> Iterator[Pairing]:
    """Each word of either text beside its best match, or beside nothing."""
    rows, columns = best_matches(matrix)
    chosen = [(i, int(matrix[i].argmax())) for i in np.flatnonzero(rows).tolist()]
    chosen += [(int(matrix[:, j].argmax()), j) for j in np.flatnonzero(columns).tolist()]
    yield from (Pairing(part, a[i], b[j], float(matrix[i, j])) for i, j in dict.fromkeys(chosen))
    yield from (Pairing(part, a[i], "", 0.0) for i in np.flatnonzero(rows == 0).tolist())
    yield from (Pairing(part, "", b[j], 0.0) for j in np.flatnonzero(columns == 0).tolist())


def negation_pairing(a: Sentence, b: Sentence, effect: float) -> Pairing:
    first, second = (" ".join(s.split.written[place] for place in s.negators) for s in (a, b))
    return Pairing("negation", first, second, effect)
