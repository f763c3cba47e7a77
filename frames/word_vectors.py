"""English word vectors, distilled from sentence encoders. Any spelling gets one."""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from frames.runtime import WEIGHTS, wordpieces

Floats = NDArray[np.float32]
FIRST_WORD_PIECE = 1996  # from "the" on, the vocabulary is in order of frequency


class WordVectors(NamedTuple):
    vectors: Floats  # of unit length, or zero for a word outside the Latin script
    rarity: Floats  # from near 0 for "the" to 1 for a rare word
    familiar: NDArray[np.bool_]  # whether the vocabulary has the word whole


def unit_rows(rows: NDArray[np.floating[Any]]) -> Floats:
    """Rows scaled to length one; zero rows stay zero."""
    lengths = np.sqrt(np.einsum("...i,...i", rows, rows))[..., None]
    return np.asarray(rows / np.maximum(lengths, 1e-9), np.float32)


@cache
def _table() -> Floats:
    return unit_rows(np.load(WEIGHTS / "word_vectors.npy").astype(np.float32))


def word_vectors(words: Sequence[str]) -> WordVectors:
    """A word that is not in the vocabulary is the sum of its pieces, longer ones weighing more."""
    table, tokenizer = _table(), wordpieces()
    whole = np.array([tokenizer.token_to_id(word) or 0 for word in words], np.intp)
    latin = np.array([max(word, default="") < "ɐ" for word in words], bool)
    vectors = table[whole] * (whole > 0)[:, None]
    split = np.flatnonzero((whole == 0) & latin)
    pieces = tokenizer.encode(
        [words[at] for at in split.tolist()], is_pretokenized=True, add_special_tokens=False
    )
    if len(pieces):
        owners, firsts = np.unique(np.array(pieces.word_ids), return_index=True)
        sizes = np.diff(np.array(pieces.offsets, np.float32))
        vectors[split[owners]] = np.add.reduceat(table[pieces.ids] * sizes, firsts)
    ranks = np.where(whole > 0, np.maximum(whole - FIRST_WORD_PIECE, 0), len(table))
    rarity = (np.log(ranks + 2) / np.log(len(table) + 2)).astype(np.float32)
    return WordVectors(unit_rows(vectors * latin[:, None]), rarity, (whole > 0) & latin)
