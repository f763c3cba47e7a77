"""What each method finds and whom it flags, in the held-out situations:
python -m benchmarks.situations [DATA]
"""

import tempfile
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

import plagscan
from benchmarks.measuring import data_folder
from corpora.spans import Span, union
from reports.result import Result
from training import material

METHODS = ("auto", "words", "frames")
BANDS = (0.15, 0.5, 0.7, 0.9)  # of scores, by where each starts

Names = frozenset[str]


class Copy(NamedTuple):
    copier: str
    source: str
    span: Span  # in the copier's text

    @property
    def pair(self) -> Names:
        return frozenset((self.copier, self.source))


def flagged_pairs(result: Result) -> set[Names]:
    return {frozenset((pair.a, pair.b)) for pair in result.pairs if pair.flagged}


def scored_spans(result: Result, text: str, other: str) -> list[tuple[Span, float]]:
    """Where in `text` it matches `other`."""
    passages = (match.passage for pair in result.pairs for match in pair.matches)
    return [
        (p.a_span if p.a == text else p.b_span, p.score if not p.excluded else 0.0)
        for p in passages
        if {p.a, p.b} == {text, other}
    ]


def is_covered(copy: Copy, result: Result) -> bool:
    spans = union(span for span, score in scored_spans(result, *copy[:2]) if score)
    return 2 * sum(map(copy.span.overlap, spans)) >= copy.span.length


def is_found(copy: Copy, result: Result) -> bool:
    return copy.pair in flagged_pairs(result) and is_covered(copy, result)


def run(situation: material.Row, method: str) -> Result:
    with tempfile.TemporaryDirectory() as scratch:
        essays, sources = Path(scratch, "essays"), Path(scratch, "sources")
        for folder in (essays, sources):
            folder.mkdir()
            for name, text in situation[folder.name].items():
                (folder / name).write_text(text, encoding="utf-8", newline="")
        readings, files = list(sources.iterdir()), list(essays.iterdir())
        if len(files) == 2 and not readings:
            return plagscan.compare(files[0], files[1], method=method, jobs=1)
        return plagscan.scan(essays, sources=readings, method=method, jobs=1)


def tally(method: str, situation: material.Row) -> Counter[str]:
    result = run(situation, method)
    copies = [
        Copy(c["copier"], c["source"], Span(c["start"], c["end"])) for c in situation["copies"]
    ]
    pairs = {frozenset(pair) for pair in combinations(situation["essays"], 2)}
    pairs |= {frozenset((a, b)) for a in situation["essays"] for b in situation["sources"]}
    honest = pairs - {copy.pair for copy in copies} - {*map(frozenset, situation["unjudged"])}
    found = [is_found(copy, result) for copy in copies]
    if situation.get("by_student"):  # a mosaic: one case, which no single pair need show
        is_named = any(s.flagged and s.submission == copies[0].copier for s in result.students)
        found = [is_named and 2 * sum(is_covered(c, result) for c in copies) >= len(copies)]
    counts = Counter(copies=len(found), found=sum(found), honest=len(honest))
    counts["flagged"] = len(honest & flagged_pairs(result))

    verdicts = [(score, False) for pair in honest for _, score in scored_spans(result, *pair)]
    for copy in copies:
        spans = scored_spans(result, *copy[:2])
        verdicts += [(score, 2 * span.overlap(copy.span) >= span.length) for span, score in spans]
    for score, is_right in verdicts:
        band = max((start for start in BANDS if start <= score), default=0)
        counts.update({f"passages {band}": 1, f"right {band}": is_right})
    return counts


def main() -> None:
    data, totals = data_folder(__doc__), defaultdict[str, Counter[str]](Counter)
    print("| set |", *(f"`{method}`: found | flagged |" for method in METHODS))
    with ProcessPoolExecutor() as pool:
        for name in material.HELD_OUT_LINES:
            situations, cells = material.situations(data, name, held_out=True), []
            for method in METHODS:
                counts = sum(pool.map(partial(tally, method), situations), Counter[str]())
                totals[method] += counts
                cells += ["{found} of {copies} | {flagged} of {honest} |".format_map(counts)]
            print(f"| `{name}` |", *cells, flush=True)
    for method, counts in totals.items():
        bands = (f"from {b}: {counts[f'right {b}']} of {counts[f'passages {b}']}" for b in BANDS)
        print(f"{method}, passages that are right, by score:", "; ".join(bands))


if __name__ == "__main__":
    main()
