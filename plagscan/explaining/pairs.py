"""Turns the aligners' passages into findings, by pair of submissions."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from corpora.documents import Document, Unread, why_shared
from corpora.spans import Passage, WordRange
from plagscan.alignment.candidate import AlignedWords, Alignment, CandidatePair
from plagscan.analysis.analysis import Analysis
from plagscan.analysis.exclusions import Reason
from plagscan.explaining import uncounted
from plagscan.naming import apart
from plagscan.tiling.greedy import tile_hashes, tiled_share
from reports.findings import CheckedFile, Exclusion, FoundPair, Match

Aligned = tuple[CandidatePair, Alignment]


def with_archived(
    texts: Sequence[Analysis], aligned: Iterable[Aligned], unread: Sequence[Unread]
) -> tuple[list[Analysis], list[Aligned]]:
    """An archived text joins the others if it matched, and otherwise stays out of the report.

    Every year has its student001.txt; where names clash, the label goes in front.
    """
    kept = [
        (p, found) for p, found in aligned if found.passages or p.b.document.origin != "archive"
    ]
    met: list[Document | Unread] = [*(text.document for text in texts), *unread]
    taken = {name for file in met for name in (file.name, file.submission)}
    submissions: dict[tuple[str, str], str] = {}
    renamed = {}
    for text in dict.fromkeys(p.b for p, _ in kept if p.b.document.origin == "archive"):
        file, folder = text.document, text.document.label or "archive"
        who = file.label, file.submission
        submission = submissions.setdefault(who, apart(file.submission, taken, folder))
        file = replace(file, name=apart(file.name, taken, folder), submission=submission)
        renamed[text] = replace(text, document=file)
        taken |= {file.name, submission}
    kept = [(pair._replace(b=renamed.get(pair.b, pair.b)), found) for pair, found in kept]
    return [*texts, *renamed.values()], kept


def found_pairs(
    texts: Sequence[Analysis], aligned: Sequence[Aligned], keep_unmatched: bool
) -> tuple[FoundPair, ...]:
    by_name = {text.document.name: text for text in texts}
    matches: list[Match] = []
    evidence: dict[tuple[str, str], list[str]] = defaultdict(list)
    for (a, b, _), (passages, used) in aligned:
        evidence[a.document.submission, b.document.submission] += used
        matches += [_match(a, b, found) for found in passages]
        matches += uncounted.excluded_matches(a, b)
    grouped = defaultdict(list)
    for match in sorted(uncounted.blame_sources(matches, by_name), key=_reading_order):
        a, b = by_name[match.passage.a], by_name[match.passage.b]
        grouped[a.document.submission, b.document.submission].append(match)
    return tuple(
        FoundPair(*names, tuple(grouped[names]), tuple(dict.fromkeys(used)))
        for names, used in evidence.items()
        if keep_unmatched or grouped[names]
    )


def checked_file(text: Analysis) -> CheckedFile:
    changes = np.flatnonzero(np.diff(text.reasons, prepend=0, append=0)).tolist()
    exclusions = tuple(
        Exclusion(text.whole.span(WordRange(start, end)), Reason(text.reasons[start]).label)
        for start, end in zip(changes, changes[1:], strict=False)  # noqa: RUF007
        if text.reasons[start]
    )
    return CheckedFile(text.document, text.whole.language, len(text.words), exclusions)


def _reading_order(match: Match) -> tuple[str, tuple[int, int], str]:
    return match.passage.a, match.passage.a_span, match.passage.b


def _match(a: Analysis, b: Analysis, found: AlignedWords) -> Match:
    sides = a.document.name, a.words.span(found.a), b.document.name, b.words.span(found.b)
    passage = Passage(*sides, found.kind or _kind(a, b, found), round(found.score, 3))
    passage = replace(passage, excluded=why_shared(a.document, b.document))
    return Match(passage, found.a, found.b)


def _kind(a: Analysis, b: Analysis, found: AlignedWords) -> str:
    first, second = a.words.stems[slice(*found.a)], b.words.stems[slice(*found.b)]
    if np.array_equal(first, second):
        return "verbatim"
    tiles = tile_hashes(first, second, 2)
    if tiled_share((tile for tile in tiles if tile.length >= 10), len(first), len(second)) >= 0.95:
        return "verbatim"
    edited = tiled_share(tiles, len(first), len(second)) >= 0.45
    return "lightly edited" if edited else "paraphrased"
