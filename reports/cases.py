"""What an instructor looks at and decides: a student, or students who match each other."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from reports import credit
from reports.findings import Match
from reports.result import Pair, Result, Student
from reports.submissions import Submissions
from reports.wording import count, listed, percent

_ALMOST_ALL = 0.9
_HOW = {
    "verbatim": "word for word",
    "lightly edited": "with a few words changed",
    "paraphrased": "in other words",
    "summarised": "in summary",
    "translated": "in translation",
}
_CREDIT = {
    credit.NONE: "with no citation",
    credit.CITED: "cited but without quotation marks",
    credit.QUOTED: "in quotation marks but not cited",
}


class Case(NamedTuple):
    students: tuple[Student, ...]
    pairs: tuple[Pair, ...]  # the flagged ones or, if there is none, those that add up
    sources: tuple[str, ...]  # whom or what else these match
    why: str

    @property
    def title(self) -> str:
        return listed([student.submission for student in self.students])


def cases(result: Result, submissions: Submissions) -> list[Case]:
    """The flags of `review`, gathered. Strongest first, as the pairs are."""
    students = {student.submission: student for student in result.students}
    flagged = [pair for pair in result.pairs if pair.flagged]
    members: dict[str, tuple[str, ...]] = {
        name: (pair.a, pair.b)
        for pair in flagged
        if submissions.sides(pair)[1].origin == "submission"
        for name in (pair.a, pair.b)
    }
    members |= {name: group for group in result.groups for name in group}
    gathered = defaultdict(list)
    for pair in flagged:
        gathered[members.get(pair.a, (pair.a,))].append(pair)
    alone = {submissions.students[student.submission] for student in result.flagged_alone}
    for pair in result.pairs if alone else ():
        for side in alone.intersection(submissions.sides(pair) if _counted(pair) else ()):
            gathered[side.name,].append(pair)

    def case(names: tuple[str, ...], pairs: list[Pair]) -> Case:
        own = tuple(students[name] for name in names if name in students)
        others = {source: None for student in own for source in student.sources}
        sources = tuple(source for source in others if source not in names)
        return Case(own, tuple(pairs), sources, _why(own, pairs, submissions))

    return [case(names, pairs) for names, pairs in gathered.items()]


def _counted(pair: Pair) -> list[Match]:
    return [match for match in pair.matches if not match.passage.excluded]


def _why(students: Sequence[Student], pairs: Sequence[Pair], submissions: Submissions) -> str:
    between = [pair for pair in pairs if submissions.sides(pair)[1].origin == "submission"]
    if not pairs[0].flagged:
        share = percent(students[0].share or 0)
        return f"Short passages match {count(len(pairs), 'other text')}, and add up to {share}."
    if not between:
        return f"{_against_sources(pairs, submissions)}."
    outside = ", and some of it also matches other work" if len(between) < len(pairs) else ""
    return f"{_between_students(len(students), between)}{outside}."


def _between_students(students: int, pairs: Sequence[Pair]) -> str:
    how, who = _how(pairs), "They" if students == 2 else f"All {students:,}"
    if len(pairs) < students * (students - 1) // 2:
        return f"These {students:,} are linked by {len(pairs):,} pairs that match, {how}"
    if all(min(pair.a_share, pair.b_share) >= _ALMOST_ALL for pair in pairs):
        return f"{who} handed in almost the same text, {how}"
    if students == 2:
        return f"They share {_amount(pairs)}, {how}"
    return f"{who} share passages with each other, {how}"


def _against_sources(pairs: Sequence[Pair], submissions: Submissions) -> str:
    origins = {submissions.sides(pair)[1].origin for pair in pairs}
    what = "earlier work" if "archive" in origins else "a reading"
    if len(pairs) > 1:
        what = count(len(pairs), "reading" if origins == {"source"} else "other text")
    longest = max((m for pair in pairs for m in _counted(pair)), key=lambda m: m.a_words.length)
    lacking = [_CREDIT.get(longest.passage.credit, "")] if origins == {"source"} else []
    return ", ".join(
        filter(None, [f"This work shares {_amount(pairs)} with {what}", _how(pairs), *lacking])
    )


def _amount(pairs: Sequence[Pair]) -> str:
    matches = [match for pair in pairs for match in _counted(pair)]
    words = count(sum(match.a_words.length for match in matches), "word")
    return f"{len(matches):,} passages ({words} in all)" if matches[1:] else f"a passage of {words}"


def _how(pairs: Sequence[Pair]) -> str:
    words: Counter[str] = Counter()
    for match in (match for pair in pairs for match in _counted(pair)):
        words[_HOW.get(match.passage.kind, "closely")] += match.a_words.length
    return "mostly " * (len(words) > 1) + words.most_common(1)[0][0]
