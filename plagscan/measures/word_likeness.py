"""How alike two words of two sentences are, by all that WordNet says of their senses."""

import math
import re
from functools import cache, lru_cache
from typing import NamedTuple

from plagscan.measures.senses import (
    PATH_DECAY,
    REMEMBERED_WORDS,
    Ancestry,
    Sense,
    ancestry,
    closeness,
    kinship,
    senses_of,
    wordnet,
)
from plagscan.measures.word_senses import FREQUENT_SENSES, Term
from plagscan.text.languages import stop_words

OTHER_SENSE = 0.95  # for a match in senses that the contexts did not suggest
IN_DEFINITION = 0.75  # for "mow" and "grass"
KIND_DECAY = PATH_DECAY / 2  # a hedgehog is an animal, however many steps lie between
MISTAGGED_SENSES = 2  # as a noun and as a verb, since the tagger confuses the two


class Meaning(NamedTuple):
    lemma: str
    names: list[str]  # of its senses
    kinds: dict[str, int]  # the senses that these are kinds of, with the steps up to each
    kin: Ancestry
    defined_by: frozenset[str]
    antonyms: frozenset[str]


def meaning_of(term: Term) -> Meaning:
    return _meaning(term.lemma, term.senses)


def likeness(a: Meaning, b: Meaning) -> float:
    if b.lemma in a.antonyms or a.lemma in b.antonyms:
        return 0.0
    if a.lemma == b.lemma or any(name in b.names for name in a.names):
        return 1.0 if a.names[:1] == b.names[:1] else OTHER_SENSE
    steps = [x.kinds[name] for x, y in ((a, b), (b, a)) for name in y.names if name in x.kinds]
    return max(
        closeness(a.kin, b.kin),
        math.exp(-KIND_DECAY * min(steps, default=math.inf)),
        IN_DEFINITION * (a.lemma in b.defined_by or b.lemma in a.defined_by),
    )


@lru_cache(REMEMBERED_WORDS)
def _meaning(lemma: str, senses: tuple[Sense, ...]) -> Meaning:
    others = [sense for part in "nv" for sense in senses_of(lemma, part)[:MISTAGGED_SENSES]]
    return Meaning(
        lemma,
        [sense.name() for sense in senses],
        {name: steps for (name, _), steps in ancestry(senses).items()},
        kinship(tuple(dict.fromkeys((*senses, *others)))),
        frozenset().union(*map(_defining_words, senses[:FREQUENT_SENSES])),
        frozenset(other.name() for own in wordnet().lemmas(lemma) for other in own.antonyms()),
    )


@cache
def _defining_words(sense: Sense) -> set[str]:
    words = set(re.findall("[a-z]+", sense.definition().lower())) - stop_words("en")
    return {wordnet().morphy(word, part) or word for word in words for part in "nv"}
