"""Finds two words that have taken each other's roles, from word order and without a parser."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from plagscan.measures.sentence import Sentence, word_set

LONGEST_PHRASE = 4
_SYMMETRIC = word_set(
    "marry marries married meet meets met equal equals resemble resembles versus vs with"
)
_DIRECTED = word_set("to into than on onto under over above below behind before after الي علي")
_BE = word_set("am is are was were be been being get gets got")
_ARTICLES = word_set("a an the this that these those his her its their my our your some")
_BREAKS_CLAUSE = word_set("and or but while whereas because when")
_ADVERBS = word_set("always ever even often still quite never")
_NOT_ADVERBS = ("ply", "fly", "rely", "family", "italy", "assembly", "bully", "july")
_PRONOUNS = {"me": "i", "him": "he", "her": "she", "us": "we", "them": "they", "you": "you"}


class Side(NamedTuple):
    sentence: Sentence
    partners: dict[int, int]  # from a word's place to that of its counterpart in the other


def is_adverb(word: str) -> bool:
    return (word.endswith("ly") and not word.endswith(_NOT_ADVERBS)) or word in _ADVERBS


class Link(NamedTuple):
    """The nearest content word on one side of a verb, and the function words on the way to it."""

    place: int
    between: frozenset[str]


def _link(sentence: Sentence, start: int, step: int) -> Link | None:
    between: set[str] = set()
    place = start + step
    while 0 <= place < len(sentence.words):
        word, gap = sentence.words[place], sentence.split.gaps[place + (step < 0)]
        if word in _BREAKS_CLAUSE or gap.strip(" \n-"):
            return None
        if place in sentence.content and not is_adverb(word):
            return Link(place, frozenset(between - _ARTICLES))
        between.add(word)
        place += step
    return None


def swaps(first: Side, second: Side) -> Iterator[tuple[int, int]]:
    """The places, in the first sentence, of two words that have each taken the other's role."""
    a, b = first.sentence, second.sentence
    if a.language == "en":
        yield from _traded_phrases(a, b)
    for i, j in first.partners.items():
        if a.words[i] in _SYMMETRIC or not (i in a.content or a.words[i] in _DIRECTED):
            continue
        if a.language == "ar":
            # Its word order is freer, so the rest must agree; and a verb never takes the article.
            if a.words[i].startswith("ال") or not first.partners.keys() >= set(a.content):
                continue
            if _exchanged_after_verb(first, i):
                yield i + 1, i + 2
        links = [_link(s, place, step) for s, place in ((a, i), (b, j)) for step in (-1, 1)]
        left, right, other_left, other_right = links
        if not (left and right and other_left and other_right):
            continue
        before = [
            side.partners[link.place] < pivot
            for side, pivot, pair in (
                (first, j, (left, right)),
                (second, i, (other_left, other_right)),
            )
            for link in pair
            if link.place in side.partners
        ]
        if _passive(left, right) != _passive(other_left, other_right):
            swapped = before == [True, False, True, False] and not a.words[right.place].isdigit()
        else:
            swapped = before == [False, True, False, True] and right.between == other_right.between
        if swapped:
            yield left.place, right.place


def _passive(left: Link, right: Link) -> bool:
    return "by" in right.between and not _BE.isdisjoint(left.between)


def _exchanged_after_verb(side: Side, verb: int) -> bool:
    """Arabic also puts the verb first: then the subject and the object stand side by side."""
    sentence, there, nouns = side.sentence, side.partners[verb], (verb + 1, verb + 2)
    if [side.partners.get(noun) for noun in nouns] != [there + 2, there + 1]:
        return False
    definite = {sentence.words[noun].startswith("ال") for noun in nouns}
    joined = any(sentence.words[noun].startswith("و") for noun in nouns)
    return len(definite) == 1 and not joined and set(nouns) <= set(sentence.content)


def _traded_phrases(a: Sentence, b: Sentence) -> Iterator[tuple[int, int]]:
    """The same sentence but for two noun phrases, however far apart: X sold it to Y."""
    places = [[p for p, w in enumerate(s.words) if w not in _ARTICLES - {"her"}] for s in (a, b)]
    first, second = (
        [_PRONOUNS.get(s.words[p], s.words[p]) for p in kept]
        for s, kept in zip((a, b), places, strict=True)
    )
    if first == second or sorted(first) != sorted(second):
        return
    differing = [n for n, word in enumerate(first) if word != second[n]]
    start, end = differing[0], differing[-1] + 1
    nouns = {a.words[p] for p in a.content if not is_adverb(a.words[p])} | {*_PRONOUNS.values()}
    gaps = a.split.gaps[places[0][start] + 1 : places[0][end - 1] + 1]
    for left, right in product(range(1, LONGEST_PHRASE + 1), repeat=2):
        x, y = first[start : start + left], first[end - right : end]
        middle = first[start + left : end - right] if left + right < end - start else []
        if (
            y + middle + x == second[start:end]
            and nouns.issuperset(x + y)
            and not _BE.issuperset(middle)
            and (_SYMMETRIC | _BREAKS_CLAUSE).isdisjoint(middle)
            and not "".join(gaps).strip(" \n-")
        ):
            yield places[0][start + left - 1], places[0][end - 1]
