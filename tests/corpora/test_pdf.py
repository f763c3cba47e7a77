"""Words that a PDF draws in an awkward way."""

import shutil

import pytest

from corpora.errors import UnreadableError
from corpora.formats import pdf

LINES = [
    "The boats went out at dawn and",
    "stayed out on the water until",
    "the light had gone, and then",
    "the crews had to row them all",
    "the way back to the harbour.",
]
TEXT = " ".join(LINES)
QUESTION = "Say what the boats did all day."
RIGHT_TO_LEFT = (
    "خرجت القوارب (وعددها 12) عند الفجر، ولم يرجع الأولاد إلى الميناء إلا في عام 2019 بعد غروب "
    "الشمس، لأن الريح سكنت تماما كما قالت إذاعة BBC Arabic في نشرة المساء الأخيرة.",
    "הסירות יצאו עם שחר (כולן יחד) ונשארו על המים עד שהאור נעלם, ואז הצוותים חתרו 3 שעות לנמל.",
)


@pytest.mark.parametrize("shown", [0, 90, 180])
@pytest.mark.parametrize("drawn", ["1 0 0 1 0 0", "0 1 -1 0 792 0", "-1 0 0 -1 612 792"])
def test_a_page_reads_the_same_however_it_is_turned(make, drawn, shown):
    halves = make.lines(*(line[:11] for line in LINES[:1]), y=500)
    halves += make.lines(LINES[0][11:], x=72 + 11 * 7.2, y=500)
    page = f"{drawn} cm {halves}{make.lines(*LINES[1:], y=486)}{make.lines('Next.', y=400)}"
    assert pdf.read(make.pdf(page, entries=f"/Rotate {shown}")).text == f"{TEXT}\n\nNext."


@pytest.mark.parametrize("where", ["after", "right", "inline", "fifth"])
def test_line_numbers_are_left_out(make, where):
    lines = LINES * 3
    numbers = [str(n) if where != "fifth" or n % 5 == 0 else "" for n in range(1, 16)]
    page = make.lines(*lines) + make.lines(*numbers, x=400 if where == "right" else 40)
    if where == "inline":
        page = make.lines(*(f"{n:>2}   {line}" for n, line in zip(numbers, lines, strict=True)))
    assert pdf.read(make.pdf(page)).text.split() == " ".join(lines).split()


def test_the_numbers_of_questions_are_kept(make):
    numbers = [mark for n in range(1, 6) for mark in (str(n), "", "", "", "")]
    page = "".join(
        make.lines(number, x=40, y=700 - 14 * n) + make.lines(line, y=700 - 14 * n)
        for n, (number, line) in enumerate(zip(numbers, LINES * 5, strict=True))
    )
    assert [word for word in pdf.read(make.pdf(page)).text.split() if word.isdigit()] == [*"12345"]


def test_accents_join_the_letters_that_they_are_drawn_over(make):
    page = (
        r"BT /F 12 Tf 72 700 Td [(caf\302)600(e na\310)600(\365ve gar\313)600(con ~ `ls` a^2)]TJ "
        r"ET BT /F 12 Tf 72 689 Td (\302)Tj 0 -3 Td (Ecole est ici.)Tj ET"
    ).replace("`", r"\301")
    assert pdf.read(make.pdf(page)).text.split() == [
        "café",
        "naïve",
        "garçon",
        "~",
        "`ls`",
        "a^2",
        "École",
        "est",
        "ici.",
    ]


@pytest.mark.parametrize(("size", "is_seen"), [(0.12, True), (0.02, False)])
def test_a_type_3_font_is_as_large_as_it_draws(make, size, is_seen):
    names = "".join(f"/{c}" for c in "abcdefghijklmnopqrstuvwxyz")
    font = (
        "/Subtype/Type3/FontMatrix[1 0 0 1 0 0]/FontBBox[0 0 50 70]/FirstChar 97/LastChar 122"
        f"/Widths[{'55 ' * 26}]/Encoding<</Differences[97{names}]>>"
        f"/CharProcs<<{names.replace('/', ' 5 0 R/')[6:]} 5 0 R>>"
    )
    glyph = "55 0 0 0 50 70 d1 0 0 50 70 re f"
    extra = [f"<</Length {len(glyph)}>>stream\n{glyph}\nendstream"]
    page = f"BT /F {size} Tf 72 700 Td (boats)Tj ET"
    document = pdf.read(make.pdf(page, font=font, extra=extra))
    assert (document.text, bool(document.disguises)) == ("boats" * is_seen, not is_seen)


@pytest.mark.parametrize("codes", [("034", "033", "035"), ("014", "013", "015")])
def test_the_ligatures_of_texs_bitmap_fonts_are_spelt_out(make, codes):
    line = r"The \{}rst boat set o\{} to \{}oat away.".format(*codes)
    assert pdf.read(make.pdf(make.lines(line))).text == "The first boat set off to float away."


def annotated(make, page, *annotations, **more):
    listed = "".join(f"<</Type/Annot/Rect[72 500 500 600]{one}>>" for one in annotations)
    return pdf.read(make.pdf(page, entries=f"/Annots[{listed}]", **more))


@pytest.mark.parametrize(
    "annotation",
    [
        f"/Subtype/Widget/FT/Tx/V({TEXT})",
        f"/Subtype/FreeText/Contents({TEXT})",
        f"/Subtype/FreeText/RC(<body><p>{TEXT}</p></body>)",
    ],
    ids=["field", "box", "rich box"],
)
def test_a_typed_answer_takes_the_place_of_its_question(make, annotation):
    page = make.lines("Sheet one.", y=700) + make.lines(QUESTION, y=620) + make.lines("End.", y=400)
    unseen = [
        "/Subtype/Text/Contents(A comment.)",
        "/Subtype/FreeText/F 2/Contents(Hidden.)",
        "/Subtype/Widget/FT/Btn/V/Yes",
    ]
    assert annotated(make, page, annotation, *unseen).text == f"Sheet one.\n\n{TEXT}\n\nEnd."


def test_a_field_may_have_its_value_in_its_parent(make):
    extra = [
        f"<</FT/Tx/T(a)/V({TEXT})/Kids[6 0 R]>>",
        "<</Type/Annot/Subtype/Widget/Parent 5 0 R/Rect[72 500 500 600]>>",
    ]
    form = "/AcroForm<</Fields[5 0 R]>>"
    assert pdf.read(make.pdf("", entries="/Annots[6 0 R]", extra=extra, catalog=form)).text == TEXT


def test_a_stamp_that_only_draws_its_text_is_read(make):
    drawn = make.lines(*LINES, x=2, y=80)
    font = "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Courier>>>>>>"
    form = (
        f"<</Subtype/Form/BBox[0 0 428 100]{font}/Length {len(drawn)}>>stream\n{drawn}\nendstream"
    )
    assert annotated(make, "", "/Subtype/Stamp/AP<</N 5 0 R>>", extra=[form]).text == TEXT


def test_a_remark_typed_under_an_essay_hides_none_of_it(make):
    remark = "This is a fair start, but it needs an ending."
    document = annotated(make, make.lines(*LINES), f"/Subtype/FreeText/Contents({remark})")
    assert document.text == f"{TEXT}\n\n{remark}"


def test_handwriting_and_portfolios_are_said_to_be_unread(make):
    ink = f"/Subtype/Ink/InkList[{'[1 1 2 2]' * 50}]"
    assert (
        annotated(make, make.lines(QUESTION), ink).unread_part == "handwriting on page 1 not read"
    )
    files = "/Names<</EmbeddedFiles<</Names[(a)<</Type/Filespec/F(a.pdf)>>]>>>>"
    with pytest.raises(UnreadableError, match="portfolio"):
        pdf.read(make.pdf(make.lines("Open this in Adobe Reader."), catalog=files))


def test_text_that_a_browser_has_shaped_comes_back_as_it_was_typed():
    playwright = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium")):
        pytest.skip("Chromium is not installed")
    quoting = "She wrote خرجت القوارب عند الفجر in the margin of the book, and nothing else."
    pages = [*(("rtl", text) for text in RIGHT_TO_LEFT), ("ltr", quoting)]
    with playwright.sync_playwright() as driver:
        tab = driver.chromium.launch(executable_path=chromium).new_page()
        for direction, text in pages:
            tab.set_content(
                f'<p dir={direction} style="margin: 3cm; font-family: sans-serif">{text}'
            )
            assert pdf.read(tab.pdf()).text == text


def test_a_syllable_of_several_glyphs_leaves_no_gap_in_its_word(make):
    def syllable(text, x):
        glyphs = make.lines("a", x=x) + make.lines("b", x=x + 7.2)
        return f"/Span<</ActualText<FEFF{text.encode('utf-16-be').hex()}>>>BDC {glyphs}EMC "

    page = syllable("कि", 72) + syllable("सी", 86.4) + syllable("को", 108)
    assert pdf.read(make.pdf(page)).text == "किसी को"
