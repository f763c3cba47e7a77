import random
from pathlib import Path

import numpy as np

from corpora.documents import Document
from frames.multilingual import default_encoder
from plagscan.alignment.views import whole_view
from plagscan.pipeline import COMPARISON, SCAN, Request, find
from plagscan.running.workers import Workers
from plagscan.settings import Settings
from training.judge.examples import examples
from training.judge.planting import literal_copies, planted
from training.judge.stages import fit_judge

ESSAYS = [p.read_text("utf-8") for p in sorted(Path(__file__).parents[1].glob("baseline/class/*"))]


def test_a_tiny_judge_learns_from_the_pipeline_and_serves_in_it(tmp_path):
    random.seed(0)
    np.random.seed(0)
    encoder, essays = default_encoder(), ESSAYS[7:]
    copies = enumerate(literal_copies(essays, 30))
    classes = (planted("class", f"topic {at % 2}", essays, [copy], 4) for at, copy in copies)
    found = (example for one in classes for example in examples(one, SCAN, encoder))
    lessons = [example.lesson(whole_view(example.pair, encoder)) for example in found]
    fit_judge(encoder.name, lessons, steps=150).save(tmp_path)

    def scores(source, essay):
        documents = [Document("a", essay, "a"), Document("b", source, "b", "source")]
        request = Request(COMPARISON._replace(explains=False), documents, judges=tmp_path)
        with Workers(Settings()) as workers:
            return [m.passage.score for m in find(request, Settings(), workers).pairs[0].matches]

    light_edit = max(scores(ESSAYS[2], ESSAYS[3]))
    assert 0.5 < light_edit != 0.999  # which is what the rule for long copies gives
    assert scores(ESSAYS[3], ESSAYS[4]) == []
