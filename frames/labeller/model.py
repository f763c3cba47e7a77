"""Finds targets, picks their frames and labels their roles, with the shipped networks."""

import json
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from frames.annotation import Frame, Role
from frames.labeller.lexicon import Candidate, Lexicon, candidate_inputs
from frames.labeller.words import Word, encoder_inputs, split_words, windows
from frames.runtime import WEIGHTS, session

# The probabilities that gave the best F1 on FrameNet's development documents.
TARGET_THRESHOLD = 0.15
ROLE_THRESHOLD = 0.35
GROUP = 32  # sentences take each step together, while its weights are in the processor's cache

States = NDArray[np.float32]
Choice = tuple[int, int, int]  # a target's first and last word, and its frame's number


class BuiltInLabeller:
    """Safe to share between threads. Each sentence is read alone, so no other can sway it."""

    def __init__(self, weights: Path = WEIGHTS) -> None:
        self.lexicon = Lexicon(**json.loads((weights / "labeller-lexicon.json").read_bytes()))
        self._pieces = np.load(weights / "labeller-pieces.npy", mmap_mode="r").view(np.ndarray)
        self._frames = session(weights / "labeller-frames.onnx")
        self._roles = session(weights / "labeller-roles.onnx")

    def label(self, sentences: Sequence[str]) -> list[list[Frame]]:
        """Each sentence's frames, in the order of their targets."""
        labelled: list[list[Frame]] = [[] for _ in sentences]
        runs = ((n, words) for n, s in enumerate(sentences) for words in windows(split_words(s)))
        while group := list(islice(runs, GROUP)):
            found = [(n, words, self.lexicon.candidates(words)) for n, words in group]
            read = [(n, words, *self._targets(words, some)) for n, words, some in found if some]
            for n, words, states, targets in read:
                labelled[n] += self.find_roles(words, states, targets)
        return labelled

    def _targets(
        self, words: Sequence[Word], candidates: Sequence[Candidate]
    ) -> tuple[States, list[Choice]]:
        states, chances, frames = self.choose_frames(words, candidates)
        likely = [
            (chance, (candidate.first, candidate.last, frame))
            for candidate, chance, frame in zip(candidates, chances, frames, strict=True)
            if chance > TARGET_THRESHOLD
        ]
        return states, _without_overlap(likely)

    def choose_frames(
        self, words: Sequence[Word], candidates: Sequence[Candidate]
    ) -> tuple[States, list[float], list[int]]:
        """The words' states; each candidate's chance of being a target, and its best frame."""
        inputs = encoder_inputs(words) | candidate_inputs(candidates)
        inputs["pieces"] = self._pieces.take(inputs["pieces"].astype(np.intp), axis=0)
        states, chances, best = self._frames.run(None, inputs)
        frames = [c.senses[sense].frame for c, sense in zip(candidates, best, strict=True)]
        return states, chances.tolist(), frames

    def find_roles(
        self, words: Sequence[Word], states: States, targets: Sequence[Choice]
    ) -> list[Frame]:
        if not targets:
            return []
        inputs = self.lexicon.role_inputs([frame for _, _, frame in targets])
        inputs |= {"words": states, "spans": np.array(targets, np.int64)[:, :2]}
        cells, chances = self._roles.run(None, inputs)
        likely: list[list[tuple[float, Choice]]] = [[] for _ in targets]
        for index in np.flatnonzero(chances > ROLE_THRESHOLD).tolist():
            cell, span = divmod(index, len(words) ** 2)
            target, role = cells[cell].tolist()
            likely[target].append((chances.item(index), (*divmod(span, len(words)), role)))
        frames = []
        for (first, last, frame), fillers in zip(targets, likely, strict=True):
            roles = tuple(
                Role(self.lexicon.roles[frame][role], words[left].start, words[right].end)
                for left, right, role in _without_overlap(fillers)
            )
            name = self.lexicon.frames[frame]
            frames.append(Frame(name, words[first].start, words[last].end, roles))
        return frames


def _without_overlap(scored: Sequence[tuple[float, Choice]]) -> list[Choice]:
    """The likeliest spans that share no word, in the order of the text."""
    kept: list[Choice] = []
    for _, (first, last, label) in sorted(scored, reverse=True):
        if all(last < other[0] or other[1] < first for other in kept):
            kept.append((first, last, label))
    return sorted(kept)
