"""Which words can evoke which frames, how often they did, and each frame's roles."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import accumulate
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


class Candidate(NamedTuple):
    """Words that may be a target, and the times that their form was met in annotated text."""

    first: int
    last: int
    met: int
    senses: Sequence[Sense]


@dataclass(frozen=True)
class Lexicon:
    """`forms` maps inflected words to "times met,sense,sense", each sense a row of numbers.

    Entries stay strings until they are needed, which makes loading several times faster.
    """

    frames: list[str]
    roles: list[list[str]]
    forms: dict[str, str]

    @cached_property
    def first_role(self) -> list[int]:
        """Roles are numbered through all frames; this is where each frame's numbers start."""
        return [0, *accumulate(map(len, self.roles))]

    def look_up(self, words: Sequence[Word], first: int, last: int) -> Candidate | None:
        entry = self.forms.get(form_of(words[first : last + 1]))
        return Candidate(first, last, *_parse(entry)) if entry else None

    def candidates(self, words: Sequence[Word]) -> list[Candidate]:
        forms = [word.form for word in words]
        return [
            Candidate(first, last, *_parse(entry))
            for first in range(len(words))
            for last in range(first, min(first + LONGEST_FORM, len(words)))
            if (entry := self.forms.get(" ".join(forms[first : last + 1])))
        ]

    def role_inputs(self, frames: Sequence[int]) -> dict[str, Array]:
        """A row of role numbers for each frame, padded with its last; and the unpadded cells."""
        counts = np.array([len(self.roles[frame]) for frame in frames])[:, None]
        firsts = np.array([self.first_role[frame] for frame in frames])[:, None]
        columns = np.arange(counts.max(), dtype=np.int64)
        return {
            "frames": np.array(frames, np.int64),
            "roles": firsts + np.minimum(columns, counts - 1),
            "cells": np.argwhere(columns < counts).astype(np.int64),
        }


@cache
def _parse(entry: str) -> tuple[int, tuple[Sense, ...]]:
    met, *senses = entry.split(",")
    return int(met), tuple(Sense(*map(int, sense.split())) for sense in senses)


def form_of(words: Sequence[Word]) -> str:
    return " ".join([word.form for word in words])


def candidate_inputs(candidates: Sequence[Candidate]) -> dict[str, Array]:
    """The candidates as arrays, with their senses padded by -1."""
    counts = np.array([len(candidate.senses) for candidate in candidates])
    numbers = [number for c in candidates for sense in c.senses for number in sense]
    senses = np.full((len(counts), counts.max(), len(Sense._fields)), -1, np.int64)
    senses[np.arange(senses.shape[1]) < counts[:, None]] = np.reshape(numbers, (counts.sum(), -1))
    return {
        "spans": np.array([(c.first, c.last) for c in candidates], np.int64),
        "met": np.array([c.met for c in candidates], np.float32),
        "senses": senses,
    }
