"""Finds targets, picks their frames and labels their roles, with the shipped network."""

import json
from collections.abc import Iterable, Sequence
from itertools import islice
from operator import itemgetter
from pathlib import Path

import numpy as np

from frames.annotation import Frame, Role
from frames.labeller.lexicon import Candidate, Lexicon, candidate_inputs
from frames.labeller.words import Array, Word, encoder_inputs, split_words, windows
from frames.runtime import WEIGHTS, session

# The probabilities that gave the best F1 on FrameNet's development documents.
TARGET_THRESHOLD = 0.15
ROLE_THRESHOLD = 0.35
HOPELESS = 0.03  # a form that was a target less often than this is not put to the network
GROUP = 32  # sentences take each step together, while what it needs is in the processor's cache

Choice = tuple[float, int, int, int]  # a chance, a first and last word, and what they are


class BuiltInLabeller:
    """Safe to share between threads. Each sentence is read alone, so no other can sway it."""

    def __init__(self, weights: Path = WEIGHTS) -> None:
        self.lexicon = Lexicon(**json.loads((weights / "labeller-lexicon.json").read_bytes()))
        self._pieces = np.load(weights / "labeller-pieces.npy", mmap_mode="r").view(np.ndarray)
        self._network = session(weights / "labeller-network.onnx")

    def label(self, sentences: Sequence[str]) -> list[list[Frame]]:
        """Each sentence's frames, in the order of their targets."""
        labelled: list[list[Frame]] = [[] for _ in sentences]
        runs = ((n, words) for n, s in enumerate(sentences) for words in windows(split_words(s)))
        while group := list(islice(runs, GROUP)):
            asked = [
                (n, words, self._inputs(words, candidates, TARGET_THRESHOLD))
                for n, words in group
                if (candidates := self.lexicon.candidates(words, HOPELESS))
            ]
            answers = [self._network.run(None, inputs) for _, _, inputs in asked]
            for (n, words, _), answer in zip(asked, answers, strict=True):
                targets, frames = self._frames(words, *answer)
                kept = _without_overlap(t for t in targets if t[0] > TARGET_THRESHOLD)
                labelled[n] += [frames[number] for _, _, _, number in kept]
        return labelled

    def label_targets(self, words: Sequence[Word], targets: Sequence[Candidate]) -> list[Frame]:
        """A frame for each of these candidates, however unlikely it is to be a target."""
        return self._frames(words, *self._network.run(None, self._inputs(words, targets, 0)))[1]

    def _inputs(
        self, words: Sequence[Word], candidates: Sequence[Candidate], least: float
    ) -> dict[str, Array]:
        inputs = encoder_inputs(words) | candidate_inputs(candidates)
        inputs["pieces"] = self._pieces[inputs["pieces"]]
        return inputs | {"least": np.array([least], np.float32)}

    def _frames(
        self,
        words: Sequence[Word],
        chances: Array,
        targets: Array,
        role_chances: Array,
        roles: Array,
    ) -> tuple[list[Choice], list[Frame]]:
        """The network's targets, each with the number of its frame in the second list."""
        fillers: list[list[Choice]] = [[] for _ in chances]
        likely = np.greater(role_chances, ROLE_THRESHOLD).nonzero()
        for target, chance, role in zip(
            likely[0].tolist(), role_chances[likely].tolist(), roles[likely].tolist(), strict=True
        ):
            fillers[target].append((chance, *role))
        choices: list[Choice] = []
        frames: list[Frame] = []
        for chance, (first, last, frame), found in zip(
            chances.tolist(), targets.tolist(), fillers, strict=True
        ):
            names = self.lexicon.roles[frame]
            filled = [
                Role(names[role], words[left].start, words[right].end)
                for _, left, right, role in _without_overlap(found)
            ]
            choices.append((chance, first, last, len(frames)))
            name = self.lexicon.frames[frame]
            frames.append(Frame(name, words[first].start, words[last].end, tuple(filled)))
        return choices, frames


def _without_overlap(choices: Iterable[Choice]) -> list[Choice]:
    """The likeliest spans that share no word, in the order of the text."""
    kept, taken = [], 0  # a bit for each word
    for choice in sorted(choices, reverse=True):
        words = (2 << choice[2]) - (1 << choice[1])
        if not taken & words:
            kept.append(choice)
            taken |= words
    return sorted(kept, key=itemgetter(1))
