"""Kotadia et al.: the cosine of mean word vectors, or nouns first and then the other words."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from plagscan.arrays import Floats
from plagscan.measures.methods import Options
from plagscan.measures.parsing import NOUNS, parse
from plagscan.measures.scoring import (
    Comparison,
    Pairing,
    Scorers,
    best_pairings,
    cosine,
    cosines,
    mean_best_match,
    same_words,
)
from plagscan.measures.sentence import Sentence
from plagscan.measures.vectors import (
    Vectors,
    english_vectors,
    scorers_on_vectors,
    vectors_by_sentence,
)

OTHER_DEPENDENCY = 0.8  # what is left of a match between words with different jobs


def scorers(options: Options) -> Scorers:
    if options.variant == "spacy":
        return Scorers(lambda: NounsFirst(english_vectors(options.vectors)))
    return scorers_on_vectors(MeanVector, options.vectors)


class Mean(NamedTuple):
    words: list[str]
    vector: Floats


class MeanVector:
    """Stop words stay in, as the paper found best."""

    def __init__(self, vectors: Vectors) -> None:
        self._vectors = vectors

    def analyse(self, sentences: Sequence[Sentence]) -> list[Mean]:
        words = [sentence.split.written for sentence in sentences]
        rows = vectors_by_sentence(self._vectors, words)
        return [Mean(some, found.mean(axis=0)) for some, found in zip(words, rows, strict=True)]

    def compare(self, a: Mean, b: Mean) -> Comparison:
        score = cosine(a.vector, b.vector)
        return Comparison(score, self._explain(a, b, score))

    def _explain(self, a: Mean, b: Mean, score: float) -> Iterator[Pairing]:
        matrix = cosines(self._vectors.of(a.words), self._vectors.of(b.words))
        yield from best_pairings("nearest word", a.words, b.words, matrix)
        yield Pairing("mean vectors", "", "", score)


class Tokens(NamedTuple):
    lemmas: list[str]
    dependencies: list[str]
    vectors: Floats


class NounsFirst:
    """The other words only count as far as the nouns agree."""

    def __init__(self, vectors: Vectors) -> None:
        self._vectors = vectors

    def analyse(self, sentences: Sequence[Sentence]) -> list[tuple[Tokens, Tokens]]:
        groups = [
            [token for token in document if not token.is_punct and (token.pos_ in NOUNS) == nouns]
            for document in parse(sentences)
            for nouns in (True, False)
        ]
        lemmas = [[token.lemma_.lower() for token in group] for group in groups]
        dependencies = [[token.dep_ for token in group] for group in groups]
        tokens = list(map(Tokens, lemmas, dependencies, vectors_by_sentence(self._vectors, lemmas)))
        return list(zip(tokens[::2], tokens[1::2], strict=True))

    def compare(self, a: tuple[Tokens, Tokens], b: tuple[Tokens, Tokens]) -> Comparison:
        nouns, others = map(_matrix, a, b)
        same_job = same_words(a[1].dependencies, b[1].dependencies)
        others = others * np.maximum(same_job, OTHER_DEPENDENCY)
        if nouns.size and others.size:
            score = mean_best_match(nouns) * (1 + mean_best_match(others)) / 2
        else:
            score = mean_best_match(nouns if nouns.size else others)
        pairings = chain(
            best_pairings("noun", a[0].lemmas, b[0].lemmas, nouns),
            best_pairings("other word", a[1].lemmas, b[1].lemmas, others),
        )
        return Comparison(score, pairings)


def _matrix(a: Tokens, b: Tokens) -> Floats:
    return np.maximum(cosines(a.vectors, b.vectors), same_words(a.lemmas, b.lemmas))
