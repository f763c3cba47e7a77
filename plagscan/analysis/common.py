"""Tells wording that much of a class was given, such as a worksheet, from a ring of copiers."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from corpora.spans import WordRange
from plagscan.analysis.analysis import Analysis, owners_of
from plagscan.analysis.exclusions import Reason
from plagscan.analysis.shared import RUN, Shared, shared_wording
from plagscan.arrays import Bools, covered, ngrams, runs
from plagscan.text.sentences import Break
from plagscan.text.words import Words
from reports.findings import CommonText

NEARLY_EVERYONE = 0.8  # of the others, beyond the two that any match has
SHORTEST_RING = 30  # words
THE_WORK_ITSELF = 0.8  # of a text
_MOST_LISTED = 100
_USUAL_CLASS = 60
_INSTRUCTIONS = frozenset(
    """analyse analyze answer argue assess briefly calculate choose compare consider define describe
    discuss evaluate explain identify justify list outline question read state submit summarise
    summarize support upload write""".split()  # noqa: SIM905
)


class _Stretch(NamedTuple):
    words: WordRange
    runs: slice  # of the text's shared runs
    is_set_task: bool


def without_common_text(
    texts: Sequence[Analysis], witnesses: Sequence[Analysis] = ()
) -> tuple[list[Analysis], tuple[CommonText, ...]]:
    """Sets aside, and returns, the wording that is common property.

    `witnesses` are archived texts that count as classmates. What a source has always counts.
    """
    students = [text for text in texts if text.is_submission]
    everyone = [*students, *witnesses]
    owners = owners_of(everyone)
    # Witnesses are chosen for what they share, and had other classmates too.
    size = len(set(owners)) + (max(0, _USUAL_CLASS - len(witnesses)) if witnesses else 0)
    if size < 3:
        return list(texts), ()
    sources = [ngrams(t.words.stems, RUN) for t in texts if t.document.origin == "source"]
    open_words = [~np.isin(t.reasons, (Reason.TEMPLATE, Reason.SHARED_BY_MANY)) for t in everyone]
    fewest = 3 if size < 6 else max(4, size // 100)
    shared = shared_wording([t.whole for t in everyone], owners, open_words, sources, fewest)

    # A wording is the same thing for all who have it, so they vote.
    ids = np.concatenate([one.ids for one in shared])
    given = [
        _seems_given(text.whole, one, size) for text, one in zip(everyone, shared, strict=True)
    ]
    is_common = np.bincount(ids, np.where(np.concatenate(given), 1, -1)) >= 0
    common = [one.where(is_common[one.ids]) for one in shared[: len(students)]]
    kept = {
        text: text.without(covered(one.starts, one.ends, len(text.whole)), Reason.SHARED_BY_MANY)
        for text, one in zip(students, common, strict=True)
    }
    return [kept.get(text, text) for text in texts], tuple(_listed(students, common))


def _seems_given(text: Words, shared: Shared, class_size: int) -> Bools:
    """For each run that this text shares with several others, whether it is no sign of copying."""
    given, stretches = np.zeros(len(shared.ids), bool), list(_stretches(text, shared))
    prose = [stretch.words for stretch in stretches if not stretch.is_set_task]
    if not stretches or sum(_whole_sentences(text, prose)) >= THE_WORK_ITSELF * len(text):
        return given
    others = (shared.holders - 2) / (class_size - 2)
    # The more students have a passage, the longer it must be to be more than a stock phrase.
    needed = (SHORTEST_RING + 4 * np.log2(shared.holders - 2)) / np.maximum(1 - others, 1e-9)
    needed[others >= NEARLY_EVERYONE] = np.inf
    # A ring is the same few throughout, unlike those who each take their own part of a reading.
    together = np.zeros(len(given))
    for group in np.unique(shared.groups):
        ours = shared.groups == group
        together[ours] = covered(shared.starts[ours], shared.ends[ours], len(text)).sum()
    for words, members, is_set_task in stretches:
        length = max(together[members].max() * (words.length > RUN), words.length / 2)
        given[members] = is_set_task | (length < needed[members])
    return given


def _stretches(text: Words, shared: Shared) -> Iterator[_Stretch]:
    """Small edits do not end one, but the end of a paragraph does."""
    if not len(shared.ids):
        return
    paragraphs = np.cumsum(text.breaks == Break.PARAGRAPH)[shared.starts]
    gaps = shared.starts[1:] - np.maximum.accumulate(shared.ends)[:-1]
    cuts = np.flatnonzero((gaps > RUN) | ((gaps >= 0) & (np.diff(paragraphs) > 0))) + 1
    for first, last in zip([0, *cuts.tolist()], [*cuts.tolist(), len(shared.ids)], strict=True):
        words = WordRange(int(shared.starts[first]), int(shared.ends[first:last].max()))
        yield _Stretch(words, slice(first, last), _is_set_task(text, words))


def _is_set_task(text: Words, words: WordRange) -> bool:
    """Whether a third of its sentences or more are questions or instructions."""
    starts = words.start + np.flatnonzero(text.breaks[slice(*words)] >= Break.SENTENCE)
    orders = sum(word in _INSTRUCTIONS for word in text.spellings_at(starts))
    questions = sum(map(text.wording(words).count, "?？؟"))
    return bool(3 * (orders + questions) >= max(1, len(starts)))


def _whole_sentences(text: Words, stretches: Sequence[WordRange]) -> Iterator[int]:
    """The lengths of the sentences that they touch: an edited copy has no sentence of its own."""
    touched = {at for words in stretches for at in range(*text.sentences_of(words))}
    return (int(text.sentences[at + 1] - text.sentences[at]) for at in touched)


def _listed(students: Sequence[Analysis], common: Sequence[Shared]) -> Iterator[CommonText]:
    """Each wording once, the most widespread first."""
    ids = np.concatenate([one.ids for one in common])
    whose = np.repeat(np.arange(len(students)), [len(one.ids) for one in common])
    found = [
        (text, WordRange(*words), one.ids[slice(*one.starts.searchsorted(words))])
        for text, one in zip(students, common, strict=True)
        for words in runs(covered(one.starts, one.ends, len(text.whole)))
        if (text.reasons[slice(*words)] <= Reason.QUOTED_AND_CITED).any()  # not just a heading
    ]
    popularity = np.bincount(ids)
    seen, count = np.zeros(len(popularity), bool), 0
    for text, words, members in sorted(found, key=lambda item: -popularity[item[2]].sum()):
        if seen[members].mean() < 0.5 and (count := count + 1) <= _MOST_LISTED:
            seen[members] = True
            holders = (students[at].document.submission for at in whose[np.isin(ids, members)])
            yield CommonText(text.whole.wording(words), tuple(dict.fromkeys(holders)))
