"""Step 2: for each word near a likely link, the evidence that it lies in a passage."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from frames.word_vectors import unit_rows
from plagscan.alignment.side import Side, View
from plagscan.arrays import Bools, Floats, Ints, covered, ranges
from plagscan.judging.models import Features
from plagscan.text.sentences import Break

_MARGIN = 2  # sentences around a link whose words are looked at
_SENTENCES_AT_ONCE = 24


class LikelyLinks(NamedTuple):
    a: Ints  # sentences
    b: Ints
    chances: Floats  # that they lie in one passage
    direct: Floats  # that the one is the other's own counterpart there
    cosines: Floats
    wording: Floats

    def where(self, kept: Bools | Ints) -> "LikelyLinks":
        return LikelyLinks._make(column[kept] for column in self)

    def flipped(self) -> "LikelyLinks":
        return self._replace(a=self.b, b=self.a)

    def best_of_each(self) -> Ints:
        """The likeliest link of each linked sentence of `a`, in the order of those sentences."""
        order = np.lexsort((-self.direct, self.a))
        return order[np.diff(self.a[order], prepend=-1) > 0]


class NearbyWords(NamedTuple):
    places: Ints
    features: Features


def nearby_words(view: View, links: LikelyLinks) -> tuple[NearbyWords, NearbyWords]:
    a, b = view.a, view.b
    answers = np.zeros((6, len(a.words)), np.float32), np.zeros((6, len(b.words)), np.float32)
    for in_a, in_b, allowed in _neighbourhoods(view, links):
        _answer(view, in_a, in_b, allowed, answers)
    return _described(view, links, answers[0]), _described(
        view.flipped(), links.flipped(), answers[1]
    )


def _neighbourhoods(view: View, links: LikelyLinks) -> Iterator[tuple[Ints, Ints, Bools]]:
    """Words of each side, and which pairs of them lie within a sentence of a link."""
    steps = np.arange(-1, 2)
    rows = np.repeat(links.a[:, None] + steps, 3, axis=1).clip(0, len(view.a) - 1).ravel()
    columns = np.tile(links.b[:, None] + steps, 3).clip(0, len(view.b) - 1).ravel()
    rows, columns = np.divmod(np.unique(rows.astype(np.int64) * len(view.b) + columns), len(view.b))
    cuts = rows.searchsorted(np.unique(rows)[_SENTENCES_AT_ONCE::_SENTENCES_AT_ONCE])
    for cells in zip(np.split(rows, cuts), np.split(columns, cuts), strict=True):
        (ours, i), (theirs, j) = (np.unique(some, return_inverse=True) for some in cells)
        allowed = np.zeros((len(ours), len(theirs)), bool)
        allowed[i, j] = True
        (in_a, a_lengths), (in_b, b_lengths) = _words(view.a, ours), _words(view.b, theirs)
        yield in_a, in_b, allowed.repeat(b_lengths, axis=1).repeat(a_lengths, axis=0)


def _words(side: Side, sentences: Ints) -> tuple[Ints, Ints]:
    starts = side.words.sentences[sentences]
    lengths = side.words.sentences[sentences + 1] - starts
    return ranges(starts, lengths), lengths


def _answer(
    view: View, in_a: Ints, in_b: Ints, allowed: Bools, answers: tuple[Floats, Floats]
) -> None:
    """Whether the other side has the word, alone and in runs of two and four; or one like it: at
    all, that no other word is nearer to, and between like neighbours."""
    a, b = view.a, view.b
    same = (a.words.stems[in_a, None] == b.words.stems[in_b]) & allowed
    two = same[:-1, :-1] & same[1:, 1:]
    four = two[:-2, :-2] & two[2:, 2:]
    content = a.words.is_content[in_a], b.words.is_content[in_b]
    cosines = unit_rows(a.vectors(in_a[content[0]])) @ unit_rows(b.vectors(in_b[content[1]])).T
    cosines *= allowed[content[0]][:, content[1]]
    nearest, in_order = [cosines.max(axis, initial=0) for axis in (0, 1)], cosines.copy()
    in_order[1:, 1:] += cosines[:-1, :-1]
    in_order[:-1, :-1] += cosines[1:, 1:]
    for axis, words, answer, is_content in zip((1, 0), (in_a, in_b), answers, content, strict=True):
        for row, (length, shared) in enumerate(((1, same), (2, two), (4, four))):
            answer[row, words[np.flatnonzero(shared.any(axis))[:, None] + np.arange(length)]] = 1
        unclaimed = 2 * cosines - np.expand_dims(nearest[1 - axis], 1 - axis)
        likeness = nearest[axis], unclaimed.max(axis, initial=0), in_order.max(axis, initial=0)
        answer[3:, words[is_content]] = np.maximum(answer[3:, words[is_content]], likeness)


def _described(view: View, links: LikelyLinks, answers: Floats) -> NearbyWords:
    side, other = view.a, view.b
    best = links.best_of_each()
    linked, partners = links.a[best], links.b[best]
    near = covered(
        (linked - _MARGIN).clip(0), (linked + _MARGIN + 1).clip(max=len(side)), len(side)
    )
    places, lengths = _words(side, np.flatnonzero(near))
    step, chances = np.diff(partners, prepend=partners[0] - 1), links.chances[best]
    claims = np.zeros(len(other), np.float32)
    np.maximum.at(claims, links.b, links.direct)
    of_links = {
        "link": chances,
        "direct link": links.direct[best],
        "behind the partner's best": claims[partners] - links.direct[best],
        "link's cosine": links.cosines[best],
        "link's wording": links.wording[best],
        "link follows the last": (step == 1) * chances,
        "link leaps": np.log1p(np.abs(step - 1)) * chances,
        "partner is longer": np.log((other.sizes[partners] + 1) / (side.sizes[linked] + 1)),
        "partner opens a paragraph": other.opens[partners] * chances,
        "partner closes a paragraph": other.opens[partners + 1] * chances,
    }
    by_sentence = np.zeros((len(of_links) + 1, len(side)), np.float32)
    by_sentence[:-1, linked], by_sentence[-1] = list(of_links.values()), side.context.usual
    by_word = by_sentence[:, near].repeat(lengths, axis=1)
    weights, rarity, breaks = side.words.weights[places], side.rarity[places], side.words.breaks
    same, two, four, cosine, unclaimed, in_order = answers[:, places]
    return NearbyWords(
        places,
        {
            "weight": weights,
            "rarity": rarity,
            "shared": same * side.weights[places],
            "shared and rare": same * rarity,
            "in a shared pair": two,
            "in a shared run": four,
            "nearest cosine": cosine * weights,
            "unclaimed cosine": unclaimed * rarity,
            "cosines in order": in_order * weights,
            "after a pause": breaks[places] >= Break.CLAUSE,
            "starts a sentence": breaks[places] >= Break.SENTENCE,
            "starts a paragraph": breaks[places] == Break.PARAGRAPH,
            "ends a paragraph": breaks[places + 1] == Break.PARAGRAPH,
            "after a gap": np.diff(places, prepend=-2) > 1,
            **dict(zip([*of_links, "usual"], by_word, strict=True)),
            "share of the text linked": chances.sum() / len(side),
            "share of the other linked": min(1, links.chances.sum() / len(other)),
            "other text is longer": np.log(len(other.words) / len(side.words)),
            "context": side.context.on_topic,
            "rivals": view.rivals + view.unread,
        },
    )
