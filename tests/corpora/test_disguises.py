import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpora.disguises import find_disguises, unmask

ESSAY = (
    "A cop saw a boat pass the harbour wall at noon, and people on the quay came to look at it. "
    "Nobody knew where the boat had come from or why it carried no flag and no crew at all."
)
CYRILLIC = str.maketrans("aceopA", "асеорА")
HONEST = [
    "Он сказал, что сор и роса у нас в СССР, а у вас — с ХIХ и ХХI века, в XХ тоже.",
    "Ο λόγος και η πόλη είναι ο κόσμος του ανθρώπου, και ο νόμος.",
    "With α = 0.05 and ρ above ν, the pressure ρgh and TNFα rose while NF-κB and hν fell.",
    "Tolstoy wrote «а у нас всё хорошо, а у вас сор» in a letter.",
    "من می\u200cخواهم کتاب\u200cها را به خانه\u200cها ببرم و نمی\u200cدانم",
    "We went as a family 👨\u200d👩\u200d👧\u200d👦 twice 👨\u200d👩\u200d👧\u200d👦 that year.",
    "An in\xadter\xadna\xadtion\xadal co\xadop\xader\xada\xadtive.",
]


def kinds(text):
    return [disguise.kind for disguise in find_disguises(text)]


@pytest.mark.parametrize(
    "table",
    [CYRILLIC, str.maketrans("aovp", "αονρ"), {c: 0x1D5BA + c - 97 for c in range(97, 123)}],
    ids=["Cyrillic", "Greek", "mathematical"],
)
def test_look_alikes_are_found_and_undone_even_in_words_wholly_made_of_them(table):
    masked = ESSAY.translate(table)
    assert unmask(masked) == ESSAY
    assert kinds(masked) == ["look-alike letters"]


def test_a_disguised_paragraph_is_undone_beside_real_russian():
    russian = HONEST[0] + " Вот и всё.\n"
    assert unmask(russian + "Then " + ESSAY.translate(CYRILLIC)) == russian + "Then " + ESSAY


@pytest.mark.parametrize("text", HONEST)
def test_honest_uses_of_other_scripts_are_left_alone(text):
    assert kinds(text) == []
    assert unmask(text) == text


def test_zero_width_characters_in_words_are_found():
    (disguise,) = find_disguises(ESSAY.replace("oa", "o\u200ba").replace("rb", "r\u200db"))
    assert (disguise.kind, disguise.count) == ("zero-width characters", 3)
    assert "bo[U+200B]at" in disguise.example


@pytest.mark.parametrize("space", "\u2004\u205f\u3164\xa0")
def test_odd_spaces_throughout_are_found_and_undone(space):
    assert kinds(ESSAY.replace(" ", space)) == ["odd spaces"]
    assert unmask(ESSAY.replace(" ", space)) == ESSAY


def test_the_odd_characters_that_editors_leave_are_no_disguise():
    assert kinds(ESSAY.replace(". ", ".\xa0 \u200b").replace("at ", "at\xa0") + "\u2009") == []


@settings(derandomize=True, max_examples=200, database=None)
@given(st.text("abо сжαａ𝑥ⅰ\n\u200b\u2003\xad1"))
def test_unmasking_keeps_every_offset_and_every_plain_letter(text):
    plain = unmask(text)
    assert all(new == old for old, new in zip(text, plain, strict=True) if old.isascii())
    assert all(disguise.count for disguise in find_disguises(text))


def test_no_real_essay_is_said_to_be_disguised(shared_data):
    essays = list(shared_data.glob("classes/*/essays/*.txt"))
    assert essays
    assert [p.name for p in essays if find_disguises(p.read_text(encoding="utf-8"))] == []
