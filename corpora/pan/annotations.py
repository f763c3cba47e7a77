"""PAN's XML: cases in, detections out."""

from collections.abc import Iterable
from pathlib import Path
from xml.etree import ElementTree

from corpora.errors import UnreadableError, input_error
from corpora.pan.corpus import Corpus
from corpora.spans import Passage, Span
from corpora.walking import read_bytes


def read_cases(path: Path, suspicious: str | None) -> tuple[Passage, ...]:
    """The distinct cases in a file of truth, with PAN's offsets."""
    try:
        root = ElementTree.fromstring(read_bytes(path))
        a = suspicious or root.get("reference", "")
        cases = [
            Passage(a, _span(case, "this"), case.attrib["source_reference"], _span(case, "source"))
            for case in root.iter("feature")
            if _is_case(case)
        ]
    except ElementTree.ParseError as error:
        raise input_error(path, f"not well-formed XML ({error})") from None
    except KeyError as error:
        raise input_error(path, f"a case has no {error.args[0]}") from None
    except (UnreadableError, ValueError, LookupError) as error:
        raise input_error(path, error) from None
    return tuple(dict.fromkeys(cases))


def _is_case(feature: ElementTree.Element) -> bool:
    # PAN 2010 mixes in cases for intrinsic detection, which have no source to find.
    has_source = any(key.startswith("source_") for key in feature.attrib)
    return feature.get("name", "").endswith("plagiarism") and has_source


def _span(case: ElementTree.Element, side: str) -> Span:
    offset, length = _count(case, f"{side}_offset"), _count(case, f"{side}_length")
    return Span(offset, offset + length)


def _count(case: ElementTree.Element, key: str) -> int:
    value = case.attrib[key].strip()
    if not value.isdecimal():
        raise ValueError(f"{key} is {value!r}, not a number of characters")
    return int(value)


def write_detections(corpus: Corpus, passages: Iterable[Passage], folder: Path) -> None:
    """Write a file for every pair, or in the older layout for every suspicious document."""
    folder.mkdir(parents=True, exist_ok=True)
    detections = corpus.by_task(passages)
    for task, suspicious in corpus.tasks.items():
        root = ElementTree.Element("document", reference=suspicious)
        for passage in detections.get(task, ()):
            ElementTree.SubElement(
                root,
                "feature",
                name="detected-plagiarism",
                this_offset=str(passage.a_span.start),
                this_length=str(passage.a_span.length),
                source_reference=passage.b,
                source_offset=str(passage.b_span.start),
                source_length=str(passage.b_span.length),
            )
        ElementTree.indent(root)
        xml = ElementTree.tostring(root, encoding="utf-8", xml_declaration=True)
        (folder / f"{task}.xml").write_bytes(xml + b"\n")
