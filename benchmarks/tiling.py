"""The experiment of Lee et al. (2019), with controls: python -m benchmarks.tiling [DATA]"""

import random
from pathlib import Path

import numpy as np
from scipy.stats import mannwhitneyu

from benchmarks.measuring import data_folder
from corpora.pan.layout import open_corpus, read_text
from corpora.spans import WordRange
from plagscan.analysis.labelling import Labelling
from plagscan.running.workers import Workers
from plagscan.settings import Settings
from plagscan.text.words import Words, prepare
from plagscan.tiling.frames import labels
from plagscan.tiling.greedy import tile, tiled_share
from plagscan.tiling.similarity import word_symbols
from training.material import json_lines

PAIRS = 500
Pairs = list[tuple[Words, Words]]


def paraphrases(data: Path) -> Pairs:
    rows = json_lines(data / "crowd-paraphrases.jsonl")[:PAIRS]
    return [(prepare(row["original"], "en"), prepare(row["paraphrase"], "en")) for row in rows]


def unrelated(pairs: Pairs) -> Pairs:
    """Each original with the paraphrase of the next original in order of length."""
    ordered = sorted(pairs, key=lambda pair: len(pair[0]))
    return [(ordered[at][0], ordered[at ^ 1][1]) for at in range(len(ordered))]


def same_topic(data: Path, like: Pairs) -> Pairs:
    """Excerpts of two honest essays on one prompt, as long as the paraphrase pairs."""
    corpus = open_corpus(data / "same-topic")
    honest = {path.stem for path in (data / "same-topic" / "honest").iterdir()}
    names = [pair for pair in corpus.pairs or () if corpus.task(*pair) in honest]

    def excerpt(path: Path, length: int) -> Words:
        text = prepare(read_text(path), "en")
        start = int(random.choice([at for at in text.sentences if at + length <= len(text)] or [0]))
        end = min(len(text), start + max(1, length))
        return prepare(text.wording(WordRange(start, end)), "en")

    return [
        (excerpt(corpus.suspicious[a], len(first)), excerpt(corpus.sources[b], len(second)))
        for (a, b), (first, second) in zip(random.sample(names, len(like)), like, strict=True)
    ]


def main() -> None:
    data = data_folder(__doc__)
    random.seed(0)
    true = paraphrases(data)
    sets = [true, unrelated(true), same_topic(data, true)]
    texts = {text for pairs in sets for pair in pairs for text in pair}
    with Workers(Settings()) as workers:
        frames = Labelling(None, workers).frames(s for t in texts for s in t.sentence_wordings)
    symbols = {
        "words": {text: word_symbols(text) for text in texts},
        "frames": {t: labels(f for s in t.sentence_wordings for f in frames[s]) for t in texts},
    }
    print("method  minimum  paraphrase  unrelated  same topic  AUC unrelated  AUC same topic")
    for method, of in symbols.items():
        for minimum in (1, 2, 3, 5):
            shares = [
                [tiled_share(tile(of[a], of[b], minimum), len(of[a]), len(of[b])) for a, b in pairs]
                for pairs in sets
            ]
            areas = [
                mannwhitneyu(shares[0], control).statistic / PAIRS**2 for control in shares[1:]
            ]
            figures = "".join(f"{figure:12.3f}" for figure in [*map(np.mean, shares), *areas])
            print(f"{method:7} {minimum:7}{figures}")


if __name__ == "__main__":
    main()
