import pytest

from corpora.spans import WordRange
from plagscan.arrays import runs
from plagscan.text.words import prepare

TEXTS = [
    ("en", "The baker lights the oven before dawn, and the street smells of bread by six."),
    ("es", "El panadero enciende el horno antes del amanecer y la calle huele a pan a las seis."),
    ("ar", "يشعل الخباز الفرن قبل الفجر، وعند السادسة تملأ رائحة الخبز الشارع كله."),
    ("fa", "نانوا پیش از سپیده تنور را روشن می‌کند و بوی نان همه کوچه را پر می‌کند."),
    ("ur", "نانبائی صبح سے پہلے تندور جلاتا ہے اور ساری گلی میں روٹی کی خوشبو پھیل جاتی ہے۔"),
    ("zh", "面包师傅在天亮之前点燃烤炉，到了六点，整条街都是面包的香味。"),
    ("zh", "麵包師傅在天亮之前點燃烤爐，到了六點，整條街都是麵包的香味。"),
    ("ja", "パン屋は夜明け前にかまどに火を入れ、六時には通りがパンの香りでいっぱいになる。"),
    ("th", "คนทำขนมปังจุดเตาอบก่อนรุ่งสาง และทั้งถนนก็หอมกลิ่นขนมปัง"),
]


@pytest.mark.parametrize(("language", "text"), TEXTS)
def test_one_sentence_tells_its_language(language, text):
    assert prepare(text).language == language


def test_vowel_marks_and_tatweel_do_not_change_arabic_words():
    marked, bare = prepare("يُشْعِلُ الخَبَّـــازُ الفُرْنَ"), prepare("يشعل الخباز الفرن")
    assert marked.stems.tolist() == bare.stems.tolist()


@pytest.mark.parametrize(
    "text",
    [
        "你今天早上买了面包吗？我在街角的小店买了两个。",
        "هل اشتريت الخبز هذا الصباح؟ اشتريت رغيفين من دكان الحي.",
    ],
)
def test_a_script_s_own_punctuation_ends_sentences(text):
    assert len(prepare(text).sentence_wordings) == 2


def test_language_belongs_to_a_passage(writing):
    spanish = " ".join([TEXTS[1][1]] * 5)
    text = prepare(f"{writing.essay(0)}\n\n{spanish}\n\n{writing.essay(8)}")
    assert text.language == "en"
    assert text.wording(WordRange(*runs(text.foreign)[0])) == spanish


def test_a_list_of_names_or_a_foreign_phrase_leaves_a_text_english(writing):
    wines = "Pinot Blanc Riesling Brut Cuvée Château Margaux 2004 " * 8
    assert not prepare(
        f"{writing.original}\n\n{wines}\n\n{TEXTS[1][1]} {writing.copied}"
    ).foreign.any()


@pytest.mark.parametrize("language", ["da", "nb", "nn", "sv", "en"])
def test_a_copy_has_the_same_stems_whatever_its_text_is_taken_for(language):
    text = "Havnearbeiderne flyttet innover i landet, og skolene ble slått sammen."
    assert prepare(text, language).stems.tolist() == prepare(text, "de").stems.tolist()


@pytest.mark.parametrize(
    ("text", "capitals"),
    [
        ("Irmak kıyısında iki işçi dinlendi", "IRMAK KIYISINDA İKİ İŞÇİ DİNLENDİ"),
        ("Ο δρόμος προς τη θάλασσα", "Ο ΔΡΟΜΟΣ ΠΡΟΣ ΤΗ ΘΑΛΑΣΣΑ"),
        ("Die große Straße", "DIE GROSSE STRASSE"),
        ("L'été à Genève", "L'ETE A GENEVE"),
    ],
)
def test_a_text_in_capitals_is_the_same_text(text, capitals):
    assert prepare(capitals).stems.tolist() == prepare(text).stems.tolist()


@pytest.mark.parametrize("width", [20, 31, 40])
def test_hard_wraps_in_chinese_are_no_breaks(width):
    paragraph = TEXTS[5][1] * 4 + "面包卖完了。"
    lines = "\n".join(paragraph[at : at + width] for at in range(0, len(paragraph), width))
    wrapped, clean = (prepare(f"{text}\n\n{text}") for text in (lines, paragraph))
    assert wrapped.breaks.tolist() == clean.breaks.tolist()
    assert wrapped.terms.tolist() == clean.terms.tolist()


def test_short_words_are_stop_words_where_no_list_serves():
    text = prepare("Ο φούρναρης ανάβει τον φούρνο πριν από την αυγή και η γειτονιά μυρίζει ψωμί.")
    words = text.spellings(WordRange(0, len(text)))
    stop_words = [word for word, content in zip(words, text.is_content, strict=True) if not content]
    assert (text.language, stop_words) == ("el", ["ο", "τον", "από", "την", "και", "η"])
