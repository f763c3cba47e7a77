"""Cuts a sentence into the words and word pieces that the network reads."""

import re
import string
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from frames.runtime import CLS, SEP, wordpieces

WINDOW = 128  # pieces read at once: scoring roles costs the cube of this
# The tokenizer always cuts at these characters, so it can be given the text between them alone.
_CHUNK = re.compile(rf"[^ \t\r\n{re.escape(string.punctuation)}]+|[^ \t\r\n]")

Array = NDArray[np.generic]


class Word(NamedTuple):
    start: int
    end: int
    form: str
    capital: bool
    pieces: list[int]


def split_words(text: str) -> list[Word]:
    return [
        Word(at + start, at + end, form, capital, pieces)
        for chunk in _CHUNK.finditer(text)
        for at in [chunk.start()]
        for start, end, form, capital, pieces in _chunk_words(chunk[0])
    ]


@lru_cache(1 << 15)  # a few thousand words make up most of any text
def _chunk_words(text: str) -> list[Word]:
    if text.isascii() and (whole := wordpieces().token_to_id(text.lower())):
        return [Word(0, len(text), text.lower(), text[0].isupper(), [whole])]
    # The tokenizer refuses lone surrogates; each becomes one "?", which keeps the offsets.
    encoding = wordpieces().encode(text.encode(errors="replace").decode(), add_special_tokens=False)
    grouped: dict[int | None, tuple[int, int, list[int]]] = {}
    for piece, word, (start, end) in zip(
        encoding.ids, encoding.word_ids, encoding.offsets, strict=True
    ):
        start, _, pieces = grouped.get(word, (start, end, []))
        grouped[word] = (start, end, [*pieces, piece])
    return [
        Word(start, end, text[start:end].lower(), text[start].isupper(), pieces)
        for start, end, pieces in grouped.values()
    ]


def windows(words: Sequence[Word]) -> Iterator[list[Word]]:
    """Runs of whole words that fit the network. Nearly every sentence is one run."""
    window: list[Word] = []
    size = 0
    for word in words:
        if window and size + len(word.pieces) > WINDOW:
            yield window
            window, size = [], 0
        window.append(word)
        size += len(word.pieces)
    if window:
        yield window


def covering(words: Sequence[Word], start: int, end: int) -> tuple[int, int] | None:
    """The first and last of the words that these characters touch."""
    touched = [i for i, word in enumerate(words) if word.start < end and start < word.end]
    return (touched[0], touched[-1]) if touched else None


def encoder_inputs(words: Sequence[Word]) -> dict[str, Array]:
    """The pieces, whether each is of a capitalised word, and each word's first and last piece."""
    pieces, capitals, edges = [CLS], [False], []
    for word in words:
        edges.append((len(pieces), len(pieces) + len(word.pieces) - 1))
        pieces += word.pieces
        capitals += [word.capital] * len(word.pieces)
    return {
        "pieces": np.array([*pieces, SEP], np.int64),
        "capitals": np.array([*capitals, False], np.int64),
        "edges": np.array(edges, np.int64),
    }
