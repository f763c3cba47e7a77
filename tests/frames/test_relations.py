import math
from collections import Counter

import pytest

from frames.labeller import BuiltInLabeller
from frames.relations import family, rarity


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Commerce_buy", "Commerce_sell"),
        ("Lending", "Borrowing"),
        ("Killing", "Death"),
        ("Getting", "Possession"),
    ],
)
def test_two_views_of_one_event_are_one_family(one, other):
    assert family(one) == family(other)


@pytest.mark.parametrize(
    ("one", "other"), [("Commerce_buy", "Killing"), ("Causation", "Preventing_or_letting")]
)
def test_unrelated_and_opposed_frames_are_not(one, other):
    assert family(one) != family(other)


def test_families_are_small():
    assert max(Counter(map(family, BuiltInLabeller().lexicon.frames)).values()) == 3


def test_rarities_are_the_logs_of_shares_that_sum_to_one():
    shares = [math.exp(-rarity(name)) for name in BuiltInLabeller().lexicon.frames]
    assert sum(shares) == pytest.approx(1, abs=0.01)
    assert rarity("Statement") < rarity("Commerce_buy") < rarity("Apply_heat")


def test_a_frame_from_another_framenet_stands_alone_and_is_rare():
    assert family("Observable_body_parts") == "Observable_body_parts"
    assert rarity("Observable_body_parts") >= rarity("Apply_heat")
