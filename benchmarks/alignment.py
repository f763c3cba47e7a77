"""Plagdet on the held-out part of each PAN corpus: python -m benchmarks.alignment [DATA]"""

import shutil
import tempfile
from pathlib import Path

import plagscan
from benchmarks.measuring import data_folder
from training.material import is_held_out

CORPORA = ("pan13", "pan25", "same-topic", "arabic")


def held_out_part(corpus: Path, folder: Path) -> Path:
    """A copy of the corpus without the suspicious documents that the judge learned from."""

    def learned_from(parent: str, names: list[str]) -> list[str]:
        if Path(parent).name in ("src", "source-documents", corpus.name):
            return []
        held_out = tuple(path.stem for path in corpus.glob("susp*/*.txt") if is_held_out(path.name))
        return [name for name in names if not name.startswith(held_out)]

    copy = shutil.copytree(corpus, folder / corpus.name, ignore=learned_from)
    for path in (copy, *copy.rglob("*")):
        path.chmod(0o700)
    if (pairs := copy / "pairs").exists():
        lines = pairs.read_text().splitlines(keepends=True)
        pairs.write_text("".join(line for line in lines if is_held_out(line.split()[0])))
    return copy


def main() -> None:
    data = data_folder(__doc__)
    for name in CORPORA:
        with tempfile.TemporaryDirectory() as folder:
            evaluation = plagscan.evaluate(held_out_part(data / name, Path(folder)))
        columns = ["category", "plagdet", "precision", "recall", "granularity", "flagged", "files"]
        print(f"\n{name}\n{evaluation.scores_table[columns].round(3).to_string(index=False)}")
        bins = (
            f"{b.mean_score:.2f}: {b.share_right:.2f} of {b.detections}"
            for b in evaluation.calibration
        )
        print("right, by score:", "; ".join(bins))


if __name__ == "__main__":
    main()
