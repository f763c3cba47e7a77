from dataclasses import replace

from corpora.documents import Handin
from reports.scan import write_report

GAP = "pages 2 to 6 are scans"


def test_a_partly_read_file_is_said_to_be_so_in_the_overview_the_row_and_the_page(
    build, page, tmp_path
):
    texts = [build.text("ada.pdf", build.bees, unread_part=GAP), build.text("bo.txt", build.river)]
    result = write_report(build.scan(texts, []), tmp_path)
    assert (result.students[0].status, result.students[0].reason) == ("partly read", GAP)
    page.goto((tmp_path / "index.html").as_uri())
    assert GAP in page.locator("#students tr", has_text="ada.pdf").text_content()
    assert GAP in page.inner_text("#partly-read")
    page.click("#partly-read a")
    assert GAP in page.inner_text(".partly-read")


def test_a_student_whose_matches_add_up_is_in_the_headline_and_a_list(build, page, tmp_path):
    pieces = [" ".join(f"w{source}x{n}" for n in range(25)) for source in range(3)]
    filler = " and so on" * 40
    mosaic = build.text("mosaic.txt", " ".join(pieces) + filler)
    others = [build.text(f"{at}.txt", piece + filler) for at, piece in enumerate(pieces)]
    pairs = [
        build.pair(mosaic, other, build.match(mosaic, piece, other))
        for other, piece in zip(others, pieces, strict=True)
    ]
    write_report(build.scan([mosaic, *others], pairs), tmp_path)
    page.goto((tmp_path / "index.html").as_uri())
    assert page.inner_text("h1") == "1 case to look at"
    assert "Short passages match 3 other texts, and add up to 38%" in page.inner_text(".case")
    page.click(".case h2 a")
    page.get_by_label("Referred").check()
    with page.expect_download() as saving:
        page.click("#save")
    decided = write_report(build.scan([mosaic, *others], pairs), tmp_path, saving.value.path())
    assert [(one.submission, one.mark) for one in decided.students if one.mark] == [
        ("mosaic.txt", "referred")
    ]


def test_a_doubted_grouping_leads_to_its_matches_and_is_settled_by_a_mark(build, page, tmp_path):
    guess = Handin("folder", guessed=True)
    one, two = (build.text(f"Ray/{n}.txt", build.bees, "Ray", handin=guess) for n in (1, 2))
    pair = build.pair(one, two, build.match(one, build.bees, two, excluded="same submission"))
    result = build.scan([one, two], [pair])
    write_report(result, tmp_path)
    page.goto((tmp_path / "index.html").as_uri())
    assert "Ray/1.txt and Ray/2.txt" in page.inner_text("#doubts")
    page.click("#expected a")
    assert page.inner_text("h1") == "1 match within one submission"
    page.get_by_label("No concern").check()
    with page.expect_download() as saving:
        page.click("#save")
    assert write_report(result, tmp_path, saving.value.path()).doubts == []


def test_a_comparison_says_what_was_not_checked_in_place_of_a_bare_zero(build, page, tmp_path):
    a = build.text("a.txt", "See the link", unread_part="not checked: only a link")
    result = build.comparison(a, build.text("b.txt", "El río crece", language="es"))
    write_report(replace(result, unchecked=("Translations were not looked for.",)), tmp_path)
    page.goto((tmp_path / "index.html").as_uri())
    shown = page.inner_text("body")
    assert page.inner_text("h1") == "Not fully checked" and "0%" not in shown
    assert all(words in shown for words in ("only a link", "Translations", "only for English"))
