"""Decides which pairs of a class, and of its sources, are aligned."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations
from math import log

import numpy as np

from corpora.documents import are_compared
from corpora.spans import WordRange
from plagscan.alignment.candidate import Alignment, CandidatePair
from plagscan.analysis.analysis import Analysis, owners_of
from plagscan.analysis.context import Peers
from plagscan.retrieval import class_index
from plagscan.retrieval.class_index import Leads
from plagscan.running.workers import Workers
from reports.review import LIKELY

MOST_LEADS = 20  # for one text, of each kind
LEAST_WORDING = 6.0  # the weight of shared fingerprints at which a pair is aligned
_LEAST_MEANING, _USUAL_CLASS = 0.42, 60
_EVERY_PAIR_UP_TO = 120

Places = set[tuple[int, int]]


def least_meaning(texts: int) -> float:
    """The weight of near sentences at which a pair is aligned."""
    return _LEAST_MEANING + 0.15 * log(max(1, texts / _USUAL_CLASS))


def by_meaning(texts: Sequence[Analysis], peers: Peers, workers: Workers) -> Leads:
    read = peers.beyond_usual(texts)
    if len(read) < 2:
        return Leads(np.zeros(0, int), np.zeros(0, int), np.zeros(0))
    places = np.array(list(read))
    a, b, weights = class_index.by_meaning([*read.values()], workers)
    return Leads(places[a], places[b], weights)


def in_context(a: Analysis, b: Analysis, rivals: int, peers: Peers) -> CandidatePair:
    return CandidatePair(a, b, max(1, rivals), (peers.context(a), peers.context(b)))


class Pairing:
    """A student is held against classmates in the light of the class, and against a source in the
    light of the other sources: a reading counts however many follow it."""

    def __init__(self, texts: Sequence[Analysis]) -> None:
        """`texts` has the sources first."""
        self._texts, self._places = texts, {text: at for at, text in enumerate(texts)}
        self._sources = sum(not text.is_submission for text in texts)
        sources, students = texts[: self._sources], texts[self._sources :]
        self._rivals = len(set(owners_of(students))) - 1
        self._among_sources = Peers(sources)
        self.classmates = Peers(students)

    def promising(self, workers: Workers) -> list[CandidatePair]:
        texts, students = self._texts, len(self._texts) - self._sources
        if students * (self._sources + (students - 1) / 2) <= _EVERY_PAIR_UP_TO:
            return self._pairs({(a, b) for b in range(self._sources, len(texts)) for a in range(b)})
        chosen = self._best(class_index.by_wording([text.words for text in texts]), LEAST_WORDING)
        chosen |= self._best(by_meaning(texts, self.classmates, workers), least_meaning(len(texts)))
        return self._pairs(chosen)

    def rest_of_rings(
        self, aligned: Iterable[tuple[CandidatePair, Alignment]]
    ) -> list[CandidatePair]:
        """Any two students who match the same words of a third are aligned too."""
        matched: dict[int, list[tuple[WordRange, int]]] = defaultdict(list)
        done = set()
        for pair, (passages, _) in aligned:
            if pair.b.is_submission:
                a, b = self._places[pair.a], self._places[pair.b]
                done.add((a, b))
                matched[a] += [(found.a, b) for found in passages if found.score >= LIKELY]
                matched[b] += [(found.b, a) for found in passages if found.score >= LIKELY]
        rest = {
            (min(a, b), max(a, b))
            for passages in matched.values()
            for (one, a), (other, b) in combinations(passages, 2)
            if a != b and 2 * one.overlap(other) > min(one.length, other.length)
        }
        return self._pairs(rest - done)

    def _best(self, leads: Leads, least: float) -> Places:
        leads = leads.where((leads.b >= self._sources) & (leads.weight >= least))
        wanted = map(self._are_compared, leads.a.tolist(), leads.b.tolist())
        return leads.where(np.fromiter(wanted, bool)).best(MOST_LEADS).pairs()

    def _are_compared(self, a: int, b: int) -> bool:
        return are_compared(self._texts[a].document, self._texts[b].document)

    def _pairs(self, chosen: Places) -> list[CandidatePair]:
        texts = self._texts
        return [
            in_context(texts[a], texts[b], self._rivals, self.classmates)
            if a >= self._sources
            else in_context(texts[b], texts[a], self._sources, self._among_sources)
            for a, b in sorted(chosen)
            if self._are_compared(a, b)
        ]
