"""What the trained network says about the roles of every target, for a quicker head to learn."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import torch
from torch import Tensor

from frames.labeller.lexicon import Lexicon
from frames.labeller.words import split_words, windows
from training.labeller.examples import Example, annotated_targets
from training.labeller.framenet import Sentence
from training.labeller.learning import batch_candidates, encode, role_inputs
from training.labeller.network import Network

BATCH_WORDS = 400
LIKELY_TARGET = 0.1
LIKELY_SPAN = 0.02
GOLD = 0.5  # the share of an answer that comes from FrameNet, where it has one


class Lesson(NamedTuple):
    """Sentences with the same number of words, so that nothing is padded."""

    words: Tensor  # the encoder's states, by sentence and word
    rows: Tensor  # each target's sentence
    spans: Tensor
    frames: Tensor
    answers: Tensor  # rows of target, role, first word, last word
    chances: Tensor  # of each answer


def lessons(network: Network, lexicon: Lexicon, sentences: Sequence[Sentence]) -> Iterator[Lesson]:
    by_length = defaultdict(list)
    for sentence in random.Random(0).sample(sentences, len(sentences)):
        for words in windows(split_words(sentence.text)):
            example = Example(
                words, lexicon.candidates(words), annotated_targets(sentence, words, lexicon), ""
            )
            if example.candidates and example.targets:
                by_length[len(words)].append(example)
    for length, examples in by_length.items():
        size = BATCH_WORDS // length
        for at in range(0, len(examples), size):
            yield _lesson(network.eval(), lexicon, examples[at : at + size])


@torch.no_grad()
def _lesson(network: Network, lexicon: Lexicon, batch: Sequence[Example]) -> Lesson:
    words = encode(network, [example.words for example in batch], [0] * len(batch))
    marked = [(row, target) for row, example in enumerate(batch) for target in example.targets]
    taken = {(row, target.first) for row, target in marked}
    targets = [(row, *target[:3]) for row, target in marked]
    targets += [t for t in _likely_targets(network, batch, words) if t[:2] not in taken]
    table = torch.tensor(targets)
    rows, spans, frames = table[:, 0], table[:, 1:3], table[:, 3]
    inputs = role_inputs(lexicon, frames.tolist())
    cells, scores, _ = network.role_head(words, rows, spans, **inputs)

    length = words.shape[1]
    chances = scores.softmax(1)[:, :-1].view(-1, length, length)
    cell, first, last = (chances > LIKELY_SPAN).nonzero().T
    answers = torch.column_stack([cells[cell], first, last])
    finished = [n for n, (_, target) in enumerate(marked) if target.fillers is not None]
    weights = chances[cell, first, last]
    weights[torch.isin(answers[:, 0], torch.tensor(finished))] *= 1 - GOLD
    gold = [(n, *filler) for n in finished for filler in marked[n][1].fillers or ()]
    answers = torch.cat([answers, torch.tensor(gold, dtype=torch.int64).view(-1, 4)])
    weights = torch.cat([weights, torch.full([len(gold)], GOLD)])
    return Lesson(words.half(), rows, spans, frames, answers, weights)


def _likely_targets(
    network: Network, batch: Sequence[Example], words: Tensor
) -> Iterator[tuple[int, int, int, int]]:
    """Each one's sentence, first and last word, and frame."""
    candidates, inputs = batch_candidates(batch, words.shape[1])
    logits, senses, _, _ = network.frame_head(words.flatten(0, 1), **inputs)
    chances, best = logits.sigmoid().tolist(), senses.argmax(1).tolist()
    for (row, candidate), chance, sense in zip(candidates, chances, best, strict=True):
        if chance > LIKELY_TARGET:
            yield row, candidate.first, candidate.last, candidate.entry.senses[sense].frame
