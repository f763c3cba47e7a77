"""Every page and table of a report, by its path. A folder gets them all; the app, one at a time."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import pairwise
from typing import Any, NamedTuple

from corpora.notes import sentence_and_names
from reports import overview, pages, pair_page, script_data, student_page
from reports.marking import NameMarks, person
from reports.placing import Placement
from reports.record import record
from reports.result import CSV_FILES, Result
from reports.review import ENOUGH_WORDS
from reports.students import NOTHING
from reports.subjects import Subjects
from reports.submissions import Submission, digest
from reports.view import CaseView, PairView, View, telling

MOST_IN_A_RECORD = 10  # pairs, beyond which only the telling ones are exported


class Link(NamedTuple):
    words: str
    address: str


@dataclass(frozen=True)
class Host:
    """The program that serves the pages, and keeps each decision as it is made."""

    decisions: str  # the address at which it does
    home: Link
    links: Sequence[Link]
    notice: Link | None = None


class Lasting:
    """What no decision changes, and is slow to work out."""

    def __init__(self, result: Result) -> None:
        self.subjects, self.marks = Subjects(result), NameMarks(result)

    @cached_property
    def names_script(self) -> str:
        return f"const NAMES = {script_data.script_json(script_data.names(self.marks))};\n"


@dataclass
class Site:
    result: Result  # as reviewed with the placement's decisions
    placement: Placement
    lasting: Lasting
    earlier_keys: Mapping[str, list[str]] = field(default_factory=dict)
    host: Host | None = None

    @cached_property
    def view(self) -> View:
        return View(self.result, self.lasting.subjects, self.placement.decisions)

    @cached_property
    def files(self) -> dict[str, Callable[[], bytes]]:
        view, result = self.view, self.result
        files: dict[str, Callable[[], bytes]] = {
            name: partial(lambda table: table(result).csv(), table)
            for name, table in CSV_FILES.items()
        }
        if not self.is_one_file:
            for path in (pages.HERE / "static").iterdir():
                files[f"static/{path.name}"] = partial(self._asset, path.name)
            files |= {f"static/{n}": partial(self._asset, n) for n in ("data.js", "names.js")}
        if result.is_comparison:
            return files | {"index.html": partial(self._pair, view.pairs[0])}
        files |= {one.page: partial(self._ring, one) for one in view.cases}
        files |= {one.page: partial(self._pair, one) for one in view.with_pages}
        files |= {
            one.page: partial(self._student, one) for one in view.submissions.students.values()
        }
        return files | {"index.html": self._overview}

    @property
    def is_one_file(self) -> bool:
        return self.result.is_comparison and not self.host

    @cached_property
    def not_checked(self) -> list[str]:
        return self.result.not_checked

    def asset(self, name: str) -> str:
        if name == "names.js":
            return self.lasting.names_script
        if name != "data.js":
            return pages.static(name)
        data = {
            **script_data.figures(self.view, self.earlier_keys),
            "decisions": self.placement.decisions | self.placement.lapsed,
            "host": self.host and self.host.decisions,
            "letters": script_data.LETTERS,
            "isOneFile": self.is_one_file,
            "anonymised": self.result.anonymised,
            "course": self.result.course,
            "assignment": "" if self.result.is_comparison else self.result.title,
            "exportStyle": pages.static("text.css") + pages.static("export.css"),
        }
        return f"const REPORT = {script_data.script_json(data)};\n"

    def _asset(self, name: str) -> bytes:
        return self.asset(name).encode()

    def _render(self, template: str, root: str = "../", **values: Any) -> bytes:
        return pages.render(
            template,
            site=self,
            view=self.view,
            root=root,
            person=person,
            enough_words=ENOUGH_WORDS,
            label=self.lasting.marks.label,
            excerpt=overview.excerpt,
            kinds=overview.kinds,
            **values,
        )

    def _overview(self) -> bytes:
        result = self.result
        return self._render(
            "overview.html",
            root="",
            notes=[sentence_and_names(note) for note in result.notes],
            absent=[student for student in result.students if student.status == NOTHING],
            in_cases={pair for case in self.view.cases for pair in case.pairs},
        )

    def _pair(self, pair: PairView) -> bytes:
        is_comparison = self.result.is_comparison
        case = self._case_with.get(pair)
        more = {"landmarks": list(map(pair_page.landmarks, pair.matches))}
        return self._render(
            "pair.html",
            root="" if is_comparison else "../",
            pair=pair,
            passages=pair_page.explained(pair, self.lasting.marks, is_comparison),
            panes=[pair_page.panes(pair, side) for side in (0, 1)],
            **self._about(list(dict.fromkeys([pair.a, pair.b])), [pair], [pair], case, more),
        )

    def _student(self, student: Submission) -> bytes:
        sources = student_page.sources_of(self.view, student)
        case = self.view.case_of.get(student)
        is_the_case = case is not None and case.page == student.page
        pairs = [source.pair for source in sources]
        return self._render(
            "student.html",
            student=student,
            sources=sources,
            panes=student_page.panes(student, sources),
            **self._about([student], pairs, case.with_pages if case and is_the_case else [], case),
        )

    def _ring(self, case: CaseView) -> bytes:
        about = self._about(case.members, case.with_pages, case.with_pages, case)
        return self._render("ring.html", graph=overview.graph(case), **about)

    def _about(
        self,
        who: list[Submission],
        pairs: list[PairView],
        decided: list[PairView],
        case: CaseView | None,
        pair_data: Mapping[str, object] | None = None,
    ) -> dict[str, Any]:
        """What a page needs on which `pairs` are shown, and the `decided` ones are decided."""
        chosen = [pair for pair in pairs if pair.page and (pair.passages or pair_data)]
        if len(chosen) > MOST_IN_A_RECORD:
            needed = set(telling(chosen, who[0] if len(who) == 1 else None))
            chosen = [pair for pair in chosen if pair in needed or pair.pair.note]
        data = {
            "pairs": [pair.subject.key if pair.page else None for pair in pairs],
            "decided": [pair.subject.key for pair in decided],
            "reference": digest(*(one.name for one in who))[:4],
            **script_data.anchors(decided, with_passages=pair_data is not None),
            **(pair_data or {}),
        }
        return {
            "record": record(who, pairs, chosen, self.lasting.marks, self.result.is_comparison),
            "decided": decided,
            "case": case,
            "neighbours": self._neighbours.get(case, (None, None)),
            "data": script_data.script_json(data),
        }

    @cached_property
    def _case_with(self) -> dict[PairView, CaseView]:
        return {pair: case for case in reversed(self.view.cases) for pair in case.pairs}

    @cached_property
    def _neighbours(self) -> dict[CaseView | None, tuple[CaseView | None, CaseView | None]]:
        steps = list(pairwise([None, *self.view.cases, None]))
        return {case: (before, after) for (before, case), (_, after) in pairwise(steps)}
