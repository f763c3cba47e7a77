import pytest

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
