"""Runs situations through the pipeline, for the pairs that it would align and their truth."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from corpora.documents import Document
from corpora.spans import WordRange
from frames.encoder import Encoder, Vectors, Wording
from plagscan.alignment.candidate import CandidatePair
from plagscan.alignment.side import View
from plagscan.alignment.views import same_place
from plagscan.pipeline import Purpose, Request, retrieve
from plagscan.running.workers import Workers
from plagscan.settings import Settings
from plagscan.tiling.greedy import tile_hashes
from training.judge.planting import Situation
from training.judge.stages import Case, Lesson

# Copying is common among these situations and rare in life, so a false passage weighs more.
USUAL_CAUTION = 5.0
CAUTION = {
    **{"pair": 2.0, "written pair": 2.0, "excerpt": 2.0},  # honest ones outnumber the copies
    **{"small class": 6.0, "class": 3.5, "cohort": 15.0},  # a class has many honest pairs already
    **{"exam-answers": 80.0, "worksheets": 30.0, "agreeing": 3.0},
    **{"pan13": 1.5, "pan25": 1.0, "arabic": 1.0},
}
SHARED_WORDING = 12  # words in a row that honest texts do have in common, from a reading perhaps
REALLY_COPIED = 30  # such words in all: the essays are real, so some did copy


class Example(NamedTuple):
    pair: CandidatePair  # in order
    cases: list[Case]
    shared: list[Case]  # verbatim, but no case
    row: str
    topic: str
    kind: str  # of the copy, if any

    def lesson(self, view: View) -> Lesson:
        def seen(cases: list[Case]) -> list[Case]:
            moved = [
                (
                    same_place(a, self.pair.a.words, view.a.words),
                    same_place(b, self.pair.b.words, view.b.words),
                )
                for a, b in cases
            ]
            return [(a, b) for a, b in moved if a.length and b.length]

        caution = CAUTION.get(self.row, USUAL_CAUTION)
        return Lesson(view, seen(self.cases), seen(self.shared), caution, self.topic)


class Remembering:
    """An encoder that reads each sentence once, as the same ones come back in class after class."""

    def __init__(self, encoder: Encoder) -> None:
        self.width, self.obstacle, self._encoder = encoder.width, encoder.obstacle, encoder
        self.known: dict[Wording, Vectors] = {}

    @cached_property
    def name(self) -> str:
        return self._encoder.name

    def encode(self, sentence: Wording) -> Vectors:
        if sentence not in self.known:
            self.known[sentence] = self._encoder.encode(sentence)
        return self.known[sentence]


def examples(situation: Situation, purpose: Purpose, encoder: Encoder) -> Iterator[Example]:
    documents = [Document(name, text, name) for name, text in situation.essays.items()]
    documents += [
        Document(name, text, name, "source") for name, text in (situation.sources or {}).items()
    ]
    copies = defaultdict(list)
    for copy in situation.copies:
        copies[frozenset((copy.copier, copy.source))].append(copy)
    unjudged = set(map(frozenset, situation.unjudged)) - copies.keys()
    settings = Settings(jobs=1)
    with Workers(settings) as workers:
        pairs = retrieve(
            Request(purpose._replace(remembers=False), documents, encoder=encoder),
            settings,
            workers,
        ).pairs
    for pair in (pair if pair.is_in_order else pair.flipped() for pair in pairs):
        a, b = pair.a.words, pair.b.words
        names = frozenset(text.document.name for text in pair[:2])
        if names in unjudged or not len(a):
            continue
        cases = [
            (a.words_in(copy.span), b.words_in(copy.source_span))
            if copy.copier == pair.a.document.name
            else (a.words_in(copy.source_span), b.words_in(copy.span))
            for copy in copies[names]
        ]
        shared = [
            (WordRange(i, i + length), WordRange(j, j + length))
            for i, j, length in (
                tile_hashes(a.stems, b.stems, SHARED_WORDING) if purpose.excludes else ()
            )
            if not any(WordRange(i, i + length).overlap(case[0]) for case in cases)
        ]
        if sum(words.length for words, _ in shared) < REALLY_COPIED:
            kind = copies[names][0].kind if cases else ""
            cases = [case for case in cases if min(words.length for words in case) >= 8]
            if cases or not kind:
                yield Example(pair, cases, shared, situation.row, situation.topic, kind)
