"""The paraphrases that the encoder and the judge learn from, and what is held out from both."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any
from zlib import crc32

from corpora.reading import read_document
from corpora.spans import Span

WRITTEN = Path(__file__).parent / "data"
TUNING_CLASSES = ("distance-learning", "exploring-venus", "phones-and-driving")
HELD_OUT_CLASSES = ("extracurriculars", "summer-projects")
HELD_OUT_PROMPTS = re.compile(r"extra.?curricular|summer", re.IGNORECASE)
FIRST_TUNING_ESSAY = "essay1000.txt"  # of the cohort


def is_held_out(name: str) -> bool:
    """Holds a quarter of a PAN corpus out, by the name of the suspicious document."""
    if name.startswith(TUNING_CLASSES + HELD_OUT_CLASSES):
        return name.startswith(HELD_OUT_CLASSES)
    return crc32(name.encode()) % 4 == 3


@dataclass(frozen=True)
class Rewrite:
    """A model-written rewrite of part of an essay."""

    essay: str
    span: Span
    text: str
    kind: str


@cache
def json_lines(path: Path) -> list[dict[str, Any]]:
    with path.open(encoding="utf-8") as file:
        return [json.loads(line) for line in file]


def rewrites(data: Path, pattern: str) -> Iterator[Rewrite]:
    for row in (row for path in sorted(WRITTEN.glob(pattern)) for row in json_lines(path)):
        file = Path(row["file"])
        if "line" in row:
            essay = json_lines(data / file)[row["line"]]["original"]
        elif file.parts[0] == "cohort" and file.name < FIRST_TUNING_ESSAY:
            continue
        else:
            essay = read_document(data / file).text
        yield Rewrite(essay, Span(row["start"], row["end"]), row["rewrite"], row.get("kind", ""))


def machine_essays(data: Path) -> list[dict[str, Any]]:
    rows = json_lines(data / "machine-paraphrases.jsonl")
    return [row for row in rows if not HELD_OUT_PROMPTS.search(row["prompt"])]


def class_essays(data: Path, name: str) -> dict[str, str]:
    if name == "cohort":
        paths = [path for path in (data / name).iterdir() if path.name >= FIRST_TUNING_ESSAY]
    else:
        paths = list((data / "classes" / name / "essays").iterdir())
    return {path.name: read_document(path).text for path in sorted(paths)}


def tuning_crowd_paraphrases(data: Path) -> list[dict[str, Any]]:
    """The first thousand are held out, for the tiling experiment."""
    return json_lines(data / "crowd-paraphrases.jsonl")[1000:]
