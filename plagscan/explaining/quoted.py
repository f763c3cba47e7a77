"""Matches the quotations that the aligner never sees, in case they are someone's own words."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from corpora.documents import are_compared
from plagscan.analysis.analysis import Analysis, owners_of
from plagscan.analysis.exclusions import only_quoted
from plagscan.arrays import Bools, Hashes, Ints, covered, ngrams, ranges, runs
from plagscan.explaining.pieces import Piece, Side

RUN = 5  # words
SHORTEST = 12  # words of a passage
_WIDEST_GAP = 8  # words
# A quotation that a third student has too is from something that they all read, unless it is
# longer than anyone would quote.
LONGEST_COMMON, _MOST_HOLDERS = 120, 10
_FEWEST_RUNS = 3
_SURE = 0.99


class _Held(NamedTuple):
    """Where a text has runs that someone quotes, and their numbers."""

    starts: Ints
    keys: Ints

    def where(self, keep: Bools) -> "_Held":
        return _Held(self.starts[keep], self.keys[keep])

    def within(self, words: Bools) -> "_Held":
        return self.where(words[self.starts] & words[self.starts + RUN - 1])


def quoted_passages(texts: Sequence[Analysis]) -> Iterator[tuple[Analysis, Analysis, list[Piece]]]:
    """Each student who quotes what another text has as its own, with that text."""
    quoted = {
        t: words for t in texts if t.is_submission and (words := only_quoted(t.reasons)).any()
    }
    runs_quoted = [ngrams(text.whole.stems[words], RUN) for text, words in quoted.items()]
    keys = np.unique(np.concatenate([np.empty(0, np.uint64), *runs_quoted]))
    if not len(keys):
        return
    held = [_held(text, keys) for text in texts]
    own = [one.within(text.reasons == 0) for text, one in zip(texts, held, strict=True)]
    is_source = np.array([text.document.origin == "source" for text in texts])
    holders, sources = _holders(held, owners_of(texts), is_source, len(keys))
    # Each text that has a run as its own, by run: the sources or, where none has it, the others.
    key_of, text_of = _distinct(own, range(len(texts)))
    rivals = np.where(is_source[text_of], sources[key_of], holders[key_of])
    is_wanted = (is_source[text_of] | (sources[key_of] == 0)) & (rivals <= _MOST_HOLDERS)
    key_of, text_of = key_of[is_wanted], text_of[is_wanted]
    for text, everywhere in zip(texts, held, strict=True):
        if text not in quoted:
            continue
        ours = everywhere.within(quoted[text])
        is_long = _in_long_runs(quoted[text])[ours.starts]
        ours = ours.where((sources[ours.keys] > 0) | (holders[ours.keys] <= 2) | is_long)
        first, last = (
            key_of.searchsorted(np.unique(ours.keys), side) for side in ("left", "right")
        )
        rows = ranges(first, last - first)
        for at in np.flatnonzero(np.bincount(text_of[rows]) >= _FEWEST_RUNS).tolist():
            if texts[at] is not text and are_compared(text.document, texts[at].document):
                shared = key_of[rows[text_of[rows] == at]]
                both = _side(text, ours, shared), _side(texts[at], own[at], shared)
                if pieces := _chains(Piece(*both, _SURE)):
                    yield text, texts[at], pieces


def _held(text: Analysis, keys: Hashes) -> _Held:
    found = ngrams(text.whole.stems, RUN)
    numbers = keys.searchsorted(found).clip(max=len(keys) - 1)
    return _Held(np.arange(len(found)), numbers).where(keys[numbers] == found)


def _distinct(held: Sequence[_Held], labels: Sequence[int]) -> tuple[Ints, Ints]:
    """Each key with each label that has it, once, in the order of the keys."""
    coded = [one.keys * len(held) + label for one, label in zip(held, labels, strict=True)]
    return np.divmod(np.unique(np.concatenate(coded)), len(held))


def _holders(
    held: Sequence[_Held], owners: Sequence[int], is_source: Bools, size: int
) -> tuple[Ints, Ints]:
    """For each key, how many people have it, and how many of those are sources."""
    keys, owner_of = _distinct(held, owners)
    of_sources = np.isin(owner_of, np.array(owners)[is_source])
    return np.bincount(keys, minlength=size), np.bincount(keys[of_sources], minlength=size)


def _in_long_runs(words: Bools) -> Bools:
    long = np.array([run for run in runs(words) if run[1] - run[0] > LONGEST_COMMON], int)
    return covered(*long.reshape(-1, 2).T, len(words))  # type: ignore[call-arg]


def _side(text: Analysis, held: _Held, keys: Ints) -> Side:
    starts = held.starts[np.isin(held.keys, keys)]
    return Side(text.whole, np.unique(starts[:, None] + np.arange(RUN)))


def _chains(shared: Piece) -> list[Piece]:
    """Runs that follow each other in both texts, with the few words that differ between them."""
    tiles = np.array(shared.tiles(RUN), int).reshape(-1, 3)
    ours, theirs = (
        side.places[ranges(tiles[:, column], tiles[:, 2])]
        for column, side in enumerate((shared.a, shared.b))
    )
    steps = np.diff([ours, theirs])
    ends = np.flatnonzero(((steps < 1) | (steps > _WIDEST_GAP + 1)).any(axis=0)) + 1
    return [
        Piece(_filled(shared.a, a), _filled(shared.b, b), shared.score)
        for a, b in zip(np.split(ours, ends), np.split(theirs, ends), strict=True)
        if len(a) >= SHORTEST
    ]


def _filled(side: Side, places: Ints) -> Side:
    return Side(side.text, np.arange(places[0], places[-1] + 1))
