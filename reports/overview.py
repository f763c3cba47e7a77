"""The page that a scan opens on: which pairs to read, and what was left out."""

import math
from collections import defaultdict
from typing import NamedTuple

from corpora.notes import sentence_and_names
from reports import pages
from reports.decisions import can_count
from reports.students import NOTHING
from reports.view import PairView, View

MOST_EDGES = 1500  # drawn for one group


class Node(NamedTuple):
    number: int
    name: str
    page: str
    x: float
    y: float


class Graph(NamedTuple):
    nodes: list[Node]
    edges: list[tuple[Node, Node, PairView]]
    pairs: int


def _excerpt(pair: PairView) -> str:
    """The opening of the longest passage."""
    longest = max(pair.matches, key=lambda match: (can_count(match), match.a_words.length))
    text = longest.passage.a_span.of(pair.submissions.texts[longest.passage.a].document.text)
    return " ".join(text[:200].split())


def _kinds(pair: PairView) -> str:
    """What its passages are, or why none of them counts."""
    kinds = [match.passage.kind for match in pair.matches if can_count(match)]
    reasons = [match.passage.excluded for match in pair.matches]
    return "; ".join(dict.fromkeys(kinds or reasons))


def _graphs(view: View) -> list[Graph]:
    flagged: dict[str, list[PairView]] = defaultdict(list)
    for pair in view.by_standing["flagged"]:
        flagged[pair.pair.a].append(pair)
    graphs = []
    for group in view.result.groups:
        nodes = {}
        for number, name in enumerate(group):
            angle = 2 * math.pi * number / len(group)
            x, y = round(100 * math.sin(angle), 1), round(-100 * math.cos(angle), 1)
            student = view.submissions.students.get(name)
            nodes[name] = Node(number + 1, name, student.page if student else "", x, y)
        edges = [
            (nodes[name], nodes[pair.pair.b], pair)
            for name in group
            for pair in flagged[name]
            if pair.pair.b in nodes
        ]
        graphs.append(Graph(list(nodes.values()), edges[:MOST_EDGES], len(edges)))
    return graphs


def overview(view: View, **values: object) -> bytes:
    return pages.render(
        "overview.html",
        view=view,
        graphs=_graphs(view),
        strongest=max([pair.strength for pair in view.result.pairs] + [1e-9]),
        evidence=sorted({used for pair in view.result.pairs for used in pair.evidence}),
        notes=[sentence_and_names(note) for note in view.result.notes],
        absent=[student for student in view.result.students if student.status == NOTHING],
        excerpt=_excerpt,
        kinds=_kinds,
        **values,
    )
