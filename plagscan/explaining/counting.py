"""Says of all that two texts share whether it counts, and puts back the quotations that do."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

import numpy as np

from corpora.documents import why_shared
from plagscan.alignment.candidate import Alignment
from plagscan.analysis.analysis import Analysis
from plagscan.analysis.credits import Credits
from plagscan.analysis.encoding import encoding_of
from plagscan.analysis.exclusions import Reason, only_quoted
from plagscan.arrays import Bools, Ints
from plagscan.explaining.credit import credited
from plagscan.explaining.pieces import Piece, Side
from plagscan.explaining.quoted import quoted_passages
from plagscan.explaining.uncounted import Borrowings, in_excluded_text
from reports.review import ENOUGH_VERBATIM

_MAY_HAVE_CREDIT = {reason.label for reason in Reason if reason <= Reason.QUOTED_AND_CITED}


class Shared(NamedTuple):
    """What two texts have in common."""

    a: Analysis
    b: Analysis
    pieces: list[Piece]
    evidence: tuple[str, ...]


def as_aligned(a: Analysis, b: Analysis, alignment: Alignment) -> Shared:
    ours, theirs = (np.flatnonzero(text.reasons == 0) for text in (a, b))
    pieces = [
        Piece(
            Side(a.whole, ours[slice(*found.a)].copy()),
            Side(b.whole, theirs[slice(*found.b)].copy()),
            *(found.score, found.kind, why_shared(a.document, b.document)),
        )
        for found in alignment.passages
    ]
    return Shared(a, b, pieces, alignment.evidence)


def counted(texts: Sequence[Analysis], aligned: Sequence[Shared]) -> list[Shared]:
    """With the quotations and other excluded text that each pair shares, and every credit."""
    texts = list(dict.fromkeys([*texts, *(pair.b for pair in aligned)]))
    credits = {text: Credits(text) for text in texts if text.document.origin == "source"}
    supplied = list(credits.values())
    credits |= {text: Credits(text, supplied) for text in texts if text not in credits}
    borrowings, pairs = Borrowings(), []
    for a, b, pieces, evidence in sorted(_with_quotations(texts, aligned), key=_is_of_classmates):
        if b.is_submission:
            pieces = [borrowings.blamed(piece, a, b) for piece in pieces]
        pieces = credited(pieces, credits[a], credits[b])
        if not b.is_submission and pieces:
            borrowings.add(a, b, pieces)
        pairs.append(Shared(a, b, pieces, evidence))
    return [_with_grey(pair, credits) for pair in _worth_showing(pairs, aligned)]


def with_counted_quotations(
    pairs: Sequence[Shared],
) -> tuple[dict[Analysis, Analysis], list[Shared]]:
    """A quotation that counts against anyone is among its writer's words again. Gives the texts
    that change; and the pairs, where no passage reaches over such a quotation any more."""
    restored: dict[Analysis, Bools] = {}
    for text, places in chain.from_iterable(map(_counting_quotations, pairs)):
        restored.setdefault(text, np.zeros(len(text.whole), bool))[places] = True
    changed = {text: _with_words(text, words) for text, words in restored.items()}
    cut = []
    for a, b, pieces, evidence in pairs:
        if a in restored:
            pieces = [part for piece in pieces for part in _around(restored[a], piece)]
        if b in restored:
            flipped = (part for piece in pieces for part in _around(restored[b], piece.flipped()))
            pieces = [part.flipped() for part in flipped]
        cut.append(Shared(changed.get(a, a), changed.get(b, b), pieces, evidence))
    return changed, cut


def _with_words(text: Analysis, restored: Bools) -> Analysis:
    """They were matched word for word, so no encoder needs to read them."""
    reasons = text.reasons * ~restored
    words, encoding = text.whole.without(reasons > 0), None
    if text.encoding and (known := text.encoding.words) is not None:
        vectors = np.zeros((len(words), known.shape[1]), known.dtype)
        vectors[~restored[reasons == 0]] = known
        encoding = encoding_of(words, vectors)
    return replace(text, reasons=reasons, words=words, encoding=encoding)


def _with_quotations(texts: Sequence[Analysis], aligned: Sequence[Shared]) -> Iterator[Shared]:
    place, met = {text: at for at, text in enumerate(texts)}, {pair[:2] for pair in aligned}
    quoted: dict[tuple[Analysis, Analysis], list[Piece]] = defaultdict(list)
    for a, b, pieces in quoted_passages(texts):
        if (b, a) in met or ((a, b) not in met and b.is_submission and place[b] < place[a]):
            a, b, pieces = b, a, [piece.flipped() for piece in pieces]
        quoted[a, b] += (replace(p, excluded=why_shared(a.document, b.document)) for p in pieces)
    for pair in aligned:
        yield pair._replace(pieces=pair.pieces + quoted.pop((pair.a, pair.b), []))
    yield from (Shared(a, b, pieces, ("words",)) for (a, b), pieces in quoted.items())


def _is_of_classmates(pair: Shared) -> bool:
    return pair.b.is_submission


def _worth_showing(pairs: Sequence[Shared], aligned: Sequence[Shared]) -> Iterator[Shared]:
    """An archived text must have matched. A quotation alone brings two texts together only if it
    counts, and its writer has enough of such to be flagged."""
    shown = {(p.a, p.b) for p in aligned if p.pieces or p.b.document.origin != "archive"}
    in_all: Counter[Analysis] = Counter()
    for text, places in chain.from_iterable(map(_counting_quotations, pairs)):
        in_all[text] += len(places)
    for pair in pairs:
        quoting = (text for text, _ in _counting_quotations(pair))
        if (pair.a, pair.b) in shown or any(in_all[text] >= ENOUGH_VERBATIM for text in quoting):
            yield pair


def _counting_quotations(pair: Shared) -> Iterator[tuple[Analysis, Ints]]:
    for piece in (piece for piece in pair.pieces if not piece.excluded):
        for text, side in ((pair.a, piece.a), (pair.b, piece.b)):
            if len(places := side.places[only_quoted(text.reasons[side.places])]):
                yield text, places


def _with_grey(pair: Shared, credits: Mapping[Analysis, Credits]) -> Shared:
    pieces = list(pair.pieces)
    for grey in in_excluded_text(pair.a, pair.b, pair.pieces):
        has_credit = grey.excluded in _MAY_HAVE_CREDIT
        pieces += credited([grey], credits[pair.a], credits[pair.b]) if has_credit else [grey]
    return pair._replace(pieces=pieces)


def _around(words: Bools, piece: Piece) -> list[Piece]:
    (start, end), places = piece.a.extent, piece.a.places
    skipped = np.setdiff1d(start + np.flatnonzero(words[start:end]), places)
    return piece.cut(np.unique(places.searchsorted(skipped)).tolist())
