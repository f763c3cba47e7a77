"""Atabuzzaman et al. (2021): noun and verb phrases, compared within and across their roles."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from statistics import fmean
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from plagscan.arrays import Floats
from plagscan.measures.methods import Options
from plagscan.measures.parsing import NOUNS, function_of, parse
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
from plagscan.measures.senses import ancestry, path_length, senses_of
from plagscan.measures.sentence import Sentence
from plagscan.measures.vectors import Vectors, english_vectors, vectors_by_sentence
from plagscan.text.languages import ENGLISH_STOP_WORDS
from plagscan.text.splitting import normalise

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

NOUN_WEIGHT = 0.75  # the paper's alpha
OTHER_FUNCTION = 0.7  # what is left of a match between a subject and an object
_SIDES = {"subject": 1, "object": -1}
WITH_ROLES, WITHOUT_ROLES = ("rm", "mwlr", "avr", "pr"), ("mwl", "av")
COMBINATIONS: dict[str, list[tuple[str, ...]]] = {
    "com-gs": [WITH_ROLES],
    "com-wgs": [WITHOUT_ROLES],
    "com-all": [WITH_ROLES, WITHOUT_ROLES],
}


def scorers(options: Options) -> Scorers:
    return Scorers(lambda: GrammarRoles(options.variant, english_vectors(options.vectors)))


class Role(NamedTuple):
    function: str  # subject, predicate, object or complement
    lemmas: list[str]
    vectors: Floats


class Spelled(NamedTuple):
    """Several roles, taken together."""

    lemmas: list[str]
    functions: list[str]
    vectors: Floats


class Roles(NamedTuple):
    each: list[Role]
    nouns: Spelled
    verbs: Spelled
    everything: Spelled


class GrammarRoles:
    def __init__(self, variant: str, vectors: Vectors) -> None:
        self._groups = COMBINATIONS.get(variant, [(variant,)])
        self._vectors = vectors

    def analyse(self, sentences: Sequence[Sentence]) -> list[Roles]:
        split = [_split(document) for document in parse(sentences)]
        lemmas = [lemmas for roles in split for _, lemmas in roles]
        vectors = iter(vectors_by_sentence(self._vectors, lemmas))
        return [_gather([Role(*role, next(vectors)) for role in roles]) for roles in split]

    def compare(self, a: Roles, b: Roles) -> Comparison:
        results = {name: MEASURES[name](a, b) for group in self._groups for name in group}
        score = fmean(fmean(results[name].score for name in group) for group in self._groups)
        return Comparison(score, _explain(results))


def _split(document: "Doc") -> list[tuple[str, list[str]]]:
    """Each noun phrase is a role, and so is each verb with the words that are in no noun phrase."""
    heads = {token.i: chunk.root for chunk in document.noun_chunks for token in chunk}
    words = [token for token in document if not token.is_punct] or list(document)
    content = [t for t in words if ENGLISH_STOP_WORDS.isdisjoint((t.lower_, t.lemma_))]
    roles: dict[int, tuple[str, list[str]]] = {}
    for token in content or words:
        head = heads.get(token.i) or _nearest_head(token)
        function = function_of(head) if head.i in heads or head.pos_ in NOUNS else "predicate"
        roles.setdefault(head.i, (function, []))[1].append(normalise(token.lemma_))
    return list(roles.values())


def _nearest_head(token: "Token") -> "Token":
    above = [token, *token.ancestors]
    return next((head for head in above if head.pos_ in NOUNS or head.pos_ == "VERB"), above[-1])


def _gather(roles: list[Role]) -> Roles:
    def joined(some: list[Role]) -> Spelled:
        return Spelled(
            [lemma for role in some for lemma in role.lemmas],
            [role.function for role in some for _ in role.lemmas],
            np.concatenate([roles[0].vectors[:0], *(role.vectors for role in some)]),
        )

    nouns = [role for role in roles if role.function != "predicate"]
    verbs = [role for role in roles if role.function == "predicate"]
    return Roles(roles, joined(nouns), joined(verbs), joined(roles))


def _role_maximum(a: Roles, b: Roles) -> Comparison:
    """Each role of the sentence with more roles takes its best match; weak matches are dropped."""
    first, second = (np.array([role.vectors.sum(axis=0) for role in s.each]) for s in (a, b))
    matrix = cosines(first, second)
    longer = [side for side in (matrix, matrix.T) if len(side) == max(matrix.shape)]
    best = [side.max(axis=1) for side in longer]
    score = fmean(float(side[side >= side.max() / 2].mean()) for side in best)
    names = [[f"{' '.join(role.lemmas)} ({role.function})" for role in s.each] for s in (a, b)]
    return Comparison(score, best_pairings("role", names[0], names[1], matrix))


def _best_words(a: Spelled, b: Spelled, matrix: Floats, by_function: bool) -> Comparison:
    matrix = np.maximum(matrix, same_words(a.lemmas, b.lemmas))
    if by_function:
        rows, columns = ([_SIDES.get(name, 0) for name in side.functions] for side in (a, b))
        matrix = np.where(np.outer(rows, columns) < 0, matrix * OTHER_FUNCTION, matrix)
    return Comparison(mean_best_match(matrix), best_pairings("word", a.lemmas, b.lemmas, matrix))


def _by_vectors(a: Spelled, b: Spelled, by_function: bool = True) -> Comparison:
    return _best_words(a, b, cosines(a.vectors, b.vectors), by_function)


def _by_paths(a: Spelled, b: Spelled) -> Comparison:
    part = "v" if "predicate" in a.functions else "n"
    first, second = ([ancestry(senses_of(lemma, part)) for lemma in s.lemmas] for s in (a, b))
    lengths = np.array([[path_length(one, other) for other in second] for one in first])
    return _best_words(a, b, 1 / (1 + lengths), by_function=True)


def _by_mean(a: Spelled, b: Spelled) -> Comparison:
    score = cosine(a.vectors.sum(axis=0), b.vectors.sum(axis=0))
    return Comparison(score, [Pairing("mean", " ".join(a.lemmas), " ".join(b.lemmas), score)])


def _within_roles(
    a: Roles, b: Roles, measure: Callable[[Spelled, Spelled], Comparison]
) -> Comparison:
    """Noun phrases against noun phrases, and verb phrases likewise, where both have them."""
    kinds = [(NOUN_WEIGHT, a.nouns, b.nouns), (1 - NOUN_WEIGHT, a.verbs, b.verbs)]
    parts = [(weight, measure(x, y)) for weight, x, y in kinds if x.lemmas and y.lemmas]
    total = sum(weight for weight, _ in parts)
    score = sum(weight * part.score for weight, part in parts) / total if parts else 0.0
    return Comparison(score, chain.from_iterable(part.pairings for _, part in parts))


MEASURES: dict[str, Callable[[Roles, Roles], Comparison]] = {
    "rm": _role_maximum,
    "mwlr": lambda a, b: _within_roles(a, b, _by_vectors),
    "avr": lambda a, b: _within_roles(a, b, _by_mean),
    "pr": lambda a, b: _within_roles(a, b, _by_paths),
    "mwl": lambda a, b: _by_vectors(a.everything, b.everything, by_function=False),
    "av": lambda a, b: _by_mean(a.everything, b.everything),
}


def _explain(results: dict[str, Comparison]) -> Iterator[Pairing]:
    for name, (score, pairings) in results.items():
        yield from (pairing._replace(part=f"{name} {pairing.part}") for pairing in pairings)
        yield Pairing(name, "", "", score)
