import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpora.disguises import disguised_spans, find_disguises, unmask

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
    "On the 1st and 3rd, at 10am, B2B firms sold H2O, CO2, MP3s and 4G kits for COVID19 at $5.",
    "Weak ones are p4ssw0rd, s3cret, l0gin, h4cker, c0de, adm1n and dr4gon, as attackers know.",
    "We call sha1sum, word2vec, utf8mb4, h5py, k8s, i18n, int32, getItem, userId, x0, y0 and t0.",
    "Cdkn1a, Col1a1, Hif1a, Nr3c1, Slc1a3, Il1b, Pde4d, Cyp3a4 and Wnt5a rose in figs. 1a to 5b.",
    "He played 1.e4 e5 2.Nf3 Nc6 3.Bb5 a6 4.Ba4 b5 5.Bb3 d5 6.exd5 e4 7.Ng5 h5 8.a4 g5 9.f3 b4.",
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


@pytest.mark.parametrize(
    ("letters", "masks"), [("o", "0"), ("e", "3"), ("oi", "01"), ("a", "@"), ("oleas", "01345")]
)
def test_digits_for_letters_are_found_and_undone_and_real_numbers_stay(letters, masks):
    real = " It held 10 tons of H2O on the 1st, in 2015."
    masked = ESSAY.translate(str.maketrans(letters, masks))
    assert unmask(masked + real) == ESSAY + real
    assert kinds(masked + real) == ["digits for letters"]
    marked = [i for span in disguised_spans(masked + real) for i in range(*span)]
    assert marked == [i for i, letter in enumerate(ESSAY) if letter in letters]


def test_digits_are_undone_in_one_paragraph_of_many_and_in_another_language():
    honest = f"{HONEST[-4]} {ESSAY * 3}\n\n"
    assert unmask(honest + ESSAY.replace("o", "0")) == honest + ESSAY
    spanish = "Los barcos no salen del puerto cuando sopla el viento, pero todos los otros días sí."
    assert unmask(spanish.replace("o", "0")) == spanish


def test_a_capital_i_for_an_l_is_undone():
    text = "I will tell all the people in Italy that the old mill will close only a little later."
    assert unmask(text.replace("l", "I")) == text
    assert kinds(text.replace("l", "I")) == ["look-alike letters"]


def test_the_characters_of_every_disguise_can_be_marked():
    text = ESSAY.replace("oa", "о\u200ba").replace("rb", "r\u200bb").replace("pe", "рe")
    marked = [span.of(text) for span in disguised_spans(text)]
    assert marked == ["о\u200b", "\u200b", "р", "о\u200b"]
    assert [disguised_spans(honest) for honest in HONEST] == [[]] * len(HONEST)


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
    assert all(new == old for old, new in zip(text, plain, strict=True) if old in "ab\n")
    assert all(disguise.count for disguise in find_disguises(text))


def test_no_real_essay_is_said_to_be_disguised(shared_data):
    essays = list(shared_data.glob("classes/*/essays/*.txt"))
    assert essays
    assert [p.name for p in essays if find_disguises(p.read_text(encoding="utf-8"))] == []
