"""The pairs and passages of a scan as things to decide about: their keys and their anchors."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property

from corpora.owners.titles import stem
from corpora.spans import Span
from reports.anchors import Anchor, Lettered, LetterRange, Side
from reports.decisions import DISMISSED, Decision, Decisions, can_count
from reports.findings import Findings, FoundPair, Match
from reports.result import Result
from reports.submissions import Submissions, digest

_EXCERPT = 60  # characters
_UNCHANGED = 0.5  # how much of a file must be as it was


def pair_key(pair: FoundPair, submissions: Submissions) -> str:
    """From the names and the texts: the same two students' next assignment is another pair."""
    sides = sorted((side.name, side.label, side.outline) for side in submissions.sides(pair))
    return f"pair-{digest(*sides)}"


def passage_keys(pair: FoundPair, submissions: Submissions) -> list[str]:
    """From the file names and the matched text."""
    both_ends = [sorted(ends(match)) for match in pair.matches]
    contents = [
        digest(*((file, span.of(submissions.texts[file].document.text)) for file, span in both))
        for both in both_ends
    ]
    copies = Counter(contents)  # the same words may match in several places
    return [
        f"passage-{content if copies[content] == 1 else digest(content, *both)}"
        for content, both in zip(contents, both_ends, strict=True)
    ]


def ends(match: Match) -> tuple[tuple[str, Span], tuple[str, Span]]:
    passage = match.passage
    return (passage.a, passage.a_span), (passage.b, passage.b_span)


def decisions_in(result: Result) -> Decisions:
    """Those that were applied already, as to a result that has since been anonymised."""
    submissions = Submissions(result)
    found = {}
    for pair in result.pairs:
        if pair.mark or pair.note:
            decision = Decision(pair.a, pair.b, 0, mark=pair.mark, note=pair.note)
            found[pair_key(pair, submissions)] = decision
        if any(match.passage.excluded == DISMISSED for match in pair.matches):
            for key, match in zip(passage_keys(pair, submissions), pair.matches, strict=True):
                if match.passage.excluded == DISMISSED:
                    found[key] = Decision(pair.a, pair.b, 0, dismissed=True)
    return found


class Subject:
    """A pair, with its passages in the order in which they were found."""

    def __init__(self, pair: FoundPair, scan: "Subjects") -> None:
        self.pair, self._scan = pair, scan

    @cached_property
    def key(self) -> str:
        return pair_key(self.pair, self._scan.submissions)

    @cached_property
    def passage_keys(self) -> list[str]:
        return passage_keys(self.pair, self._scan.submissions)

    @cached_property
    def keys(self) -> set[str]:
        return {self.key, *self.passage_keys}

    @cached_property
    def anchor(self) -> Anchor:
        """The two files with the longest passage stand for their submissions."""
        if self.pair.matches:
            (a, _), (b, _) = ends(max(self.pair.matches, key=lambda m: m.passage.a_span.length))
        else:
            a, b = (one.texts[0].document.name for one in self._scan.submissions.sides(self.pair))
        return Anchor((self._scan.files[a].side, self._scan.files[b].side))

    def anchor_of(self, key: str) -> Anchor:
        if key == self.key:
            return self.anchor
        match = self._matches[key]
        (a, in_a), (b, in_b) = ends(match)
        one, other = self._scan.files[a], self._scan.files[b]
        parts = (
            one.part(in_a, match.a_words.length, self._middles[a]),
            other.part(in_b, match.b_words.length, self._middles[b]),
        )
        excerpt = " ".join(in_a.of(one.document.text)[:_EXCERPT].split())
        return Anchor((one.side, other.side), parts, excerpt)

    @cached_property
    def extents(self) -> dict[str, list[tuple[str, LetterRange]]]:
        """Each passage's two ends, in the order of their files' names."""
        return {
            key: sorted((file, self._scan.files[file].extent(span)) for file, span in ends(match))
            for key, match in self._matches.items()
        }

    @cached_property
    def _matches(self) -> dict[str, Match]:
        return dict(zip(self.passage_keys, self.pair.matches, strict=True))

    @cached_property
    def _middles(self) -> dict[str, list[int]]:
        middles = defaultdict(list)
        for key, match in self._matches.items():
            for file, extent in self.extents[key] if can_count(match) else ():
                middles[file].append(sum(extent) // 2)
        return defaultdict(list, {file: sorted(some) for file, some in middles.items()})


class Subjects:
    """Everything here is worked out when it is first asked for, and no decision changes it."""

    def __init__(self, findings: Findings) -> None:
        self.submissions = Submissions(findings)
        self.files = {text.document.name: Lettered(text) for text in findings.texts}
        self._between: dict[frozenset[str], list[Subject]] = defaultdict(list)
        for pair in findings.pairs:
            self._between[frozenset((pair.a, pair.b))].append(Subject(pair, self))
        self._found: dict[Side, Lettered | None] = {}

    def of(self, pair: FoundPair) -> Subject:
        """Also for the same pair after a review."""
        sides = self.submissions.sides
        return next(s for s in self._named(pair.a, pair.b) if sides(s.pair) == sides(pair))

    def having(self, key: str, a: str, b: str) -> Subject | None:
        return next((s for s in self._named(a, b) if key in s.keys), None)

    def between(self, one: Lettered, other: Lettered) -> Subject | None:
        both = {self.submissions.of_file[file.document.name] for file in (one, other)}
        named = self._named(one.document.submission, other.document.submission)
        return next((s for s in named if {*self.submissions.sides(s.pair)} == both), None)

    def find(self, side: Side) -> Lettered | None:
        """The file must have kept a name as well as its words, or a copy could inherit an
        excuse. Between files that fit equally well there is no telling."""
        if side not in self._found:
            ranked = sorted(self._fitting(side), key=lambda fitting: fitting[0], reverse=True)
            is_clear = len(ranked) == 1 or (len(ranked) > 1 and ranked[0][0] > ranked[1][0])
            self._found[side] = ranked[0][1] if is_clear else None
        return self._found[side]

    def _named(self, a: str, b: str) -> list[Subject]:
        return self._between.get(frozenset((a, b)), [])

    def _fitting(self, side: Side) -> Iterator[tuple[tuple[float, ...], Lettered]]:
        tails = _tails(side.file)
        named = {*self._by_name.get(side.file, ()), *self._by_name.get(side.submission, ())}
        named |= {self.files[tail] for tail in tails if tail in self.files}
        namesakes = self._by_name.get(_stem(side.file), [])
        for file in named or namesakes[:1] * (len(namesakes) == 1):
            if (resemblance := file.resemblance(side)) >= _UNCHANGED:
                name, is_theirs = file.document.name, file.document.submission == side.submission
                yield (name == side.file, is_theirs, len(tails & _tails(name)), resemblance), file

    @cached_property
    def _by_name(self) -> dict[str, list[Lettered]]:
        files = defaultdict(list)
        for name, file in self.files.items():
            for known in {file.document.submission, _stem(name), *_tails(name)}:
                files[known].append(file)
        return files


def _stem(path: str) -> str:
    return stem(path.rpartition("/")[2])


def _tails(path: str) -> set[str]:
    """The path, and what is left of it without each of its outer folders."""
    parts = path.split("/")
    return {"/".join(parts[start:]) for start in range(len(parts))}
