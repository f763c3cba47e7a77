"""Passages and scores on model-written texts that no model was trained on.

After a change that is meant to move them: python tests/baseline/test_baseline.py
"""

import json
from pathlib import Path

import pytest

import plagscan

HERE = Path(__file__).parent
EXPECTED = HERE / "expected.json"
CHARACTERS, SCORE, SHARE = 12, 0.02, 0.02  # processors round differently

CLASS, READINGS = HERE / "class", HERE / "readings"
RUNS = {
    "scan": lambda: plagscan.scan(CLASS),
    "scan with a reading": lambda: plagscan.scan(CLASS, sources=READINGS),
    "scan by words": lambda: plagscan.scan(CLASS, method="words"),
    "scan by frames": lambda: plagscan.scan(CLASS, method="frames"),
    "a reworded paragraph": lambda: plagscan.compare(CLASS / "01.txt", CLASS / "02.txt"),
    "a light edit": lambda: plagscan.compare(CLASS / "03.txt", CLASS / "04.txt"),
    "one topic": lambda: plagscan.compare(CLASS / "08.txt", CLASS / "02.txt"),
    "a whole essay": lambda: plagscan.compare(HERE / "essay.txt", HERE / "essay-rewritten.txt"),
}


def outcome(name):
    return {
        f"{pair.a} and {pair.b}": {
            "flagged": pair.flagged,
            "shares": [round(pair.a_share, 3), round(pair.b_share, 3)],
            "kinds": [match.passage.excluded or match.passage.kind for match in pair.matches],
            "edges": [at for m in pair.matches for at in (*m.passage.a_span, *m.passage.b_span)],
            "scores": [match.passage.score for match in pair.matches],
        }
        for pair in RUNS[name]().pairs
    }


@pytest.mark.parametrize("name", RUNS)
def test_results_are_those_of_the_baseline(name):
    expected = json.loads(EXPECTED.read_text(encoding="utf-8"))[name]
    for pair in expected.values():
        for figures, tolerance in (("edges", CHARACTERS), ("scores", SCORE), ("shares", SHARE)):
            pair[figures] = pytest.approx(pair[figures], abs=tolerance)
    assert outcome(name) == expected


if __name__ == "__main__":
    runs = (
        ",\n".join(f"    {json.dumps(k)}: {json.dumps(v)}" for k, v in outcome(name).items())
        for name in RUNS
    )
    listed = ",\n".join(
        f'  "{name}": {{\n{run}\n  }}' for name, run in zip(RUNS, runs, strict=True)
    )
    EXPECTED.write_text(f"{{\n{listed}\n}}\n", encoding="utf-8")
