"""A judge is three models, fitted together to one kind of vector."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from frames.errors import ModelError
from plagscan.judging.models import Network, Regression

WEIGHTS = Path(__file__).parent / "weights"


@dataclass(frozen=True)
class Judge:
    vectors: str  # the name of the encoder that it was fitted to
    links: Network  # are these sentences in one passage? Counterparts?
    marks: Network  # is this word in a passage? In a summary?
    verdict: Regression  # is this passage reuse?

    def save(self, folder: Path) -> None:
        networks = {"links": self.links, "marks": self.marks}
        content = {
            "vectors": self.vectors,
            "verdict": dict(
                zip(
                    [*self.verdict.names, "bias"],
                    self.verdict.weights.astype(float).round(4).tolist(),
                    strict=True,
                )
            ),
            **{name: {"features": n.names, "reaches": n.reaches} for name, n in networks.items()},
        }
        layers = {
            f"{name}{at}": w for name, n in networks.items() for at, w in enumerate(n.weights)
        }
        path = _path(folder, self.vectors)
        path.write_text(json.dumps(content, indent=1) + "\n", encoding="utf-8")
        np.savez(path.with_suffix(".npz"), allow_pickle=False, **layers)


@cache
def judge_for(vectors: str, folder: Path = WEIGHTS) -> Judge:
    path = _path(folder, vectors)
    content = json.loads(path.read_bytes()) if path.exists() else {}
    if content.get("vectors") != vectors:
        raise ModelError(f"No judge was fitted to the encoder {vectors}; train one.")
    with np.load(path.with_suffix(".npz")) as layers:
        links, marks = (
            Network(
                tuple(content[name]["features"]),
                tuple(layers[f"{name}{at}"] for at in range(len(content[name]["reaches"]) + 2)),
                tuple(content[name]["reaches"]),
            )
            for name in ("links", "marks")
        )
    weights = np.array(list(content["verdict"].values()), np.float32)
    return Judge(vectors, links, marks, Regression(tuple(content["verdict"])[:-1], weights))


def _path(folder: Path, vectors: str) -> Path:
    return folder / f"{vectors.partition('-')[0]}.json"
