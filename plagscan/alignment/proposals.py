"""Step 3: stretches of marked words, paired by the chains of links between them."""

from itertools import compress
from typing import NamedTuple

import numpy as np

from corpora.groups import connected
from corpora.spans import SentenceRange, WordRange, hull
from plagscan.alignment.marking import LikelyLinks
from plagscan.alignment.stretches import Marks, Stretches
from plagscan.arrays import Ints
from plagscan.text.sentences import Break

COUNTERPART = 0.3  # the chance of a direct link
REPEAT = 1.5  # the weight at which a chain may match text that a stronger one has matched
COPIED = 1.0  # a link's wording: its share of words and its share of word pairs, added
MAYBE_A_SUMMARY, SURELY_A_SUMMARY = 0.3, 0.7
WIDEST_GAP = 25  # words
_FOLLOWERS = 8

Piece = tuple[WordRange, WordRange, bool]  # and whether it is a summary


class Proposal(NamedTuple):
    a: WordRange
    b: WordRange
    marked: tuple[float, float]  # the mean chance of each side's words
    certainty: float  # of the side that has less
    is_summary: bool


class _Chain(NamedTuple):
    a: SentenceRange
    b: SentenceRange
    weight: float  # how many of its links are direct; a copied sentence counts twice


def proposals(a: Marks, b: Marks, links: LikelyLinks) -> list[Proposal]:
    direct = links.where(links.direct >= COUNTERPART)
    sides = Stretches(a, direct.a), Stretches(b, direct.b)
    links = links.where((sides[0].owners[links.a] >= 0) & (sides[1].owners[links.b] >= 0))
    links = links.where(np.union1d(links.best_of_each(), links.flipped().best_of_each()))
    of_a, of_b = _summaries(*sides, links), _summaries(*sides[::-1], links.flipped())
    pieces = [(sides[0].words[at], source, True) for at, source in of_a.items()]
    pieces += [(source, sides[1].words[at], True) for at, source in of_b.items()]
    owners = sides[0].owners[links.a], sides[1].owners[links.b]
    rest = links.where(~(np.isin(owners[0], [*of_a]) | np.isin(owners[1], [*of_b])))
    chains = _chains(*sides, rest)
    for number, (*sentences, weight) in enumerate(chains):
        free = [side.is_free(some) for side, some in zip(sides, sentences, strict=True)]
        if all(free) or weight >= REPEAT:
            for side, some in compress(zip(sides, sentences, strict=True), free):
                side.claim(some, number)
    in_a, in_b = (side.shares() for side in sides)
    for number in in_a.keys() | in_b:
        ours, theirs = a.text.words_of(chains[number].a), b.text.words_of(chains[number].b)
        pieces.append((in_a.get(number, ours), in_b.get(number, theirs), False))
    return [
        Proposal(x, y, (a.mean(x), b.mean(y)), min(a.certainty(x), b.certainty(y)), is_summary)
        for x, y, is_summary in _joined(a, b, pieces)
        if a.is_long_enough(x) and b.is_long_enough(y)
    ]


def _summaries(ours: Stretches, theirs: Stretches, links: LikelyLinks) -> dict[int, WordRange]:
    """The source of each stretch that is a summary: it draws on many places, and stays whole."""
    links, found = links.where(links.direct >= COUNTERPART), {}
    for at, chance in enumerate(ours.summary_chances):
        places = set(theirs.owners[links.b[ours.owners[links.a] == at]].tolist())
        if chance > MAYBE_A_SUMMARY and places:
            source = hull(theirs.words[place] for place in places)
            # Two places are more likely two copies, with the writer's own text between them.
            ratio = source.length / ours.words[at].length
            if (len(places) != 2 and ratio > 2.5) or (chance > SURELY_A_SUMMARY and ratio > 1.3):
                found[at] = source
    return found


def _chains(a: Stretches, b: Stretches, links: LikelyLinks) -> list[_Chain]:
    """Groups of neighbouring links, the strongest first."""
    joins: list[tuple[int, int]] = []
    # A passage may have been taken many times over, so neighbours are sought along both texts.
    for order in (np.lexsort((links.b, links.a)), np.lexsort((links.a, links.b))):
        for step in range(1, min(_FOLLOWERS, len(order))):
            one, other = order[:-step], order[step:]
            near = a.are_near(links.a[one], links.a[other]) & b.are_near(
                links.b[one], links.b[other]
            )
            joins += zip(one[near].tolist(), other[near].tolist(), strict=True)
    weights = links.direct * (1 + (links.wording > COPIED))
    chains = (
        _Chain(_spanned(links.a[group]), _spanned(links.b[group]), weights[group].sum())
        for group in connected(range(len(links.a)), joins)
    )
    return sorted(chains, key=lambda chain: -chain.weight)


def _spanned(sentences: Ints) -> SentenceRange:
    return SentenceRange(int(sentences.min()), int(sentences.max()) + 1)


def _joined(a: Marks, b: Marks, pieces: list[Piece]) -> list[Piece]:
    """Pieces that are close on both sides are one, unless a whole paragraph lies between them."""

    def are_close(marks: Marks, one: WordRange, other: WordRange) -> bool:
        start, end = min(one.end, other.end), max(one.start, other.start)
        if end - start > WIDEST_GAP or marks.are_of_two_kinds(one, other):
            return False
        return bool(np.sum(marks.text.breaks[start : end + 1] == Break.PARAGRAPH) < 2)

    pieces.sort()
    joins = [
        (at, other)
        for at, (x, y, _) in enumerate(pieces)
        for other in range(at + 1, min(at + _FOLLOWERS, len(pieces)))
        if are_close(a, x, pieces[other][0]) and are_close(b, y, pieces[other][1])
    ]
    if not joins:
        return pieces
    groups = (
        zip(*(pieces[at] for at in g), strict=True) for g in connected(range(len(pieces)), joins)
    )
    return _joined(a, b, [(hull(x), hull(y), any(summary)) for x, y, summary in groups])
