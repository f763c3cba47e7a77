"""The instructor's decisions, and the file in which the pages save them."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import msgspec

from reports import versioned
from reports.anchors import Anchor
from reports.findings import Match
from reports.result import Mark

FORMAT = 2  # in 1, a decision had no anchor and held only for its very key
DISMISSED = "dismissed"


class Decision(msgspec.Struct, frozen=True, omit_defaults=True):
    """About one pair (`mark` and the notes) or one passage (`dismissed`), as its key says."""

    a: str
    b: str
    time: int  # milliseconds since 1970: of two about the same thing, the later holds
    dismissed: bool = False
    mark: Mark = ""
    note: str = ""
    private: str = ""  # a note that goes into no export, table or result
    anchor: Anchor | None = None
    replaces: tuple[str, ...] = ()  # the keys that it had in earlier scans

    @property
    def is_empty(self) -> bool:
        """It only takes back an earlier one."""
        return not (self.dismissed or self.mark or self.note or self.private)

    @property
    def in_words(self) -> str:
        excerpt = f" “{self.anchor.excerpt}…”" if self.anchor and self.anchor.excerpt else ""
        said = [f"dismissed passage{excerpt}" * self.dismissed, self.mark, self.note]
        return f"{self.a} and {self.b}: {'; '.join(filter(None, said)) or 'a private note'}"


Decisions = dict[str, Decision]


@dataclass(frozen=True)
class _File:
    decisions: Decisions


def read_decisions(path: Path) -> Decisions:
    return versioned.load(path, _File, "decisions", FORMAT).decisions


def decisions_json(decisions: Decisions) -> bytes:
    return versioned.encode({"format": FORMAT, "decisions": decisions})


def latest(sets: Iterable[Decisions]) -> Decisions:
    """For each key, the last decision that was made."""
    entries = (entry for decisions in sets for entry in decisions.items())
    return dict(sorted(entries, key=lambda entry: (entry[1].time, entry[1].anchor is not None)))


def can_count(match: Match) -> bool:
    """It counts, or did until the instructor dismissed it."""
    return match.passage.excluded in ("", DISMISSED)
