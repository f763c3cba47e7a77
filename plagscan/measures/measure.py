"""A loaded method: it sends each pair to the scorer for its languages and remembers sentences."""

import json
from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache
from typing import Any

import numpy as np

from frames.runtime import WEIGHTS
from plagscan.arrays import Floats
from plagscan.measures.scoring import Comparison, Scorer, Scorers
from plagscan.measures.sentence import Sentence, read_sentence

THRESHOLDS = WEIGHTS / "similarity_thresholds.json"
WORDS_AT_ONCE = 20_000
REMEMBERED_WORDS = 60_000  # `auto` keeps 2 kB for each
REMEMBERED_SENTENCES = 10_000

Load = Callable[[], Scorer[Any]]
SentencePair = tuple[Sentence, Sentence]


class Measure:
    def __init__(self, method: str, variant: str, scorers: Scorers) -> None:
        self.method, self.variant, self._scorers = method, variant, scorers
        self._loaded: Callable[[Load], Scorer[Any]] = cache(lambda load: load())
        self._read = lru_cache(REMEMBERED_SENTENCES)(read_sentence)
        self._analyses: dict[tuple[Load, str, str], Any] = {}
        self._words = 0

    @property
    def threshold(self) -> float:
        """From here up, two sentences count as the same; few on one topic reach it by chance."""
        return _thresholds()["strict"][f"{self.method}/{self.variant}"]

    @property
    def verdict_threshold(self) -> float | None:
        """The most accurate same-or-different threshold, if the method's paper gives verdicts."""
        return _thresholds()["verdict"].get(f"{self.method}/{self.variant}")

    def knows(self, language: str) -> bool:
        """Whether the method is meant for this language, perhaps with an extra."""
        other, languages = self._scorers.other, self._scorers.languages
        return language == "en" or (other is not None and language in (languages or [language]))

    def score(self, pairs: Sequence[tuple[str, str]]) -> Floats:
        """Scores in 0..1. A sentence in a language that it cannot read matches nothing."""
        sentences = [(self._read(a), self._read(b)) for a, b in pairs]
        readable = [all(self.knows(side.language) for side in pair) for pair in sentences]
        comparisons = self.compare([p for p, ok in zip(sentences, readable, strict=True) if ok])
        scores = np.zeros(len(pairs))
        scores[readable] = [comparison.score for comparison in comparisons]
        return scores

    def compare(self, pairs: Sequence[SentencePair]) -> Iterator[Comparison]:
        """Text without words scores 0, and the same text twice scores 1."""
        for batch in _batches(pairs):
            self._analyse(batch)
            for a, b in batch:
                if not (a.words and b.words):
                    yield Comparison(0.0, ())
                    continue
                load = self._scorer_for(a, b)
                first, second = (self._analyses[load, s.text, s.language] for s in (a, b))
                score, pairings = self._loaded(load).compare(first, second)
                same = a.text.casefold().split() == b.text.casefold().split()
                yield Comparison(1.0 if same else min(1.0, max(0.0, score)), pairings)

    def _scorer_for(self, a: Sentence, b: Sentence) -> Load:
        english, other = self._scorers.english, self._scorers.other
        return english if a.language == b.language == "en" or other is None else other

    def _analyse(self, pairs: Sequence[SentencePair]) -> None:
        if self._words > REMEMBERED_WORDS:
            self._analyses, self._words = {}, 0
        wanted = {
            (self._scorer_for(a, b), side.text, side.language): side
            for a, b in pairs
            if a.words and b.words
            for side in (a, b)
        }
        missing = [key for key in wanted if key not in self._analyses]
        for load in {key[0] for key in missing}:
            keys = [key for key in missing if key[0] is load]
            sentences = [wanted[key] for key in keys]
            self._analyses.update(zip(keys, self._loaded(load).analyse(sentences), strict=True))
            self._words += sum(len(sentence.words) for sentence in sentences)


def _batches(pairs: Sequence[SentencePair]) -> Iterator[Sequence[SentencePair]]:
    start = words = 0
    for end, (a, b) in enumerate(pairs, 1):
        words += len(a.words) + len(b.words)
        if words >= WORDS_AT_ONCE or end == len(pairs):
            yield pairs[start:end]
            start, words = end, 0


@cache
def _thresholds() -> dict[str, dict[str, float]]:
    return dict(json.loads(THRESHOLDS.read_bytes()))
