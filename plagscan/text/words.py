"""A text as arrays with a row for each word."""

import struct
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from hashlib import blake2b
from itertools import pairwise

import numpy as np
import regex

from corpora.disguises import unmask
from corpora.spans import SentenceRange, Span, WordRange
from plagscan.arrays import MULTIPLIER, Bools, Floats, Hashes, Ints
from plagscan.text.languages import detect_language, stemmer, stop_words
from plagscan.text.sentences import Break, find_breaks, group_sentences
from plagscan.text.splitting import UNSPACED, normalise, split_words

STOP_WEIGHT = 0.15
_UNSPACED = regex.compile(rf"[{UNSPACED}]")
_IDEOGRAPH = regex.compile(r"\p{Han}")
_CLOSING = regex.compile(r"[\p{P}--[\p{Ps}\p{Pi}]]{0,6}", regex.V1)
_OPENING = "\"'([“‘«¿¡$"
_ENTRY = np.dtype([("stem", np.uint64), ("weight", np.float32), ("unspaced", bool)])


@dataclass(frozen=True, eq=False)
class Words:
    text: str
    language: str
    starts: Ints
    ends: Ints
    stems: Hashes
    weights: Floats  # how much sharing each word says, from its form alone
    breaks: Ints  # before each word, and after the last
    vocabulary: list[str]  # the distinct words as written
    entries: Ints  # each word's place in the vocabulary

    def __len__(self) -> int:
        return len(self.stems)

    @cached_property
    def sentences(self) -> Ints:
        """The first word of each sentence, then the number of words."""
        return group_sentences(self.breaks)

    @cached_property
    def sentence_of(self) -> Ints:
        lengths = np.diff(self.sentences)
        return np.repeat(np.arange(len(lengths), dtype=np.int32), lengths)

    @cached_property
    def is_content(self) -> Bools:
        return self.weights > np.float32(STOP_WEIGHT)

    def span(self, words: WordRange) -> Span:
        """The characters of a range of words, with the punctuation that belongs to them."""
        start, end = int(self.starts[words.start]), int(self.ends[words.end - 1])
        if start and self.text[start - 1] in _OPENING:
            start -= 1
        return Span(start, _CLOSING.match(self.text, end).end())  # type: ignore[union-attr]

    def words_in(self, characters: Span) -> WordRange:
        """The range of words that start within these characters."""
        return WordRange(
            *self.starts.searchsorted(np.array(characters, self.starts.dtype)).tolist()
        )

    def words_of(self, sentences: SentenceRange) -> WordRange:
        return WordRange(int(self.sentences[sentences.start]), int(self.sentences[sentences.end]))

    def sentences_of(self, words: WordRange) -> SentenceRange:
        first, last = self.sentence_of[[words.start, words.end - 1]].tolist()
        return SentenceRange(first, last + 1)

    def sentences_in(self, words: WordRange) -> list[WordRange]:
        """A range of words, cut where sentences start."""
        inner = self.sentences[slice(*self.sentences.searchsorted([words.start + 1, words.end]))]
        bounds = [words.start, *inner.tolist(), words.end] if words.length else []
        return [WordRange(start, end) for start, end in pairwise(bounds)]

    def wording(self, words: WordRange) -> str:
        return self.wording_at(self.span(words))

    def wording_at(self, characters: Span) -> str:
        """As a model should read it: on one line and undisguised, with offsets unchanged."""
        return characters.of(self._unmasked).replace("\n", " ")

    @cached_property
    def sentence_wordings(self) -> list[str]:
        return [self.wording(words) for words in self.sentences_in(WordRange(0, len(self)))]

    def spellings(self, words: WordRange) -> list[str]:
        return [self.normalised[entry] for entry in self.entries[words.start : words.end].tolist()]

    @cached_property
    def normalised(self) -> list[str]:
        """The vocabulary in one spelling."""
        return [word.lower() if word.isascii() else normalise(word) for word in self.vocabulary]

    def without(self, dropped: Bools) -> "Words":
        """The other words, which keep their offsets. A gap is at least a sentence break."""
        if not dropped.any():
            return self
        kept = np.flatnonzero(~dropped)
        gaps = np.append(dropped * np.uint8(Break.SENTENCE), np.uint8(0))
        breaks = np.maximum.reduceat(np.maximum(self.breaks, gaps), np.append(0, kept + 1))
        rows = ("starts", "ends", "stems", "weights", "entries")
        return replace(self, breaks=breaks, **{name: getattr(self, name)[kept] for name in rows})

    @cached_property
    def _unmasked(self) -> str:
        return unmask(self.text)


@lru_cache(4)  # one text is often compared with several in a row
def prepare(text: str, language: str | None = None) -> Words:
    words = split_words(text)
    language = language or detect_language(words.written)
    places = {word: place for place, word in enumerate(dict.fromkeys(words.written))}
    entries = np.fromiter(map(places.__getitem__, words.written), np.int32, len(words.written))
    table = np.frombuffer(b"".join([_entry(word, language) for word in places]), _ENTRY)
    stems = table["stem"][entries]
    # One character says little where there are no spaces, so it stands with the next.
    paired = np.flatnonzero(table["unspaced"][entries[:-1]] & (words.ends[:-1] == words.starts[1:]))
    stems[paired] = stems[paired] * MULTIPLIER + stems[paired + 1]
    weights, breaks = table["weight"][entries], find_breaks(text, words)
    return Words(
        text, language, words.starts, words.ends, stems, weights, breaks, list(places), entries
    )


@lru_cache(maxsize=1 << 18)
def _entry(written: str, language: str) -> bytes:
    word = normalise(written)
    unspaced = bool(_UNSPACED.match(word))
    if unspaced:
        weight = 0.45 if _IDEOGRAPH.match(word) else 0.2
    elif word in stop_words(language) or len(word) < 2:
        weight = STOP_WEIGHT
    else:
        weight = 0.6 if word.isdigit() else min(1.0, 0.4 + 0.08 * len(word))
    stem = stemmer(language)(word.replace("'", "")).encode(errors="replace")
    return blake2b(stem, digest_size=8).digest() + struct.pack("=f?", weight, unspaced)
