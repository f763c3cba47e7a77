"""The stretches of one text that are marked, and how they are shared among chains of links."""

from itertools import pairwise, starmap
from typing import NamedTuple

import numpy as np

from corpora.spans import SentenceRange, WordRange
from plagscan.analysis.layout import paragraphs
from plagscan.arrays import Bools, Floats, Ints, runs
from plagscan.text.sentences import Break
from plagscan.text.words import Words

# Of a word's chance to belong to a passage: within a stretch, and at its ends.
FAINTEST, EDGE = 0.15, 0.4
SURE = 0.7  # a paragraph's mean chance
FEWEST_WORDS = 6
REACH = 6  # sentences between two links of one chain
FREE, LITERAL = 0.1, 0.5  # shares of copied words
SHORTEST_PARAGRAPH = 8  # words; a shorter one may be a heading or a formula


class Marks(NamedTuple):
    """For each word of one text, the chances that it is in a passage, and in a summary."""

    text: Words
    inside: Floats
    summary: Floats
    copied: Floats  # 1 in a run of words that the other text has too
    is_skimmed: bool = False  # a faint mark then says little, as a rewording is often unseen

    def mean(self, words: WordRange) -> float:
        return float(self.inside[slice(*words)].mean())

    def certainty(self, words: WordRange) -> float:
        """The log odds beyond 20 to 1, summed: unlike the mean, no further word lowers it."""
        chances = self.inside[slice(*words)]
        return float(np.log(np.maximum(chances / (1.0001 - chances) / 20, 1)).sum())

    def are_of_two_kinds(self, one: WordRange, other: WordRange) -> bool:
        """A sure or a literal copy must not vouch for the text beside it."""
        fainter, surer = sorted(map(self.mean, (one, other)))
        freer, closer = sorted(self.copied[slice(*words)].mean() for words in (one, other))
        differ = fainter <= SURE < surer or (freer < FREE and closer > LITERAL)
        return bool(differ and not self.is_skimmed)

    def is_long_enough(self, words: WordRange) -> bool:
        return words.length >= min(FEWEST_WORDS, len(self.text))


class Stretches:
    def __init__(self, marks: Marks, answered: Ints) -> None:
        """`answered` are the sentences that have a counterpart in the other text."""
        self._text, self.words = marks.text, _marked(marks, answered)
        self.owners = _owners(marks.text, self.words)
        self.summary_chances = [marks.summary[slice(*words)].mean() for words in self.words]
        self._claims = np.full(len(self.owners), -1)

    def are_near(self, some: Ints, others: Ints) -> Bools:
        is_one_stretch = self.owners[some] == self.owners[others]
        return np.asarray(is_one_stretch & (np.abs(some - others) <= REACH))

    def is_free(self, sentences: SentenceRange) -> bool:
        return bool((self._claims[slice(*sentences)] < 0).mean() >= 0.5)

    def claim(self, sentences: SentenceRange, chain: int) -> None:
        claims = self._claims[slice(*sentences)]
        claims[claims < 0] = chain

    def shares(self) -> dict[int, WordRange]:
        """By chain. Marked words that none has claimed go to a neighbour in their stretch."""
        text, claimed = self._text, np.flatnonzero(self._claims >= 0)
        shares: dict[int, WordRange] = {}
        for number, (start, last) in enumerate(self.words):
            ours = claimed[self.owners[claimed] == number].tolist()
            for sentence, following in zip(ours, [*ours[1:], None], strict=False):
                end = last if following is None else _border(text, sentence, following)
                chain = int(self._claims[sentence])
                shares[chain] = WordRange(shares[chain].start if chain in shares else start, end)
                start = end
        return shares


def _border(text: Words, sentence: int, following: int) -> int:
    """The word at the strongest break between two sentences."""
    starts = text.sentences[sentence + 1 : following + 1]
    return int(starts[text.breaks[starts].argmax()])


def _marked(marks: Marks, answered: Ints) -> list[WordRange]:
    """In a close reading no limit depends on other marks, so a surer one never removes them."""
    found = []
    for first, last in runs((marks.inside > FAINTEST) & _may_be_marked(marks.text, answered)):
        chances = marks.inside[first:last]
        likely = np.flatnonzero(chances > (chances.max() / 2 if marks.is_skimmed else EDGE))
        if len(likely):
            start, end = first + int(likely[0]), first + int(likely[-1]) + 1
            reach = min(SHORTEST_PARAGRAPH, (end - start + 1) // 2)
            found.append(WordRange(_edge(marks, start, reach), _edge(marks, end, -reach)))
    return [
        part for words in filter(marks.is_long_enough, found) for part in _by_kind(marks, words)
    ]


def _may_be_marked(text: Words, answered: Ints) -> Bools:
    """Marks spill over from copied neighbours, so a paragraph needs a counterpart of its own."""
    paragraph_of = np.cumsum(text.breaks[:-1] == Break.PARAGRAPH)
    allowed = np.bincount(paragraph_of) < SHORTEST_PARAGRAPH
    allowed[paragraph_of[np.isin(text.sentence_of, answered)]] = True
    return np.asarray(allowed[paragraph_of])


def _edge(marks: Marks, edge: int, reach: int) -> int:
    """A few words beyond the end of a sentence or a paragraph are spill, unless they are copied."""
    places = np.arange(edge, edge + reach, np.sign(reach))
    strongest = int(places[marks.text.breaks[places].argmax()])
    is_copied = marks.copied[slice(*sorted((edge, strongest)))].any()
    return edge if is_copied or marks.text.breaks[strongest] < Break.SENTENCE else strongest


def _by_kind(marks: Marks, words: WordRange) -> list[WordRange]:
    whole = [one for one in paragraphs(marks.text, words) if one.length >= SHORTEST_PARAGRAPH]
    cuts = [two[1].start for two in pairwise(whole) if marks.are_of_two_kinds(*two)]
    return [*starmap(WordRange, pairwise([words.start, *cuts, words.end]))]


def _owners(text: Words, stretches: list[WordRange]) -> Ints:
    """For each sentence, the stretch that has most of it, or -1."""
    owners, most = np.full(len(text.sentences) - 1, -1), np.zeros(len(text.sentences) - 1)
    for number, words in enumerate(stretches):
        sentences, counts = np.unique(text.sentence_of[slice(*words)], return_counts=True)
        won = counts > most[sentences]
        owners[sentences[won]], most[sentences[won]] = number, counts[won]
    return owners
