"""Finds words, and spells each in one way."""

import re
import unicodedata
from typing import NamedTuple

import numpy as np
import regex

from corpora.disguises import unmask
from plagscan.arrays import Ints

# Scripts without spaces: each character counts as a word.
UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}ー"
_LETTER = rf"[[\p{{L}}\p{{N}}\p{{M}}]--[{UNSPACED}]]"
_WORD = regex.compile(
    rf"({_LETTER}+(?:(?:\p{{Cf}}+|['’]){_LETTER}+)*|[[{UNSPACED}]&&\w]\p{{M}}*)", regex.V1
)
# The same words, three times as quickly, where there are only Latin letters and punctuation.
_LATIN = f"[{''.join(filter(str.isalnum, map(chr, range(0x300))))}]"
_LATIN_WORD = re.compile(rf"({_LATIN}{_LATIN}*+(?:['’]{_LATIN}++)*)")
_BEYOND_LATIN = re.compile("[^\0-\xac\xae-\u02ff\u2010-\u2027\u2030-\u205e\u20ac\u2122]")
_SILENT = regex.compile(r"[\p{Cf}\u0640\u064b-\u065f\u0670]")  # also tatweel and Arabic vowels
_VARIANTS = str.maketrans("’أإآٱىةیک٠١٢٣٤٥٦٧٨٩", "'اااايهيك0123456789")


class Split(NamedTuple):
    written: list[str]
    gaps: list[str]  # before each word, and after the last
    starts: Ints
    ends: Ints
    unmasked: str  # the text, with its disguises undone


def split_words(text: str) -> Split:
    """Words with look-alike letters undone. A word goes on across zero-width characters."""
    unmasked = unmask(text)
    pieces = (_WORD if _BEYOND_LATIN.search(text) else _LATIN_WORD).split(unmasked)
    offsets = np.cumsum(np.fromiter(map(len, pieces), np.int32, len(pieces)), dtype=np.int32)
    return Split(pieces[1::2], pieces[::2], offsets[:-1:2].copy(), offsets[1::2].copy(), unmasked)


def plain(text: str) -> str:
    """Without ligatures, invisible characters, tatweel or Arabic vowel marks."""
    return text if text.isascii() else _SILENT.sub("", unicodedata.normalize("NFKC", text))


def normalise(word: str) -> str:
    """Lower case, with one form for letters that Arabic writers use interchangeably."""
    return word.lower() if word.isascii() else plain(word).casefold().translate(_VARIANTS)
