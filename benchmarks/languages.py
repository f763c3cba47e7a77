"""Measures detection in other languages, and of passages translated from English."""

import argparse
import json
import os
import random
import shutil
import tempfile
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from xml.etree import ElementTree

import regex

import plagscan
from benchmarks.situations import Copy, flagged_pairs, is_found
from corpora.spans import Span, WordRange
from plagscan.text.words import prepare
from training.material import HELD_OUT_CLASSES, Row

DATA = Path(__file__).parent / "data"
KINDS = ("verbatim", "shuffled", "edited", "none")
DOCUMENTS, SENTENCES = 32, 40  # on each side, and in each
Sentence = list[str]


def written(name: str, topic: str, language: str) -> list[Row]:
    rows = map(json.loads, (DATA / f"{name}.jsonl").read_text("utf-8").splitlines())
    return [row for row in rows if (row["topic"], row["language"]) == (topic, language)]


def translations(essays: Path, hosts: list[Row], rows: list[Row], folder: Path) -> Counter[str]:
    """An English class, with an essay in another language for each translation."""
    english, copies = {path.name for path in essays.iterdir()}, []
    for name in english:
        shutil.copyfile(essays / name, folder / name)
    for number, (host, row) in enumerate(zip(hosts, rows, strict=False)):
        words = prepare(text := host["text"])
        at, name = words.span(WordRange(0, words.sentences[4 + number])).end, f"other{number}.txt"
        (folder / name).write_text(f"{text[:at]} {row['text']}{text[at:]}", "utf-8", newline="")
        copies.append(Copy(name, row["source"], Span(at + 1, at + 1 + len(row["text"]))))
    scan = plagscan.scan(folder)
    across = {frozenset((copy.copier, name)) for copy in copies for name in english}
    honest = across - {copy.pair for copy in copies}
    alone = [plagscan.compare(folder / copy.source, folder / copy.copier) for copy in copies]
    return Counter(
        planted=len(copies),
        compare=sum(map(is_found, copies, alone)),
        scan=sum(is_found(copy, scan) for copy in copies),
        honest=len(honest),
        flagged=len(honest & flagged_pairs(scan)),
    )


def print_translations(data: Path) -> None:
    print("| language | found, compare | found, scan | honest pairs flagged, scan |")
    print("|---|---|---|---|")
    for language in ("ar", "es", "zh"):
        tally = Counter[str]()
        for topic in HELD_OUT_CLASSES:
            hosts, rows = (written(name, topic, language) for name in ("essays", "translations"))
            for start in range(0, len(rows), len(hosts)):
                with tempfile.TemporaryDirectory() as folder:
                    essays = data / "classes" / topic / "essays"
                    tally += translations(essays, hosts, rows[start:], Path(folder))
        ratios = ("compare", "planted"), ("scan", "planted"), ("flagged", "honest")
        print(f"| {language} |", *(f"{tally[a]} of {tally[b]} |" for a, b in ratios), flush=True)


def europarl(corpora: Path, language: str) -> list[Sentence]:
    paths = sorted((corpora / "europarl_raw" / language).iterdir())[:4]
    return [line.split() for path in paths for line in path.read_text("utf-8").splitlines()]


def orwell(corpora: Path, language: str) -> list[Sentence]:
    root = ElementTree.parse(corpora / "mte_teip5" / f"oana-{language}.xml")
    return [list(filter(str.strip, s.itertext())) for s in root.iterfind(".//{*}s")]


def sinica(corpora: Path, _: str) -> list[Sentence]:
    text = regex.sub(r"(?m)^#\S+", "", (corpora / "sinica_treebank" / "raw").read_text("utf-8"))
    return [sentence.split() for sentence in regex.split("(?<=[。！？])", text)]


def jeita(corpora: Path, _: str) -> list[Sentence]:
    paths = sorted((corpora / "jeita").glob("a*.chasen"))[:40]
    lines = (line for path in paths for line in path.read_text("utf-8").splitlines())
    text = " ".join(line.split("\t")[0] for line in lines if line != "EOS")
    return [sentence.split() for sentence in regex.split("(?<=。)", text)]


# A reader, its argument, and what stands between words.
LANGUAGES: dict[str, tuple[Callable[[Path, str], list[Sentence]], str, str]] = {
    "German": (europarl, "german", " "),
    "Finnish": (europarl, "finnish", " "),
    "Greek": (europarl, "greek", " "),
    "Bulgarian": (orwell, "bg", " "),
    "Persian": (orwell, "fa", " "),
    "Chinese": (sinica, "", ""),
    "Japanese": (jeita, "", ""),
}


def disguised(sentence: Sentence, kind: str, spare: list[str], rng: random.Random) -> Sentence:
    *words, stop = sentence
    if kind == "shuffled":
        rng.shuffle(words)
    elif kind == "edited":  # a tenth of the words each: dropped, replaced, followed by another
        edits = ([[], [rng.choice(spare)], [w, rng.choice(spare)], *[[w]] * 7] for w in words)
        words = [word for options in edits for word in rng.choice(options)]
    return [*words, stop]


def build(sentences: list[Sentence], space: str, root: Path, with_pairs: bool) -> None:
    """Sources come from the first half of the text, and suspicious documents from the second."""
    rng = random.Random(0)
    sentences = [list(s) for s in dict.fromkeys(map(tuple, sentences)) if len(s) > 3]
    size = min(SENTENCES, len(sentences) // (2 * DOCUMENTS))
    spare = [word for sentence in sentences for word in sentence if word.isalpha()]
    src, susp = ("src", "susp") if with_pairs else ("source-documents", "suspicious-documents")

    def joined(part: list[Sentence]) -> str:
        return "".join(regex.sub(r" (?=[,.;:!?،])", "", space.join(s)) + space for s in part)

    def write(folder: str, name: str, text: str) -> None:
        (root / folder).mkdir(parents=True, exist_ok=True)
        (root / folder / name).write_bytes(text.encode())

    for n in range(DOCUMENTS):
        source = sentences[n * size :][:size]
        host = sentences[len(sentences) // 2 + n * size :][:size]
        kind, feature = KINDS[n % len(KINDS)], ""
        start, at = rng.randrange(size - 8), rng.randrange(size)
        taken = source[start : start + rng.randint(3, 8)] if kind != "none" else []
        passage = joined([disguised(sentence, kind, spare, rng) for sentence in taken])
        if taken:
            feature = (
                f'<feature name="plagiarism" source_reference="b{n}.txt"'
                f' this_offset="{len(joined(host[:at]))}" this_length="{len(passage.rstrip())}"'
                f' source_offset="{len(joined(source[:start]))}"'
                f' source_length="{len(joined(taken).rstrip())}"/>'
            )
        write(src, f"b{n}.txt", joined(source))
        write(susp, f"a{n}.txt", joined(host[:at]) + passage + joined(host[at:]))
        place = (kind, f"a{n}-b{n}.xml") if with_pairs else (susp, f"a{n}.xml")
        write(*place, f'<document reference="a{n}.txt">{feature}</document>')
    if with_pairs:
        write("", "pairs", "".join(f"a{n}.txt b{n}.txt\n" for n in range(DOCUMENTS)))


def print_languages(corpora: Path) -> None:
    print("| language | verbatim | shuffled | edited | all | all, finding the sources |")
    print("|---|---|---|---|---|---|")
    for name, (reader, argument, space) in LANGUAGES.items():
        sentences, cells = reader(corpora, argument), []
        for with_pairs, categories in ((True, (*KINDS[:3], "all")), (False, ("all",))):
            with tempfile.TemporaryDirectory() as folder:
                build(sentences, space, Path(folder), with_pairs)
                scores = plagscan.evaluate(folder, jobs=1).scores
            cells += [f"{scores[category].plagdet:.3f}" for category in categories]
        print(f"| {name} | {' | '.join(cells)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", choices=["languages", "translations"])
    parser.add_argument("data", nargs="?", type=Path, default=Path("../shared/data"))
    parser.add_argument("--nltk-data", type=Path, default=os.getenv("NLTK_DATA", "~/nltk_data"))
    arguments = parser.parse_args()
    if arguments.table == "languages":
        print_languages(arguments.nltk_data.expanduser() / "corpora")
    else:
        print_translations(arguments.data)


if __name__ == "__main__":
    main()
