"""The instructor's decisions: saved by the pages, and applied again on a rescan."""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import compress
from pathlib import Path

import msgspec

from reports import json_files
from reports.result import Mark, Pair, Result
from reports.submissions import Submissions, digest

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
    return json_files.load(path, _File, "decisions").decisions


def pair_key(pair: Pair, submissions: Submissions) -> str:
    """From the names and the texts: the same two students' next assignment is another pair."""
    sides = sorted((side.name, side.label, side.outline) for side in submissions.sides(pair))
    return f"pair-{digest(*sides)}"


def passage_keys(pair: Pair, submissions: Submissions) -> list[str]:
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


def apply_decisions(result: Result, decisions: Decisions) -> tuple[Result, set[str]]:
    """The result as the instructor has judged it, and the keys that found their place in it."""
    used: set[str] = set()
    if not decisions:
        return result, used
    submissions = Submissions(result)
    pairs = []
    for pair in result.pairs:
        key, keys = pair_key(pair, submissions), passage_keys(pair, submissions)
        used.update(decisions.keys() & {key, *keys})
        if key in decisions:
            pair = replace(pair, mark=decisions[key].mark, note=decisions[key].note)
        dismissed = [key in decisions and decisions[key].dismissed for key in keys]
        pairs.append(_dismiss(pair, dismissed, submissions) if any(dismissed) else pair)
    linked = {name for pair in pairs if pair.flagged for name in (pair.a, pair.b)}
    groups = (tuple(name for name in group if name in linked) for group in result.groups)
    return replace(result, pairs=tuple(pairs), groups=tuple(g for g in groups if len(g) > 2)), used


def _dismiss(pair: Pair, dismissed: list[bool], submissions: Submissions) -> Pair:
    matches = tuple(
        replace(match, passage=replace(match.passage, excluded=DISMISSED))
        if gone and not match.passage.excluded
        else match
        for match, gone in zip(pair.matches, dismissed, strict=True)
    )
    words = [submissions.words(match) for match in matches if not match.passage.excluded]
    a, b = submissions.sides(pair)
    return replace(
        pair,
        matches=matches,
        a_share=a.share([in_a for in_a, _ in words]),
        b_share=b.share([in_b for _, in_b in words]),
        flagged=pair.flagged and bool(words),
    )
