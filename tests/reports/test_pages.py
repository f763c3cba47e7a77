"""What an instructor does, in a real browser."""

import re
import shutil
from itertools import combinations

import pytest
from playwright.sync_api import expect

from reports.scan import write_report

SCRIPT = "</script><script>alert(1)</script>\"'><img src=x onerror=alert(2)>"


@pytest.fixture
def overview(page, result, tmp_path):
    write_report(result, tmp_path / "report")
    page.goto((tmp_path / "report" / "index.html").as_uri())
    return page


@pytest.fixture
def pair(overview):
    overview.get_by_role("link", name="Ada Quill and Bram Oakes").first.click()
    expect(overview.locator("#position")).to_have_text("Passage 1 of 2")
    return overview


def downloaded(page, button):
    with page.expect_download() as download:
        page.get_by_role("button", name=button).click()
    return download.value.path()


def test_the_overview_puts_unread_files_first_and_can_be_sorted_and_searched(overview):
    expect(overview.locator("main > section").first).to_contain_text("Eli Frost/scan.pdf")
    expect(overview.locator("#disguises")).to_contain_text("hidden text")
    expect(overview.locator("#shared-by-many")).to_contain_text("In 3 submissions")
    expect(overview.locator("#leads")).to_contain_text("Ada Quill and Dot Marsh")
    expect(overview.locator("#plot circle")).to_have_count(3)
    expect(overview.locator(".group .edge")).to_have_count(2)
    flagged = overview.locator("#flagged .names a:visible")
    overview.locator("#flagged").get_by_role("button", name="Share of second").press("Enter")
    expect(flagged).to_have_text(["Bram Oakes and Cyrus Vane", "Ada Quill and Bram Oakes"])
    overview.fill("#search", "quill")
    expect(flagged).to_have_text(["Ada Quill and Bram Oakes"])


def test_a_large_group_does_not_bury_the_other_pairs(page, build, tmp_path):
    texts = [build.text(f"{number}.txt", build.river) for number in range(10)]
    twos = [*combinations(texts[:8], 2), texts[8:]]
    pairs = [build.pair(a, b, build.match(a, build.river, b)) for a, b in twos]
    write_report(build.scan(texts, pairs), tmp_path)
    page.goto((tmp_path / "index.html").as_uri())
    expect(page.locator("#flagged tbody tr:visible")).to_have_count(8)
    page.get_by_label("Also show 21 pairs").check()
    expect(page.locator("#flagged tbody tr:visible")).to_have_count(29)


def test_a_click_or_a_key_brings_the_counterpart_into_view_and_opens_the_frames(pair, build):
    marks = pair.locator('#side-a mark[data-passages="1"]')
    assert "".join(marks.all_text_contents()) == build.bees_reworded  # after an astral character
    expect(pair.locator("#side-a .swapped")).to_have_text(["purchased", "grower", "in"])
    pair.locator("#side-b .scroll").evaluate("pane => pane.scrollTop = 0")
    expect(pair.locator("#b1")).not_to_be_in_viewport()
    marks.first.click()
    expect(pair.locator("#b1")).to_be_in_viewport()
    expect(pair.locator("#passages li").first).to_contain_text("right p. 2")
    pair.keyboard.press("w")
    why = pair.locator(".why:visible")
    expect(why.get_by_text("purchased ↔ bought")).to_be_visible()
    expect(why.locator("td .shared")).to_have_text(["Commerce_buy", "Buyer", "Goods", "Seller"] * 2)
    expect(why.get_by_text("Only here: Calendric_unit summers")).to_be_visible()
    expect(pair.locator("#a2")).not_to_be_in_viewport()
    pair.keyboard.press("n")
    expect(pair.locator("#a2")).to_be_in_viewport()


def test_decisions_reach_every_page_survive_a_reload_and_apply_to_a_rescan(pair, result, tmp_path):
    expect(pair.locator("#side-a .share")).to_have_text("9%")
    pair.keyboard.press("d")
    pair.select_option("#mark", "follow up")
    pair.locator("#note").press_sequentially("Ask and wait")  # has the keys n, d and w
    pair.reload()
    expect(pair.locator("#side-a .share")).to_have_text("5%")
    expect(pair.locator("#note")).to_have_value("Ask and wait")
    expect(pair.locator('mark.counts[data-passages="1"]')).to_have_count(0)

    pair.get_by_role("link", name="Ada Quill").click()
    expect(pair.locator("#sources .share").first).to_have_text("5%")
    expect(pair.locator("mark.colour-1")).to_have_text("the orchards doubled.")
    pair.get_by_role("link", name="All pairs").click()
    pair.select_option("#filter", "mark:follow up")
    expect(pair.locator(".decision:visible")).to_have_text(["follow up, 1 dismissed, note"])

    elsewhere = tmp_path / "rescan"
    elsewhere.mkdir()
    shutil.copy(downloaded(pair, "Save decisions"), elsewhere / "decisions.json")
    decided = write_report(result, elsewhere).pairs[1]
    assert (decided.mark, decided.note) == ("follow up", "Ask and wait")
    assert ",dismissed," in (elsewhere / "passages.csv").read_text()
    pair.goto((elsewhere / "index.html").as_uri())
    pair.locator("#leads .names a").first.click()
    expect(pair.locator("#side-a .share")).to_have_text("5%")
    pair.get_by_label("Dismiss passage 1").uncheck()
    pair.reload()
    expect(pair.locator("#side-a .share")).to_have_text("9%")


def test_the_exports_hold_the_decisions_and_no_one_elses_name_or_text(pair, tmp_path):
    pair.get_by_label("Dismiss passage 1").check()
    pair.fill("#note", "Compare with bram oakes and Dot Marsh.")
    committee = downloaded(pair, "For a committee").read_text(encoding="utf-8")
    student = downloaded(pair, "For the student: Ada").read_text(encoding="utf-8")
    for export in (committee, student):
        assert not re.search(r"Cyrus|Vane|Marsh|Frost|<script|href=|src=", export)
        assert "dismissed by the instructor" in export
        assert "AI authorship was not checked" in export
    assert "I fear wasps" in committee
    assert "Compare with bram oakes and [name] [name]." in committee
    assert not re.search(r"bram|oakes|wasps|bought|farmer|essay\.pdf", student, re.IGNORECASE)
    (tmp_path / "export.html").write_text(student, encoding="utf-8")
    pair.goto((tmp_path / "export.html").as_uri())
    expect(pair.locator(".columns").last.get_by_text("Nobody had measured")).to_have_count(2)


def test_on_paper_a_pair_has_its_passages_and_both_whole_texts(pair):
    import pypdfium2

    pages = pypdfium2.PdfDocument(pair.pdf())
    printed = " ".join(page.get_textpage().get_text_range() for page in pages)
    assert printed.count("Paragraph 39") == 2
    assert "Passage 2: verbatim" in printed
    assert "Save decisions" not in printed


def test_markup_in_a_text_a_name_or_a_note_stays_text(page, build, tmp_path):
    content = f"{SCRIPT} {build.river}"
    a, b = build.text(f"{SCRIPT}.txt", content), build.text("b/CON?.txt", content)
    result = build.scan([a, b], [build.pair(a, b, build.match(a, content, b))])
    write_report(result, tmp_path)
    page.goto((tmp_path / "index.html").as_uri())
    page.locator("#flagged .names a").click()
    page.fill("#note", SCRIPT)
    assert "<img" not in downloaded(page, "For a committee").read_text(encoding="utf-8")
    shutil.copy(downloaded(page, "Save decisions"), tmp_path / "decisions.json")
    write_report(result, tmp_path)
    for path in [tmp_path / "index.html", *tmp_path.glob("pairs/*"), *tmp_path.glob("students/*")]:
        assert re.fullmatch(r"[a-z0-9]+\.html", path.name)
        page.goto(path.as_uri())
        assert SCRIPT in page.locator("main").inner_text()
        expect(page.locator("img")).to_have_count(0)


def test_a_comparison_is_one_page_even_with_no_match_and_arabic_runs_right_to_left(
    page, build, tmp_path
):
    a = build.text("a.txt", "PDF هو نوع من الملفات", language="ar")
    write_report(build.comparison(a, build.text("b.txt", build.river)), tmp_path / "report")
    shutil.copy(tmp_path / "report" / "index.html", tmp_path)
    page.goto((tmp_path / "index.html").as_uri())
    expect(page.locator("h1")).to_have_text("No matching passages")
    expect(page.locator("#similarities dd")).to_have_text(["0.211", "0.537"])
    expect(page.locator("#evidence")).to_contain_text("words, frames")
    expect(page.locator("#side-a .text")).to_have_css("direction", "rtl")
    expect(page.locator("#side-b .text")).to_have_css("direction", "ltr")
    assert "No passages match" in downloaded(page, "For a committee").read_text(encoding="utf-8")
