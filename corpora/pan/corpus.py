"""An opened PAN corpus, whichever its layout."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from os.path import splitext
from pathlib import Path

from corpora.decoding import decode
from corpora.errors import UnreadableError, input_error
from corpora.pan.offsets import Offsets
from corpora.spans import Passage, Span
from corpora.walking import read_bytes


@dataclass(frozen=True)
class Annotation:
    """One file of truth. Its cases count offsets as PAN does, in the files as they are stored."""

    category: str
    task: str
    cases: tuple[Passage, ...]


@dataclass(frozen=True)
class Corpus:
    """In every passage, `a` names one of `suspicious` and `b` one of `sources`."""

    suspicious: Mapping[str, Path]
    sources: Mapping[str, Path]
    pairs: tuple[tuple[str, str], ...] | None  # None where the sources have to be found
    annotations: tuple[Annotation, ...] = ()
    _offsets: dict[Path, Offsets] = field(default_factory=dict, repr=False, compare=False)

    @cached_property
    def truth(self) -> dict[str, list[Passage]]:
        """The cases by category, with offsets into our text. Empty without annotations."""
        truth: dict[str, list[Passage]] = {}
        for annotation in self.annotations:
            truth.setdefault(annotation.category, []).extend(map(self.in_text, annotation.cases))
        return truth

    @cached_property
    def tasks(self) -> dict[str, str]:
        """What PAN expects a file of XML for, each with its suspicious document."""
        pairs = self.pairs or [(name, "") for name in self.suspicious]
        return {self.task(a, b): a for a, b in pairs}

    def task(self, a: str, b: str) -> str:
        """The stem of the XML file that holds the passages between two documents."""
        names = (a,) if self.pairs is None else (a, b)
        return "-".join(splitext(name)[0] for name in names)  # noqa: PTH122 (Path is slow)

    def by_task(self, passages: Iterable[Passage]) -> dict[str, list[Passage]]:
        """The distinct passages of each task, in order, with PAN's offsets."""
        tasks: dict[str, list[Passage]] = {}
        for a, a_span, b, b_span in sorted({(p.a, p.a_span, p.b, p.b_span) for p in passages}):
            stored = self._convert(Passage(a, a_span, b, b_span), Offsets.in_file)
            tasks.setdefault(self.task(a, b), []).append(stored)
        return tasks

    def in_text(self, stored: Passage) -> Passage:
        return self._convert(stored, Offsets.in_text)

    def _convert(self, passage: Passage, convert: Callable[[Offsets, Span], Span]) -> Passage:
        a_span = convert(self._offsets_of(self.suspicious.get(passage.a)), passage.a_span)
        b_span = convert(self._offsets_of(self.sources.get(passage.b)), passage.b_span)
        return replace(passage, a_span=a_span, b_span=b_span)

    def _offsets_of(self, path: Path | None) -> Offsets:
        if path is None:  # the truth may name a document that a cut-down corpus lacks
            return Offsets("")
        if path not in self._offsets:
            self._offsets[path] = Offsets(stored_text(path))
        return self._offsets[path]


def stored_text(path: Path) -> str:
    try:
        return decode(read_bytes(path))
    except UnreadableError as reason:
        raise input_error(path, reason) from None
