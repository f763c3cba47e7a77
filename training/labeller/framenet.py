"""Reads FrameNet 1.7's XML: frames, their relations, and annotated sentences.

nltk's reader gives the same data, but is far slower over the 170,000 exemplar sentences.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from frames.annotation import Frame, Role

NS = "{http://framenet.icsi.berkeley.edu}"


@dataclass(frozen=True)
class Annotation:
    frame: Frame
    lemma: str  # with its part of speech, as in "buy.v"
    finished: bool  # if not, the frame was chosen but the roles may be unmarked


@dataclass(frozen=True)
class Sentence:
    text: str
    annotations: tuple[Annotation, ...]
    document: str = ""  # empty for an exemplar, in which only one word is annotated


@dataclass(frozen=True)
class FrameEntry:
    name: str
    definition: str
    roles: dict[str, str]  # name to core type
    lemmas: list[str]


@dataclass(frozen=True)
class Relation:
    kind: str
    parent: str
    child: str
    roles: dict[str, str]  # the child's role to the parent's


class FrameNet:
    def __init__(self, folder: Path, split: Path) -> None:
        """`split` holds dev.txt and test.txt, which name the held-out documents."""
        self.folder = folder
        self.split = {part: (split / f"{part}.txt").read_text().split() for part in ("dev", "test")}

    def frames(self) -> list[FrameEntry]:
        roots = (ElementTree.parse(path).getroot() for path in self._files("frame"))
        return [
            FrameEntry(
                root.attrib["name"],
                re.sub(r"<[^>]*>", "", root.findtext(f"{NS}definition", "").split("<ex>")[0]),
                {role.attrib["name"]: role.attrib["coreType"] for role in root.iter(f"{NS}FE")},
                sorted({unit.attrib["name"] for unit in root.iter(f"{NS}lexUnit")}),
            )
            for root in roots
        ]

    def relations(self) -> list[Relation]:
        return [
            Relation(
                kind.attrib["name"],
                link.attrib["superFrameName"],
                link.attrib["subFrameName"],
                {role.attrib["subFEName"]: role.attrib["superFEName"] for role in link},
            )
            for kind in ElementTree.parse(self.folder / "frRelation.xml").getroot()
            for link in kind
        ]

    def held_out(self, part: str) -> list[Sentence]:
        """The sentences of "dev" or "test" that have at least one annotation."""
        paths = (self.folder / "fulltext" / name for name in self.split[part])
        return [s for path in paths for s in _sentences(path, path.stem) if s.annotations]

    def training(self) -> list[Sentence]:
        """The other documents, then the exemplars, less any sentence of a held-out document."""
        held_out = {*self.split["dev"], *self.split["test"]}
        documents = [s for path in self._files("fulltext") for s in _sentences(path, path.stem)]
        banned = {_letters(s.text) for s in documents if f"{s.document}.xml" in held_out}
        running = [s for s in documents if s.annotations and _letters(s.text) not in banned]
        banned |= {_letters(s.text) for s in running}
        exemplars = (s for path in self._files("lu") for s in _sentences(path))
        return running + [s for s in exemplars if s.annotations and _letters(s.text) not in banned]

    def _files(self, kind: str) -> list[Path]:
        return sorted((self.folder / kind).glob("*.xml"))


def _letters(text: str) -> str:
    return re.sub(r"\W+", "", text.lower())


def _sentences(path: Path, document: str = "") -> Iterator[Sentence]:
    root = ElementTree.parse(path).getroot()
    for sentence in root.iter(f"{NS}sentence"):
        text = sentence.findtext(f"{NS}text", "")
        found: dict[tuple[int, str], Annotation] = {}
        for layers in sentence.iter(f"{NS}annotationSet"):
            name = layers.get("frameName") or root.get("frame")
            targets = _labels(layers, "Target")
            if not (name and targets):
                continue
            start, end = _first_run(targets, text)
            annotation = Annotation(
                Frame(name, start, end, _labels(layers, "FE")),
                layers.get("luName") or root.attrib["name"],
                layers.get("status") != "UNANN",
            )
            if annotation.finished or (start, name) not in found:
                found[start, name] = annotation
        yield Sentence(text, tuple(found[key] for key in sorted(found)), document)


def _labels(layers: Element, name: str) -> tuple[Role, ...]:
    spans = {
        (int(label.attrib["start"]), int(label.attrib["end"]) + 1, label.attrib["name"])
        for layer in layers
        if layer.get("name") == name and layer.get("rank", "1") == "1"
        for label in layer
        if "start" in label.attrib and "end" in label.attrib
    }
    return tuple(Role(name, start, end) for start, end, name in sorted(spans))


def _first_run(parts: tuple[Role, ...], text: str) -> tuple[int, int]:
    """A split target, as in "pick it up", is stood for by its first unbroken run of words."""
    start, end = parts[0].start, parts[0].end
    for part in parts[1:]:
        if not text[end : part.start].strip(" -"):
            end = max(end, part.end)
    return start, end
