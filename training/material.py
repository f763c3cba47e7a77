"""The texts that the encoder and the judge learn from, and what is held out from both.

The judge has to meet the encoder as users do, on rewrites and topics that are new to it. So each
has its own folder of model-written texts in `data/`.
"""

import argparse
import json
import random
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any
from zlib import crc32

import numpy as np

from corpora.reading import read_document
from corpora.spans import Span

Row = dict[str, Any]

WRITTEN = Path(__file__).parent / "data"
TUNING_CLASSES = ("distance-learning", "exploring-venus", "phones-and-driving")
HELD_OUT_CLASSES = ("extracurriculars", "summer-projects")
HELD_OUT_LANGUAGES = ("it", "pl", "ru", "uk", "tr", "ko")
FIRST_TUNING_ESSAY = "essay1000.txt"  # of the cohort
# Each file of situations is in order of course or topic. These lines, from 0, are whole ones.
HELD_OUT_LINES = {
    "spun": [range(199, 250)],
    "rewritten": [range(40, 60), range(100, 120)],
    "disguised": [range(18, 36), range(54, 72)],
    "condensed": [range(60, 88)],
    "heavy-passage": [range(20, 38), range(48, 60)],
    "deep-passage": [range(20, 38), range(48, 60)],
    "mosaic": [range(4, 8), range(12, 16)],
    "exam-answers": [range(118, 161), range(376, 589)],
    "polished": [range(47, 63), range(79, 95)],
    "worksheets": [range(7, 11)],
    "other-languages": [range(18, 27), range(47, 57), range(77, 97)],
    "other-languages-honest": [range(80, 120)],
}
_HELD_OUT_PROMPTS = "extra.?curricular|after.school|summer"
JUDGES_PROMPTS = {"distance-learning": "online|distance", "phones-and-driving": "driving"}


def data_folder(description: str | None) -> Path:
    """From the command line of a script, which this also seeds."""
    random.seed(0)
    np.random.seed(0)
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", nargs="?", type=Path, default=Path("../shared/data"))
    return Path(parser.parse_args().data)


def is_held_out(name: str) -> bool:
    """Holds a quarter of a PAN corpus out, by the name of the suspicious document."""
    if name.startswith(TUNING_CLASSES + HELD_OUT_CLASSES):
        return name.startswith(HELD_OUT_CLASSES)
    return crc32(name.encode()) % 4 == 3


def is_line_held_out(name: str, line: int) -> bool:
    return any(line in lines for lines in HELD_OUT_LINES[name])


def situations(data: Path, name: str, held_out: bool = False) -> list[Row]:
    rows = enumerate(json_lines(data / "situations" / f"{name}.jsonl"))
    return [row for line, row in rows if is_line_held_out(name, line) == held_out]


@dataclass(frozen=True)
class Rewrite:
    """A model-written rewrite of an essay, or of part of one."""

    essay: str
    span: Span
    text: str
    kind: str

    @property
    def original(self) -> str:
        return self.span.of(self.essay)


@cache
def json_lines(path: Path) -> list[Row]:
    with path.open(encoding="utf-8") as file:
        return [json.loads(line) for line in file]


def written(pattern: str) -> list[Row]:
    return [row for path in sorted(WRITTEN.glob(pattern)) for row in json_lines(path)]


def rewrites(data: Path, pattern: str) -> Iterator[Rewrite]:
    """The essays are not stored with them: each row says where its essay is in `data`."""
    for row in written(pattern):
        file = Path(row["file"])
        if "essay" in row:
            if is_line_held_out(file.stem, row["line"]):
                continue
            essay = json_lines(data / file)[row["line"]]["essays"][row["essay"]]
        elif "line" in row:
            essay = json_lines(data / file)[row["line"]]["original"]
        elif file.parts[0] == "cohort" and file.name < FIRST_TUNING_ESSAY:
            continue
        else:
            essay = read_document(data / file).text
        yield Rewrite(essay, Span(row["start"], row["end"]), row["rewrite"], row.get("kind", ""))


def gist(text: str) -> str:
    """The same for one essay in two corpora that space it differently."""
    return "".join(filter(str.isalpha, text[:300].lower()))[20:90]


@cache
def in_situations(data: Path) -> frozenset[str]:
    """The gists of essays that the judge meets, and the encoder therefore must not."""
    rows = (
        json_lines(data / "situations" / f"{name}.jsonl") for name in ("rewritten", "condensed")
    )
    return frozenset(gist(text) for some in rows for row in some for text in row["essays"].values())


def machine_essays(data: Path, topic: str = "") -> list[Row]:
    """Those on one of the judge's topics, or else those for the encoder."""
    rows = json_lines(data / "machine-paraphrases.jsonl")
    held_out = {gist(t) for r in situations(data, "rewritten", True) for t in r["essays"].values()}

    def is_about(row: Row, *subjects: str) -> bool:
        return bool(re.search("|".join(subjects), row["prompt"], re.IGNORECASE))

    rows = [
        r
        for r in rows
        if not is_about(r, _HELD_OUT_PROMPTS) and gist(r["original"]) not in held_out
    ]
    if topic:
        return [row for row in rows if is_about(row, JUDGES_PROMPTS[topic])]
    return [row for row in rows if not is_about(row, *JUDGES_PROMPTS.values())]


def class_essays(data: Path, name: str) -> dict[str, str]:
    if name == "cohort":
        paths = [path for path in (data / name).iterdir() if path.name >= FIRST_TUNING_ESSAY]
    else:
        paths = list((data / "classes" / name / "essays").iterdir())
    return {path.name: read_document(path).text for path in sorted(paths)}


def crowd_paraphrases(data: Path, for_judge: bool) -> list[Row]:
    """The first thousand are held out, for the tiling experiment."""
    rows = json_lines(data / "crowd-paraphrases.jsonl")
    return rows[1000:1500] if for_judge else rows[1500:]
