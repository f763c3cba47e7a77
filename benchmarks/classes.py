"""What a scan finds and whom it accuses, on held-out classes: python -m benchmarks.classes [DATA]

The planted cases are scored by `classcheck`, which lies in tools/ beside the data.
"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import plagscan
from benchmarks.measuring import data_folder, rows
from training.material import FIRST_TUNING_ESSAY, HELD_OUT_CLASSES

NO_SOURCE_SUPPLIED = ("g4pD_taskb.txt", "g2pE_taskc.txt")


def check(data: Path, classes: Path) -> None:
    results = classes.with_name(f"{classes.name}-results")
    for topic in classes.iterdir():
        plagscan.write_report(plagscan.scan(topic / "essays"), results / topic.name)
    subprocess.run(
        [sys.executable, data.parent / "tools" / "classcheck", classes, results], check=True
    )


def cohort_classes(data: Path, folder: Path) -> Path:
    """The held-out essays of the cohort, as classes of several sizes with nothing planted."""
    essays = sorted(path for path in (data / "cohort").iterdir() if path.name < FIRST_TUNING_ESSAY)
    for size, count in ((3, 20), (10, 10), (30, 10), (100, 5), (300, 3), (len(essays), 1)):
        for number in range(count):
            topic = folder / f"size-{size}" / f"{size}-{number}"
            (topic / "essays").mkdir(parents=True)
            (topic / "truth.csv").write_text("kind\n")
            for essay in essays[number * size : (number + 1) * size]:
                shutil.copyfile(essay, topic / "essays" / essay.name)
    return folder


def short_answers(data: Path) -> None:
    right = total = 0
    for task in sorted((data / "short-answers").iterdir()):
        result = plagscan.scan(task / "answers", sources=task / "sources")
        flagged = {name for pair in result.pairs if pair.flagged for name in (pair.a, pair.b)}
        for row in rows(task / "labels.csv"):
            if row["file"] not in NO_SOURCE_SUPPLIED:
                right += (row["file"] in flagged) == (row["label"] != "non")
                total += 1
    print(f"short answers: {right} of {total} rightly flagged or cleared")


def main() -> None:
    data = data_folder(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        held_out = Path(scratch, "held-out")
        held_out.mkdir()
        for topic in HELD_OUT_CLASSES:
            (held_out / topic).symlink_to((data / "classes" / topic).resolve())
        check(data, held_out)
        short_answers(data)
        for classes in sorted(cohort_classes(data, Path(scratch, "cohort")).iterdir()):
            print(f"\ncohort, {classes.name}", flush=True)
            check(data, classes)


if __name__ == "__main__":
    main()
