"""Batches of passages on one theme, each with its rewrite, and honest rivals for them."""

import random
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from corpora.spans import WordRange
from frames.encoder import Wording
from frames.word_vectors import unit_rows, word_vectors
from plagscan.arrays import Floats
from plagscan.text.words import prepare
from training import material

WORDS_IN_A_BATCH = 2000
RIVALS, NEAREST = 20, 10  # sentences in a batch; each is among so many nearest to an original

Passage = list[Wording]
Reworded = tuple[Passage, Passage]


class Batch(NamedTuple):
    pairs: list[Reworded]
    rivals: list[Wording]

    @property
    def passages(self) -> list[Passage]:
        """Each original, then its rewrite; and last the rivals."""
        return [side for pair in self.pairs for side in pair] + [[rival] for rival in self.rivals]

    @property
    def sentences(self) -> list[Wording]:
        return [sentence for passage in self.passages for sentence in passage]


def sentences_of(text: str, language: str = "en") -> Passage:
    words = prepare(text, language)
    return [words.for_encoder(WordRange(*one)) for one in pairwise(words.sentences.tolist())]


def bag_vectors(passages: list[Passage]) -> Floats:
    bags = (word_vectors([word for one in passage for word in one.words]) for passage in passages)
    vectors = unit_rows(np.array([bag.rarity**2 @ bag.vectors for bag in bags]))
    return unit_rows(vectors - vectors.mean(0))


def written_pairs(data: Path) -> list[Reworded]:
    taken = material.in_situations(data)
    pairs = [
        (rewrite.original, rewrite.text)
        for pattern in ("encoder/sentences-*", "encoder/passages-*")
        for rewrite in material.rewrites(data, pattern)
        if material.gist(rewrite.essay) not in taken
    ]
    pairs += [(row["original"], row["rewrite"]) for row in material.written("encoder/invented-*")]
    invented = (text for row in material.written("encoder/classes.jsonl") for text in row["texts"])
    pairs += [(text["text"], text["rewrite"]) for text in invented]
    return [(sentences_of(original), sentences_of(rewrite)) for original, rewrite in pairs]


def aligned_pairs(original: str, paraphrase: str) -> Iterator[Reworded]:
    """Sentences that are each other's best match, and that differ enough to teach something."""
    first, second = sentences_of(original), sentences_of(paraphrase)
    if min(len(first), len(second)) < 2:
        return
    vectors = bag_vectors([[sentence] for sentence in first + second])
    cosines = vectors[: len(first)] @ vectors[len(first) :].T
    for row, column in enumerate(cosines.argmax(1)):
        a, b = first[row].words, second[column].words
        mutual = cosines[:, column].argmax() == row and cosines[row, column] > 0.4
        if mutual and len({*a} & {*b}) < 0.28 * len({*a, *b}) and 0.65 < len(a) / len(b) < 1.5:
            yield [first[row]], [second[column]]


def batches(data: Path, epochs: int) -> list[Batch]:
    """Written pairs come in every epoch, and those aligned from public paraphrases once."""
    taken, machine = material.in_situations(data), material.machine_essays(data)
    public = [
        pair
        for row in machine + material.crowd_paraphrases(data, for_judge=False)
        if material.gist(row["original"]) not in taken
        for pair in aligned_pairs(row["original"], row["paraphrase"])
    ]
    written = written_pairs(data)
    essays = [row["original"] for row in machine] + [
        *material.class_essays(data, "cohort").values()
    ]
    honest = {s for e in essays if material.gist(e) not in taken for s in sentences_of(e)}
    pool = sorted(honest | {sentence for original, _ in written for sentence in original})
    rows = {sentence: row for row, sentence in enumerate(pool)}
    vectors = bag_vectors([[sentence] for sentence in pool])
    print(f"{len(written)} written and {len(public)} public pairs, {len(pool)} rivals")

    def rivals(pairs: list[Reworded]) -> list[Wording]:
        originals = [rows[s] for original, _ in pairs for s in original if s in rows]
        cosines = vectors[originals] @ vectors.T
        cosines[:, cosines.max(axis=0, initial=0) > 0.82] = -1  # itself, or a shared quotation
        nearest = np.argpartition(-cosines, NEAREST)[:, :NEAREST].ravel().tolist()
        return [pool[row] for row in {*random.sample(nearest, min(RIVALS, len(nearest)))}]

    found = []
    for epoch in range(epochs):
        groups = list(themes(written + public[epoch::epochs]))
        found += [Batch(pairs, rivals(pairs)) for pairs in random.sample(groups, len(groups))]
    return found


def themes(pairs: list[Reworded]) -> Iterator[list[Reworded]]:
    """Each is a pair at random, and those most like it that are still free."""
    vectors = bag_vectors([original for original, _ in pairs])
    sizes = np.array(
        [sum(len(one.words) for one in original + rewrite) for original, rewrite in pairs]
    )
    free = np.arange(len(pairs))
    while len(free) > 1:
        cosines = vectors[free] @ vectors[random.choice(free.tolist())]
        free = free[np.argsort(-cosines + np.random.normal(0, 0.04, len(free)))]
        count = max(2, int(np.cumsum(sizes[free]).searchsorted(WORDS_IN_A_BATCH)))
        yield [pairs[at] for at in free[:count]]
        free = free[count:]
