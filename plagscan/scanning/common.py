"""Tells wording that much of a class shares, such as the prompt, from a ring of copiers."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from corpora.spans import Span
from plagscan.arrays import Bools, Floats, Hashes, Ints, among, covered, ngrams, runs
from plagscan.text.prepared import Prepared

RUN = 8  # words
FEWEST_HOLDERS = 4
_MOST_LISTED = 100


class Shared(NamedTuple):
    text: int
    words: Span
    owners: list[int]


def shared_by_many(
    texts: Sequence[Prepared], owners: Sequence[int], open_words: Sequence[Bools], sources: Hashes
) -> tuple[list[Bools], list[Shared]]:
    """Which words of each text are common property, and each such wording once.

    Only `open_words` are looked at. Runs that are among `sources` always count against a student.
    """
    sizes = np.array([len(text) for text in texts])
    offsets = np.cumsum([0, *(sizes + 2 * RUN)])  # padded, so that no run spans two texts
    stems, usable = np.zeros(offsets[-1], np.uint64), np.zeros(offsets[-1], bool)
    for text, start, is_open in zip(texts, offsets, open_words, strict=False):
        stems[start : start + len(text)] = text.stems
        usable[start : start + len(text)] = is_open
    keys = ngrams(stems, RUN)
    places = np.flatnonzero(np.convolve(usable, np.ones(RUN, np.uint8), "valid") == RUN)
    class_size = len(set(owners))
    many = max(FEWEST_HOLDERS, class_size // 100)
    ordered = np.sort(keys[places])
    frequent = np.unique(ordered[many - 1 :][ordered[many - 1 :] == ordered[: 1 - many]])
    places = places[among(keys[places], frequent[~among(frequent, sources)])]

    text_of = offsets.searchsorted(places, "right") - 1
    owner_of = np.asarray(owners)[text_of]
    run_of = np.unique(keys[places], return_inverse=True)[1]
    width = max(owners) + 1
    holders = np.bincount(np.unique(run_of * width + owner_of) // width)[run_of]
    crowded = holders >= many
    copied = _is_copying(places[crowded], holders[crowded], sizes[text_of[crowded]], class_size)
    # A wording is the same thing for all who have it, so they vote.
    votes = np.bincount(run_of[crowded], np.where(copied, 1, -1), len(places))
    common = crowded & (votes[run_of] <= 0)

    mask = covered(places[common], places[common] + RUN, len(stems))
    listed = []
    for words, holding in _list_once(mask, places[common], run_of[common], owner_of[common]):
        at = int(offsets.searchsorted(words.start, "right")) - 1
        listed.append(Shared(at, Span(*(np.array(words) - offsets[at]).tolist()), holding))
    return [mask[start : start + size] for start, size in zip(offsets, sizes, strict=False)], listed


def _is_copying(places: Ints, holders: Ints, text_lengths: Ints, class_size: int) -> Bools:
    """The more students share a passage, the longer it must be to be more than a prompt."""
    stretch = np.cumsum(np.diff(places, prepend=-99) > 2 * RUN)  # small edits do not end one
    first, last = stretch.searchsorted(stretch), stretch.searchsorted(stretch, "right") - 1
    lengths = places[last] - places[first] + RUN
    share: Floats = holders / class_size
    few = (share <= 1 / 3) | ((holders <= 10) & (share < 0.9))
    whole_essay = lengths >= 0.7 * text_lengths
    return np.asarray((lengths >= 50) & ((share <= 0.15) | whole_essay | (few & (lengths >= 100))))


def _list_once(
    mask: Bools, places: Ints, run_of: Ints, owner_of: Ints
) -> list[tuple[Span, list[int]]]:
    stretches = [(Span(*words), run_of[slice(*places.searchsorted(words))]) for words in runs(mask)]
    popularity, seen = np.bincount(run_of), np.zeros(len(mask), bool)
    listed: list[tuple[Span, list[int]]] = []
    for words, members in sorted(stretches, key=lambda item: -popularity[item[1]].sum()):
        if seen[members].mean() < 0.5 and len(listed) < _MOST_LISTED:
            seen[members] = True
            listed.append((words, np.unique(owner_of[np.isin(run_of, members)]).tolist()))
    return listed
