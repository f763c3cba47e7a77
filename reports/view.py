"""What the pages of one report share: which pairs have a page, and their keys and names."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from corpora.documents import Unread
from reports.decisions import can_count, pair_key, passage_keys
from reports.findings import Match
from reports.names import Name, Names
from reports.result import Pair, Result
from reports.review import weights
from reports.submissions import Submission, Submissions, digest
from reports.versioned import encode

# Pairs grow with the square of a group, so only the strongest get a page. The CSV files have all.
MOST_PAGES = {"flagged": 1500, "lead": 300, "excluded": 100, "expected": 300}


@dataclass(eq=False)
class PairView:
    pair: Pair
    a: Submission
    b: Submission
    submissions: Submissions
    page: str = ""
    repeats: bool = False  # in a large group, both are in a stronger pair already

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

    @cached_property
    def matches(self) -> list[Match]:
        """In reading order; pages number them from 1."""
        return sorted(self.pair.matches, key=lambda match: (match.passage.a, match.passage.a_span))

    @cached_property
    def state(self) -> str:
        """What report.js needs to work out the shares and the flag after a dismissal."""
        keys = dict(
            zip(map(id, self.pair.matches), passage_keys(self.pair, self.submissions), strict=True)
        )
        weighed = weights(self.pair.matches, self.submissions)
        weight = dict(zip(map(id, self.pair.matches), weighed, strict=True))
        passages = [
            {
                "key": keys[id(match)],
                "words": self.submissions.words(match),
                "weight": weight[id(match)],
                "excluded": not can_count(match),
            }
            for match in self.matches
        ]
        return encode({
            "key": pair_key(self.pair, self.submissions),
            "names": (self.pair.a, self.pair.b),
            "words": (self.a.words, self.b.words),
            "passages": passages,
        }).decode()  # fmt: skip


class View:
    def __init__(self, result: Result) -> None:
        self.result = result
        self.submissions = submissions = Submissions(result)
        self.pairs = [PairView(p, *submissions.sides(p), submissions) for p in result.pairs]
        self.by_standing: dict[str, list[PairView]] = {standing: [] for standing in MOST_PAGES}
        self.pairs_of: dict[Submission, list[PairView]] = defaultdict(list)
        crowd = {name for group in result.groups if len(group) > 5 for name in group}
        for view in self.pairs:
            self.by_standing[view.listed_as].append(view)
            is_someones_first = not (self.pairs_of[view.a] and self.pairs_of[view.b])
            view.repeats = (
                view.pair.flagged and not is_someones_first and {view.pair.a, view.pair.b} <= crowd
            )
            if (
                len(self.by_standing[view.listed_as]) <= MOST_PAGES[view.listed_as]
                or (is_someones_first and view.pair.flagged)
                or view.pair.mark
                or view.pair.note
            ):
                both = sorted((side.name, side.origin, side.label) for side in (view.a, view.b))
                view.page = f"pairs/{digest(*both)}.html"
            for side in dict.fromkeys((view.a, view.b)):
                self.pairs_of[side].append(view)
        self.with_pages = [v for views in self.by_standing.values() for v in views if v.page]
        self.students = {student.submission: student for student in result.students}
        self.sources = sum(one.origin == "source" for one in submissions.all)
        self.unread_of: dict[str, list[Unread]] = defaultdict(list)
        for file in result.unread:
            self.unread_of[file.submission].append(file)
        self._found: dict[str, list[Name]] = {}

    @cached_property
    def names(self) -> Names:
        """For the exports to mask. An anonymised result has none left."""
        result = self.result
        shown = dict.fromkeys(side for view in self.with_pages for side in (view.a, view.b))
        texts = (text.document.text for side in shown for text in side.texts)
        return Names([] if result.anonymised else result.named, texts)

    def names_in(self, file: str) -> list[Name]:
        if file not in self._found:
            self._found[file] = self.names.find(self.submissions.texts[file].document.text)
        return self._found[file]
