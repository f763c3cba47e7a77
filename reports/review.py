"""The one place where a student is flagged: findings and decisions in; shares, flags, ranks and
groups out."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import fields, replace
from typing import NamedTuple

from corpora.documents import Document, why_shared
from corpora.groups import connected
from corpora.spans import WordRange, union
from reports.decisions import DISMISSED, Decisions, can_count
from reports.findings import Findings, FoundPair, Match
from reports.placing import place
from reports.repeats import is_expected, repeats
from reports.result import GRAVEST_FIRST, Mark, Pair, Result, Student
from reports.students import everyone
from reports.subjects import Subject, Subjects
from reports.submissions import Submission, Submissions

LIKELY = 0.5  # a passage that scores less is only a lead
ENOUGH_WORDS, ENOUGH_VERBATIM = 40, 30  # one shared sentence is a lead, not a flag
FEWEST_WORDS = 12  # are enough if they are half of a short text
# Scattered sentences that a student shares with different people are more often chance.
ENOUGH_FOR_A_STUDENT = 2.0  # times what flags a pair
# Where each character is taken for a word: about how many make a real one.
CHARACTERS_PER_WORD = {"zh": 1.7, "ja": 2.2, "th": 3.5, "lo": 3.5, "km": 3.5, "my": 3.0}
_SCRIPTS = {
    "zh": re.compile("[\u3400-\u9fff]"),
    "ja": re.compile("[\u3040-\u30ff]"),
    "th": re.compile("[\u0e01-\u0e30\u0e32\u0e33\u0e40-\u0e46]"),
    "lo": re.compile("[\u0e81-\u0eb0\u0eb2\u0eb3\u0ec0-\u0ec6]"),
    "km": re.compile("[\u1780-\u17b3]"),
    "my": re.compile("[\u1000-\u102a]"),
}


class Stretch(NamedTuple):
    """One side of a passage that counts."""

    words: WordRange  # within the whole submission
    weight: float  # of each word


def review(
    findings: Findings, decisions: Decisions | None = None, subjects: Subjects | None = None
) -> Result:
    """A result is findings too. Reviewed again, it keeps nothing of the earlier decisions.

    Whoever reviews the same findings often can save time by keeping their `subjects`.
    """
    subjects = subjects or Subjects(findings)
    submissions, placed = subjects.submissions, place(subjects, decisions or {}).decisions
    decided = {(decision.a, decision.b) for decision in placed.values()}
    pairs = [
        _pair(p, submissions, subjects.of(p) if (p.a, p.b) in decided else None, placed)
        for p in findings.pairs
    ]
    pairs.sort(
        key=lambda pair: (not pair.flagged, -pair.strength, not pair.doubtful, pair.a, pair.b)
    )
    return replace(
        Result(*(getattr(findings, field.name) for field in fields(Findings))),
        pairs=tuple(pairs),
        groups=_groups(pairs, submissions),
        students=_students(findings, pairs, submissions),
    )


def weights(matches: Sequence[Match], submissions: Submissions) -> list[float]:
    """What each word of each of a pair's passages adds toward a flag."""
    again = repeats(matches, submissions)
    return [0.0 if at in again else _weight(m, submissions) for at, m in enumerate(matches)]


def _weight(match: Match, submissions: Submissions) -> float:
    passage = match.passage
    if passage.score < LIKELY:
        return 0.0
    unit = _unit(passage.a_span.of(submissions.texts[passage.a].document.text), match.a_words)
    shorter = min(submissions.of_file[name].words for name in (passage.a, passage.b))
    enough = ENOUGH_VERBATIM if passage.kind == "verbatim" else ENOUGH_WORDS
    return 1 / min(enough * unit, max(FEWEST_WORDS * unit, shorter / 2))


def _unit(passage: str, words: WordRange) -> float:
    """How many of a passage's words make a real one, by its own script and not its essay's."""
    if passage.isascii() or not words.length:
        return 1
    counts = {language: len(script.findall(passage)) for language, script in _SCRIPTS.items()}
    if counts["ja"]:  # Japanese writes with Chinese characters too
        counts["ja"] += counts.pop("zh")
    whole = max(words.length, sum(counts.values()))
    real = sum(count / CHARACTERS_PER_WORD[language] for language, count in counts.items())
    return whole / (real + whole - sum(counts.values()))


def _pair(
    found: FoundPair, submissions: Submissions, subject: Subject | None, decisions: Decisions
) -> Pair:
    matches = _decided(found, subject, decisions)
    a, b = submissions.sides(found)
    in_a, in_b = stretches_of(matches, submissions)
    counted = [match for match in matches if not match.passage.excluded]
    again = repeats(matches, submissions)
    once = [m for at, m in enumerate(matches) if not m.passage.excluded and at not in again]
    decision = decisions.get(subject.key) if subject else None
    files = [_files(match, submissions) for match in counted or matches]
    expected = why_shared(a.texts[0].document, b.texts[0].document)
    is_guess = any(
        file.handin.guessed if a is b else file.handin.team_guessed
        for both in files
        for file in both
    )
    return Pair(
        *(found.a, found.b, matches, found.evidence, found.similarities),
        a_share=_share(in_a, a),
        b_share=_share(in_b, b),
        strength=_strength(once, submissions),
        flagged=_is_enough(in_a, in_b),
        mark=decision.mark if decision else "",
        note=decision.note if decision else "",
        expected=expected,
        doubtful=is_guess and _is_enough(*stretches_of(matches, submissions, is_expected)),
        a_time=min((file.handin.time for file, _ in files), default=""),
        b_time=min((file.handin.time for _, file in files), default=""),
    )


def _strength(matches: Sequence[Match], submissions: Submissions) -> float:
    """Words times their score, on the side that has less: a summary copies only its own length."""
    totals = (
        _total([Stretch(submissions.words(m)[side], m.passage.score) for m in matches])
        for side in (0, 1)
    )
    return round(min(totals), 1)


def _files(match: Match, submissions: Submissions) -> tuple[Document, Document]:
    return submissions.texts[match.passage.a].document, submissions.texts[match.passage.b].document


def _is_enough(in_a: Sequence[Stretch], in_b: Sequence[Stretch]) -> bool:
    return (_total(in_a) + _total(in_b)) / 2 >= 1


def _decided(pair: FoundPair, subject: Subject | None, decisions: Decisions) -> tuple[Match, ...]:
    keys = subject.passage_keys if subject else [""] * len(pair.matches)
    matches = []
    for match, key in zip(pair.matches, keys, strict=True):
        excluded = DISMISSED if key in decisions and decisions[key].dismissed else ""
        if can_count(match) and excluded != match.passage.excluded:
            match = replace(match, passage=replace(match.passage, excluded=excluded))
        matches.append(match)
    return tuple(matches)


def _students(
    findings: Findings, pairs: Sequence[Pair], submissions: Submissions
) -> tuple[Student, ...]:
    """Copying a little from many is found here, though no pair is flagged."""
    against: dict[Submission, list[Stretch]] = defaultdict(list)
    sources: dict[Submission, list[str]] = defaultdict(list)
    marks: dict[tuple[Submission, bool], set[Mark]] = defaultdict(set)  # by the pair's flag
    for pair in pairs:
        both = submissions.sides(pair)
        for side, stretches in enumerate(stretches_of(pair.matches, submissions)):
            if stretches:
                against[both[side]] += stretches
                sources[both[side]].append(both[1 - side].name)
                marks[both[side], pair.flagged].add(pair.mark)

    def weighed(student: Student) -> Student:
        if not (one := submissions.students.get(student.submission)):
            return student
        flagged = bool(marks[one, True]) or _total(against[one]) >= ENOUGH_FOR_A_STUDENT
        mark = (
            min(marks[one, True] or marks[one, False], key=GRAVEST_FIRST.index) if flagged else ""
        )
        student = replace(student, share=_share(against[one], one), flagged=flagged, mark=mark)
        return replace(student, words=one.words, sources=tuple(sources[one]))

    students = map(weighed, everyone(findings))
    return tuple(sorted(students, key=lambda s: (not s.flagged, -(s.share or 0), s.submission)))


def _groups(pairs: Sequence[Pair], submissions: Submissions) -> tuple[tuple[str, ...], ...]:
    joins = [
        (pair.a, pair.b)
        for pair in pairs
        if pair.flagged and submissions.sides(pair)[1].origin == "submission"
    ]
    members = sorted({name for join in joins for name in join})
    return tuple(tuple(group) for group in connected(members, joins) if len(group) > 2)


def stretches_of(
    matches: Sequence[Match],
    submissions: Submissions,
    counts: Callable[[Match], bool] = lambda match: not match.passage.excluded,
) -> tuple[list[Stretch], list[Stretch]]:
    weighed = zip(matches, weights(matches, submissions), strict=True)
    both = [(submissions.words(match), weight) for match, weight in weighed if counts(match)]
    return [Stretch(a, w) for (a, _), w in both], [Stretch(b, w) for (_, b), w in both]


def _share(stretches: Sequence[Stretch], submission: Submission) -> float:
    return min(1.0, _size(stretch.words for stretch in stretches) / max(1, submission.words))


def _total(stretches: Sequence[Stretch]) -> float:
    """A word that lies in several passages counts once, at its greatest weight."""
    total, counted = 0.0, 0
    for least in sorted({stretch.weight for stretch in stretches}, reverse=True):
        words = _size(stretch.words for stretch in stretches if stretch.weight >= least)
        total, counted = total + least * (words - counted), words
    return round(total, 9)


def _size(ranges: Iterable[WordRange]) -> int:
    return sum(words.length for words in union(ranges))
