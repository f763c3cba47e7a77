"""What each paper's method must do, beyond what all methods do."""

import math
from itertools import permutations
from statistics import fmean

import numpy as np
import pytest

from plagscan import InputError, ModelError, similarity
from plagscan.measures import parsing
from plagscan.measures.word_spaces import edits_in_any_order, edits_in_order

FISHING = "A poor fisherman is catching fish", "The man catches a trout"


def test_a_sentence_is_split_into_its_roles(compare):
    _, pairings = compare("grammar-roles/rm", *FISHING)
    assert {(pairing.a, pairing.b) for pairing in pairings} >= {
        ("catch (predicate)", "catch (predicate)"),
        ("fish (object)", "trout (object)"),
    }
    assert "poor fisherman (subject)" in [pairing.a for pairing in pairings]


def test_the_combinations_are_means_of_the_six_measures(score):
    def mean(variants):
        return fmean(score(f"grammar-roles/{variant}", *FISHING) for variant in variants.split())

    assert mean("com-gs") == pytest.approx(mean("rm mwlr avr pr"))
    assert mean("com-wgs") == pytest.approx(mean("mwl av"))
    assert mean("com-all") == pytest.approx(mean("com-gs com-wgs"))


def test_roles_tell_a_swap_from_a_passive_and_plain_words_do_not(score):
    active, swap = "The dog chased the man", "The man chased the dog"
    passive = "The man was chased by the dog"
    assert score("grammar-roles/mwlr", active, swap) < 0.8
    assert score("grammar-roles/mwlr", active, passive) == pytest.approx(1)
    assert score("grammar-roles/mwl", active, swap) == pytest.approx(1)


def test_two_words_score_by_path_and_depth(score):
    assert score("wordnet", "midday", "noon") == pytest.approx(math.tanh(0.45 * 9), abs=1e-5)
    two_steps_apart = score("wordnet", "motorcycle", "car")
    assert two_steps_apart == pytest.approx(math.exp(-0.2 * 2), abs=0.01)


def likeness(compare, a, b):
    _, pairings = compare("wordnet", f"They saw {a}", f"They saw {b}")
    return min(pairing.score for pairing in pairings if pairing.part == "sense")


def test_a_kind_of_thing_is_nearer_to_it_than_to_another_kind(compare):
    hedgehog = "a hedgehog"
    assert likeness(compare, hedgehog, "an animal") > likeness(compare, hedgehog, "a horse") + 0.1


def test_a_word_is_near_to_one_that_defines_it_and_far_from_its_opposite(compare):
    assert likeness(compare, "a bakery", "bread") == 0.75
    assert likeness(compare, "a hot pan", "a cold pan") < 0.1


def test_context_chooses_a_sense(compare):
    _, pairings = compare("wordnet", "The crane and the heron are birds", "The crane is a hoist")
    named = next(pairing for pairing in pairings if pairing.a.startswith("crane"))
    assert named.a.startswith("crane (crane.n.05")  # the bird
    assert named.b.startswith("crane (crane.n.04")  # the machine


def test_a_domain_corpus_settles_what_a_word_means(score, tmp_path):
    birds, site = tmp_path / "birds.txt", tmp_path / "site.txt"
    birds.write_text("The crane and the heron are birds that live with the stork.")
    site.write_text("The crane and the hoist are devices that work with the winch.")
    assert score("wordnet", "crane", "heron", corpus=birds) > 0.6
    assert score("wordnet", "crane", "heron", corpus=site) < 0.2
    with pytest.raises(InputError, match=r"absent\.txt"):
        score("wordnet", "crane", "heron", corpus=tmp_path / "absent.txt")


def test_word_order_counts_only_when_asked(score):
    pair = "A small dog runs past the old fox", "A small fox runs past the old dog"
    assert score("wordnet/first-pass", *pair) == pytest.approx(1, abs=0.02)
    assert score("wordnet/first-pass", *pair, word_order=True) < 0.95


@pytest.mark.parametrize(
    ("variant", "a", "b"),
    [
        ("negation", "The man is singing", "The man is not singing"),
        ("negation", "The old man opens the door", "The old man closes the door"),
        ("dependency", "The man is singing", "The man is not singing"),
        ("dependency", "The dog chased the man", "The man chased the dog"),
        ("recurrence", "A table beside a table near a table and a goat", "A table and a cloud"),
    ],
)
def test_the_second_pass_lowers_the_first(score, variant, a, b):
    assert score(f"wordnet/{variant}", a, b) < score("wordnet/first-pass", a, b) - 0.03


def test_a_missing_parser_names_the_commands(monkeypatch):
    monkeypatch.setattr(parsing, "find_spec", lambda name: None)
    with pytest.raises(ModelError, match=r"\.\[grammar\].*spacy download en_core_web_sm"):
        parsing.parser.__wrapped__()


def test_arabic_words_match_by_lemma_in_any_order(score):
    pair = "كل صباح يركب الولدُ الحصان", "الولد يركب حصانا كل صباح"
    assert score("word-spaces/overlap", *pair) == pytest.approx(1)
    assert score("word-spaces/edit-distance", *pair) == pytest.approx(1)
    assert score("word-spaces/edit-distance-in-order", *pair) < 0.7


@pytest.mark.parametrize(("variant", "negated"), [("overlap", 0.7), ("edit-distance", 2 / 3)])
def test_arabic_neighbours_count_in_part_and_negation_costs(score, variant, negated):
    name = f"word-spaces/{variant}"
    assert score(name, "منزل", "بيت") > score(name, "منزل", "حرب") + 0.2
    assert score(name, "الدواء يعمل", "الدواء لا يعمل") == pytest.approx(negated)


def test_an_arabic_word_that_the_stemmer_cuts_in_two_ways_is_a_small_edit(score):
    assert score("word-spaces/edit-distance", "بطاطس", "البطاطس") > 0.7


def test_any_order_costs_what_the_best_of_all_orders_does():
    def cost(costs, edits):
        return sum(costs[step] for step in edits(costs))

    random = np.random.default_rng(0)
    for _ in range(25):
        costs = random.choice([0, 0.3, 0.5, 1, 1], random.integers(1, 5, 2))
        best = min(
            cost(costs[list(rows)][:, list(columns)], edits_in_order)
            for rows in permutations(range(costs.shape[0]))
            for columns in permutations(range(costs.shape[1]))
        )
        assert cost(costs, edits_in_any_order) == pytest.approx(best)


def test_a_long_shuffled_text_is_no_distance_away(score):
    words = [str(number) for number in range(100, 220)]
    assert score("word-spaces/edit-distance", " ".join(words), " ".join(words[::-1])) == 1


def test_word_vectors_give_a_verdict():
    a, b = "How can I learn to paint?", "How do I learn painting?"
    assert similarity(a, b, method="word-vectors").same is True
    assert similarity(a, "Why is the sea salty?", method="word-vectors").same is False
    assert similarity(a, b, method="word-vectors", threshold=1).same is False
