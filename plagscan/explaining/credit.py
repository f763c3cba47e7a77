"""Gives each passage its credit, and cuts it where that changes."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from corpora.spans import Span
from plagscan.analysis.credits import Credit, Credits
from plagscan.arrays import Bools, among, covered
from plagscan.explaining.pieces import Piece
from plagscan.explaining.verdicts import Stretch, Verdict, against_a_source, against_a_student
from reports.credit import CITED, EXCUSES, NONE, QUOTED, QUOTED_AND_CITED

# The wording is kept in a sentence that has so much in short runs, and in any long run.
_KEPT, _RUN, _LONG_RUN = 0.7, 4, 20
_RELATED = 0.25  # of a part's words, by weight, are somewhere in what the passage matched
_SHORTEST_PART = 6  # words


def credited(pieces: Sequence[Piece], a: Credits, b: Credits) -> list[Piece]:
    """All the passages of two texts, each cut where its credit changes."""
    divided = [_stretches(piece, a, b) for piece in pieces]
    quoted = sum(
        s.length for some in divided for s in some if s.ours.quotation and not s.theirs.quotation
    )
    parts = []
    for piece, stretches in zip(pieces, divided, strict=True):
        verdicts = [
            against_a_source(one, a, b, quoted) if b.is_source else against_a_student(one, a, b)
            for one in stretches
        ]
        parts += _parts(piece, _groups(stretches, verdicts), keeps_kind=not b.is_source)
    return parts


def _stretches(piece: Piece, a: Credits, b: Credits) -> list[Stretch]:
    ours, our_number = a.of(piece.a.places, b if b.is_source else None, piece.b.extent)
    is_verbatim = np.zeros(len(our_number), bool)
    if b.is_source and any(credit.citation for credit in ours):
        is_verbatim = _keeps_the_wording(piece, ours)
    theirs, their_number = [Credit()], np.zeros_like(our_number)
    if not b.is_source or any(credit.quotation for credit in ours):
        theirs, numbers = b.of(piece.b.places)
        if len(theirs) > 1:
            their_number = numbers.take(piece.counterparts()[:-1], mode="clip")
    changes = np.flatnonzero(np.diff([our_number, their_number, is_verbatim]).any(axis=0)) + 1
    return [
        Stretch(at, end - at, ours[our_number[at]], theirs[their_number[at]], bool(is_verbatim[at]))
        for at, end in pairwise([0, *changes.tolist(), len(our_number)])
    ]


def _keeps_the_wording(piece: Piece, credits: Iterable[Credit]) -> Bools:
    """For each word, by its sentence. The words of a citation are left out of account."""
    text, places = piece.a.text, piece.a.places
    starts, _, lengths = np.array(piece.tiles(_RUN), int).reshape(-1, 3).T
    is_kept = covered(starts, starts + lengths, len(places))
    is_long = lengths >= _LONG_RUN
    in_a_long_run = covered(starts[is_long], (starts + lengths)[is_long], len(places))
    is_prose = np.ones(len(places), bool)
    for mark in (credit.citation.mark for credit in credits if credit.citation):
        is_prose[slice(*places.searchsorted(text.words_in(mark)))] = False
    sentence = np.unique(text.sentence_of[places], return_inverse=True)[1]
    kept, words = np.bincount(sentence, is_kept & is_prose), np.bincount(sentence, is_prose)
    return np.asarray((kept > _KEPT * words)[sentence] | in_a_long_run)


_Group = tuple[Verdict, list[Stretch]]


def _groups(stretches: Sequence[Stretch], verdicts: Sequence[Verdict]) -> list[_Group]:
    """Neighbours with one verdict. A few words, such as a lead-in, go with those beside them."""
    groups: list[_Group] = []
    for stretch, verdict in zip(stretches, verdicts, strict=True):
        if groups and groups[-1][0] == verdict:
            groups[-1][1].append(stretch)
        else:
            groups.append((verdict, [stretch]))
    joined: list[_Group] = []
    for verdict, members in groups:
        if joined and _length(joined[-1][1]) < min(_SHORTEST_PART, _length(members)):
            members = joined.pop()[1] + members
        if joined and (joined[-1][0] == verdict or _length(members) < _SHORTEST_PART):
            joined[-1][1].extend(members)
        else:
            joined.append((verdict, members))
    return joined


def _parts(piece: Piece, groups: Sequence[_Group], keeps_kind: bool) -> list[Piece]:
    if keeps_kind and len(groups) > 1 and not any(verdict.is_excused for verdict, _ in groups):
        piece = replace(piece, kind=piece.kind_by_wording())  # the cut alone changes no flag
    cuts = piece.cut([members[0].start for _, members in groups[1:]])
    parts = [_with_verdict(part, *group) for part, group in zip(cuts, groups, strict=True)]
    parts = [part for part in (_with_a_counterpart(part, piece) for part in parts) if part]
    quoted = sum(_length(members) for v, members in groups if v.is_excused and v.credit != CITED)
    if 2 * quoted <= len(piece.a.places):
        return parts
    # The passage owed its score to a quotation, so what is around it must show words of its own.
    return [
        part for part in parts if part.credit != NONE or part.kind_by_wording() != "paraphrased"
    ]


def _with_a_counterpart(part: Piece, whole: Piece) -> Piece | None:
    """One that was left nothing to match is out of order, or the writer's own between two."""
    if 4 * len(part.b.places) / len(whole.b.places) >= len(part.a.places) / len(whole.a.places):
        return part
    anywhere = replace(part, b=replace(part.b, places=whole.b.places))
    text, places = part.a.text, part.a.places
    is_shared = among(text.stems[places], whole.b.text.stems[whole.b.places])
    is_related = np.average(is_shared, weights=text.weights[places]) >= _RELATED
    return anywhere if is_related or whole.kind in ("summarised", "translated") else None


def _with_verdict(piece: Piece, verdict: Verdict, members: Sequence[Stretch]) -> Piece:
    by_length = sorted(members, key=lambda member: -member.length)
    is_cited = verdict.credit in (CITED, QUOTED_AND_CITED)
    ours = _shown((member.ours for member in by_length), is_cited)
    theirs = _shown((member.theirs for member in by_length), is_cited)
    excluded = piece.excluded
    is_quoted = verdict.credit in (QUOTED, QUOTED_AND_CITED)
    if (verdict.is_excused and not excluded) or (is_quoted and excluded in EXCUSES.values()):
        excluded = EXCUSES[verdict.credit]
    a, b = replace(piece.a, citation=ours), replace(piece.b, citation=theirs)
    return replace(piece, a=a, b=b, credit=verdict.credit, excluded=excluded)


def _shown(credits: Iterable[Credit], is_cited: bool) -> Span | None:
    """The citation that was found or, where there is none, one of something else."""
    found = (credit.citation if is_cited else credit.miscitation for credit in credits)
    return next((citation.note or citation.mark for citation in found if citation), None)


def _length(stretches: Iterable[Stretch]) -> int:
    return sum(stretch.length for stretch in stretches)
