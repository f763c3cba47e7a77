"""A text as arrays with a row for each word."""

import struct
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache, partial
from hashlib import blake2b
from itertools import count, pairwise

import numpy as np
import regex
from numpy.typing import NDArray

from corpora.spans import SentenceRange, Span, WordRange
from frames.encoder import Wording
from plagscan.arrays import MULTIPLIER, Bools, Floats, Hashes, Ints
from plagscan.text.foreign import foreign_passages
from plagscan.text.languages import ONLY_ENGLISH, is_stop_word, stem
from plagscan.text.sentences import Break, find_breaks, group_sentences
from plagscan.text.splitting import UNSPACED, normalise, split_words

STOP_WEIGHT = 0.15
_UNSPACED = regex.compile(rf"[{UNSPACED}]")
_IDEOGRAPH = regex.compile(r"\p{Han}")
_CLOSING = regex.compile(r"[\p{P}--[\p{Ps}\p{Pi}]]{0,6}", regex.V1)
_ROWS = "starts", "ends", "stems", "weights", "unspaced", "foreign", "entries"
_OPENING = "\"'([“‘«¿¡$"
_ENTRY = np.dtype(
    [("stem", np.uint64), ("weight", np.float32), ("unspaced", bool), ("english", bool)]
)


@dataclass(frozen=True, eq=False)
class Words:
    text: str
    unmasked: str  # the same, with its disguises undone
    language: str  # of most of it
    starts: Ints
    ends: Ints
    stems: Hashes
    weights: Floats  # how much sharing each word says, from its form alone
    unspaced: Bools  # in a script without spaces, where each character is taken for a word
    foreign: Bools  # in a passage that is not English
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
    def terms(self) -> Hashes:
        """What texts are searched by: stems, but a lone character stands with the next."""
        paired = np.flatnonzero(self.unspaced[:-1] & (self.breaks[1:-1] == Break.NONE))
        terms = self.stems.copy()
        terms[paired] = terms[paired] * MULTIPLIER + terms[paired + 1]
        return terms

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
        return characters.of(self.unmasked).replace("\n", " ")

    def for_encoder(self, words: WordRange) -> Wording:
        span = self.span(words)
        starts, ends = (
            (at[slice(*words)] - span.start).tolist() for at in (self.starts, self.ends)
        )
        spelled, is_english = tuple(self.spellings(words)), not self.foreign[words.start]
        return Wording(
            self.wording_at(span), spelled, tuple(zip(starts, ends, strict=True)), is_english
        )

    @cached_property
    def sentence_wordings(self) -> list[str]:
        return [self.wording(words) for words in self.sentences_in(WordRange(0, len(self)))]

    def spellings(self, words: WordRange) -> list[str]:
        return self.spellings_at(slice(*words))

    def spellings_at(self, places: Ints | slice | list[int]) -> list[str]:
        return [normalise(self.vocabulary[entry]) for entry in self.entries[places].tolist()]

    def without(self, dropped: Bools) -> "Words":
        """The other words, which keep their offsets. A gap is at least a sentence break."""
        if not dropped.any():
            return self
        kept = np.flatnonzero(~dropped)
        gaps = np.append(dropped * np.uint8(Break.SENTENCE), np.uint8(0))
        breaks = np.maximum.reduceat(np.maximum(self.breaks, gaps), np.append(0, kept + 1))
        return replace(self, breaks=breaks, **{name: getattr(self, name)[kept] for name in _ROWS})

    def excerpt(self, words: WordRange) -> "Words":
        """At a cost that does not grow with the rest of the text."""
        rows = {name: getattr(self, name)[slice(*words)] for name in _ROWS}
        breaks = self.breaks[words.start : words.end + 1].copy()
        breaks[[0, -1]] = np.maximum(breaks[[0, -1]], Break.SENTENCE)
        return replace(self, breaks=breaks, **rows)


@lru_cache(4)  # one text is often compared with several in a row
def prepare(text: str, language: str | None = None) -> Words:
    split = split_words(text)
    places = defaultdict[str, int](count().__next__)
    entries = np.fromiter(map(places.__getitem__, split.written), np.int32, len(split.written))
    table, breaks = _table(places, "en")[entries], find_breaks(text, split)
    if language:
        other, foreign = language, np.full(len(entries), language != "en")
    else:
        other, foreign = foreign_passages(split.written, table["english"], group_sentences(breaks))
    weights = table["weight"]
    if foreign.any():
        weights = np.where(foreign, _table(places, other)["weight"][entries], weights)
    if not language:
        language = other if 2 * foreign.sum() > len(foreign) else "en" if places else "und"
    return Words(
        text=text,
        unmasked=split.unmasked,
        language=language,
        starts=split.starts,
        ends=split.ends,
        stems=table["stem"].copy(),
        weights=weights.copy(),
        unspaced=table["unspaced"].copy(),
        foreign=foreign,
        breaks=breaks,
        vocabulary=list(places),
        entries=entries,
    )


def _table(vocabulary: Iterable[str], language: str) -> NDArray[np.void]:
    return np.frombuffer(b"".join(map(_entries(language), vocabulary)), _ENTRY)


@cache
def _entries(language: str) -> Callable[[str], bytes]:
    return lru_cache(1 << 18)(partial(_entry, language=language))


def _entry(written: str, language: str) -> bytes:
    word = normalise(written)
    unspaced = bool(_UNSPACED.match(word))
    if unspaced:
        weight = 0.45 if _IDEOGRAPH.match(word) else 0.2
    elif is_stop_word(word, language) or len(word) < 2:
        weight = STOP_WEIGHT
    else:
        weight = 0.6 if word.isdigit() else min(1.0, 0.4 + 0.08 * len(word))
    digest = blake2b(stem(word).encode(errors="replace"), digest_size=8).digest()
    return digest + struct.pack("=f??", weight, unspaced, word in ONLY_ENGLISH)
