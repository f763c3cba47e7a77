"""The files of a run, gathered by who handed them in."""

import hashlib
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from corpora.documents import Origin
from corpora.spans import WordRange
from reports.findings import CheckedFile, Findings, FoundPair, Match


def digest(*parts: object) -> str:
    """A key that stays the same from scan to scan, and is a safe file name anywhere."""
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:16]


@dataclass(frozen=True, eq=False)
class Submission:
    name: str
    origin: Origin
    label: str
    texts: tuple[CheckedFile, ...]

    @cached_property
    def words(self) -> int:
        return sum(text.words for text in self.texts)

    @property
    def languages(self) -> str:
        return ", ".join(sorted({text.language for text in self.texts}))

    @cached_property
    def page(self) -> str:
        return f"students/{digest(self.name)}.html"

    @cached_property
    def outline(self) -> str:
        """Tells one essay from another, yet stays the same when names in it are masked."""
        return digest(*sorted(list(map(len, text.document.text.split())) for text in self.texts))

    def on_one_axis(self, file: str, words: WordRange) -> WordRange:
        """Word positions within one of the files, as positions within the whole submission."""
        before = 0
        for text in self.texts:
            if text.document.name == file:
                break
            before += text.words
        return WordRange(before + words.start, before + words.end)


class Submissions:
    """A source or an archived submission may have a student's name, so files are the key."""

    def __init__(self, findings: Findings) -> None:
        self.texts = {text.document.name: text for text in findings.texts}
        gathered: dict[tuple[str, Origin, str], list[CheckedFile]] = defaultdict(list)
        for text in findings.texts:
            file = text.document
            gathered[file.submission, file.origin, file.label].append(text)
        self.all = [Submission(*who, tuple(texts)) for who, texts in gathered.items()]
        self.students = {one.name: one for one in self.all if one.origin == "submission"}
        self.of_file = {text.document.name: one for one in self.all for text in one.texts}

    def sides(self, pair: FoundPair) -> tuple[Submission, Submission]:
        if pair.matches:
            passage = pair.matches[0].passage
            return self.of_file[passage.a], self.of_file[passage.b]
        a = next(one for one in self.all if one.name == pair.a)
        return a, next(one for one in reversed(self.all) if one.name == pair.b)

    def words(self, match: Match) -> tuple[WordRange, WordRange]:
        a, b = match.passage.a, match.passage.b
        return (
            self.of_file[a].on_one_axis(a, match.a_words),
            self.of_file[b].on_one_axis(b, match.b_words),
        )
