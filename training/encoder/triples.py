"""Batches of (original, rewrite, honest rival) sentences."""

import random
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from sklearn.cluster import KMeans

from corpora.spans import Span
from frames.word_vectors import unit_rows, word_vectors
from plagscan.text.splitting import split_words
from plagscan.text.words import prepare
from training import material

BATCH = 32
RIVALS = 12


def bare(text: str) -> str:
    """The encoder reads words without punctuation."""
    return " ".join(split_words(text).written).lower()


def sentences_of(text: str) -> list[str]:
    prepared = prepare(text, "en")
    sentences = prepared.sentences_in(Span(0, len(prepared)))
    return [bare(prepared.wording(words)) for words in sentences]


def bag_vectors(sentences: list[str]) -> np.ndarray:
    bags = (word_vectors(sentence.split()) for sentence in sentences)
    vectors = unit_rows(np.array([bag.rarity**2 @ bag.vectors for bag in bags]))
    return unit_rows(vectors - vectors.mean(0))


def aligned_sentences(original: str, paraphrase: str) -> Iterator[tuple[str, str]]:
    """Sentences that are each other's best match, and that differ enough to teach something."""
    first, second = sentences_of(original), sentences_of(paraphrase)
    if min(len(first), len(second)) < 2:
        return
    vectors = bag_vectors(first + second)
    cosines = vectors[: len(first)] @ vectors[len(first) :].T
    for row, column in enumerate(cosines.argmax(1)):
        a, b = first[row], second[column]
        mutual = cosines[:, column].argmax() == row and cosines[row, column] > 0.4
        words = set(a.split()), set(b.split())
        shared = len(words[0] & words[1]) / len(words[0] | words[1])
        if mutual and shared < 0.28 and 0.65 < len(a) / len(b) < 1.5:
            yield a, b


def written_pairs(data: Path) -> list[tuple[str, str]]:
    rewrites = material.rewrites(data, "sentences-*.jsonl")
    invented = material.json_lines(material.WRITTEN / "invented-sentences.jsonl")
    pairs = [(row.span.of(row.essay), row.text) for row in rewrites]
    pairs += [(row["original"], row["rewrite"]) for row in invented]
    return [(bare(original), bare(rewrite)) for original, rewrite in pairs]


def batches(data: Path, epochs: int) -> list[list[tuple[str, str, str]]]:
    """Written pairs come in every epoch, aligned ones once. A batch keeps to one theme."""
    written, machine = written_pairs(data), material.machine_essays(data)
    passages = machine + material.tuning_crowd_paraphrases(data)
    aligned = [
        pair for row in passages for pair in aligned_sentences(row["original"], row["paraphrase"])
    ]
    essays = [row["original"] for row in machine]
    for name in (*material.TUNING_CLASSES, "cohort"):
        essays += material.class_essays(data, name).values()
    pairs = written + aligned
    honest = {sentence for essay in essays for sentence in sentences_of(essay)}
    pool = sorted(honest | {original for original, _ in pairs})
    vectors = bag_vectors([original for original, _ in pairs] + pool)
    originals, rivals = vectors[: len(pairs)], []
    for block in np.array_split(originals, 40):
        cosines = block @ vectors[len(pairs) :].T
        cosines[cosines > 0.82] = -1  # itself, or a quotation that both essays have
        rivals += np.argpartition(-cosines, RIVALS)[:, :RIVALS].tolist()
    print(f"{len(written)} written and {len(aligned)} aligned pairs, {len(pool)} rivals")
    result = []
    for epoch in range(epochs):
        rows = np.r_[: len(written), len(written) + epoch : len(pairs) : epochs]
        themes = KMeans(len(rows) // 80, n_init=1, random_state=epoch).fit_predict(originals[rows])
        rows = rows[np.lexsort((np.random.rand(len(rows)), themes))]
        triples = [(*pairs[row], pool[random.choice(rivals[row])]) for row in rows]
        split = [triples[start : start + BATCH] for start in range(0, len(triples), BATCH)]
        result += random.sample(split, len(split))
    return result
