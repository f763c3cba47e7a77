"""What other texts say about one: the evidence is what two texts share that the rest do not."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from corpora.documents import author
from frames.word_vectors import unit_rows
from plagscan.analysis.analysis import Analysis
from plagscan.arrays import Bools, Floats, Hashes, Ints
from plagscan.text.words import Words

HALF_STRENGTH = 4  # so many bystanders count for half as much as a whole class
_SAMPLE = 100  # texts that stand for a larger class
_SAMPLE_SENTENCES = 80  # of each
_OTHER_TOPIC, _SAME_TOPIC = 0.1, 0.25  # cosines between two texts' key words
_USUAL_ALONE = 0.4
_COPY = 0.9  # a cosine so high says nothing about the topic


class Context(NamedTuple):
    """Its figures are scaled by `strength`, so they fade away as the class gets smaller."""

    strength: float  # from 0, with no bystanders, toward 1
    on_topic: float  # how far they write on its topic: if they do not, their silence says nothing
    usual: Floats  # for each sentence, how well the nearest bystanders match it
    typical: Floats  # and how well the middle one does
    common: Floats  # for each word, the share of bystanders who use it

    @classmethod
    def of_nobody(cls, text: Words) -> "Context":
        sentences = np.zeros(len(text.sentences) - 1, np.float32)
        return cls(0.0, 0.0, sentences, sentences, np.zeros(len(text), np.float32))


class Peers:
    """A sample of the texts that one is held against: the class, or the sources."""

    def __init__(self, members: Sequence[Analysis]) -> None:
        self._contexts: dict[Analysis, Context] = {}
        # Chosen by content, so that neither file names nor a late submission change it much.
        encoded = (text for text in members if text.encoding)
        chosen = sorted(encoded, key=lambda text: int(text.words.stems.sum()))[:_SAMPLE]
        whole = [text.encoding.sentences for text in chosen if text.encoding]
        samples = [rows[:: len(rows) // _SAMPLE_SENTENCES + 1] for rows in whole]
        self._vectors = np.concatenate(samples or [np.zeros((0, 1), np.float32)])
        self._starts = np.cumsum([0, *map(len, samples)])[:-1]
        self._owners = [author(text.document) for text in chosen]
        self._keys = [_key_words(text.words) for text in chosen]
        terms = np.concatenate([np.zeros(1, np.uint64), *(terms for terms, _ in self._keys)])
        self._terms, self._users = np.unique(terms, return_counts=True)

    def beyond_usual(self, texts: Sequence[Analysis]) -> dict[int, tuple[Floats, Floats]]:
        """For a search, by each encoded text's place: its sentences' centred vectors, and the
        cosine that each usually gets."""
        return {
            at: self._beyond_usual(text, text.encoding.sentences)
            for at, text in enumerate(texts)
            if text.encoding
        }

    def _beyond_usual(self, text: Analysis, sentences: Floats) -> tuple[Floats, Floats]:
        vectors = self.centred(sentences)
        bystanders = self._bystanders(text)
        usual = (
            _usual(self._matches(text, vectors, self._centred)) if bystanders else vectors[:, 0] * 0
        )
        strength = _strength(bystanders)
        return vectors, strength * usual + (1 - strength) * _USUAL_ALONE

    def centred(self, vectors: Floats) -> Floats:
        """Unit vectors less what the peers have in common. An unread sentence's stays zero."""
        return unit_rows((vectors - self._centre) * vectors.any(axis=1, keepdims=True))

    @cached_property
    def _centre(self) -> Floats:
        mean = self._vectors.sum(axis=0) / max(1, len(self._vectors))
        return np.asarray(mean * _strength(len(self._owners)))

    @cached_property
    def _postings(self) -> tuple[Ints, Floats, Ints]:
        """A row for each term of each peer: its place among all terms, its weight, and the peer."""
        terms, weights = map(np.concatenate, zip(*self._keys, strict=True))
        owners = np.arange(len(self._keys)).repeat([len(some) for some, _ in self._keys])
        return self._terms.searchsorted(terms), weights, owners

    @cached_property
    def _centred(self) -> Floats:
        return self.centred(self._vectors)

    def _bystanders(self, text: Analysis) -> int:
        """Neither the text's own author nor its partner."""
        return max(0, len(self._owners) - self._owners.count(author(text.document)) - 1)

    def context(self, text: Analysis) -> Context:
        if text not in self._contexts:
            self._contexts[text] = self._context(text)
        return self._contexts[text]

    def _strangers(self, text: Analysis) -> Bools:
        own = author(text.document)
        return np.array([owner != own for owner in self._owners])

    def _look_up(self, terms: Hashes) -> tuple[Ints, Bools]:
        """Each one's place among the peers' terms, and whether it is really there."""
        places = self._terms.searchsorted(terms).clip(max=len(self._terms) - 1)
        return places, self._terms[places] == terms

    def _on_topic(self, text: Analysis) -> float:
        terms, weights = _key_words(text.words)
        places, is_known = self._look_up(terms)
        ours = np.bincount(places, weights * is_known, len(self._terms))
        theirs, their_weights, owners = self._postings
        cosines = np.bincount(owners, ours[theirs] * their_weights).astype(np.float32)
        (usual,) = _usual(np.sort(cosines[None, self._strangers(text)]))
        return float(np.interp(usual, (_OTHER_TOPIC, _SAME_TOPIC), (0, 1)))

    def _matches(self, text: Analysis, vectors: Floats, others: Floats) -> Floats:
        """For each sentence, each peer's best cosine, lowest first."""
        strangers = self._strangers(text)
        best = np.maximum.reduceat(vectors @ others.T, self._starts, axis=1)[:, strangers]
        return np.sort(np.where(best > _COPY, 0, best), axis=1)

    def _context(self, text: Analysis) -> Context:
        bystanders = self._bystanders(text)
        if not bystanders or not text.encoding:
            return Context.of_nobody(text.words)
        matches = self._matches(text, text.encoding.sentences, self._vectors)
        usual, typical = _usual(matches), matches[:, (bystanders - 1) // 2]
        places, is_known = self._look_up(text.words.terms)
        users = self._users[places] * is_known
        others = np.maximum(users - len(self._owners) + bystanders, 0)
        common = others.astype(np.float32) / bystanders
        strength = _strength(bystanders)
        on_topic = strength * self._on_topic(text)
        return Context(strength, on_topic, usual * strength, typical * strength, common * strength)


def _key_words(text: Words) -> tuple[Hashes, Floats]:
    """Its distinct terms, and a unit vector in which the long and repeated ones weigh most."""
    terms, firsts, counts = np.unique(text.terms, return_index=True, return_counts=True)
    return terms, unit_rows((text.weights * text.is_content)[firsts] ** 3 * counts**1.5)


def _usual(matches: Floats) -> Floats:
    """The mean match by the best tenth of the peers, but for the best, who may have copied."""
    return np.asarray(matches[:, -max(2, matches.shape[1] // 10) - 1 : -1].mean(axis=1))


def _strength(bystanders: int) -> float:
    return bystanders / (bystanders + HALF_STRENGTH)
