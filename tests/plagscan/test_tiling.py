import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from plagscan.text.words import prepare
from plagscan.tiling.greedy import Tile, tile, tiled_share
from plagscan.tiling.halving import tile_by_halving
from plagscan.tiling.similarity import symbol_similarity, word_symbols


def naive_tiling(a, b, minimum):
    a, b, tiles = list(a), list(b), []

    def run(i, j):
        length = 0
        while i + length < len(a) and j + length < len(b) and a[i + length] == b[j + length]:
            length += 1
        return length

    while True:
        found = [(-run(i, j), i, j) for i in range(len(a)) for j in range(len(b))]
        length, i, j = min(found, default=(0, 0, 0))
        if -length < minimum:
            return sorted(tiles)
        tiles.append(Tile(i, j, -length))
        a[i : i - length], b[j : j - length] = ["used in a"] * -length, ["used in b"] * -length


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.text("abc", max_size=30), st.text("abc", max_size=30), st.integers(1, 4))
def test_tiling_agrees_with_the_naive_algorithm(a, b, minimum):
    expected = naive_tiling(a, b, minimum)
    assert tile(a, b, minimum) == expected
    if min(len(a), len(b)) >= minimum:
        sides = (np.array([*map(ord, side)], np.uint64) for side in (a, b))
        assert sorted(tile_by_halving(*sides, minimum)) == expected


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.text("abcd", max_size=30), st.text("abce", max_size=30))
def test_counting_symbols_gives_the_share_of_tiles_of_any_length(a, b):
    assert symbol_similarity([*a], [*b], 1) == tiled_share(naive_tiling(a, b, 1), len(a), len(b))


def test_a_short_text_with_too_many_matches_to_list_is_still_tiled():
    a, b = "ab" * 40 + "c", "c" + "ba" * 35
    assert tile(a, b, 1) == naive_tiling(a, b, 1)


def test_one_repeated_word_is_one_tile():
    assert tile(["ha"] * 100_000, ["ha"] * 60_000, 3) == [Tile(0, 0, 60_000)]


def test_the_share_is_twice_the_tiled_length_over_both_lengths():
    assert tiled_share(tile("abcdxx", "yabcd", 3), 6, 5) == pytest.approx(8 / 11)


def test_word_similarity_ignores_inflection_and_stop_words():
    texts = "The mice ate all the cheeses.", "A mouse eats cheese", "Trains leave every hour"
    one, alike, other = (word_symbols(prepare(text)) for text in texts)
    assert (symbol_similarity(one, alike, 3), symbol_similarity(one, other, 3)) == (1, 0)
