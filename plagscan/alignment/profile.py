"""What the judge needs to know about one text, worked out when first asked for."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from corpora.spans import SentenceRange, WordRange
from frames.encoder import Encoder
from frames.word_vectors import unit_rows
from plagscan.analysis.analysis import Analysis
from plagscan.analysis.encoding import encoding_of, vectors_of, word_vectors
from plagscan.analysis.vocabulary import static_vectors
from plagscan.arrays import Floats, Hashes, Ints, ngrams


class Postings(NamedTuple):
    """Each distinct (term, sentence), sorted by term."""

    terms: Hashes
    sentences: Ints
    weights: Floats
    spread: Ints  # how many sentences have the term


class Profile:
    def __init__(self, analysis: Analysis, encoder: Encoder) -> None:
        self.analysis, self.encoder, self.text = analysis, encoder, analysis.words
        self.english = self.text.language == "en"
        self.context = analysis.encoding.context if analysis.encoding else None
        self.sentence_of = self.text.sentence_of

    def __len__(self) -> int:
        """The number of sentences."""
        return len(self.lengths)

    @property
    def bounds(self) -> Ints:
        return self.text.sentences

    @cached_property
    def lengths(self) -> Ints:
        return np.diff(self.bounds)

    def words_of(self, sentences: WordRange) -> WordRange:
        return self.text.words_of(SentenceRange(*sentences))

    def sentences_of(self, words: WordRange) -> SentenceRange:
        return self.text.sentences_of(words)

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

    def static(self, words: Ints) -> Floats:
        return static_vectors(self.text, words)

    @cached_property
    def static_sentences(self) -> Floats:
        words = self.text.is_content.copy()
        words[self.bounds[:-1]] = True  # so that no sentence is empty
        firsts = np.cumsum(words)[self.bounds[:-1]] - 1
        return unit_rows(np.add.reduceat(self.static(np.flatnonzero(words)), firsts))

    def vectors(self, words: Ints, encoded: bool) -> Floats:
        if not encoded or not len(words):
            return self.static(words) if not encoded else np.zeros((0, self.encoder.width))
        read = WordRange(int(words[0]), int(words[-1]) + 1)
        return vectors_of(self.encoder, self.analysis, read)[words - read.start]

    @cached_property
    def encoded_sentences(self) -> Floats:
        encoding = self.analysis.encoding
        return (encoding or encoding_of(self.text, word_vectors(self.encoder, self.text))).sentences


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
