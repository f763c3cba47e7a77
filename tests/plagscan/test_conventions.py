import pytest

from corpora.spans import Passage, Span
from plagscan.conventions import as_annotated

TEXT = "Words and more words. " * 1000


def annotated(*spans, kind="paraphrased"):
    passages = [Passage("a", Span(*a), "b", Span(*b), kind, 0.9) for a, b in spans]
    return [(p.a_span, p.b_span) for p in as_annotated(passages, TEXT, TEXT, "en")]


def test_parts_that_are_near_on_both_sides_are_one_detection():
    parts = ((0, 300), (1000, 1300)), ((350, 600), (1700, 2000)), ((700, 900), (500, 700))
    assert annotated(*parts) == [((0, 900), (500, 2000))]


@pytest.mark.parametrize("far", [((350, 600), (5000, 5300)), ((900, 1200), (1300, 1600))])
def test_parts_that_are_apart_on_one_side_stay_apart(far):
    first = (0, 300), (1000, 1300)
    assert annotated(first, far) == [first, far]


def test_a_passage_has_one_origin():
    whole = (0, 500), (9000, 9500)
    assert annotated(((0, 300), (100, 400)), whole) == [whole]


def test_a_summary_reaches_the_near_end_of_its_source_but_not_the_far_one():
    assert annotated(((0, 400), (900, 2500)), kind="summarised") == [((0, 400), (0, 2500))]
