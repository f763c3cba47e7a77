"""What each kind of evidence adds to the verdict: python -m benchmarks.ablation [DATA]

The shipped judge proposes the passages. For each choice of features, a new regression learns from
a sample of the tuning situations and ranks the held-out ones.
"""

import random
from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np
from sklearn.metrics import average_precision_score

from benchmarks.measuring import data_folder
from frames.encoder import Encoder
from frames.multilingual import default_encoder
from plagscan.alignment.evidence import SIGNS, evidence
from plagscan.alignment.framed import frames_view
from plagscan.alignment.steps import likely_links, proposed
from plagscan.alignment.views import same_place, whole_view
from plagscan.analysis.labelling import Labelling
from plagscan.judging.judge import judge_for
from plagscan.pipeline import SCAN
from plagscan.running.workers import Workers
from plagscan.settings import Settings
from training.judge import situations
from training.judge.examples import Remembering, examples
from training.judge.fitting import fit_regression
from training.judge.planting import Situation
from training.judge.stages import SUMS, truth_of

TUNING_SITUATIONS = 900
TILES = "tiles of like words", "tiles beyond the topic"
FRAMES = {f"{name}, as frames": 1 for name in TILES}
USUAL = {name: sign for name, sign in SIGNS.items() if name != "other passages"}
CHOICES = {
    "all that `auto` has": USUAL,
    "and frames": USUAL | FRAMES,
    "without tiles": {name: USUAL[name] for name in USUAL if name not in TILES},
    "without the marks": {name: USUAL[name] for name in USUAL if name != "marked words"},
    "frames and length alone": FRAMES | {"length": -1},
}


def proposals(
    some: Iterable[Situation], encoder: Encoder, labelling: Labelling
) -> Iterator[dict[str, float]]:
    """The features of each one that is clearly true or false, and its "truth"."""
    judge = judge_for(encoder.name)
    for example in (e for situation in some for e in examples(situation, SCAN, encoder)):
        pair, view = example.pair, whole_view(example.pair, encoder)
        for one in proposed(view, likely_links(view, judge.links), judge.marks):
            a, b = (
                replace(t, frames=labelling.frames(t.words.sentence_wordings)) for t in pair[:2]
            )
            framed, truth = (
                frames_view(pair._replace(a=a, b=b)),
                truth_of(one, example.lesson(view)),
            )
            if framed and not np.isnan(truth):
                moved = one._replace(
                    a=same_place(one.a, a.words, framed.a.words),
                    b=same_place(one.b, b.words, framed.b.words),
                )
                tiles = evidence(framed, moved) if moved.a.length and moved.b.length else {}
                as_frames = {f"{name}, as frames": tiles.get(name, 0.0) for name in TILES}
                yield evidence(view, one) | as_frames | {"truth": truth}


def main() -> None:
    data, encoder = data_folder(__doc__), Remembering(default_encoder())
    random.seed(0)
    np.random.seed(0)
    small = [one for one in situations.english(data) if len(one.essays) <= 12]
    with Workers(Settings()) as workers:
        labelling = Labelling(None, workers)
        tuning, held_out = (
            list(proposals(some, encoder, labelling))
            for some in (random.sample(small, TUNING_SITUATIONS), situations.english_held_out(data))
        )
    truth = [row["truth"] for row in held_out]
    print(f"{sum(truth):.0f} true of {len(truth)} proposals. Average precision:")
    for title, signs in CHOICES.items():
        rows = np.array([[row[name] for name in (*signs, "truth")] for row in tuning])
        verdict = fit_regression(signs, rows[:, :-1], rows[:, -1], np.ones(len(rows)), SUMS)
        scores = verdict.log_odds({name: [row[name] for row in held_out] for name in signs})
        print(f"| {title} | {average_precision_score(truth, scores):.3f} |")


if __name__ == "__main__":
    main()
