"""Finds the runs of words that several students have."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from plagscan.arrays import MULTIPLIER, Bools, Hashes, Ints, among, ngrams, running_total
from plagscan.text.sentences import Break
from plagscan.text.words import Words

RUN = 8  # words; a shorter sentence is a run by itself


class Shared(NamedTuple):
    """One text's runs, in order."""

    starts: Ints
    ends: Ints
    ids: Ints  # the same for the same wording in any text
    holders: Ints  # how many students have it
    groups: Hashes  # the same for runs that the very same students have

    def where(self, kept: Bools) -> "Shared":
        return Shared._make(column[kept] for column in self)


def shared_wording(
    texts: Sequence[Words],
    owners: Sequence[int],
    open_words: Sequence[Bools],
    excepted: Sequence[Hashes],
    fewest: int,
) -> list[Shared]:
    """Runs of `open_words` that at least `fewest` owners have, and that are not `excepted`."""
    found = [_runs(text, is_open) for text, is_open in zip(texts, open_words, strict=True)]
    keys, starts, lengths = map(np.concatenate, zip(*found, strict=True))
    text_of = np.repeat(np.arange(len(texts), dtype=np.int32), [len(one[0]) for one in found])
    ordered = np.sort(keys)
    frequent = np.unique(ordered[fewest - 1 :][ordered[fewest - 1 :] == ordered[: 1 - fewest]])
    frequent = frequent[~among(frequent, np.concatenate([keys[:0], *excepted]))]
    rows = np.flatnonzero(among(keys, frequent))
    ids, width = frequent.searchsorted(keys[rows]), max(owners) + 1
    held, holder = np.divmod(np.unique(ids * width + np.asarray(owners)[text_of[rows]]), width)
    groups = np.zeros(len(frequent), np.uint64)
    np.add.at(groups, held, np.cumprod(np.full(width, MULTIPLIER))[holder])
    holders = np.bincount(held, minlength=len(frequent))[ids]
    columns = starts[rows], starts[rows] + lengths[rows], ids, holders, groups[ids]
    every = Shared(*columns).where(holders >= fewest)
    bounds = text_of[rows][holders >= fewest].searchsorted(np.arange(1, len(texts)))
    return list(map(Shared, *(np.split(column, bounds) for column in every)))


def _runs(text: Words, is_open: Bools) -> tuple[Hashes, Ints, Ints]:
    keys = np.zeros(len(text), np.uint64)
    keys[: max(0, len(text) - RUN + 1)] = ngrams(text.stems, RUN)
    lengths = np.full(len(text), RUN, np.int8)
    bounds = np.flatnonzero(text.breaks >= Break.SENTENCE)
    short = np.flatnonzero((np.diff(bounds) < RUN) & (np.diff(bounds) > 2))
    if len(short):
        lengths[bounds[short]] = np.diff(bounds)[short]
        keys[bounds[short]] = np.add.reduceat(text.stems, bounds[:-1])[short]
    closed = np.append(running_total(~is_open), np.full(RUN, -1))
    starts = np.arange(len(text), dtype=np.int32)
    starts = starts[closed[starts + lengths] == closed[starts]]
    return keys[starts], starts, lengths[starts]
