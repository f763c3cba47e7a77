"""The instructor's decisions: saved by the pages, and applied again on a rescan."""

from collections import Counter
from dataclasses import dataclass
from itertools import compress
from pathlib import Path

import msgspec

from reports import versioned
from reports.findings import Findings, FoundPair, Match
from reports.result import Mark, Result
from reports.submissions import Submissions, digest

FORMAT = 1
FILE_NAME = "decisions.json"
DISMISSED = "dismissed"


class Decision(msgspec.Struct, frozen=True, omit_defaults=True):
    """About one pair (`mark`, `note`) or one passage (`dismissed`), as its key says."""

    a: str
    b: str
    time: int  # milliseconds since 1970: where the file and the browser differ, the later wins
    dismissed: bool = False
    mark: Mark = ""
    note: str = ""


Decisions = dict[str, Decision]


@dataclass(frozen=True)
class _File:
    decisions: Decisions


def read_decisions(path: Path) -> Decisions:
    return versioned.load(path, _File, "decisions", FORMAT).decisions


def can_count(match: Match) -> bool:
    """It counts, or did until the instructor dismissed it."""
    return match.passage.excluded in ("", DISMISSED)


def pair_key(pair: FoundPair, submissions: Submissions) -> str:
    """From the names and the texts: the same two students' next assignment is another pair."""
    sides = sorted((side.name, side.label, side.outline) for side in submissions.sides(pair))
    return f"pair-{digest(*sides)}"


def passage_keys(pair: FoundPair, submissions: Submissions) -> list[str]:
    """From the file names and the matched text, so no other passage can inherit a decision."""
    ends = [
        sorted([(passage.a, passage.a_span), (passage.b, passage.b_span)])
        for passage in (match.passage for match in pair.matches)
    ]
    contents = [
        digest(*((file, span.of(submissions.texts[file].document.text)) for file, span in both))
        for both in ends
    ]
    copies = Counter(contents)  # the same words may match in several places
    return [
        f"passage-{content if copies[content] == 1 else digest(content, *both)}"
        for content, both in zip(contents, ends, strict=True)
    ]


def decisions_in(result: Result) -> Decisions:
    """Those that were applied already, as to a result that has since been anonymised."""
    submissions = Submissions(result)
    found = {}
    for pair in result.pairs:
        if pair.mark or pair.note:
            decision = Decision(pair.a, pair.b, 0, mark=pair.mark, note=pair.note)
            found[pair_key(pair, submissions)] = decision
        dismissed = [match.passage.excluded == DISMISSED for match in pair.matches]
        if any(dismissed):
            keys = compress(passage_keys(pair, submissions), dismissed)
            found.update(dict.fromkeys(keys, Decision(pair.a, pair.b, 0, dismissed=True)))
    return found


def keys_in(findings: Findings) -> set[str]:
    """Of every pair and passage that a decision could be about."""
    submissions = Submissions(findings)
    return {
        key
        for pair in findings.pairs
        for key in (pair_key(pair, submissions), *passage_keys(pair, submissions))
    }
