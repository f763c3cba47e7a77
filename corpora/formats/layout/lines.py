"""A line of print. Positions are in points from the bottom left of the page."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from corpora.formats.draft import Look


class Style(NamedTuple):
    look: Look
    is_bold: bool = False
    is_artifact: bool = False  # the file says that it is not content, as Word says of headers


class Run(NamedTuple):
    text: str
    look: Look
    left: float
    right: float
    is_raised: bool = False
    note: object = None  # the footnote whose mark it was


@dataclass
class Line:
    page: int
    page_height: float
    runs: list[Run]  # in the order of reading
    baseline: float
    style: Style  # of most of its letters
    is_bold: bool = False  # throughout
    typed_into: Literal["", "field", "box", "picture"] = ""  # and so no part of the page's layout
    notes: list["Line"] = field(default_factory=list)  # of the footnotes that it cites
    opens_note: object = None  # names the footnote that it is the first line of
    left: float = field(init=False)
    right: float = field(init=False)

    def __post_init__(self) -> None:
        self.left = min(run.left for run in self.runs)
        self.right = max(run.right for run in self.runs)

    @property
    def text(self) -> str:
        return "".join(run.text for run in self.runs).strip()

    @property
    def points(self) -> float:
        return self.style.look.points
