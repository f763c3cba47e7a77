"""Gives each decision to the pair or the passages that it is about, in this scan."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from corpora.spans import union
from reports.anchors import Anchor, LetterRange, Located
from reports.decisions import Decision, Decisions
from reports.subjects import Subject, Subjects


class Placement(NamedTuple):
    decisions: Decisions  # under this scan's keys and names
    lapsed: Decisions  # those that fit nothing now

    @property
    def applied(self) -> int:
        return sum(not decision.is_empty for decision in self.decisions.values())


class _Touch(NamedTuple):
    """A pair or passage of this scan, and how much of an earlier one may lie over it."""

    subject: Subject
    key: str
    extents: tuple[LetterRange, ...] = ()  # of this passage, on each side
    reaches: tuple[LetterRange, ...] = ()  # of the earlier one


class _Claim(NamedTuple):
    key: str
    decision: Decision
    touch: _Touch


def place(subjects: Subjects, decisions: Decisions) -> Placement:
    claims: dict[str, list[_Claim]] = defaultdict(list)
    for key, decision in decisions.items():
        if subject := subjects.having(key, decision.a, decision.b):
            claims[key].append(_Claim(key, decision, _Touch(subject, key)))
        elif decision.anchor:
            for touch in _touched(subjects, decision.anchor):
                claims[touch.key].append(_Claim(key, decision, touch))
    placed, settled = {}, {key for one in decisions.values() for key in one.replaces}
    for key, rivals in claims.items():
        rivals.sort(key=lambda claim: (claim.decision.time, claim.key == key), reverse=True)
        subject = rivals[0].touch.subject
        if used := _of_a_pair(rivals) if key == subject.key else _of_a_passage(rivals):
            last = used[0].decision
            earlier = {*last.replaces, *(claim.key for claim in used)} - {key}
            names = {"a": subject.pair.a, "b": subject.pair.b}
            placed[key] = replace(
                last, **names, anchor=subject.anchor_of(key), replaces=tuple(sorted(earlier))
            )
            settled |= {key, *earlier}
    lapsed = {key: one for key, one in decisions.items() if key not in settled and not one.is_empty}
    return Placement(placed, lapsed)


def successors(subjects: Subjects, anchors: Mapping[str, Anchor]) -> dict[str, list[str]]:
    """For keys of earlier scans, the keys that a decision under that one alone would pass to."""
    return {
        key: [touch.key for touch in _touched(subjects, anchor) if _is_covered([touch])]
        for key, anchor in anchors.items()
    }


def _of_a_pair(rivals: list[_Claim]) -> list[_Claim]:
    """Two pairs can become one. Then the earlier decision lapses, unless it adds nothing."""
    last = rivals[0].decision

    def is_repeated(one: Decision) -> bool:
        return one.mark in ("", last.mark) and one.note in last.note and one.private in last.private

    return [claim for claim in rivals if is_repeated(claim.decision)]


def _of_a_passage(rivals: list[_Claim]) -> list[_Claim]:
    """The dismissals since it was last restored hold if, together, they reach over all of it."""
    restored = next((at for at, one in enumerate(rivals) if not one.decision.dismissed), None)
    dismissals = [claim.touch for claim in rivals[:restored]]
    return rivals if not dismissals or _is_covered(dismissals) else []


def _is_covered(touches: list[_Touch]) -> bool:
    if any(not touch.reaches for touch in touches):  # it is the very same one
        return True
    return all(
        any(reach.overlap(extent) == extent.length for reach in union(reaches))
        for extent, *reaches in zip(touches[0].extents, *(t.reaches for t in touches), strict=True)
    )


def _touched(subjects: Subjects, anchor: Anchor) -> Iterator[_Touch]:
    one, other = map(subjects.find, anchor.sides)
    if not (one and other and (subject := subjects.between(one, other))):
        return
    if not anchor.parts:
        yield _Touch(subject, subject.key)
    elif (in_one := one.locate(anchor.parts[0])) and (in_other := other.locate(anchor.parts[1])):
        old = sorted((in_one, in_other))
        for key, new in subject.extents.items():
            if _overlap(old, new):
                extents = tuple(extent for _, extent in new)
                yield _Touch(subject, key, extents, tuple(place.reach for place in old))


def _overlap(old: Iterable[Located], new: Iterable[tuple[str, LetterRange]]) -> bool:
    """On both sides, by half of the shorter or more."""
    return all(
        file == same and 2 * was.overlap(now) >= max(1, min(was.length, now.length))
        for (file, was, _), (same, now) in zip(old, new, strict=True)
    )
