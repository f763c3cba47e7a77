"""Rebuilds frames/weights/similarity_fusion.json, the learned part of `similarity --method auto`.

Learns from stsb-train and train-ar (Cer et al. 2017) alone, in about a minute and a half.
"""

import argparse
import json
from pathlib import Path

import numpy as np
from scipy.optimize import least_squares
from scipy.special import expit

from frames.hub_encoder import english_encoder, multilingual_encoder
from plagscan.measures.auto import FUSION, Fused, evidence
from plagscan.measures.contrast import contrasts
from plagscan.measures.sentence import read_sentence
from plagscan.measures.tables import read_pairs

WEIGHT_DECAY = 0.2
FEATURES_ACROSS_LANGUAGES = 5  # the first ones, which do not compare spelling
TOP_RATING = 5


def examples(path: Path, scorer: Fused) -> np.ndarray:
    """A row for each pair: its features, then its rating. Contrasts have their own rule."""
    pairs = read_pairs(path)
    sides = [scorer.analyse([read_sentence(text) for text in side]) for side in (pairs.a, pairs.b)]
    rows = []
    for a, b, rating in zip(*sides, pairs.table["score"], strict=True):
        found = evidence(a, b)
        same_language = a.sentence.language == b.sentence.language
        if same_language and not contrasts(a.sentence, b.sentence, found.likeness):
            rows.append([*found.features, float(rating) / TOP_RATING])
    return np.array(rows)


def fit(sets: list[np.ndarray], features: int | None = None) -> list[float]:
    """Logistic weights, then the bias. Each set weighs as much as the largest."""
    rows = np.concatenate(sets)
    inputs = np.column_stack([rows[:, :-1][:, :features], np.ones(len(rows))])
    largest = max(map(len, sets))
    emphasis = np.concatenate([np.full(len(one), np.sqrt(largest / len(one))) for one in sets])

    def errors(weights: np.ndarray) -> np.ndarray:
        missed = emphasis * (expit(inputs @ weights) - rows[:, -1])
        return np.concatenate([missed, WEIGHT_DECAY * weights[:-1]])

    return [round(float(w), 4) for w in least_squares(errors, np.zeros(inputs.shape[1])).x]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="?", type=Path, default=Path("../shared/data"))
    folder = parser.parse_args().data / "sentences"
    english = examples(folder / "stsb-train.tsv", Fused(english_encoder(), english=True))
    multilingual = Fused(multilingual_encoder(), english=False)
    both = [examples(folder / name, multilingual) for name in ("stsb-train.tsv", "train-ar.tsv")]
    weights = {
        "english": fit([english]),
        "within a language": fit(both),
        "across languages": fit(both, FEATURES_ACROSS_LANGUAGES),
    }
    FUSION.write_text(json.dumps(weights, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
