"""Prints the tables of docs/similarity.md: each method against people's ratings, and its speed."""

import argparse
import time
from pathlib import Path

import numpy as np

from frames.hub_encoder import english_encoder, multilingual_encoder
from plagscan.measures import METHODS, load_measure
from plagscan.measures.tables import read_pairs

DROPPED_FROM_STSS = (17, 24, 30, 33, 39)  # by Pawar and Mago
SETS: dict[str, tuple[str, slice | list[int]]] = {
    "sts2017-en": ("sts2017-en", slice(None)),
    "rg65": ("rg65", slice(None)),
    "stss65": ("stss65", slice(None)),
    "stss60": ("stss65", [row for row in range(65) if row + 1 not in DROPPED_FROM_STSS]),
    "sick": ("sick-train", slice(1, None, 2)),  # the other rows guided some choices
    "quora": ("quora", slice(2500, None)),
    "sts2017-ar": ("sts2017-ar", slice(None)),
    "msrvid-ar": ("msrvid-ar", slice(None)),
    "sts2017-ar-en": ("sts2017-ar-en", slice(None)),
}
ENGLISH, ARABIC = ["sts2017-en", "stss65", "sick"], ["sts2017-ar", "msrvid-ar"]
TESTED_ON = {
    "auto": [*ENGLISH, *ARABIC, "sts2017-ar-en"],
    "words": ["sts2017-en"],
    "frames": ["sts2017-en"],
    "grammar-roles": ["sts2017-en"],
    "wordnet": ["rg65", "stss60", "stss65", "sick"],
    "word-spaces": [*ARABIC, "sts2017-en"],
    "word-vectors": ["sts2017-en", "quora"],
}
WARM_UP = {"en": ("A dog runs.", "Two cats sit."), "ar": ("يجري الكلب.", "تجلس قطتان.")}


def load(folder: Path, name: str) -> tuple[list[tuple[str, str]], np.ndarray]:
    file, rows = SETS[name]
    table = read_pairs(folder / f"{file}.tsv").table.iloc[rows]
    return list(zip(table["text_a"], table["text_b"], strict=True)), table["score"].to_numpy(float)


def plain_encoder(pairs: list[tuple[str, str]], arabic: bool) -> np.ndarray:
    encoder = multilingual_encoder() if arabic else english_encoder()
    a, b = (encoder.encode(side) for side in zip(*pairs, strict=True))
    return np.asarray((a * b).sum(axis=1))


def measured(folder: Path, method: str, variant: str, name: str) -> str:
    pairs, ratings = load(folder, name)
    measure = load_measure(method, variant)
    measure.score([WARM_UP["ar" if "-ar" in name else "en"]])
    start = time.process_time()
    scores = measure.score(pairs)
    pace = f"{(time.process_time() - start) / len(pairs) * 1000:.1f}" if len(pairs) >= 250 else ""
    if name == "quora" and measure.verdict_threshold is not None:
        right = (scores >= measure.verdict_threshold) == ratings
        return f"{right.mean():.1%} right | {pace}"
    figure = f"{np.corrcoef(scores, ratings)[0, 1]:.3f}"
    if method == "auto":
        plain = np.corrcoef(plain_encoder(pairs, "-ar" in name), ratings)[0, 1]
        figure += f" (encoder alone {plain:.3f})"
    return f"{figure} | {pace}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="?", type=Path, default=Path("../shared/data"))
    parser.add_argument("--method", choices=list(METHODS), help="only this method")
    arguments = parser.parse_args()
    print("| method | variant | set | Pearson | CPU s per 1,000 pairs |\n|---|---|---|---|---|")
    for method in [arguments.method] if arguments.method else METHODS:
        for variant in METHODS[method].variants:
            for name in TESTED_ON[method]:
                result = measured(arguments.data / "sentences", method, variant, name)
                print(f"| {method} | {variant} | {name} | {result} |", flush=True)


if __name__ == "__main__":
    main()
