"""Vectors of words out of context, which cost next to nothing."""

from itertools import filterfalse
from typing import NamedTuple

import numpy as np

from frames.runtime import WEIGHTS, version_of
from frames.word_vectors import unit_rows, word_vectors
from plagscan.arrays import MULTIPLIER, Floats, Hashes, Ints
from plagscan.text.splitting import normalise
from plagscan.text.words import Words

WIDTH = 160
_KNOWN: dict[str, bytes] = {}  # a word's vector and rarity, in 127ths
_MOST_KNOWN = 300_000


class StaticVectors(NamedTuple):
    """A rarer word has a longer vector."""

    table: Floats
    rows: Ints  # each word's, in the table

    def of_words(self, words: Ints) -> Floats:
        return self.table[self.rows[words]]

    def of_sentences(self, text: Words) -> Floats:
        from scipy.sparse import csr_array

        words = text.is_content.copy()
        words[text.sentences[:-1]] = True  # so that no sentence is empty
        rows, bounds = self.rows[words], np.append(0, np.cumsum(words))[text.sentences]
        shape = len(bounds) - 1, len(self.table)
        counts = csr_array((np.ones(len(rows), np.float32), rows, bounds), shape)
        return unit_rows(counts @ self.table)


def static_name() -> str:
    return f"static-{version_of(WEIGHTS / 'word_vectors.npy')}"


def static_vectors(text: Words) -> StaticVectors:
    """Outside English, a word is like no other, and only like itself."""
    if text.foreign.all():
        return identity_vectors(text.terms, text.weights)
    english = StaticVectors(_table(text.vocabulary), text.entries)
    if not text.foreign.any():
        return english
    other = identity_vectors(text.terms, text.weights)
    rows = np.where(text.foreign, len(english.table) + other.rows, english.rows)
    return StaticVectors(np.concatenate([english.table, other.table]), rows)


def identity_vectors(symbols: Hashes, weights: Floats) -> StaticVectors:
    """Random signs, drawn from each symbol's hash."""
    distinct, firsts, rows = np.unique(symbols, return_index=True, return_inverse=True)
    mixed = distinct[:, None] * np.cumprod(np.full(-(-WIDTH // 32), MULTIPLIER))
    bits = np.unpackbits((mixed >> np.uint64(32)).astype("<u4").view(np.uint8), axis=1)[:, :WIDTH]
    scale = weights[firsts, None] / np.float32(WIDTH**0.5)
    return StaticVectors(np.where(bits, scale, -scale), rows)


def _table(vocabulary: list[str]) -> Floats:
    """Splitting rare words into pieces is slow, so each process does it once for each word."""
    known = _KNOWN if len(_KNOWN) < _MOST_KNOWN else {}
    if new := [*filterfalse(known.__contains__, vocabulary)]:
        vectors, rarity, _ = word_vectors([*map(normalise, new)])
        rounded = np.rint(np.column_stack([vectors, rarity]) * 127).astype(np.int8)
        known.update(zip(new, map(bytes, rounded), strict=True))
    rows = np.frombuffer(b"".join(map(known.__getitem__, vocabulary)), np.int8)
    rows = rows.reshape(len(vocabulary), -1)
    return np.asarray(rows[:, :-1] * (rows[:, -1:] ** np.float32(2) / np.float32(127**3)))
