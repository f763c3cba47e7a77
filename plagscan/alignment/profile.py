"""What the judge needs to know about one text, worked out when first asked for."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from corpora.spans import Span
from frames.encoder import DIMENSIONS, encoder
from frames.word_vectors import unit_rows, word_vectors
from plagscan.arrays import Bools, Floats, Hashes, Ints, ngrams
from plagscan.text.prepared import Prepared

_KNOWN: dict[str, bytes] = {}  # a word's vector, rarity and familiarity, in 127ths
_MOST_KNOWN = 300_000
_FAMILIAR_SHARE = 0.6  # English sentences have about 0.9, Spanish or French ones 0.4


class Postings(NamedTuple):
    """Each distinct (term, sentence), sorted by term."""

    terms: Hashes
    sentences: Ints
    weights: Floats
    spread: Ints  # how many sentences have the term


@dataclass(frozen=True)
class Context:
    """What the rest of the class says about a text."""

    centre: Floats  # the class's mean sentence vector
    usual: Floats  # how well each sentence is matched by classmates in general
    common: Floats  # for each word, the share of classmates who use it


class Profile:
    def __init__(self, text: Prepared) -> None:
        self.text = text
        self.english = text.language == "en"
        self.context: Context | None = None

    def __len__(self) -> int:
        """The number of sentences."""
        return len(self.lengths)

    @property
    def bounds(self) -> Ints:
        return self.text.sentences

    @cached_property
    def lengths(self) -> Ints:
        return np.diff(self.bounds)

    @cached_property
    def is_encoded(self) -> Bools:
        return np.zeros(len(self), bool)

    @cached_property
    def sentence_of(self) -> Ints:
        return np.repeat(np.arange(len(self), dtype=np.int32), self.lengths)

    def words_of(self, sentences: Span) -> Span:
        return Span(int(self.bounds[sentences.start]), int(self.bounds[sentences.end]))

    def sentences_of(self, words: Span) -> Span:
        return Span(int(self.sentence_of[words.start]), int(self.sentence_of[words.end - 1]) + 1)

    @cached_property
    def stems(self) -> Postings:
        content = self.text.is_content
        return _postings(
            self.text.stems[content], self.sentence_of[content], self.text.weights[content]
        )

    @cached_property
    def bigrams(self) -> Postings:
        weights = self.text.weights[1:] + self.text.weights[:-1]
        return _postings(ngrams(self.text.stems, 2), self.sentence_of[:-1], weights)

    @cached_property
    def _vocabulary(self) -> Ints:
        return _look_up(self.text.normalised)

    @cached_property
    def readable(self) -> Bools:
        """Sentences in English: an essay may quote other languages, which our models misjudge."""
        familiar = self._vocabulary[self.text.entries, -1]
        return np.asarray(
            np.add.reduceat(familiar, self.bounds[:-1], dtype=np.int32) + 1
            >= _FAMILIAR_SHARE * self.lengths
        )

    def static(self, words: Ints) -> Floats:
        """Vectors of these words out of context. A rarer word has a longer one."""
        rows = self._vocabulary[self.text.entries[words]]
        scale = (rows[:, -2] / np.float32(127)) ** 2 * self.readable[self.sentence_of[words]]
        return np.asarray(rows[:, :-2] * (scale / np.float32(127))[:, None])

    @cached_property
    def static_sentences(self) -> Floats:
        words = self.text.is_content.copy()
        words[self.bounds[:-1]] = True  # so that no sentence is empty
        firsts = np.cumsum(words)[self.bounds[:-1]] - 1
        return unit_rows(np.add.reduceat(self.static(np.flatnonzero(words)), firsts))

    @cached_property
    def encoded(self) -> Ints:
        """The encoder's vector for each word; zero until its sentence is encoded."""
        return np.zeros((len(self.text), DIMENSIONS), np.int8)

    def vectors(self, words: Ints, encoded: bool) -> Floats:
        return self.encoded[words].astype(np.float32) if encoded else self.static(words)

    def encode(self, sentences: Span) -> None:
        for sentence in range(*sentences):
            if not self.is_encoded[sentence] and self.readable[sentence]:
                start, end = words = self.words_of(Span(sentence, sentence + 1))
                self.encoded[start:end] = encoder().encode(tuple(self.text.spellings(words)))
            self.is_encoded[sentence] = True

    @cached_property
    def encoded_sentences(self) -> Floats:
        """A unit vector for each sentence. This encodes the whole text."""
        self.encode(Span(0, len(self)))
        return unit_rows(np.add.reduceat(self.encoded.astype(np.float32), self.bounds[:-1]))


def centred_on(centre: Floats, vectors: Floats) -> Floats:
    """Unit vectors less what a class has in common. An unread sentence's stays zero."""
    return unit_rows((vectors - centre) * vectors.any(axis=1, keepdims=True))


def _postings(terms: Hashes, sentences: Ints, weights: Floats) -> Postings:
    order = np.argsort(terms, kind="stable")
    terms, sentences = terms[order], sentences[order]
    distinct = np.ones(len(terms), bool)
    distinct[1:] = (terms[1:] != terms[:-1]) | (sentences[1:] != sentences[:-1])
    terms = terms[distinct]
    first = np.ones(len(terms), bool)
    first[1:] = terms[1:] != terms[:-1]
    groups = np.cumsum(first) - 1
    spread = np.bincount(groups)[groups]
    return Postings(terms, sentences[distinct], weights[order][distinct], spread)


def _look_up(words: list[str]) -> Ints:
    """Splitting rare words into pieces is slow, so each process does it once for each word."""
    known = _KNOWN if len(_KNOWN) < _MOST_KNOWN else {}
    if new := [word for word in words if word not in known]:
        table = np.rint(np.column_stack(word_vectors(new)) * 127).astype(np.int8)
        table[:, -1] //= 127
        known.update(zip(new, map(bytes, table), strict=True))
    rows = np.frombuffer(b"".join([known[word] for word in words]), np.int8)
    return rows.reshape(len(words), -1)
