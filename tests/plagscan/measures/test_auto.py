import pytest

from plagscan import similarity


def contrasts(pairings):
    return [pairing.part.removesuffix(": at most") for pairing in pairings if ":" in pairing.part]


@pytest.mark.parametrize(
    ("text", "same", "opposed", "contrast"),
    [
        ("the drug works", "the drug is working", "the drug does not work", "negation"),
        ("The vaccine is safe", "This vaccine is harmless", "The vaccine isn’t safe", "negation"),
        ("He is not happy", "He is unhappy", "He is happy", "negation"),
        (
            "It works but is not cheap",
            "It works but isn't cheap",
            "It doesn't work and is not cheap",
            "negation",
        ),
        (
            "the dog bit the man",
            "the man was bitten by the dog",
            "the man bit the dog",
            "swapped roles",
        ),
        (
            "the dog bit the man",
            "a dog has bitten a man",
            "the dog was bitten by the man",
            "swapped roles",
        ),
        (
            "Ann sold the car to Bob",
            "Ann sold Bob the car",
            "Bob sold the car to Ann",
            "swapped roles",
        ),
        (
            "Trains from Rome to Oslo",
            "Trains to Oslo from Rome",
            "Trains from Oslo to Rome",
            "swapped roles",
        ),
        ("She likes him", "She is fond of him", "He likes her", "swapped roles"),
        ("الدواء يعمل", "يعمل الدواء", "الدواء لا يعمل", "negation"),
        ("عض الكلب الرجل", "الكلب عض الرجل", "عض الرجل الكلب", "swapped roles"),
        ("The boy is sleeping", "الولد نائم", "الولد ليس نائما", "negation"),
    ],
)
def test_denial_and_swapped_roles_score_below_a_rewording(compare, text, same, opposed, contrast):
    (high, agreeing), (low, differing) = compare("auto", text, same), compare("auto", text, opposed)
    assert (contrasts(agreeing), contrasts(differing)) == ([], [contrast])
    assert low < min(0.7, high - 0.1)


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("Tom and Sue went home", "Sue and Tom went home"),
        ("Tom married Sue", "Sue married Tom"),
        ("Paris is the capital of France", "The capital of France is Paris"),
        ("Yesterday sales rose in Paris", "In Paris sales rose yesterday"),
        ("We bought apples, pears, plums", "We bought plums, pears, apples"),
        ("It is not only cheap but also fast", "It is cheap and fast"),
        ("The drug does not work", "The drug fails"),
    ],
)
def test_harmless_changes_are_no_contrast(compare, a, b):
    value, pairings = compare("auto", a, b)
    assert contrasts(pairings) == []
    assert value > 0.75


def test_a_translation_scores_above_another_sentence(score):
    english = "The dog is eating meat in the garden"
    assert score("auto", english, "El perro está comiendo la carne en el jardín") > 0.8
    assert score("auto", english, "El banco subió los tipos de interés en marzo") < 0.3


def test_look_alike_letters_and_vowel_marks_change_nothing(score):
    other = "A tutor opened a school"
    plain = score("auto", "The teacher opened the academy", other)
    assert score("auto", "The tеa\u200bcher opеned the academy", other) == pytest.approx(plain)
    assert score("auto", "كَتَبَ الـــوَلَدُ", "كتب الطفل") == score("auto", "كتب الولد", "كتب الطفل")


def test_the_explanation_pairs_synonyms():
    table = similarity("The doctor bought a car", "A physician purchased an automobile").pairings
    words = table[table["part"] == "word"]
    expected = {"doctor": "physician", "bought": "purchased", "car": "automobile"}
    assert dict(zip(words["a"], words["b"], strict=True)) == expected
