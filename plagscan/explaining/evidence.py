"""Shows why a passage matched: shared words, aligned sentences and substitutions."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from corpora.spans import Span, WordRange
from frames.encoder import Encoder
from frames.word_vectors import unit_rows, word_vectors
from plagscan.analysis.analysis import Analysis
from plagscan.analysis.encoding import can_read, vectors_of
from plagscan.arrays import Floats, among
from plagscan.text.words import Words
from plagscan.tiling.greedy import tile_hashes
from reports.findings import Match, SentencePair, SpanPair

MOST_SENTENCES = 40  # of one passage are aligned for display
_LEAST_ALIKE = 0.3
_LEAST_SUBSTITUTE = 0.5
_LEAST_SYNONYM = 0.3  # out of context, where standing in the same place is not enough


class _Sentence(NamedTuple):
    words: WordRange
    vectors: Floats


def with_evidence(match: Match, a: Analysis, b: Analysis, encoder: Encoder) -> Match:
    if not match.a_words.length:  # it lies in excluded text
        return match
    first, second = a.words, b.words
    shared = tuple(shared_words(first, second, match.a_words, match.b_words))
    if not (can_read(encoder, first) and can_read(encoder, second)):
        return replace(match, shared_words=shared)
    ours = _sentences(a, match.a_words, MOST_SENTENCES, encoder)
    theirs = _sentences(b, match.b_words, 5 * MOST_SENTENCES, encoder)
    sums = [unit_rows(np.array([s.vectors.sum(axis=0) for s in side])) for side in (ours, theirs)]
    cosines = sums[0] @ sums[1].T
    aligned = [
        (ours[i], theirs[j], round(min(1.0, float(cosines[i, j])), 2))
        for i, j in sorted(_one_to_one(cosines))
    ]
    return replace(
        match,
        shared_words=shared,
        sentences=tuple(
            SentencePair(first.span(i.words), second.span(j.words), cosine)
            for i, j, cosine in aligned
        ),
        substitutions=tuple(
            swap for i, j, _ in aligned for swap in _substitutions(first, second, i, j)
        ),
    )


def _one_to_one(cosines: Floats) -> Iterator[tuple[int, int]]:
    """The most alike first. A sentence that was split is shown beside its closer half."""
    left = cosines.copy()
    while left.max() >= _LEAST_ALIKE:
        row, column = divmod(int(left.argmax()), left.shape[1])
        left[row], left[:, column] = -1, -1
        yield row, column


def shared_words(a: Words, b: Words, in_a: WordRange, in_b: WordRange) -> Iterator[SpanPair]:
    """Tiles, but for short ones of stop words alone, which any two texts share."""
    content = a.is_content
    for i, j, length in tile_hashes(a.stems[slice(*in_a)], b.stems[slice(*in_b)], 1):
        i, j = i + in_a.start, j + in_b.start
        if length >= 4 or content[i : i + length].any():
            yield _letters(a, i, length), _letters(b, j, length)


def _letters(text: Words, word: int, count: int = 1) -> Span:
    return Span(int(text.starts[word]), int(text.ends[word + count - 1]))


def _sentences(text: Analysis, words: WordRange, most: int, encoder: Encoder) -> list[_Sentence]:
    sentences = text.words.sentences_in(words)[:most]
    read = np.arange(words.start, sentences[-1].end)
    vectors = vectors_of(encoder, text.words, text.encoding, read)
    cuts = [sentence.start - words.start for sentence in sentences[1:]]
    return list(map(_Sentence, sentences, np.split(vectors, cuts)))


def _substitutions(a: Words, b: Words, ours: _Sentence, theirs: _Sentence) -> Iterator[SpanPair]:
    """Content words that only one sentence has, and that are each other's nearest."""
    in_a, in_b = slice(*ours.words), slice(*theirs.words)
    first = np.flatnonzero(a.is_content[in_a] & ~among(a.stems[in_a], b.stems[in_b]))
    second = np.flatnonzero(b.is_content[in_b] & ~among(b.stems[in_b], a.stems[in_a]))
    if not (len(first) and len(second)):
        return
    cosines = unit_rows(ours.vectors[first]) @ unit_rows(theirs.vectors[second]).T
    for i, j in enumerate(cosines.argmax(axis=1)):
        if cosines[:, j].argmax() == i and cosines[i, j] >= _LEAST_SUBSTITUTE:
            one, other = in_a.start + first[i], in_b.start + second[j]
            if (
                a.foreign[one]
                or b.foreign[other]
                or _alone(a, one) @ _alone(b, other) >= _LEAST_SYNONYM
            ):
                yield _letters(a, one), _letters(b, other)


def _alone(text: Words, word: int) -> Floats:
    return np.asarray(word_vectors(text.spellings_at([word])).vectors[0])
