"""The two similarities of Lee et al. (2019): the tiled share of words, and of frame labels."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from zlib import crc32

from plagscan.text.languages import lemma
from plagscan.text.words import Words
from plagscan.tiling.greedy import tile, tiled_share

SHORTEST_WORD_TILE = 3
SHORTEST_FRAME_TILE = 1
MOST_LABELLED = 30_000  # words of one pair

_lemma = lru_cache(1 << 16)(lemma)  # a class shares most of its words


def symbol_similarity(a: list[str], b: list[str], minimum: int) -> float:
    """Texts that are shorter than the minimum tile can still be the same text."""
    minimum = max(1, min(minimum, len(a), len(b)))
    if minimum == 1:  # tiling would go on until no symbol is free on both sides
        return 2 * (Counter(a) & Counter(b)).total() / max(1, len(a) + len(b))
    return tiled_share(tile(a, b, minimum), len(a), len(b))


def word_symbols(text: Words) -> list[str]:
    """Lemmas without stop words, as in the paper, unless there are only stop words."""
    content = text.entries[text.is_content]
    entries = (content if len(content) else text.entries).tolist()
    lemmas = {entry: _lemma(text.vocabulary[entry], text.language) for entry in set(entries)}
    return [lemmas[entry] for entry in entries]


def frame_sample(a: Sequence[Words], b: Sequence[Words]) -> tuple[list[str], list[str]]:
    """Each side's sentences: all, or as many as can be labelled in a few seconds.

    They are chosen by their wording, so one that both sides have is kept on both or on neither.
    """
    ours, theirs = ([s for text in side for s in text.sentence_wordings] for side in (a, b))
    if sum(map(len, [*a, *b])) <= MOST_LABELLED:
        return ours, theirs
    shuffled = sorted({*ours, *theirs}, key=lambda s: (crc32(s.encode(errors="replace")), s))
    totals = accumulate(len(sentence.split()) for sentence in shuffled)
    kept = {s for s, total in zip(shuffled, totals, strict=True) if total <= MOST_LABELLED}
    return [s for s in ours if s in kept], [s for s in theirs if s in kept]
