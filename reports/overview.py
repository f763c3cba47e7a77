"""What the first page and a ring's page show beyond the result itself."""

import math
from typing import NamedTuple

from reports.decisions import can_count
from reports.submissions import Submission
from reports.view import CaseView, PairView, telling

MOST_EDGES = 30  # beyond which only the telling pairs are drawn
MOST_NODES = 40


class Node(NamedTuple):
    number: int
    student: Submission
    x: float
    y: float


class Graph(NamedTuple):
    nodes: list[Node]
    edges: list[tuple[Node, Node, PairView]]


def excerpt(pair: PairView) -> str:
    """The opening of the longest passage."""
    longest = max(pair.matches, key=lambda match: (can_count(match), match.a_words.length))
    text = longest.passage.a_span.of(pair.subjects.files[longest.passage.a].document.text)
    return " ".join(text[:200].split())


def kinds(pair: PairView) -> str:
    """What its passages are, or why none of them counts."""
    counting = [match.passage.kind for match in pair.matches if can_count(match)]
    reasons = [match.passage.excluded for match in pair.matches]
    return "; ".join(dict.fromkeys(counting or reasons))


def graph(case: CaseView) -> Graph | None:
    """None where a drawing would say no more than the lists."""
    if not 2 < len(case.members) <= MOST_NODES:
        return None
    nodes = {}
    for at, student in enumerate(case.members):
        angle = 2 * math.pi * at / len(case.members)
        x, y = round(100 * math.sin(angle), 1), round(-100 * math.cos(angle), 1)
        nodes[student] = Node(at + 1, student, x, y)
    pairs = [pair for pair in case.with_pages if pair.b in nodes]
    drawn = pairs if len(pairs) <= MOST_EDGES else telling(pairs)
    return Graph(list(nodes.values()), [(nodes[pair.a], nodes[pair.b], pair) for pair in drawn])
