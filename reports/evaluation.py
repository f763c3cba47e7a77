"""The result of evaluating a method on a PAN corpus, and its report."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import astuple, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, get_type_hints

from markupsafe import Markup

from corpora.pan.annotations import write_detections
from corpora.pan.corpus import Corpus
from corpora.pan.layout import read_text
from corpora.pan.scoring import PairScore, Score, score_corpus, score_pairs
from corpora.paths import File
from corpora.spans import Passage, Span, union
from reports import folder as output
from reports import pages
from reports.painting import Stroke, paint
from reports.tables import Table, columns

if TYPE_CHECKING:
    import pandas as pd

WORST_PER_CATEGORY = 4
BINS = 10
CONTEXT = 200  # characters shown around a case or a detection
LONGEST_PIECE = 20_000


@dataclass(frozen=True)
class RoleCounts:
    """Frame and role labels, counted as in Table 6 of Lee et al. (2019)."""

    in_truth: int
    detected: int
    in_both: int

    @property
    def precision(self) -> float:
        return self.in_both / max(1, self.detected)

    @property
    def recall(self) -> float:
        return self.in_both / max(1, self.in_truth)


class CalibrationBin(NamedTuple):
    """Detections of about one score. A right one lies at least half within true cases."""

    mean_score: float
    share_right: float
    detections: int


@dataclass(frozen=True)
class WorstPair:
    pair: PairScore
    a_text: str
    b_text: str


@dataclass(frozen=True)
class Evaluation:
    name: str
    method: str
    corpus: Corpus
    detections: tuple[Passage, ...]
    scores: dict[str, Score]  # by category, then "all"; empty for a corpus with no truth
    calibration: tuple[CalibrationBin, ...]
    worst: tuple[WorstPair, ...]
    roles: RoleCounts | None = None
    pairs: tuple[PairScore, ...] = ()  # all that have a case or a detection, worst first
    unchecked: tuple[str, ...] = ()  # a sentence for each check that could not run

    @property
    def truth(self) -> dict[str, list[Passage]]:
        """The true cases, by category."""
        return self.corpus.truth

    @property
    def scores_table(self) -> "pd.DataFrame":
        """The rows of scores.csv."""
        return _scores(self).frame()

    @property
    def detections_table(self) -> "pd.DataFrame":
        names = "a a_start:int a_end:int b b_start:int b_end:int kind score:float excluded"
        rows = [
            (p.a, *p.a_span, p.b, *p.b_span, p.kind, p.score, p.excluded) for p in self.detections
        ]
        return Table(columns(names), rows).frame()


def assess(
    name: str,
    method: str,
    corpus: Corpus,
    detections: Iterable[Passage],
    roles: RoleCounts | None = None,
    unchecked: Iterable[str] = (),
) -> Evaluation:
    """Score what a method detected in a corpus."""
    found = tuple(detections)
    pairs = score_pairs(corpus, found)
    scores = score_corpus(corpus, found)
    return Evaluation(
        *(name, method, corpus, found, scores, _calibration(pairs), _worst(corpus, pairs), roles),
        pairs=tuple(pairs),
        unchecked=tuple(unchecked),
    )


def _calibration(pairs: list[PairScore]) -> tuple[CalibrationBin, ...]:
    bins: dict[int, list[tuple[float, bool]]] = defaultdict(list)
    for pair in pairs:
        for found in pair.detections:
            cases = union(case.a_span for case in pair.truth if case.b_span.overlap(found.b_span))
            right = 2 * sum(map(found.a_span.overlap, cases)) >= found.a_span.length
            bins[min(int(found.score * BINS), BINS - 1)].append((found.score, right))
    return tuple(
        CalibrationBin(
            sum(score for score, _ in members) / len(members),
            sum(right for _, right in members) / len(members),
            len(members),
        )
        for _, members in sorted(bins.items())
    )


def _meet(case: Passage, found: Passage) -> bool:
    return bool(case.a_span.overlap(found.a_span) and case.b_span.overlap(found.b_span))


def _faults(pair: PairScore) -> list[str]:
    faults = {
        "missed case": any(not any(_meet(c, d) for d in pair.detections) for c in pair.truth),
        "false alarm": any(not any(_meet(c, d) for c in pair.truth) for d in pair.detections),
    }
    return [name for name in faults if faults[name]] or ["inexact"] * (pair.score.plagdet < 0.995)


def _worst(corpus: Corpus, pairs: list[PairScore]) -> tuple[WorstPair, ...]:
    """A few with each kind of fault, in each category, so that no one kind fills the list."""
    taken: Counter[tuple[str, ...]] = Counter()
    worst = []
    for pair in pairs:
        kind = pair.category, *_faults(pair)
        taken[kind] += 1
        if kind[1:] and taken[kind] <= WORST_PER_CATEGORY:
            a, b = corpus.suspicious[pair.a], corpus.sources[pair.b]
            worst.append(WorstPair(pair, read_text(a), read_text(b)))
    return tuple(worst)


def _scores(evaluation: Evaluation) -> Table:
    types = {"category": str, **get_type_hints(Score)}
    return Table(types, [(name, *astuple(score)) for name, score in evaluation.scores.items()])


def _overlay(worst: WorstPair, side: str) -> list[Markup]:
    """The parts of one text where there is truth or a detection."""
    text = worst.a_text if side == "a" else worst.b_text
    truth, detections = worst.pair.truth, worst.pair.detections

    def span(passage: Passage) -> Span:
        return passage.a_span if side == "a" else passage.b_span

    strokes = [Stroke(span(case), "truth") for case in truth]
    strokes += [Stroke(span(found), "detected") for found in detections]
    for both in ((span(c), span(d)) for c in truth for d in detections if _meet(c, d)):
        starts, ends = zip(*both, strict=True)
        strokes.append(Stroke(Span(max(starts), min(ends)), "hit"))
    parts = union(
        Span(max(0, start - CONTEXT), min(len(text), end + CONTEXT)) for (start, end), *_ in strokes
    )
    pieces = []
    for start, end in parts:
        if end - start > LONGEST_PIECE:  # the ends are where a long passage goes wrong
            pieces.append(Span(start, start + LONGEST_PIECE // 2))
            start = end - LONGEST_PIECE // 2
        pieces.append(Span(start, end))
    return [paint(text, piece, strokes) for piece in pieces]


def check_folder(folder: Path) -> None:
    """Raise now, before a long evaluation, what `write_evaluation` would raise about the folder."""
    output.check(folder, ["index.html", "scores.csv", "roles.csv"])


def write_evaluation(evaluation: Evaluation, folder: File) -> None:
    with output.replacing(Path(folder)) as draft:
        write_detections(evaluation.corpus, evaluation.detections, draft / "detections")
        if evaluation.scores:
            (draft / "scores.csv").write_bytes(_scores(evaluation).csv())
        if roles := evaluation.roles:
            names = "in_truth:int detected:int in_both:int precision:float recall:float"
            table = Table(columns(names), [(*astuple(roles), roles.precision, roles.recall)])
            (draft / "roles.csv").write_bytes(table.csv())
        page = pages.render(
            "evaluation.html", evaluation=evaluation, overlay=_overlay, faults=_faults
        )
        (draft / "index.html").write_bytes(page)
