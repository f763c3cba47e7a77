"""Time and memory of whole processes, with an empty cache: python -m benchmarks.speed [DATA]"""

import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable
from pathlib import Path

from benchmarks.measuring import data_folder, measure, plagscan
from plagscan.tiling.greedy import tile
from training.material import json_lines

THESIS = 30_000  # words


def write(folder: Path, texts: Iterable[str]) -> Path:
    folder.mkdir()
    for number, text in enumerate(texts):
        (folder / f"{number:05}.txt").write_text(text, encoding="utf-8")
    return folder


def read(paths: Iterable[Path]) -> list[str]:
    return [path.read_text(encoding="utf-8") for path in sorted(paths)]


def two_texts(texts: list[str], words: int) -> list[str]:
    """Two texts of this length. Every tenth paragraph of the second is copied from the first."""
    paragraphs = [line for text in texts for line in text.split("\n") if len(line) > 200]
    first, second = paragraphs[: len(paragraphs) // 2], paragraphs[len(paragraphs) // 2 :]
    second[1::10] = first[1::10][: len(second[1::10])]
    return [" ".join("\n\n".join(side).split(" ")[:words]) for side in (first, second)]


def scrambled(essays: list[str], count: int, words: int = 10**6) -> list[str]:
    """Filler with the essays' vocabulary, but none of their sentences."""
    tokens = [essay.split() for essay in random.choices(essays, k=count)]
    return [" ".join(random.sample(essay, len(essay))[:words]) for essay in tokens]


def comparisons(data: Path, scratch: Path) -> None:
    print("--help:", min(plagscan("--help") for _ in range(5)))
    for words, texts in (
        (1000, (data / "classes").glob("*/essays/*")),
        (100_000, (data / "pan25").glob("s*/*")),
    ):
        pair = two_texts(read(texts), words)
        files = sorted(write(scratch / f"pair{words}", pair).iterdir())
        runs = range(3 if words < 10_000 else 1)
        cost = min(plagscan("compare", *files, "--out", scratch / "out") for _ in runs)
        print(f"compare, {words} words each: {cost}")
    for name, (a, b) in (("two books", pair), ("one word", ["a " * 100_000] * 2)):
        started = time.perf_counter()
        tile(a.split(), b.split(), 3)
        print(f"tiling {name}, 100,000 words each: {time.perf_counter() - started:.2f} s")


def long_texts(data: Path, scratch: Path) -> None:
    out = ("--out", scratch / "out")
    sentence = "The committee met on Tuesday and agreed to postpone the decision. "
    repeated = sentence * (2_000_000 // len(sentence))
    files = sorted(write(scratch / "repeated", [f"{repeated}So.", f"Well. {repeated}"]).iterdir())
    print("compare, one sentence repeated:", plagscan("compare", *files, *out))
    sources = list(dict.fromkeys(read((data / "pan13" / "src").iterdir())))
    words = "\n\n".join(sources[300:]).split(" ")
    theses = [" ".join(words[at : at + THESIS]) for at in range(0, 30 * THESIS, THESIS)]
    print("scan, 30 theses:", plagscan("scan", write(scratch / "theses", theses), *out))
    one = write(scratch / "thesis", ["\n\n".join([theses[0], *(s[:900] for s in sources[:20])])])
    readings = ("--sources", write(scratch / "sources", sources[:300]))
    print("scan, a thesis and 300 sources:", plagscan("scan", one, *readings, *out))


def scans(data: Path, scratch: Path) -> None:
    out = ("--out", scratch / "out")
    hundred = write(scratch / "hundred", read((data / "classes").glob("[es]*/essays/*"))[-100:])
    print("scan, 100 essays:", min(plagscan("scan", hundred, *out) for _ in range(3)))
    rows = json_lines(data / "situations" / "other-languages-honest.jsonl")
    spanish = sorted({text for row in rows for text in row["essays"].values()}, key=len)[-100:]
    print("scan, 100 in Spanish:", plagscan("scan", write(scratch / "spanish", spanish), *out))
    cohort = write(scratch / "cohort", essays := read((data / "cohort").iterdir()))
    print("scan, cohort:", plagscan("scan", cohort, *out, cache=scratch / "cache"))
    shutil.copyfile(hundred / "00000.txt", cohort / "late.txt")
    print("scan, one late essay:", plagscan("scan", cohort, *out, cache=scratch / "cache"))
    for folder in (cohort, write(scratch / "tenfold", essays + scrambled(essays, 9 * len(essays)))):
        print(
            f"scan --method words, {folder.name}:",
            plagscan("scan", folder, "--method", "words", *out),
        )
        if shutil.which("sim_text"):
            print("  sim_text:", measure(["sim_text", "-p", "-e", "-R", folder], limit=40))
    for count in (200, 2000, 20_000):
        folder = write(scratch / f"short{count}", scrambled(essays, count, words=40))
        print(f"scan, {count} texts of 40 words:", plagscan("scan", folder, *out))


def main() -> None:
    data = data_folder(__doc__)
    random.seed(0)
    with tempfile.TemporaryDirectory() as scratch:
        comparisons(data, Path(scratch))
        yardstick = float(
            subprocess.check_output([sys.executable, data.parent / "tools" / "yardstick"])
        )
        cost = plagscan("evaluate", data / "pan13", "--out", Path(scratch, "evaluation"))
        print(f"evaluate pan13: {cost}, {cost.seconds / yardstick:.0f} yardsticks of {yardstick} s")
        scans(data, Path(scratch))
        long_texts(data, Path(scratch))


if __name__ == "__main__":
    main()
