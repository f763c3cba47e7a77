"""Fits a judge's three models in turn, each on what the ones before it propose."""

from collections import Counter
from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np

from corpora.spans import WordRange
from plagscan.alignment.evidence import SIGNS, evidence
from plagscan.alignment.links import candidate_links
from plagscan.alignment.marking import LikelyLinks, nearby_words
from plagscan.alignment.proposals import Proposal
from plagscan.alignment.side import View
from plagscan.alignment.steps import likely_links, proposed, weighed
from plagscan.arrays import Bools, Floats, Ints, ranges
from plagscan.judging.judge import Judge
from plagscan.judging.models import Network, Regression, as_matrix
from plagscan.text.words import Words
from training.judge.fitting import fit_network, fit_regression

Case = tuple[WordRange, WordRange]

KEPT_FALSE_LINKS = 0.1
TRUE_LINK_WEIGHT = 3.0  # a missed link cannot be mended later
FALSE_ALARM_WEIGHT = 0.3  # likewise: the verdict can still clear a marked passage
NEARLY_THE_BEST = 0.7
SUMS = 2
REACHES = (1, 2, 4, 8, 16, 32, 64)
_TEXTS_IN_A_BATCH, _WORDS_OF_EACH = 12, 400


class Lesson(NamedTuple):
    view: View
    cases: list[Case]
    shared: list[Case]  # verbatim, but no case
    caution: float  # how many missed passages one false one is as bad as
    topic: str


def fit_judge(vectors: str, lessons: Sequence[Lesson], steps: int) -> Judge:
    links = fit_links(lessons, 2 * steps)
    likely = [likely_links(lesson.view, links) for lesson in lessons]
    verdict = fit_verdict(lessons, _proposed_unseen(lessons, likely, steps * 2 // 3))
    return Judge(vectors, links, fit_marks(lessons, likely, steps), verdict)


def _proposed_unseen(
    lessons: Sequence[Lesson], links: Sequence[LikelyLinks], steps: int
) -> list[list[Proposal]]:
    """Marks are too good on a topic that they learned from, and the verdict would trust them too
    far. So each half of the topics is marked by a network that knows only the other half."""
    topics = [topic for topic, _ in Counter(one.topic for one in lessons).most_common()]
    half_of = {topic: rank % 2 for rank, topic in enumerate(topics)}
    halves = [half_of[one.topic] for one in lessons]
    marks = [
        fit_marks([*compress(lessons, others)], [*compress(links, others)], steps)
        for others in np.not_equal(halves, [[0], [1]])
    ]
    return [
        proposed(one.view, some, marks[half])
        for one, some, half in zip(lessons, links, halves, strict=True)
    ]


def fit_links(lessons: Sequence[Lesson], steps: int) -> Network:
    rows, labels, weights = [], [], []
    for view, cases, shared, *_ in lessons:
        for a, b, features in candidate_links(view):
            true = np.zeros(len(a), bool)
            for in_a, in_b in cases + shared:
                true |= _inside(view.a.words, a, in_a) & _inside(view.b.words, b, in_b)
            direct = _counterparts(a, b, (features["cosine"] + features["wording"] / 2) * true)
            kept = true | (np.random.rand(len(true)) < KEPT_FALSE_LINKS)
            names = tuple(features)
            rows.append(as_matrix(features, names)[kept].astype(np.float16))
            labels.append(np.column_stack([true, direct])[kept])
            weights.append(np.where(true[kept], TRUE_LINK_WEIGHT, 1 / KEPT_FALSE_LINKS))
    every = np.concatenate(weights, dtype=np.float32)
    return fit_network(
        names,
        *(np.concatenate(rows), np.concatenate(labels, dtype=np.float32), every / every.mean()),
        reaches=(0,),
        batch=lambda: np.random.randint(len(every), size=1024),
        steps=steps,
    )


def fit_marks(lessons: Sequence[Lesson], links: Sequence[LikelyLinks], steps: int) -> Network:
    rows, labels, odds = [], [], []
    for (view, cases, shared, *_), likely in zip(lessons, links, strict=True):
        for side, (places, features) in enumerate(
            nearby_words(view, likely) if len(likely.a) else ()
        ):
            true = np.zeros((len((view.a, view.b)[side].words), 2), np.float32)
            for case in cases + shared:
                true[slice(*case[side])] = 1, _is_summary(case, cases + shared, side)
            names = tuple(features)
            rows.append(as_matrix(features, names).astype(np.float16))
            labels.append(true[places])
            windows = max(1, len(places) / _WORDS_OF_EACH)
            odds.append(windows**0.5 * (1 if cases else FALSE_ALARM_WEIGHT))
    ends = np.cumsum([len(some) for some in rows])
    starts, mass = np.append(0, ends[:-1]), np.cumsum(odds)

    def batch() -> Ints:
        chosen = mass.searchsorted(np.random.rand(_TEXTS_IN_A_BATCH) * mass[-1])
        spare = np.maximum(ends - starts - _WORDS_OF_EACH, 0)[chosen]
        firsts = starts[chosen] + np.random.randint(spare + 1)
        return ranges(firsts, (ends - starts)[chosen] - spare)

    everywhere = np.ones(ends[-1], np.float32)
    return fit_network(
        names, np.concatenate(rows), np.concatenate(labels), everywhere, REACHES, batch, steps
    )


def fit_verdict(lessons: Sequence[Lesson], found: Sequence[list[Proposal]]) -> Regression:
    """What a pair's other passages add depends on the verdict, so it is fitted a few times over."""
    pairs = [(one, some) for one, some in zip(lessons, found, strict=True) if some]
    rows = [[evidence(lesson.view, one) for one in some] for lesson, some in pairs]
    truth = np.array([truth_of(one, lesson) for lesson, some in pairs for one in some])
    caution = np.array([lesson.caution for lesson, some in pairs for _ in some])
    clear = ~np.isnan(truth)
    verdict = Regression(tuple(SIGNS), np.zeros((len(SIGNS) + 1, SUMS), np.float32))
    for _ in range(3):
        features = (weighed(some, row, verdict) for (_, some), row in zip(pairs, rows, strict=True))
        matrix = np.concatenate([as_matrix(some, verdict.names) for some in features])
        weights = np.where(truth, 1, caution)[clear]
        verdict = fit_regression(SIGNS, matrix[clear], truth[clear], weights, SUMS)
    return verdict


def truth_of(proposal: Proposal, lesson: Lesson) -> float:
    """1 or 0; or not a number, if it is partly true or the texts do share its words."""

    def share(cases: list[Case]) -> float:
        met = [(a, b) for a, b in cases if a.overlap(proposal.a) and b.overlap(proposal.b)]
        sides = enumerate((proposal.a, proposal.b))
        return min(
            sum(words.overlap(case[at]) for case in met) / words.length for at, words in sides
        )

    true = share(lesson.cases)
    return 1.0 if true >= 0.5 else np.nan if true or share(lesson.shared) >= 0.6 else 0.0


def _is_summary(case: Case, cases: list[Case], side: int) -> bool:
    """The parts of an interrupted copy are measured together."""
    source = case[1 - side]
    return source.length > 2.5 * sum(one[side].length for one in cases if one[1 - side] == source)


def _counterparts(a: Ints, b: Ints, likeness: Floats) -> Bools:
    """A case says which passages match, but not which of their sentences: the most alike do."""
    best = np.zeros((2, max(a.max(), b.max()) + 1))
    np.maximum.at(best[0], a, likeness)
    np.maximum.at(best[1], b, likeness)
    return np.asarray(likeness > NEARLY_THE_BEST * np.maximum(best[0, a], best[1, b]))


def _inside(text: Words, sentences: Ints, words: WordRange) -> Bools:
    starts, ends = text.sentences[sentences], text.sentences[sentences + 1]
    shared = np.minimum(ends, words.end) - np.maximum(starts, words.start)
    return np.asarray(shared >= 0.5 * np.minimum(ends - starts, words.length))
