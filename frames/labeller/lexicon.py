"""Which words can evoke which frames, how often they did, and each frame's roles."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import accumulate
from math import log1p
from typing import NamedTuple

import numpy as np

from frames.labeller.words import Array, Word

LONGEST_FORM = 4  # words
PARTS_OF_SPEECH = ("v", "n", "a", "adv", "prep", "num", "idio", "scon", "c", "art", "intj", "pron")


class Sense(NamedTuple):
    """A lexical unit that a form may stand for, with the times that it was annotated."""

    frame: int
    part_of_speech: int
    form_in_text: int = 0
    form_in_exemplars: int = 0
    unit_in_text: int = 0
    unit_in_exemplars: int = 0


@dataclass(frozen=True)
class Entry:
    """What is known of a form: the times that it was met in annotated text, and its senses."""

    met: int
    senses: Sequence[Sense]

    @cached_property
    def hits(self) -> int:
        return sum(sense.form_in_text for sense in self.senses)

    @cached_property
    def rate(self) -> float:
        """How often it was a target."""
        return (self.hits + 1) / (max(self.met, self.hits) + 2)

    @cached_property
    def record(self) -> tuple[float, ...]:
        return log1p(self.hits) / 2, log1p(max(0, self.met - self.hits)) / 2, self.rate

    @cached_property
    def rows(self) -> Array:
        """For each sense: a 1 that padding lacks, its frame and part of speech, and evidence."""
        rows = [
            [1, *sense[:2], *[log1p(n) / 2 for n in sense[2:]], sense[2] / (self.hits + 1)]
            for sense in self.senses
        ]
        return np.array(rows, np.float32)


class Candidate(NamedTuple):
    """Words that may be a target."""

    first: int
    last: int
    entry: Entry


@dataclass(frozen=True)
class Lexicon:
    """`forms` maps inflected words to "times met,sense,sense", each sense a row of numbers.

    Entries stay strings until they are needed, which makes loading several times faster.
    """

    frames: list[str]
    roles: list[list[str]]
    forms: dict[str, str]

    @cached_property
    def numbers(self) -> dict[str, int]:
        return {name: number for number, name in enumerate(self.frames)}

    @cached_property
    def first_role(self) -> list[int]:
        """Roles are numbered through all frames; this is where each frame's numbers start."""
        return [0, *accumulate(map(len, self.roles))]

    def look_up(self, words: Sequence[Word], first: int, last: int) -> Candidate | None:
        entry = self.forms.get(form_of(words[first : last + 1]))
        return Candidate(first, last, _parse(entry)) if entry else None

    def candidates(self, words: Sequence[Word], least_rate: float = 0) -> list[Candidate]:
        found = []
        for first, word in enumerate(words):
            form, last = word.form, first
            while True:
                if (entry := self.forms.get(form)) and _parse(entry).rate >= least_rate:
                    found.append(Candidate(first, last, _parse(entry)))
                last += 1
                if last == len(words) or form not in self._beginnings:
                    break
                form += " " + words[last].form
        return found

    @cached_property
    def _beginnings(self) -> set[str]:
        """The words that a longer form starts with."""
        phrases = [form.split(" ") for form in self.forms if " " in form]
        return {" ".join(p[:n]) for p in phrases for n in range(1, min(len(p), LONGEST_FORM))}


@cache
def _parse(entry: str) -> Entry:
    met, *senses = entry.split(",")
    return Entry(int(met), [Sense(*map(int, sense.split())) for sense in senses])


def form_of(words: Sequence[Word]) -> str:
    return " ".join([word.form for word in words])


def candidate_inputs(candidates: Sequence[Candidate]) -> dict[str, Array]:
    tables = [entry.rows for _, _, entry in candidates]
    senses = np.zeros((len(tables), max(map(len, tables)), tables[0].shape[1]), np.float32)
    for number, rows in enumerate(tables):
        senses[number, : len(rows)] = rows
    records = [(*entry.record, last - first) for first, last, entry in candidates]
    return {
        "spans": np.array([candidate[:2] for candidate in candidates], np.int64),
        "records": np.array(records, np.float32),
        "senses": senses,
    }
