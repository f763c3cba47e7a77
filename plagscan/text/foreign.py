"""Finds the passages of a text that are not English: language belongs to a passage."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from plagscan.arrays import Bools, Ints, runs
from plagscan.text.languages import ENGLISH_STOP_WORDS, language_of, stop_words
from plagscan.text.splitting import normalise

SHORTEST_PASSAGE = 30  # words; anything shorter goes with the text around it
_ENGLISH_SHARE = 0.08  # of a sentence's words, counting those of no other language
_TOO_SHORT_TO_TELL = 12
_LEAST_STOP_WORDS = 0.2  # prose has twice this share; references, tables and code have few


def foreign_passages(words: Sequence[str], english: Bools, sentences: Ints) -> tuple[str, Bools]:
    """The main language other than English, and which words lie in passages that are not English.

    `english` marks the words that only English has.
    """
    foreign, lengths = np.zeros(len(words), bool), np.diff(sentences)
    if len(words) < _TOO_SHORT_TO_TELL and all(map(str.isascii, words)):
        return "en", foreign
    doubtful = np.add.reduceat(english, sentences[:-1], dtype=np.int32) < _ENGLISH_SHARE * lengths
    is_mostly_doubtful = 2 * (lengths @ doubtful) > len(words) and english.mean() < _ENGLISH_SHARE
    sizes: Counter[str] = Counter()
    for first, last in runs(doubtful):
        start, end = sentences[[first, last]].tolist()
        passage = words[start:end]
        if is_mostly_doubtful or (len(passage) >= SHORTEST_PASSAGE and _may_be_prose(passage)):
            language = language_of(passage)
            if language != "en" and _is_prose(passage, language, is_mostly_doubtful):
                foreign[start:end] = True
                sizes[language] += len(passage)
    if 2 * foreign.sum() > len(words):
        for start, end in runs(~foreign):
            foreign[start:end] = end - start < SHORTEST_PASSAGE
    return max(sizes, key=sizes.__getitem__, default="en"), foreign


def _may_be_prose(words: Sequence[str]) -> bool:
    """Spares most English texts the identifier, which takes half a second to load."""
    plain = sum(
        not word.isdigit() and not word.istitle() and not _is_symbol(word) for word in words
    )
    english = sum(word.lower() in ENGLISH_STOP_WORDS for word in words)
    return plain >= 0.5 * len(words) and english < 0.15 * len(words)


def _is_symbol(word: str) -> bool:
    return (len(word) == 1 and word < "\u0400") or "\U0001d400" <= word < "\U0001d800"


def _is_prose(words: Sequence[str], language: str, is_whole_text: bool) -> bool:
    if 2 * sum(word >= "ɐ" for word in words) > len(words):
        return True
    if not (listed := stop_words(language)):
        return is_whole_text and language != "zxx" and 2 * sum(map(str.islower, words)) > len(words)
    own = [word for word in map(normalise, words) if word in listed and len(word) > 1]
    return len(own) >= _LEAST_STOP_WORDS * len(words) / (1 + is_whole_text) and (
        is_whole_text or len(set(own)) >= 5
    )
