"""The one place where a student is flagged: findings and decisions in; shares, flags, ranks and
groups out."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import fields, replace
from typing import NamedTuple

from corpora.documents import Document, why_shared
from corpora.groups import connected
from corpora.spans import WordRange, union
from reports.decisions import DISMISSED, Decisions, can_count, pair_key, passage_keys
from reports.findings import Findings, FoundPair, Match
from reports.repeats import is_expected, repeats
from reports.result import Pair, Result, Student
from reports.students import everyone
from reports.submissions import Submission, Submissions

LIKELY = 0.5  # a passage that scores less is only a lead
ENOUGH_WORDS, ENOUGH_VERBATIM = 40, 30  # one shared sentence is a lead, not a flag
FEWEST_WORDS = 12  # are enough if they are half of a short text
# Scattered sentences that a student shares with different people are more often chance.
ENOUGH_FOR_A_STUDENT = 2.0  # times what flags a pair
# Where each character is taken for a word: about how many make a real one.
CHARACTERS_PER_WORD = {"zh": 1.7, "ja": 2.2, "th": 3.5, "lo": 3.5, "km": 3.5, "my": 3.0}


class Stretch(NamedTuple):
    """One side of a passage that counts."""

    words: WordRange  # within the whole submission
    weight: float  # of each word; a total of 1 flags a pair


def review(findings: Findings, decisions: Decisions | None = None) -> Result:
    """A result is findings too. Reviewed again, it keeps nothing of the earlier decisions."""
    submissions = Submissions(findings)
    pairs = [_pair(found, submissions, decisions or {}) for found in findings.pairs]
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
    unit = CHARACTERS_PER_WORD.get(submissions.texts[passage.a].language, 1)
    shorter = min(submissions.of_file[name].words for name in (passage.a, passage.b))
    enough = ENOUGH_VERBATIM if passage.kind == "verbatim" else ENOUGH_WORDS
    return 1 / min(enough * unit, max(FEWEST_WORDS * unit, shorter / 2))


def _pair(found: FoundPair, submissions: Submissions, decisions: Decisions) -> Pair:
    matches = _decided(found, submissions, decisions)
    a, b = submissions.sides(found)
    in_a, in_b = _stretches(matches, submissions)
    counted = [match for match in matches if not match.passage.excluded]
    again = repeats(matches, submissions)
    once = [m for at, m in enumerate(matches) if not m.passage.excluded and at not in again]
    decision = decisions.get(pair_key(found, submissions)) if decisions else None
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
        strength=round(sum((m.passage.score * m.a_words.length for m in once), 0.0), 1),
        flagged=_is_enough(in_a, in_b),
        mark=decision.mark if decision else "",
        note=decision.note if decision else "",
        expected=expected,
        doubtful=is_guess and _is_enough(*_stretches(matches, submissions, is_expected)),
        a_time=min((file.handin.time for file, _ in files), default=""),
        b_time=min((file.handin.time for _, file in files), default=""),
    )


def _files(match: Match, submissions: Submissions) -> tuple[Document, Document]:
    return submissions.texts[match.passage.a].document, submissions.texts[match.passage.b].document


def _is_enough(in_a: Sequence[Stretch], in_b: Sequence[Stretch]) -> bool:
    return (_total(in_a) + _total(in_b)) / 2 >= 1


def _decided(pair: FoundPair, submissions: Submissions, decisions: Decisions) -> tuple[Match, ...]:
    keys = passage_keys(pair, submissions) if decisions else [""] * len(pair.matches)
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
    in_a_flagged_pair: set[Submission] = set()
    for pair in pairs:
        both = submissions.sides(pair)
        in_a_flagged_pair.update(both if pair.flagged else ())
        for side, stretches in enumerate(_stretches(pair.matches, submissions)):
            if stretches:
                against[both[side]] += stretches
                sources[both[side]].append(both[1 - side].name)

    def weighed(student: Student) -> Student:
        if not (one := submissions.students.get(student.submission)):
            return student
        flagged = one in in_a_flagged_pair or _total(against[one]) >= ENOUGH_FOR_A_STUDENT
        student = replace(student, share=_share(against[one], one), flagged=flagged)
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


def _stretches(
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
