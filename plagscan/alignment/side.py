"""One text of a pair, as the aligner sees it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from typing import NamedTuple

import numpy as np

from corpora.spans import WordRange
from frames.encoder import Encoder
from plagscan.analysis.analysis import Encoding
from plagscan.analysis.context import Context
from plagscan.analysis.encoding import encoding_of, vectors_of, word_vectors
from plagscan.analysis.static import static_vectors
from plagscan.arrays import Bools, Floats, Hashes, Ints, ngrams
from plagscan.text.sentences import Break
from plagscan.text.words import Words

SAYS_THE_SAME = 0.55  # a cosine


class Postings(NamedTuple):
    """Each distinct term of each sentence, sorted by term."""

    terms: Hashes
    sentences: Ints
    weights: Floats  # less for a term that many of the text's sentences, or many peers, have
    totals: Floats  # for each sentence


@dataclass(frozen=True, eq=False)
class Side:
    words: Words
    sentences: Floats  # unit vectors
    vectors: Callable[[Ints], Floats]  # of any words
    context: Context
    prompted: Bools | None = None  # which words come straight after text that everyone was given
    is_skimmed: bool = False

    def __len__(self) -> int:
        return len(self.sentences)

    def usual(self, words: WordRange) -> float:
        return float(self.context.usual[self.words.sentence_of[slice(*words)]].mean())

    def said_by_most(self, words: WordRange) -> float:
        """How far, over all these words, most of the class says the same."""
        typical = self.context.typical[self.words.sentence_of[slice(*words)]]
        return float((typical - SAYS_THE_SAME * self.context.strength).clip(0).sum())

    def prompts(self, words: WordRange) -> int:
        """How often given text interrupts these words, and so dictates their order."""
        return 0 if self.prompted is None else int(self.prompted[words.start + 1 : words.end].sum())

    @cached_property
    def weights(self) -> Floats:
        """How much sharing each word says."""
        return np.asarray(self.words.weights * (1 - self.context.common))

    @cached_property
    def rarity(self) -> Floats:
        """The same, and less for a word that the text repeats."""
        _, terms, repeats = np.unique(self.words.terms, return_inverse=True, return_counts=True)
        return np.asarray(self.weights / np.sqrt(repeats, dtype=np.float32)[terms])

    @cached_property
    def sizes(self) -> Floats:
        """The weight of each sentence's words."""
        return np.add.reduceat(self.words.weights, self.words.sentences[:-1])

    @cached_property
    def opens(self) -> Floats:
        """Whether each sentence starts a paragraph; and the text's end, which does."""
        return np.asarray(self.words.breaks[self.words.sentences] == Break.PARAGRAPH, np.float32)

    @cached_property
    def bigrams(self) -> Hashes:
        """By their first word."""
        return np.append(ngrams(self.words.stems, 2), self.words.stems[-1:])

    @cached_property
    def postings(self) -> tuple[Postings, Postings]:
        """Of content words, and of bigrams."""
        content, owners = self.words.is_content, self.words.sentence_of
        return (
            self._postings(self.words.terms[content], owners[content], self.weights[content]),
            self._postings(self.bigrams[:-1], owners[:-1], self.weights[1:] + self.weights[:-1]),
        )

    def _postings(self, terms: Hashes, sentences: Ints, weights: Floats) -> Postings:
        order = np.argsort(terms, kind="stable")
        terms, sentences = terms[order], sentences[order]
        is_new = np.ones(len(terms), bool)
        is_new[1:] = terms[1:] != terms[:-1]
        kept = is_new.copy()
        kept[1:] |= sentences[1:] != sentences[:-1]
        groups = np.cumsum(is_new[kept]) - 1
        weights = weights[order][kept] / (1 + np.log(np.bincount(groups)))[groups]
        totals = np.bincount(sentences[kept], weights, len(self)) + 0.5
        return Postings(terms[kept], sentences[kept], weights, totals)


class View(NamedTuple):
    """Two texts as one kind of vector shows them."""

    a: Side
    b: Side
    rivals: float  # the log of how many such pairs were searched: the more, the more look alike
    unread: float = 0.0  # for excerpts, the log of how many times larger the whole pair is

    def flipped(self) -> "View":
        return self._replace(a=self.b, b=self.a)


@lru_cache(4)  # one text is often compared with several in a row
def skimmed(text: Words) -> Side:
    vectors = static_vectors(text)
    return Side(
        text, vectors.of_sentences(text), vectors.of_words, Context.of_nobody(text), is_skimmed=True
    )


def read_closely(
    text: Words,
    encoder: Encoder,
    encoding: Encoding | None = None,
    context: Context | None = None,
    prompted: Bools | None = None,
) -> Side:
    encoding = encoding or encoding_of(text, word_vectors(encoder, text))
    vectors = partial(vectors_of, encoder, text, encoding)
    return Side(text, encoding.sentences, vectors, context or Context.of_nobody(text), prompted)
