"""Shows why a passage matched: shared words, aligned sentences, substitutions and frames."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from corpora.spans import Passage, Span
from frames.word_vectors import unit_rows
from plagscan.alignment.found import Found
from plagscan.alignment.profile import Profile
from plagscan.arrays import Floats, Ints, among
from plagscan.labelling import Frames
from plagscan.scanning.entries import Entry
from plagscan.text.prepared import Prepared
from plagscan.tiling.frames import side_by_side
from plagscan.tiling.greedy import tile_hashes
from reports.result import Match, SentencePair, SpanPair

MOST_SENTENCES = 40  # of one passage are aligned for display
_LEAST_ALIKE = 0.3
_LEAST_SUBSTITUTE = 0.45


def explain(a: Entry, b: Entry, found: Found, by_meaning: bool) -> Match:
    first, second = a.counted, b.counted
    passage = Passage(
        a.document.name,
        first.span(found.a),
        b.document.name,
        second.span(found.b),
        found.kind,
        round(found.score, 3),
    )
    match = Match(passage, found.a, found.b, tuple(shared_words(first, second, found.a, found.b)))
    if not by_meaning:
        return match
    pairs = list(_aligned_sentences(a.profile, b.profile, found))
    return replace(
        match,
        sentences=tuple(SentencePair(first.span(i), second.span(j), s) for i, j, s in pairs),
        substitutions=tuple(
            swap for i, j, _ in pairs for swap in _substitutions(a.profile, b.profile, i, j)
        ),
    )


def sentences_of(match: Match, a: Entry, b: Entry) -> list[tuple[str, str]]:
    return [(a.whole.wording_at(pair.a), b.whole.wording_at(pair.b)) for pair in match.sentences]


def with_frames(match: Match, a: Entry, b: Entry, frames: Frames) -> Match:
    """Adds the frames of those aligned sentences that have been labelled."""
    sentences = tuple(
        replace(pair, frames=side_by_side(frames[first], frames[second]))
        if first in frames and second in frames
        else pair
        for pair, (first, second) in zip(match.sentences, sentences_of(match, a, b), strict=True)
    )
    return replace(match, sentences=sentences)


def shared_words(a: Prepared, b: Prepared, in_a: Span, in_b: Span) -> Iterator[SpanPair]:
    """Tiles, but for short ones of stop words alone, which any two texts share."""
    content = a.is_content
    for i, j, length in tile_hashes(a.stems[slice(*in_a)], b.stems[slice(*in_b)], 1):
        i, j = i + in_a.start, j + in_b.start
        if length >= 4 or content[i : i + length].any():
            yield _letters(a, i, length), _letters(b, j, length)


def _letters(text: Prepared, word: int, count: int = 1) -> Span:
    return Span(int(text.starts[word]), int(text.ends[word + count - 1]))


def _vectors(a: Profile, b: Profile, in_a: Ints, in_b: Ints) -> tuple[Floats, Floats]:
    """The encoder's vectors where it has read both sides, otherwise static ones."""
    read = bool(a.is_encoded[a.sentence_of[in_a]].all() and b.is_encoded[b.sentence_of[in_b]].all())
    return a.vectors(in_a, read), b.vectors(in_b, read)


def _aligned_sentences(a: Profile, b: Profile, found: Found) -> Iterator[tuple[Span, Span, float]]:
    first = a.text.sentences_in(found.a)[:MOST_SENTENCES]
    second = b.text.sentences_in(found.b)[: 5 * MOST_SENTENCES]
    words = [np.arange(side[0].start, side[-1].end) for side in (first, second)]
    sums = [
        unit_rows(np.add.reduceat(vectors, [sentence.start - side[0].start for sentence in side]))
        for vectors, side in zip(_vectors(a, b, *words), (first, second), strict=True)
    ]
    for sentence, cosines in zip(first, sums[0] @ sums[1].T, strict=True):
        if cosines.max() >= _LEAST_ALIKE:
            yield sentence, second[cosines.argmax()], round(min(1.0, float(cosines.max())), 2)


def _substitutions(a: Profile, b: Profile, in_a: Span, in_b: Span) -> Iterator[SpanPair]:
    """Content words that only one sentence has, and that are each other's nearest."""
    first, second = (
        np.arange(*words)[
            side.text.is_content[slice(*words)]
            & ~among(side.text.stems[slice(*words)], other.text.stems[slice(*theirs)])
        ]
        for side, words, other, theirs in ((a, in_a, b, in_b), (b, in_b, a, in_a))
    )
    if len(first) and len(second):
        vectors = _vectors(a, b, first, second)
        cosines = unit_rows(vectors[0]) @ unit_rows(vectors[1]).T
        for i, j in enumerate(cosines.argmax(axis=1)):
            if cosines[:, j].argmax() == i and cosines[i, j] >= _LEAST_SUBSTITUTE:
                yield _letters(a.text, first[i]), _letters(b.text, second[j])
