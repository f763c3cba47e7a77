"""Word senses from WordNet, and how close two of them are in its hierarchy."""

import math
import warnings
from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

from frames.errors import ModelError

Sense = Any  # nltk's Synset
Node = tuple[str, float]
"""A sense's name, and how much it says of two words that they meet there."""
Ancestry = dict[Node, int]
"""The ancestors of some senses, each with the fewest steps that lead up to it."""

PATH_DECAY, DEPTH_GAIN = 0.2, 0.45  # the paper's alpha and beta
MISSING_LEVELS = 2  # only nouns have general senses, such as "entity", above them
CONTEXT = 8  # words on each side that help to choose a sense
REMEMBERED_WORDS = 50_000
_LINKS = (
    *("similar_tos", "also_sees", "attributes", "verb_groups", "entailments", "topic_domains"),
    *("part_holonyms", "member_holonyms", "substance_holonyms"),
)


@cache
def wordnet() -> Any:
    from nltk.corpus import LazyCorpusLoader, WordNetCorpusReader

    class EnglishOnly(WordNetCorpusReader):  # type: ignore[misc]
        def map_wn(self, version: str = "") -> None:
            """Skips the seconds of mapping that only other languages' wordnets need."""

    reader = LazyCorpusLoader("wordnet", EnglishOnly, None)
    with warnings.catch_warnings(record=True) as noted:
        warnings.filterwarnings("ignore", "The multilingual functions")
        try:
            reader.ensure_loaded()
        except LookupError as error:
            causes = "".join(f" ({warning.message})" for warning in noted[:1])
            raise ModelError(
                f"This method needs WordNet. Run: python -m nltk.downloader wordnet{causes}"
            ) from error
    return reader


@lru_cache(REMEMBERED_WORDS)
def senses_of(word: str, parts_of_speech: str) -> tuple[Sense, ...]:
    """The senses as noun (n), verb (v), adjective (a) or adverb (r), the most frequent first."""
    return tuple(sense for part in parts_of_speech for sense in wordnet().synsets(word, part))


@cache
def _ancestry(sense: Sense) -> Ancestry:
    depth = sense.max_depth() + (sense.pos() != "n") * MISSING_LEVELS
    above = [_ancestry(parent) for parent in sense.hypernyms() + sense.instance_hypernyms()]
    return _merged([{(sense.name(), math.tanh(DEPTH_GAIN * depth)): 0}], further=above)


def _merged(near: Sequence[Ancestry], further: Sequence[Ancestry] = ()) -> Ancestry:
    merged: Ancestry = {}
    for extra, group in enumerate((near, further)):
        for node, steps in (item for one in group for item in one.items()):
            if steps + extra < merged.get(node, math.inf):
                merged[node] = steps + extra
    return merged


@lru_cache(REMEMBERED_WORDS)
def ancestry(senses: tuple[Sense, ...]) -> Ancestry:
    return _merged([*map(_ancestry, senses)])


@lru_cache(REMEMBERED_WORDS)
def kinship(senses: tuple[Sense, ...]) -> Ancestry:
    """The ancestry, with one more step to related senses: of other parts of speech, or wholes."""
    related = [other for sense in senses for link in _LINKS for other in getattr(sense, link)()]
    for lemma in (lemma for sense in senses for lemma in sense.lemmas()):
        related += [o.synset() for o in lemma.derivationally_related_forms() + lemma.pertainyms()]
    return _merged([ancestry(senses)], further=[*map(_ancestry, related)])


def path_length(a: Ancestry, b: Ancestry) -> float:
    return min([a[node] + b[node] for node in a if node in b], default=math.inf)


def closeness(a: Ancestry, b: Ancestry) -> float:
    """Falls with the path between two senses and grows with the depth at which they meet."""
    meetings = [math.exp(-PATH_DECAY * (a[node] + b[node])) * node[1] for node in a if node in b]
    return max(meetings, default=0.0)


def disambiguate(words: Sequence[tuple[Sense, ...]]) -> list[Sense | None]:
    """For each word, the sense that is closest to the words around it; None without any clue."""
    ancestries = [*map(ancestry, words)]
    chosen = []
    for place, senses in enumerate(words):
        around = range(max(0, place - CONTEXT), min(len(words), place + CONTEXT + 1))
        context = [ancestries[other] for other in around if words[other] != senses]
        support = [sum([closeness(own, c) for c in context]) for own in map(_ancestry, senses)]
        chosen.append(senses[support.index(max(support))] if any(support) else None)
    return chosen


def information(word: str) -> float:
    """Low for the most frequent words in WordNet's tagged texts, 1 for one that they lack."""
    counts, total = _tag_counts()
    return 1 - math.log(counts[word] + 1) / math.log(total)


@cache
def _tag_counts() -> tuple[Counter[str], int]:
    # nltk's Lemma.count() searches this file anew for every sense.
    counts: Counter[str] = Counter()
    for sense_key, _, count in map(str.split, wordnet().raw("cntlist.rev").splitlines()):
        counts[sense_key.partition("%")[0]] += int(count)
    return counts, counts.total()
