"""Opens a PAN corpus in either layout: with pairs (2012 onward) or without (2009 to 2011)."""

import os
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from corpora.decoding import normalise
from corpora.errors import input_error
from corpora.pan.annotations import read_cases
from corpora.pan.corpus import Annotation, Corpus, stored_text
from corpora.walking import is_litter


def open_corpus(path: str | os.PathLike[str]) -> Corpus:
    root = Path(path)
    if not root.is_dir():
        raise input_error(root, "not a folder" if root.exists() else "no such folder")
    if (root / "pairs").exists() or (root / "susp").is_dir():
        suspicious, sources = _texts(root / "susp"), _texts(root / "src")
        corpus = Corpus(suspicious, sources, _pairs(root / "pairs", suspicious, sources))
        truth = _xml_in_subfolders(root)
    elif (folder := _older_folder(root, "suspicious")).is_dir():
        source_folder = _older_folder(root, "source")
        corpus = Corpus(_texts(folder), _texts(source_folder), pairs=None)
        # The XML beside a source only describes it.
        truth = [(folder.name, xml) for xml in _files(folder, ".xml")]
        truth += _xml_in_subfolders(root, but=(folder, source_folder))
    else:
        expected = "a pairs file with susp/ and src/, or suspicious-documents/"
        raise input_error(root, f"not a PAN corpus: expected {expected}")
    annotations = tuple(
        Annotation(category, xml.stem, read_cases(xml, corpus.tasks.get(xml.stem)))
        for category, xml in truth
    )
    return replace(corpus, annotations=annotations)


def read_text(path: Path) -> str:
    """A corpus document. It is plain text whatever it looks like, and it may be empty."""
    return normalise(stored_text(path))


def _older_folder(root: Path, side: str) -> Path:
    singular = root / f"{side}-document"  # as PAN 2011 has it
    return singular if singular.is_dir() else root / f"{side}-documents"


def _files(folder: Path, suffix: str, deep: bool = True) -> Iterator[Path]:
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError as error:
        raise input_error(folder, error.strerror) from None
    for entry in entries:
        if is_litter(entry.name):
            continue
        if entry.name.endswith(suffix):
            yield folder / entry.name
        elif deep and entry.is_dir(follow_symlinks=False):
            yield from _files(folder / entry.name, suffix)


def _texts(folder: Path) -> dict[str, Path]:
    texts: dict[str, Path] = {}
    for path in _files(folder, ".txt"):
        if texts.setdefault(path.name, path) is not path:
            raise input_error(path, f"has the same name as {texts[path.name]}")
    if not texts:
        raise input_error(folder, "holds no .txt documents")
    return texts


def _xml_in_subfolders(root: Path, but: tuple[Path, ...] = ()) -> list[tuple[str, Path]]:
    folders = sorted(path for path in root.iterdir() if path.is_dir() and path not in but)
    return [(folder.name, xml) for folder in folders for xml in _files(folder, ".xml", deep=False)]


def _pairs(
    path: Path, suspicious: dict[str, Path], sources: dict[str, Path]
) -> tuple[tuple[str, str], ...]:
    pairs = []
    for number, line in enumerate(read_text(path).split("\n"), start=1):
        match line.split():
            case []:
                continue
            case [a, b] if a in suspicious and b in sources:
                pairs.append((a, b))
            case [a, b]:
                missing = f"src/{b}" if a in suspicious else f"susp/{a}"
                raise input_error(path, f"line {number} names {missing}, which is missing")
            case _:
                raise input_error(path, f"line {number} is not two file names")
    if not pairs:
        raise input_error(path, "lists no pairs")
    return tuple(dict.fromkeys(pairs))
