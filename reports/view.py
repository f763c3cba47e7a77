"""What the pages of one report share: which pairs have a page, and the cases."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from corpora.documents import Unread
from corpora.spans import WordRange, union
from reports.cases import Case, cases
from reports.decisions import DISMISSED, Decisions, can_count
from reports.findings import Match
from reports.result import Pair, Result
from reports.subjects import Subject, Subjects
from reports.submissions import Submission, digest

# Pairs grow with the square of a group, so only the strongest get a page. The CSV files have all.
MOST_PAGES = {"flagged": 1500, "lead": 300, "excluded": 100, "expected": 300}


@dataclass(eq=False)
class PairView:
    pair: Pair
    a: Submission
    b: Submission
    subjects: Subjects
    page: str = ""

    @cached_property
    def subject(self) -> Subject:
        return self.subjects.of(self.pair)

    @cached_property
    def standing(self) -> str:
        if self.pair.flagged:
            return "flagged"
        return "lead" if self.passages else "excluded"

    @property
    def listed_as(self) -> str:
        """Matches within a submission or a team are shown apart."""
        return "expected" if self.pair.expected and self.standing == "excluded" else self.standing

    @property
    def passages(self) -> int:
        """How many can count."""
        return sum(map(can_count, self.pair.matches))

    @property
    def matches(self) -> tuple[Match, ...]:
        """In reading order; pages number them from 1."""
        return self.pair.matches

    @property
    def is_touched(self) -> bool:
        """Whether the instructor has decided anything about it that the result shows."""
        dismissed = (match.passage.excluded == DISMISSED for match in self.matches)
        return bool(self.pair.mark or self.pair.note or any(dismissed))

    def other(self, one: Submission) -> Submission:
        return self.b if one is self.a else self.a


@dataclass(eq=False)
class CaseView:
    case: Case
    members: list[Submission]
    pairs: list[PairView]

    @cached_property
    def page(self) -> str:
        """One pair, or one student, needs no page besides its own."""
        if len(self.pairs) == 1:
            return self.pairs[0].page
        if len(self.members) == 1:
            return self.members[0].page
        return f"cases/{digest(*sorted(one.name for one in self.members))}.html"

    @cached_property
    def with_pages(self) -> list[PairView]:
        return [pair for pair in self.pairs if pair.page]

    @property
    def is_decided(self) -> bool:
        return all(pair.pair.mark for pair in self.with_pages)


class View:
    def __init__(
        self, result: Result, subjects: Subjects | None = None, decisions: Decisions | None = None
    ) -> None:
        self.result, self.subjects = result, subjects or Subjects(result)
        self.submissions = submissions = self.subjects.submissions
        self.pairs = [PairView(p, *submissions.sides(p), self.subjects) for p in result.pairs]
        self.by_standing: dict[str, list[PairView]] = {standing: [] for standing in MOST_PAGES}
        self.pairs_of: dict[Submission, list[PairView]] = defaultdict(list)
        for view in self.pairs:
            self.by_standing[view.listed_as].append(view)
            for side in dict.fromkeys((view.a, view.b)):
                self.pairs_of[side].append(view)
        views = {id(view.pair): view for view in self.pairs}
        self.cases = [
            CaseView(
                case,
                [submissions.students[student.submission] for student in case.students],
                [views[id(pair)] for pair in case.pairs],
            )
            for case in cases(result, submissions)
        ]
        self.case_of = {member: case for case in self.cases for member in case.members}
        self._give_pages({(one.a, one.b) for one in (decisions or {}).values()})
        self.with_pages = [v for views in self.by_standing.values() for v in views if v.page]
        self.students = {student.submission: student for student in result.students}
        self.sources = sum(one.origin == "source" for one in submissions.all)
        self.unread_of: dict[str, list[Unread]] = defaultdict(list)
        for file in result.unread:
            self.unread_of[file.submission].append(file)

    def _give_pages(self, decided: set[tuple[str, str]]) -> None:
        wanted = {v for kind, most in MOST_PAGES.items() for v in self.by_standing[kind][:most]}
        if len(wanted) < len(self.pairs):
            wanted |= {v for v in self.pairs if v.is_touched or (v.pair.a, v.pair.b) in decided}
            wanted |= {view for case in self.cases for view in telling(case.pairs)}
        for view in wanted:
            both = sorted((side.name, side.origin, side.label) for side in (view.a, view.b))
            view.page = f"pairs/{digest(*both)}.html"


def telling(pairs: Iterable[PairView], only: Submission | None = None) -> Iterator[PairView]:
    """Those with a passage that no stronger pair has mostly shown: three of the six pairs of four
    identical essays, but every separate copy within a ring."""
    shown: dict[Submission, list[WordRange]] = defaultdict(list)
    for pair in pairs:
        is_new = False
        for match in filter(can_count, pair.matches):
            for side, words in zip(
                (pair.a, pair.b), pair.subjects.submissions.words(match), strict=True
            ):
                if (
                    only in (None, side)
                    and 2 * sum(map(words.overlap, shown[side])) <= words.length
                ):
                    shown[side], is_new = union([*shown[side], words]), True
        if is_new:
            yield pair
