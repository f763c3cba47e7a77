"""Step 4: the evidence on which a whole passage is judged.

Honest essays on one topic share their words. A rewrite shares its order, and swaps words for their
synonyms. So an exact twin counts for less than a substitute, and less still if the word is common.
"""

from typing import NamedTuple

import numpy as np

from corpora.spans import WordRange
from frames.word_vectors import unit_rows
from plagscan.alignment.proposals import Proposal
from plagscan.alignment.side import Side, View
from plagscan.arrays import Floats, Ints, among, ngrams
from plagscan.tiling.graded import tiled_gain

# Which way each feature may count: for reuse, against it, or either way.
SIGNS = {
    "marked words": 1,
    "surely marked words": 1,
    "tiles of like words": 1,
    "tiles beyond the topic": 1,
    "substituted words": 1,
    "identical runs": 1,
    "other passages": 1,
    "shared topic words": -1,
    "unanswered words": -1,
    "length": -1,
    "answers to set questions": -1,
    "usual in the class": -1,
    "said by most": -1,
    "rivals": -1,
    "not English": -1,
    "context": 0,
    "unread": 0,
}
_MOST_WORDS = 400, 1000  # of the shorter side and of the longer, without stop words
_SURROUNDINGS = 200  # words on each side of a passage, which show its topic
_SKIP, _NEW_TILE = 0.03, 0.4


class _Content(NamedTuple):
    """One side of a passage, without its stop words."""

    words: Ints
    vectors: Floats
    surroundings: Floats  # unit vectors of these words and of those around them
    rarity: Floats  # less for a word that the text repeats, or that the class uses


def evidence(view: View, proposal: Proposal) -> dict[str, float]:
    """All but "other passages", which depends on how those are judged."""
    sides = sorted(((view.a, proposal.a), (view.b, proposal.b)), key=lambda side: side[1].length)
    (a, in_a), (b, in_b) = sides
    ours, theirs = _content(a, in_a, _MOST_WORDS[0]), _content(b, in_b, _MOST_WORDS[1])
    cosines = ours.vectors @ theirs.vectors.T
    same = a.words.terms[ours.words, None] == b.words.terms[theirs.words]
    relief = cosines - (cosines.mean(axis=1, keepdims=True) + cosines.mean(axis=0)) / 2
    relief[same] *= 0.6 * np.sqrt(np.outer(ours.rarity, theirs.rarity)[same])
    elsewhere = _runners_up(ours, theirs)[:, None] + _runners_up(theirs, ours)
    gains = np.stack([relief - 0.22, cosines - elsewhere / 2 - 0.2])
    like_words, beyond_topic = tiled_gain(gains, _SKIP, _NEW_TILE)

    rows, nearest = np.arange(len(cosines)), cosines.argmax(axis=1)
    is_swap = (cosines.argmax(axis=0)[nearest] == rows) & ~same[rows, nearest]
    best = cosines[rows, nearest], cosines.max(axis=0)
    runs = among(ngrams(a.words.stems[slice(*in_a)], 8), ngrams(b.words.stems[slice(*in_b)], 8))
    amounts = {
        "surely marked words": proposal.certainty,
        "tiles of like words": like_words,
        "tiles beyond the topic": beyond_topic,
        "substituted words": (best[0] - 0.35).clip(0) @ (is_swap * ours.rarity),
        "identical runs": runs.sum(),
        "shared topic words": same.any(1) @ (1 - ours.rarity) + same.any(0) @ (1 - theirs.rarity),
        "unanswered words": sum((0.6 - some).clip(0).sum() for some in best),
        "length": len(rows),
        "said by most": min(side.said_by_most(words) for side, words in sides),
        "answers to set questions": min(side.prompts(words) for side, words in sides),
    }
    return {name: float(np.sqrt(amount)) for name, amount in amounts.items()} | {
        "marked words": sum(float(np.log(mean / (1.05 - mean))) for mean in proposal.marked),
        "usual in the class": sum(side.usual(words) for side, words in sides) / 2,
        "rivals": view.rivals,
        "unread": view.unread,
        "context": (a.context.on_topic + b.context.on_topic) / 2,
        "not English": sum(float(s.words.foreign[slice(*words)].mean()) for s, words in sides) / 2,
    }


def _content(side: Side, passage: WordRange, most: int) -> _Content:
    is_content = side.words.is_content.copy()
    is_content[passage.start] |= not is_content[slice(*passage)].any()
    words = passage.start + np.flatnonzero(is_content[slice(*passage)])[:most]
    start = max(0, passage.start - _SURROUNDINGS)
    around = start + np.flatnonzero(is_content[start : words[-1] + 1 + _SURROUNDINGS])
    vectors, terms = unit_rows(side.vectors(around)), np.sort(side.words.terms[around])
    own = side.words.terms[words]
    repeats = terms.searchsorted(own, "right") - terms.searchsorted(own)
    rarity = (1 - side.context.common[words]) / np.sqrt(repeats, dtype=np.float32)
    return _Content(words, vectors[around.searchsorted(words)], vectors, rarity)


def _runners_up(ours: _Content, theirs: _Content) -> Floats:
    """How well each word is matched by the other side's best twentieth, but for the very best."""
    cosines = np.sort(ours.vectors @ theirs.surroundings.T, axis=1)
    runners_up = cosines[:, -max(2, cosines.shape[1] // 20) - 1 : -1]
    return np.asarray(runners_up.sum(axis=1) / max(1, runners_up.shape[1]))
