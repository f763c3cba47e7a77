"""Turns the aligners' passages into findings, by pair of submissions."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from corpora.documents import Document, Unread
from corpora.spans import Passage, Span, WordRange
from plagscan.alignment.candidate import Alignment, CandidatePair
from plagscan.analysis.analysis import Analysis
from plagscan.analysis.exclusions import Reason
from plagscan.explaining.counting import Shared, as_aligned, counted, with_counted_quotations
from plagscan.explaining.evidence import shared_words
from plagscan.explaining.pieces import Piece, Side
from plagscan.naming import apart
from reports.findings import CheckedFile, Exclusion, FoundPair, Match

_NO_WORDS = WordRange(0, 0)


def credited(
    texts: Sequence[Analysis],
    aligned: Iterable[tuple[CandidatePair, Alignment]],
    unread: Sequence[Unread],
    excludes: bool,
) -> tuple[list[Analysis], list[Shared]]:
    """The texts as the report has them, and what each pair shares, with its credit."""
    # An aligner may have been given a text with more in it, such as its frames.
    by_file = {id(text.document): text for text in texts}
    pairs = [
        as_aligned(by_file[id(p.a.document)], by_file.setdefault(id(p.b.document), p.b), alignment)
        for p, alignment in aligned
    ]
    if excludes:
        changed, pairs = with_counted_quotations(counted(texts, pairs))
        texts = [changed.get(text, text) for text in texts]
    return _with_archived(texts, pairs, unread)


def _with_archived(
    texts: Sequence[Analysis], pairs: Sequence[Shared], unread: Sequence[Unread]
) -> tuple[list[Analysis], list[Shared]]:
    """An archived text that matched joins the others.

    Every year has its student001.txt; where names clash, the label goes in front.
    """
    met: list[Document | Unread] = [*(text.document for text in texts), *unread]
    taken = {name for file in met for name in (file.name, file.submission)}
    submissions: dict[tuple[str, str], str] = {}
    renamed = {}
    for text in dict.fromkeys(pair.b for pair in pairs if pair.b.document.origin == "archive"):
        file, folder = text.document, text.document.label or "archive"
        who = file.label, file.submission
        submission = submissions.setdefault(who, apart(file.submission, taken, folder))
        file = replace(file, name=apart(file.name, taken, folder), submission=submission)
        renamed[text] = replace(text, document=file)
        taken |= {file.name, submission}
    return [*texts, *renamed.values()], [p._replace(b=renamed.get(p.b, p.b)) for p in pairs]


def found_pairs(
    texts: Sequence[Analysis], shared: Sequence[Shared], keep_unmatched: bool
) -> tuple[FoundPair, ...]:
    matches: dict[tuple[str, str], list[Match]] = defaultdict(list)
    evidence: dict[tuple[str, str], list[str]] = defaultdict(list)
    for a, b, pieces, used in shared:
        names = a.document.submission, b.document.submission
        evidence[names] += used
        matches[names] += (_match(a, b, piece) for piece in pieces)
    return tuple(
        FoundPair(*names, tuple(sorted(found, key=_reading_order)), tuple(dict.fromkeys(used)))
        for (names, used), found in zip(evidence.items(), matches.values(), strict=True)
        if keep_unmatched or found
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


def _match(a: Analysis, b: Analysis, piece: Piece) -> Match:
    ours, theirs = piece.a.extent, piece.b.extent
    passage = Passage(
        *(a.document.name, a.whole.span(ours), b.document.name, b.whole.span(theirs)),
        *(piece.kind_by_wording(), round(piece.score, 3), piece.excluded, piece.credit),
    )
    in_a, in_b = _among_counted(a, piece.a), _among_counted(b, piece.b)
    match = Match(passage, in_a, in_b)
    if not (in_a.length and in_b.length):
        shared = tuple(shared_words(a.whole, b.whole, ours, theirs))
        match = Match(passage, _NO_WORDS, _NO_WORDS, shared)
    return replace(match, citations=(piece.a.citation, piece.b.citation))


def _among_counted(text: Analysis, side: Side) -> WordRange:
    start, end = side.extent
    return text.words.words_in(Span(int(text.whole.starts[start]), int(text.whole.ends[end - 1])))
