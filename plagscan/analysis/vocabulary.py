"""Vectors of English words out of context."""

from functools import lru_cache

import numpy as np

from frames.word_vectors import word_vectors
from plagscan.arrays import Bools, Floats, Ints
from plagscan.text.words import Words

_KNOWN: dict[str, bytes] = {}  # a word's vector, rarity and familiarity, in 127ths
_MOST_KNOWN = 300_000
_FAMILIAR_SHARE = 0.6  # English sentences have about 0.9, Spanish or French ones 0.4


@lru_cache(16)
def readable(text: Words) -> Bools:
    """Sentences in English: an essay may quote other languages, which our models misjudge."""
    familiar = _table(text)[text.entries, -1]
    counts = np.add.reduceat(familiar, text.sentences[:-1], dtype=np.int32)
    return np.asarray(counts + 1 >= _FAMILIAR_SHARE * np.diff(text.sentences))


def static_vectors(text: Words, words: Ints) -> Floats:
    """A rarer word has a longer one."""
    rows = _table(text)[text.entries[words]]
    scale = (rows[:, -2] / np.float32(127)) ** 2 * readable(text)[text.sentence_of[words]]
    return np.asarray(rows[:, :-2] * (scale / np.float32(127))[:, None])


@lru_cache(16)
def _table(text: Words) -> Ints:
    """Splitting rare words into pieces is slow, so each process does it once for each word."""
    known = _KNOWN if len(_KNOWN) < _MOST_KNOWN else {}
    if new := [word for word in text.normalised if word not in known]:
        table = np.rint(np.column_stack(word_vectors(new)) * 127).astype(np.int8)
        table[:, -1] //= 127
        known.update(zip(new, map(bytes, table), strict=True))
    rows = np.frombuffer(b"".join([known[word] for word in text.normalised]), np.int8)
    return rows.reshape(len(text.normalised), -1)
