"""Tells wording that much of a class shares, such as the prompt, from a ring of copiers."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from corpora.spans import WordRange
from plagscan.analysis.analysis import Analysis, owners_of
from plagscan.analysis.exclusions import Reason
from plagscan.arrays import Bools, Floats, Hashes, Ints, among, covered, ngrams, runs
from plagscan.text.words import Words
from reports.findings import CommonText

RUN = 8  # words
FEWEST_HOLDERS = 4
_MOST_LISTED = 100
_USUAL_CLASS = 60


class Shared(NamedTuple):
    text: int
    words: WordRange
    owners: list[int]


def without_common_text(
    texts: Sequence[Analysis], witnesses: Sequence[Analysis] = ()
) -> tuple[list[Analysis], tuple[CommonText, ...]]:
    """Sets aside, and returns, the wording that much of the class shares.

    `witnesses` are archived texts that count as classmates.
    """
    students = [text for text in texts if text.is_submission]
    everyone = [*students, *witnesses]
    owners = owners_of(everyone)
    if len(set(owners)) < FEWEST_HOLDERS:
        return list(texts), ()
    open_words = [
        (text.reasons <= Reason.QUOTED_AND_CITED) & (text.reasons != Reason.SHARED_BY_MANY)
        for text in everyone
    ]
    # Witnesses are chosen for what they share, and had other classmates too.
    size = len(set(owners)) + (max(0, _USUAL_CLASS - len(witnesses)) if witnesses else 0)
    sources = [text.words.stems for text in texts if text.document.origin == "source"]
    runs_of_sources = ngrams(np.concatenate([np.empty(0, np.uint64), *sources]), RUN)
    wholes = [text.whole for text in everyone]
    masks, shared = _shared_by_many(wholes, owners, size, open_words, runs_of_sources)
    kept = {t: t.without(m, Reason.SHARED_BY_MANY) for t, m in zip(students, masks, strict=False)}
    names = list(dict.fromkeys(text.document.submission for text in students))
    listed = (
        CommonText(wholes[at].wording(words), tuple(names[o] for o in holders if o < len(names)))
        for at, words, holders in shared
    )
    return [kept.get(t, t) for t in texts], tuple(text for text in listed if text.submissions)


def _shared_by_many(
    texts: Sequence[Words],
    owners: Sequence[int],
    class_size: int,
    open_words: Sequence[Bools],
    sources: Hashes,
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
        listed.append(Shared(at, WordRange(*(np.array(words) - offsets[at]).tolist()), holding))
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
) -> list[tuple[WordRange, list[int]]]:
    stretches = [
        (WordRange(*words), run_of[slice(*places.searchsorted(words))]) for words in runs(mask)
    ]
    popularity, seen = np.bincount(run_of), np.zeros(len(mask), bool)
    listed: list[tuple[WordRange, list[int]]] = []
    for words, members in sorted(stretches, key=lambda item: -popularity[item[1]].sum()):
        if seen[members].mean() < 0.5 and len(listed) < _MOST_LISTED:
            seen[members] = True
            listed.append((words, np.unique(owner_of[np.isin(run_of, members)]).tolist()))
    return listed
