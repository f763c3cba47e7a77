"""Rebuilds frames/weights/similarity_thresholds.json: when two sentences count as the same.

Run it after any change to a method, to the word vectors or to the frame labeller.
"""

import argparse
import json
from pathlib import Path

import numpy as np

from corpora.reading import read_document
from corpora.spans import WordRange
from plagscan.measures import METHODS, load_measure
from plagscan.measures.measure import THRESHOLDS
from plagscan.measures.scoring import cosines
from plagscan.measures.sentence import read_sentence
from plagscan.measures.tables import read_pairs
from plagscan.measures.vectors import EnglishVectors
from plagscan.measures.word_vectors import MeanVector
from plagscan.text.words import prepare

ESSAY_PAIRS, SHORTEST_SENTENCE = 400, 8
KEPT_OUT = 0.95
CANDIDATES = np.arange(1, 100) / 100


def rated_pairs(path: Path) -> tuple[list[tuple[str, str]], np.ndarray]:
    pairs = read_pairs(path)
    return list(zip(pairs.a, pairs.b, strict=True)), pairs.table["score"].to_numpy(float)


def closest_sentences(cohort: Path) -> list[tuple[str, str]]:
    """From pairs of real essays on one prompt, the two sentences that are most alike."""
    files, essays = sorted(cohort.rglob("*.txt")), []
    for number in np.random.default_rng(0).choice(len(files), 2 * ESSAY_PAIRS, replace=False):
        text = prepare(read_document(files[number]).text)
        sentences = text.sentences_in(WordRange(0, len(text)))
        long = [words for words in sentences if words.length >= SHORTEST_SENTENCE]
        essays.append([read_sentence(text.wording(words), "en") for words in long])
    scorer, pairs = MeanVector(EnglishVectors()), []
    for a, b in zip(essays[::2], essays[1::2], strict=True):
        if a and b:
            matrix = cosines(*(np.array([m.vector for m in scorer.analyse(e)]) for e in (a, b)))
            i, j = np.unravel_index(matrix.argmax(), matrix.shape)
            pairs.append((a[i].text, b[j].text))
    return pairs


def strict_thresholds(cohort: Path) -> dict[str, float]:
    sample = closest_sentences(cohort)
    thresholds = {}
    for method, row in METHODS.items():
        for variant in row.variants:
            limit = np.quantile(load_measure(method, variant).score(sample), KEPT_OUT)
            thresholds[f"{method}/{variant}"] = round(float(np.clip(limit + 0.005, 0.5, 1)), 2)
    return thresholds


def verdict_thresholds(questions: Path) -> dict[str, float]:
    """The most accurate on the first half of the question pairs; the second is for testing."""
    pairs, same = rated_pairs(questions)
    half = len(pairs) // 2
    thresholds = {}
    for variant in METHODS["word-vectors"].variants:
        scores = load_measure("word-vectors", variant).score(pairs[:half])
        accuracy = ((scores >= CANDIDATES[:, None]) == same[:half]).mean(axis=1)
        thresholds[f"word-vectors/{variant}"] = float(CANDIDATES[accuracy.argmax()])
    return thresholds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="?", type=Path, default=Path("../shared/data"))
    data = parser.parse_args().data
    thresholds = {
        "strict": strict_thresholds(data / "cohort"),
        "verdict": verdict_thresholds(data / "sentences" / "quora.tsv"),
    }
    THRESHOLDS.write_text(json.dumps(thresholds, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
