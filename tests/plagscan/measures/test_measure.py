import subprocess
import sys

import pytest

from plagscan import InputError, similarity
from plagscan.measures import METHODS, load_measure, measure
from plagscan.measures.sentence import read_sentence

VARIANTS = [f"{method}/{variant}" for method, row in METHODS.items() for variant in row.variants]
ORIGINAL = "The young doctor bought a new red car in the city."
REWORDED = "The young physician bought a new red car in town."
UNRELATED = "Heavy rain flooded several villages overnight."
ODD_TEXTS = ["", " ", "?!", "the of and", "not", "xqzt blorf", "42", "ـ", "a\x00b \udcff", ORIGINAL]


@pytest.mark.parametrize("name", VARIANTS)
def test_a_rewording_scores_above_an_unrelated_sentence_either_way_round(score, name):
    close = score(name, ORIGINAL, REWORDED)
    assert close > score(name, ORIGINAL, UNRELATED) + 0.2
    assert score(name, ORIGINAL, ORIGINAL.upper()) == 1
    assert score(name, REWORDED, ORIGINAL) == pytest.approx(close, abs=1e-5)


@pytest.mark.parametrize("name", VARIANTS)
def test_odd_texts_get_defined_scores_and_explanations(compare, name):
    for a in ODD_TEXTS:
        for b in ODD_TEXTS:
            value, pairings = compare(name, a, b)
            assert 0 <= value <= 1
            assert all(-1 <= pairing.score <= 1.001 for pairing in pairings)
    assert compare(name, "", ORIGINAL) == (0, [])


@pytest.mark.parametrize("name", VARIANTS)
def test_every_variant_has_a_threshold(name):
    assert 0 < load_measure(*name.split("/")).threshold <= 1


@pytest.mark.parametrize("method", ["auto", "word-spaces", "word-vectors"])
def test_a_score_does_not_depend_on_the_other_pairs(method, monkeypatch):
    pairs = [(ORIGINAL, REWORDED), ("", ORIGINAL), (UNRELATED, ORIGINAL), (REWORDED, UNRELATED)]
    together = load_measure(method).score(pairs)
    monkeypatch.setattr(measure, "WORDS_AT_ONCE", 1)
    monkeypatch.setattr(measure, "REMEMBERED_WORDS", 1)
    assert load_measure(method).score(pairs[::-1])[::-1] == pytest.approx(together, abs=1e-6)


def test_an_english_method_does_not_judge_other_languages():
    arabic = "يقرأ الطالب كتابا في المكتبة"
    wordnet = load_measure("wordnet")
    assert not wordnet.knows("ar")
    assert wordnet.score([(arabic, arabic)]).tolist() == [0]
    with pytest.raises(InputError, match=r"text B: .*cannot read language 'ar'"):
        similarity("A student reads.", arabic, method="wordnet")


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("A man is mooing", "en"),
        ("Is example.com legit?", "en"),
        ("madhouse", "en"),
        ('What does "很高兴" mean in English?', "en"),
        ("El perro está comiendo la carne en el jardín", "es"),
        ("Der Hund liegt unter dem Tisch und schläft", "de"),
        ("قطة", "ar"),
        ("我们今天在学校学习中文", "zh"),
    ],
)
def test_one_sentence_is_enough_to_tell_its_language(text, language):
    assert read_sentence(text).language == language


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"method": "guess"}, "no method 'guess'"),
        ({"method": "wordnet", "variant": "av"}, "Choose from: dependency"),
        ({"vectors": "mine.vec"}, "--vectors is for grammar-roles"),
        ({"language": "English"}, "no language code"),
    ],
)
def test_settings_that_would_be_ignored_are_refused(settings, message):
    with pytest.raises(InputError, match=message):
        similarity("a", "b", **settings)


def test_a_whole_document_is_refused():
    with pytest.raises(InputError, match="plagscan compare"):
        similarity("word " * 3001, "word")


def test_the_table_of_methods_loads_no_library():
    code = "import sys, plagscan.commands.similarity; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
