"""Precision, recall, granularity and plagdet, as Potthast et al. (2010) define them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import log2
from typing import NamedTuple

from corpora.pan.corpus import Corpus
from corpora.spans import Passage, Span, union


@dataclass(frozen=True)
class Score:
    """Macro averages weigh every passage alike, micro averages every character."""

    plagdet: float
    precision: float
    recall: float
    granularity: float
    micro_plagdet: float
    micro_precision: float
    micro_recall: float
    files: int  # of truth
    flagged: int  # of those files, the ones with a detection


@dataclass(frozen=True)
class PairScore:
    category: str
    a: str
    b: str
    truth: tuple[Passage, ...]
    detections: tuple[Passage, ...]
    score: Score


def score_corpus(corpus: Corpus, passages: Iterable[Passage]) -> dict[str, Score]:
    """The score of each category and of `all`; nothing for a corpus without annotations."""
    if not corpus.annotations:
        return {}
    detections = corpus.by_task(passages)
    categories = defaultdict(list)
    for annotation in corpus.annotations:
        outcome = _outcome(annotation.cases, detections.get(annotation.task, ()))
        categories[annotation.category].append(outcome)
    categories["all"] = [outcome for outcomes in categories.values() for outcome in outcomes]
    return {category: _score(outcomes) for category, outcomes in categories.items()}


def score_pairs(corpus: Corpus, passages: Iterable[Passage]) -> list[PairScore]:
    """Every annotated pair that has a case or a detection, worst first."""
    found = defaultdict(list)
    for passage in passages:
        found[corpus.task(passage.a, passage.b)].append(passage)
    scores = []
    for annotation in corpus.annotations:
        cases, detections = list(map(corpus.in_text, annotation.cases)), found[annotation.task]
        for a, b in sorted({(p.a, p.b) for p in cases + detections}):
            if a in corpus.suspicious and b in corpus.sources:
                truth, ours = (tuple(p for p in side if p.b == b) for side in (cases, detections))
                score = _score([_outcome(truth, ours)])
                scores.append(PairScore(annotation.category, a, b, truth, ours, score))
    return sorted(scores, key=lambda pair: pair.score.plagdet)


class _Cover(NamedTuple):
    """What the passages of the other kind cover of a case, or of a detection."""

    passage: Passage
    pieces: int
    in_a: list[Span]
    in_b: list[Span]
    share: float


class _Outcome(NamedTuple):
    cases: list[_Cover]
    detections: list[_Cover]


def _outcome(cases: Sequence[Passage], detections: Sequence[Passage]) -> _Outcome:
    return _Outcome([_cover(c, detections) for c in cases], [_cover(d, cases) for d in detections])


def _cover(passage: Passage, others: Sequence[Passage]) -> _Cover:
    a, b = passage.a_span, passage.b_span
    hits = [o for o in others if o.b == passage.b and _meet(a, o.a_span) and _meet(b, o.b_span)]
    in_a = [_within(a, hit.a_span) for hit in hits]
    in_b = [_within(b, hit.b_span) for hit in hits]
    share = (_size(in_a) + _size(in_b)) / max(1, a.length + b.length)
    return _Cover(passage, len(hits), in_a, in_b, share)


def _meet(one: Span, other: Span) -> bool:
    return one.start < other.end and other.start < one.end


def _within(bounds: Span, span: Span) -> Span:
    return Span(max(bounds.start, span.start), min(bounds.end, span.end))


def _size(spans: list[Span]) -> int:
    return sum(end - start for start, end in (union(spans) if len(spans) > 1 else spans))


def _score(outcomes: list[_Outcome]) -> Score:
    cases = [cover for outcome in outcomes for cover in outcome.cases]
    detections = [cover for outcome in outcomes for cover in outcome.detections]
    if_none = 0.0 if cases or detections else 1.0  # finding nothing in nothing is perfect
    precision, recall = (
        sum(cover.share for cover in covers) / len(covers) if covers else if_none
        for covers in (detections, cases)
    )
    micro_precision, micro_recall = (
        _share_of_characters(covers) if covers else if_none for covers in (detections, cases)
    )
    pieces = [case.pieces for case in cases if case.pieces] or [1]
    granularity = sum(pieces) / len(pieces)
    return Score(
        _plagdet(precision, recall, granularity),
        precision,
        recall,
        granularity,
        _plagdet(micro_precision, micro_recall, granularity),
        micro_precision,
        micro_recall,
        files=len(outcomes),
        flagged=sum(bool(outcome.detections) for outcome in outcomes),
    )


def _share_of_characters(covers: list[_Cover]) -> float:
    """A character of a document counts once, however many passages hold it."""
    whole: dict[tuple[str, str], list[Span]] = defaultdict(list)
    covered: dict[tuple[str, str], list[Span]] = defaultdict(list)
    for passage, _, in_a, in_b, _ in covers:
        whole["a", passage.a].append(passage.a_span)
        whole["b", passage.b].append(passage.b_span)
        covered["a", passage.a] += in_a
        covered["b", passage.b] += in_b
    return sum(map(_size, covered.values())) / max(1, sum(map(_size, whole.values())))


def _plagdet(precision: float, recall: float, granularity: float) -> float:
    f1 = 2 * precision * recall / (precision + recall) if precision + recall else 0.0
    return f1 / log2(1 + granularity)
