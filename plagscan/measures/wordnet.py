"""Pawar and Mago: semantic vectors of disambiguated senses, then a second pass that bounds them."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from plagscan.arrays import Floats
from plagscan.measures.methods import Options
from plagscan.measures.parsing import parse
from plagscan.measures.scoring import (
    Comparison,
    Pairing,
    Scorers,
    best_matches,
    best_pairings,
    negation_pairing,
)
from plagscan.measures.senses import ancestry, closeness, information, wordnet
from plagscan.measures.sentence import Sentence
from plagscan.measures.word_likeness import likeness, meaning_of
from plagscan.measures.word_senses import Term, domain_senses, lone_term, terms_of

SYNONYMY, GAMMA, THETA, EPSILON = 0.8025, 1.8, 1.5, 0.1  # as in the paper
PART_WEIGHTS = {"n": 1.25, "v": 1.0, "a": 0.75, "r": 0.6}
FULLER_SIDE = 0.75  # a sentence that is contained in another is still close to it
CURVE = 0.7  # raters of relatedness give half-matched sentences more than half marks
SECOND_CHOICE = 0.6  # for a match with a word that has a better one


def scorers(options: Options) -> Scorers:
    return Scorers(lambda: WordNet(options))


class Senses(NamedTuple):
    sentence: Sentence
    terms: list[Term]


class WordNet:
    def __init__(self, options: Options) -> None:
        wordnet()
        self._variant, self._word_order = options.variant, options.word_order
        self._domain = domain_senses(options.corpus) if options.corpus else {}

    def analyse(self, sentences: Sequence[Sentence]) -> list[Senses]:
        analyses = []
        for sentence, document in zip(sentences, parse(sentences), strict=True):
            terms = terms_of(document, self._domain) if len(sentence.words) > 1 else []
            terms = terms or [lone_term(word, self._domain) for word in sentence.words]
            analyses.append(Senses(sentence, terms))
        return analyses

    def compare(self, a: Senses, b: Senses) -> Comparison:
        two_words = len(a.sentence.words) == len(b.sentence.words) == 1
        as_printed = two_words or self._variant == "as-printed"
        matrix = (_by_hierarchy if as_printed else _by_meaning)(a.terms, b.terms)
        if two_words:
            return Comparison(float(matrix[0, 0]), _paired(a, b, matrix))
        first = _printed_first_pass(matrix) if as_printed else self._first_pass(a, b, matrix)
        steps = [Pairing("first pass", "", "", first), *self._second_pass(a, b, matrix, first)]
        return Comparison(sum(step.score for step in steps), chain(_paired(a, b, matrix), steps))

    def _first_pass(self, a: Senses, b: Senses, matrix: Floats) -> float:
        """The semantic vectors' lengths, each against its length if every word were matched."""
        shares = []
        for terms, rows in ((a.terms, matrix), (b.terms, matrix.T)):
            weights = np.array([PART_WEIGHTS[t.part] * information(t.lemma) ** 2 for t in terms])
            if self._variant == "recurrence":
                counts = Counter(term.lemma for term in terms)
                weights /= [counts[term.lemma] for term in terms]
            shares.append(float(weights @ _semantic_vector(rows) ** 2 / weights.sum()))
        return float((max(shares) ** FULLER_SIDE * min(shares) ** (1 - FULLER_SIDE)) ** CURVE)

    def _second_pass(self, a: Senses, b: Senses, matrix: Floats, first: float) -> Iterator[Pairing]:
        """What is taken off the first pass, and why."""
        negated = bool(a.sentence.negators) != bool(b.sentence.negators)
        denial = 1 - THETA**-CURVE
        if self._variant == "negation" and (negated or _have_antonyms(a.terms, b.terms)):
            yield negation_pairing(a.sentence, b.sentence, -first * denial)
        elif self._variant == "dependency":
            if negated:
                yield negation_pairing(a.sentence, b.sentence, -first * denial)
            index = EPSILON * math.atan(_differences(a.terms, b.terms, matrix))
            yield Pairing("dependencies", "", "", -index * first)
        elif self._variant == "as-printed":
            index = EPSILON * math.atan(_differences(a.terms, b.terms, matrix) + negated)
            shift = EPSILON * math.log(abs(len(a.sentence.words) - len(b.sentence.words)) + 1)
            yield Pairing("dependencies and length", "", "", -index - shift)
        if self._word_order:
            yield Pairing("word order", "", "", -first * _disorder(a.sentence, b.sentence))


def _by_hierarchy(a: list[Term], b: list[Term]) -> Floats:
    rows, columns = ([ancestry(term.senses) for term in side] for side in (a, b))
    return np.array([[closeness(one, other) for other in columns] for one in rows])


def _by_meaning(a: list[Term], b: list[Term]) -> Floats:
    rows, columns = ([*map(meaning_of, side)] for side in (a, b))
    return np.array([[likeness(one, other) for other in columns] for one in rows])


def _semantic_vector(matrix: Floats) -> Floats:
    """Each row's best match. "Dog" says little of "cat" if the other sentence has a cat too."""
    preferred = matrix == matrix.max(axis=0)
    return np.asarray(np.where(preferred, matrix, matrix * SECOND_CHOICE).max(axis=1))


def _printed_first_pass(matrix: Floats) -> float:
    vectors = best_matches(matrix)
    synonyms = sum(int((vector > SYNONYMY).sum()) for vector in vectors)
    zeta = synonyms / GAMMA if synonyms else max(matrix.shape) / 2
    return min(1.0, float(np.linalg.norm(vectors[0]) * np.linalg.norm(vectors[1])) / zeta)


def _have_antonyms(a: list[Term], b: list[Term]) -> bool:
    """Whether a verb, adjective or adverb has given way to its opposite."""
    ours, theirs = ({t.lemma: t for t in side if t.part != "n"} for side in (a, b))
    dropped, added = ours.keys() - theirs, theirs.keys() - ours
    return any(meaning_of(ours[lemma]).antonyms & added for lemma in dropped)


def _differences(a: list[Term], b: list[Term], matrix: Floats) -> int:
    """In how many of root, subject and object the sentences have no synonyms."""
    count = 0
    for function in ("root", "subject", "object"):
        rows, columns = ([term.function == function for term in side] for side in (a, b))
        block = matrix[rows][:, columns]
        count += bool(block.size and block.max() <= SYNONYMY)
    return count


def _disorder(a: Sentence, b: Sentence) -> float:
    """How far shared words have moved: 0 for the same order."""
    longer, shorter = sorted((a.words, b.words), key=lambda words: (len(words), words))[::-1]
    places: dict[str, list[int]] = {}
    for place, word in reversed(list(enumerate(longer, 1))):
        places.setdefault(word, []).append(place)
    own = np.arange(1.0, len(shorter) + 1)
    there = np.array([(places.get(w) or [p]).pop() for p, w in enumerate(shorter, 1)], float)
    return float(np.linalg.norm(own - there) / np.linalg.norm(own * there))


def _paired(a: Senses, b: Senses, matrix: Floats) -> Iterator[Pairing]:
    yield from best_pairings("sense", [*map(_named, a.terms)], [*map(_named, b.terms)], matrix)


def _named(term: Term) -> str:
    names = ", ".join(sense.name() for sense in term.senses[:2]) + (", …" * (len(term.senses) > 2))
    return f"{term.written} ({names or 'not in WordNet'})"
