"""What a scan finds in an archive of 10,000 documents, and what it costs there and at 100,000.

    python -m benchmarks.archive FOLDER {quality,speed} [--data DATA] [--classes NAME ...]

The archives take minutes to build, so they are kept in FOLDER for the next run.
"""

import argparse
import os
import random
import shutil
import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

import plagscan
from benchmarks import measuring
from benchmarks.situations import Copy, is_found
from benchmarks.speed import read, write
from corpora.documents import Document
from corpora.pan.layout import read_text
from corpora.spans import Span
from frames.multilingual import default_encoder
from plagscan.archive.indexing import index_version
from plagscan.archive.store import FINGERPRINT, Archive, Index, Record, Table, opened
from training.material import HELD_OUT_CLASSES

REAL, SYNTHETIC = 10_100, 90_000  # the timed scan's own hundred are among the real ones
FILLER_WORDS, SPARE = 100, 30  # a few pieces are refused as not being text
ESSAY_SENTENCES, ESSAY_FINGERPRINTS = 25, 500  # as in an essay of 500 words


def real_archive(data: Path, folder: Path) -> Path:
    """The cohort's essays, and pieces of the PAN sources."""
    path = folder / "real.db"
    if not path.exists() or len(plagscan.archive.contents(path)) < REAL:
        cohort = plagscan.archive.add(path, data / "cohort", label="cohort", progress=True)
        pieces = sorted(
            {
                " ".join(words[start : start + FILLER_WORDS])
                for source in (data / "pan13" / "src").iterdir()
                for words in [read_text(source).split()]
                for start in range(0, len(words) - FILLER_WORDS, FILLER_WORDS)
            }
        )
        chosen = random.Random(0).sample(pieces, REAL + SPARE - cohort.new - cohort.known)
        with tempfile.TemporaryDirectory() as scratch:
            filler = write(Path(scratch, "filler"), chosen)
            plagscan.archive.add(path, filler, label="filler", progress=True)
    return path


def large_archive(real: Path) -> Path:
    """The real archive, and rows of an essay's size that skip the encoder."""
    path = real.with_name(f"large-{index_version(default_encoder())}.db")
    if not path.exists():
        draft = Path(shutil.copy(real, path.with_suffix(".draft")))
        with opened(real) as source, opened(draft) as store:
            store.add(_synthetic_rows(source))
        draft.replace(path)
    return path


def _synthetic_rows(source: Archive) -> Iterator[tuple[Record, Document, Index]]:
    """Fingerprints are drawn from the filler's, and each vector is a mix of three of its own."""
    filler = [record for record in source.records() if record.label == "filler"]

    def rows_of(table: Table, kind: np.dtype[Any]) -> NDArray[Any]:
        parts = (source.content(table, kind.itemsize, record.id) for record in filler)
        return np.frombuffer(b"".join(parts), kind)

    prints = rows_of("fingerprints", FINGERPRINT)
    vectors = rows_of("vectors", np.dtype((np.int8, default_encoder().width)))
    document, draw = source.document(filler[0].id), np.random.default_rng(0).integers
    assert document
    for number in range(SYNTHETIC):
        mixed = vectors[draw(len(vectors), size=(3, ESSAY_SENTENCES + 1))].sum(axis=0)
        rows = (254 * mixed / np.linalg.norm(mixed, axis=1, keepdims=True)).clip(-127, 127)
        drawn = prints[draw(len(prints), size=ESSAY_FINGERPRINTS)]
        drawn["place"] = np.arange(ESSAY_FINGERPRINTS) // 64
        who: dict[str, Any] = dict.fromkeys(("name", "submission"), f"synthetic{number}.txt")
        yield (
            filler[0]._replace(label="synthetic", class_id="", student=str(number), **who),
            replace(document, text=document.text * 5, label="synthetic", **who),
            Index(
                index_version(default_encoder()),
                drawn.tobytes(),
                "",
                rows.astype(np.int8).tobytes(),
            ),
        )


def rounds(cases: list[dict[str, str]]) -> Iterator[list[dict[str, str]]]:
    """An essay may be both a source and a copier, but cannot be hidden and scanned at once."""
    while cases:
        chosen: list[dict[str, str]] = []
        for case in cases:
            if all(
                case["source"] != other["suspicious"] and case["suspicious"] != other["source"]
                for other in chosen
            ):
                chosen.append(case)
        yield chosen
        cases = [case for case in cases if case not in chosen]


def hidden_sources(topic: Path, real: Path, scratch: Path) -> Counter[str]:
    cases, counts = measuring.rows(topic / "truth.csv"), Counter[str]()
    essays = sorted((topic / "essays").iterdir())
    direct = plagscan.scan(topic / "essays")
    planted = {frozenset((case["suspicious"], case["source"])) for case in cases}
    accused_directly = {frozenset((p.a, p.b)) for p in direct.pairs if p.flagged}
    for some in list(rounds(cases)) or [[]]:
        # Half of the uninvolved go with the sources: last year's honest look-alikes.
        hidden = {case["source"] for case in some} | {essay.name for essay in essays[::2]}
        hidden -= {case["suspicious"] for case in some}
        folder = Path(tempfile.mkdtemp(dir=scratch))
        for essay in essays:
            side = folder / ("past" if essay.name in hidden else "present")
            side.mkdir(exist_ok=True)
            shutil.copy(essay, side)
        archive = shutil.copy(real, scratch / "archive.db")
        plagscan.archive.add(archive, folder / "past", label="last year")
        result = plagscan.scan(folder / "present", archive=archive)
        for case in some:
            span = Span(int(case["suspicious_start"]), int(case["suspicious_end"]))
            copy = Copy(case["suspicious"], case["source"], span)
            found = is_found(copy, direct), is_found(copy, result)
            counts.update({"planted": 1, "found directly": found[0], "found in archive": found[1]})
            counts["found by both"] += all(found)
        archived = {t.document.submission for t in result.texts if t.document.origin == "archive"}
        accused = {frozenset((p.a, p.b)) for p in result.pairs if p.flagged and p.b in archived}
        counts["submissions"] += len(essays) - len(hidden)
        counts["unplanted flags"] += len(accused - planted)
        counts["of those, not flagged directly"] += len(accused - planted - accused_directly)
    return counts


def quality(data: Path, real: Path, classes: list[str], scratch: Path) -> None:
    for name in classes:
        print(name, dict(hidden_sources(data / "classes" / name, real, scratch)), flush=True)


def speed(data: Path, real: Path, scratch: Path) -> None:
    out = ("--out", scratch / "out")
    same_prompt = scratch / "same prompt"
    same_prompt.mkdir()
    for essay in sorted((data / "cohort").iterdir())[:100]:
        shutil.copy(essay, same_prompt)
    other = write(scratch / "other", read((data / "classes").glob("[es]*/essays/*"))[-100:])
    for folder in (same_prompt, other):
        for archive in (real, large_archive(real)):
            before = sum(os.times()[2:4])
            cost = measuring.plagscan("scan", folder, "--archive", archive, *out)
            busy = sum(os.times()[2:4]) - before
            flags = Counter(
                row["b_origin"]
                for row in measuring.rows(scratch / "out" / "pairs.csv")
                if row["flagged"] == "true"
            )
            size = len(plagscan.archive.contents(archive))
            print(f"100 essays, {folder.name}, {size:,} archived: {cost}, {busy:.1f} s of CPU")
            print(f"  flagged, by the other side's origin: {dict(flags)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("part", choices=("quality", "speed"))
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    parser.add_argument("--classes", nargs="*", default=HELD_OUT_CLASSES)
    arguments = parser.parse_args()
    real = real_archive(arguments.data, arguments.folder)
    with tempfile.TemporaryDirectory() as scratch:
        if arguments.part == "quality":
            quality(arguments.data, real, arguments.classes, Path(scratch))
        else:
            speed(arguments.data, real, Path(scratch))


if __name__ == "__main__":
    main()
