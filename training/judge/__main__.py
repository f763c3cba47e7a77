"""Rebuilds the three judges in plagscan/judging/weights: python -m training.judge [DATA]"""

import random
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from frames.encoder import Encoder
from frames.multilingual import default_encoder
from plagscan.alignment.auto import Auto
from plagscan.alignment.framed import frames_name, frames_view
from plagscan.alignment.views import skimmed_view, whole_view
from plagscan.analysis.labelling import Labelling
from plagscan.analysis.static import static_name
from plagscan.judging.judge import WEIGHTS, Judge
from plagscan.pipeline import EVALUATION, SCAN, Purpose
from plagscan.running.workers import Workers
from plagscan.settings import Settings
from training import material
from training.judge import situations
from training.judge.examples import Example, Remembering, examples
from training.judge.planting import Situation
from training.judge.stages import fit_judge

STEPS = 15_000
PAPERS_REPEATED = 5  # they are few, and the only long texts on one topic


def of_all(some: Iterable[Situation], purpose: Purpose, encoder: Encoder) -> list[Example]:
    return [example for situation in some for example in examples(situation, purpose, encoder)]


def skimming(corpora: Sequence[Example], classes: Sequence[Example]) -> Judge:
    """Mostly for long texts; but essays come to it too, where no encoder can read them."""
    chosen = [*corpora, *random.sample(classes, len(classes) // 20)]
    lessons = [one.lesson(skimmed_view(one.pair)) for one in chosen]
    return fit_judge(static_name(), lessons, STEPS // 2)


def close(
    corpora: Sequence[Example], classes: Sequence[Example], encoder: Encoder, folder: Path
) -> Judge:
    """Besides the classes, it learns from what the skimming judge in `folder` sends it."""
    auto = Auto(encoder, folder, least_score=0)
    lessons = [
        e.lesson(view) for e in (*classes, *corpora) for view in auto.first_reading(e.pair)[1]
    ]
    short = [e for e in corpora if e.row == "pan13" and len(e.pair.b.words) < 3000]
    lessons += [
        e.lesson(whole_view(e.pair, encoder)) for e in random.sample(short, len(short) // 4)
    ]
    return fit_judge(encoder.name, lessons, STEPS)


def by_frames(corpora: Sequence[Example], classes: Sequence[Example]) -> Judge:
    short = [one for one in corpora if one.row == "pan13" and len(one.pair.b.words) < 2000]
    chosen = random.sample(short, len(short) // 3) + random.sample(classes, len(classes) // 3)
    lessons = []
    with Workers(Settings()) as workers:
        labelling = Labelling(None, workers)
        for example in chosen:
            if example.pair.a.words.language == example.pair.b.words.language == "en":
                a, b = (
                    replace(text, frames=labelling.frames(text.words.sentence_wordings))
                    for text in (example.pair.a, example.pair.b)
                )
                if view := frames_view(example.pair._replace(a=a, b=b)):
                    lessons.append(example.lesson(view))
    return fit_judge(frames_name(), lessons, STEPS // 2)


def main() -> None:
    data, encoder = material.data_folder(__doc__), Remembering(default_encoder())
    classes = of_all([*situations.english(data), *situations.other_languages(data)], SCAN, encoder)
    pan = (one for name in ("pan13", "pan25", "arabic") for one in situations.pan(data / name))
    corpora = of_all(pan, EVALUATION, encoder)
    corpora += [one for one in corpora if one.row == "pan25"] * (PAPERS_REPEATED - 1)
    skimming(corpora, classes).save(WEIGHTS)
    close(corpora, classes, encoder, WEIGHTS).save(WEIGHTS)
    by_frames(corpora, classes).save(WEIGHTS)


if __name__ == "__main__":
    main()
