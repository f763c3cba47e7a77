"""Step 2: likely links form runs, and the judge says which runs are one passage."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from math import copysign, log1p

import numpy as np

from corpora.groups import connected
from corpora.spans import WordRange, hull
from plagscan.alignment.couple import Couple
from plagscan.alignment.links import STEMS, Links
from plagscan.arrays import Floats, Ints, running_total
from plagscan.text.sentences import Break

_FOLLOWERS = 4  # runs that each run is tried against
_FURTHEST = 200  # words between them, in `a`


@dataclass(frozen=True)
class Chain:
    """Linked sentences. `evidence` has a row for each link: its chance, then its grid layers."""

    a: WordRange  # in words
    b: WordRange
    a_sentences: Ints
    b_sentences: Ints
    evidence: Floats
    runs: int = 1

    @property
    def is_convincing(self) -> bool:
        return bool((self.evidence[:, 0] > 0.9).sum() >= 2)


def without_rivals_of_copies(links: Links) -> Links:
    """A sentence that has been found nearly word for word does not also come from elsewhere."""
    shared = links.features[:, 1 + STEMS]
    copied = shared >= 0.75
    rival = np.isin(links.a, links.a[copied]) | np.isin(links.b, links.b[copied])
    kept = ~rival | (shared >= 0.3)
    return Links(links.a[kept], links.b[kept], links.features[kept])


def find_runs(couple: Couple, links: Links) -> list[Chain]:
    """Links whose sentences touch on both sides. `links.features` is a chain's `evidence`."""
    cells = list(zip(links.a.tolist(), links.b.tolist(), strict=True))
    places = {cell: place for place, cell in enumerate(cells)}
    opens = (couple.a.text.breaks[couple.a.bounds] == Break.PARAGRAPH).tolist()
    touching = [
        (place, places[row + down, column + right])
        for (row, column), place in places.items()
        for down, right in ((0, 1), (1, 1), (1, 0), (1, -1))
        if (row + down, column + right) in places and (not down or not opens[row + 1] or right == 1)
    ]
    runs = []
    for members in connected(range(len(cells)), touching):
        rows, columns = links.a[members], links.b[members]
        runs.append(Chain(*_extent(couple, rows, columns), rows, columns, links.features[members]))
    return sorted(runs, key=lambda run: (run.a, run.b))


def possible_joins(couple: Couple, runs: list[Chain]) -> tuple[list[tuple[int, int]], Floats]:
    """Pairs of nearby runs, and their features."""
    joins = [
        (first, second)
        for first in range(len(runs))
        for second in range(first + 1, min(first + 1 + _FOLLOWERS, len(runs)))
        if runs[second].a.start - runs[first].a.end <= _FURTHEST
    ]
    if not joins:
        return [], np.empty((0, 0))
    a_breaks, b_breaks = (
        running_total(side.text.breaks == Break.PARAGRAPH) for side in (couple.a, couple.b)
    )
    # A sentence that a source repeats links to each repeat, but is best explained by one run.
    strengths = [run.evidence[:, 1:3].sum() for run in runs]
    strongest = np.zeros(len(couple.a.text))
    for run, strength in zip(runs, strengths, strict=True):
        strongest[slice(*run.a)] = np.maximum(strongest[slice(*run.a)], strength)
    own = [
        [
            *(log1p(size) for size in (run.a.length, run.b.length, len(run.evidence))),
            *run.evidence.mean(axis=0).tolist(),
            run.evidence[:, 0].max(),
            np.log((strongest[slice(*run.a)].mean() + 0.1) / (strength + 0.1)),
            log1p(run.b.start),
            *(couple.a.text.breaks[edge] == Break.PARAGRAPH for edge in run.a),
            *(couple.b.text.breaks[edge] == Break.PARAGRAPH for edge in run.b),
        ]
        for run, strength in zip(runs, strengths, strict=True)
    ]
    general = [*couple.flags, log1p(len(couple.b.text)), log1p(len(runs))]
    rows = []
    for first, second in joins:
        one, other = runs[first], runs[second]
        low, high = sorted((one.b, other.b))
        gaps = (other.a.start - one.a.end, other.b.start - one.b.end, high.start - low.end)
        between = (
            a_breaks[other.a.start + 1] - a_breaks[one.a.end],
            b_breaks[high.start + 1] - b_breaks[low.end],
            second - first,
            abs(gaps[0] - gaps[1]),
            other.a.end - one.a.end,
        )
        signed = [copysign(log1p(abs(value)), value) for value in (*gaps, *between)]
        rows.append([*signed, *own[first], *own[second], *general])
    return joins, np.array(rows, np.float32)


def without_faint_ends(couple: Couple, chain: Chain) -> Chain:
    """Beside sure links, faint ones are chance; but loose rewrites and summaries need them."""
    chances = chain.evidence[:, 0]
    sure = chances >= 0.6
    if chances.max() < 0.97 or chances[sure].mean() < 0.85 or chain.b.length > 2.2 * chain.a.length:
        return chain
    a, b = _extent(couple, chain.a_sentences[sure], chain.b_sentences[sure])
    return replace(chain, a=a, b=b)


def _extent(couple: Couple, rows: Ints, columns: Ints) -> tuple[WordRange, WordRange]:
    return (
        couple.a.words_of(WordRange(rows.min(), rows.max() + 1)),
        couple.b.words_of(WordRange(columns.min(), columns.max() + 1)),
    )


def join_runs(runs: list[Chain], joins: Iterable[tuple[int, int]]) -> list[Chain]:
    groups = ([runs[place] for place in group] for group in connected(range(len(runs)), joins))
    return [
        Chain(
            hull(run.a for run in group),
            hull(run.b for run in group),
            np.concatenate([run.a_sentences for run in group]),
            np.concatenate([run.b_sentences for run in group]),
            np.concatenate([run.evidence for run in group]),
            len(group),
        )
        for group in groups
    ]
