"""What an instructor does, in a real browser."""

import re
import shutil
from dataclasses import replace
from itertools import combinations

import pytest
from playwright.sync_api import expect

from corpora.disguises import find_disguises
from reports import view
from reports.scan import write_report

SCRIPT = "</script><script>alert(1)</script>\"'><img src=x onerror=alert(2)>"


@pytest.fixture
def show(page, tmp_path):
    def open_report(result):
        write_report(result, tmp_path / "report")
        page.goto((tmp_path / "report" / "index.html").as_uri())
        return page

    return open_report


@pytest.fixture
def overview(show, result):
    return show(result)


@pytest.fixture
def pair(overview):
    overview.click(".case h2 a")
    overview.locator("#pairs").get_by_role("link", name="Ada Quill and Bram Oakes").click()
    expect(overview.locator("#position")).to_have_text("Passage 1 of 2")
    return overview


def saved(page):
    with page.expect_download() as download:
        page.click("#save")
    return download.value.path()


def copies(build, *groups):
    """A class in which each group has a passage of its own."""
    parts = [" ".join(f"w{at}x{n}" for n in range(45)) for at in range(len(groups))]
    texts = {
        name: build.text(name, " ".join(p for p, g in zip(parts, groups, strict=True) if name in g))
        for group in groups
        for name in group
    }
    shared = {}
    for words, group in zip(parts, groups, strict=True):
        for a, b in combinations(group, 2):
            shared.setdefault((a, b), []).append(build.match(texts[a], words, texts[b]))
    pairs = [build.pair(texts[a], texts[b], *matches) for (a, b), matches in shared.items()]
    return build.scan(texts.values(), pairs)


def test_the_overview_says_what_was_not_read_and_then_lists_cases(overview):
    expect(overview.locator("#notices section").first).to_contain_text("Eli Frost (scan.pdf)")
    expect(overview.locator("#disguises")).to_contain_text("hidden text")
    expect(overview.locator(".case h2")).to_have_text("Ada Quill, Bram Oakes and Cyrus Vane")
    expect(overview.locator(".case .share")).to_have_text(["9%", "9%", "57%"])
    expect(overview.locator(".case .sources")).to_contain_text("Dot Marsh")
    expect(overview.locator("#shared-by-many")).to_contain_text("In 3 submissions")
    expect(overview.locator("#leads")).to_contain_text("Ada Quill and Dot Marsh")
    expect(overview.locator("#plot circle")).to_have_count(3)


def test_identical_essays_are_one_case_with_one_decision(show, build):
    page = show(copies(build, "abcd", "ef"))
    expect(page.locator(".why-case")).to_have_text(
        [f"{who} handed in almost the same text, word for word." for who in ("All 4", "They")]
    )
    page.get_by_role("link", name="a, b, c and d").click()
    page.get_by_label("Referred").check()
    expect(page.locator("#pairs .decision")).to_have_text(["referred"] * 6)
    page.locator(".edge").nth(1).focus()
    page.keyboard.press("Enter")
    expect(page.locator(".side h2")).to_have_text(["a", "c"])
    page.get_by_label("Not decided").check()
    page.get_by_role("link", name="All cases").click()
    expect(page.locator(".case .decision")).to_have_text(["5 of 6 decided", "not decided"])


def test_a_separate_copy_within_a_large_ring_is_never_folded_away(show, build, monkeypatch):
    monkeypatch.setitem(view.MOST_PAGES, "flagged", 1)
    result = copies(build, "abcdefgh", "gh", "ef")
    page = show(result)
    page.click(".case h2 a")
    assert {"e and f", "g and h"} <= set(page.locator("#pairs .names a").all_inner_texts())


@pytest.mark.parametrize(
    ("typed", "student", "cases"),
    [
        ("ann diaz", "Ann Diaz", 0),
        ("Diaz, Bo", "Bo Diaz", 1),
        ("o’brien", "Mary O'Brien", 0),
        ("soren", "Søren Müller", 0),
        ("MUELLER", "Søren Müller", 0),
    ],
)
def test_a_search_puts_the_students_own_row_first(show, build, typed, student, cases):
    result = copies(build, ["Ann Lee", "Bo Diaz"], ["Ann Diaz"], ["Mary O'Brien"], ["Søren Müller"])
    page = show(result)
    page.fill("#search", typed)
    expect(page.locator("#found a")).to_have_text([student])
    expect(page.locator("#found a")).to_be_in_viewport()
    expect(page.locator(".case:visible")).to_have_count(cases)


def test_the_search_the_filter_and_the_order_hold_after_back(show, build):
    page = show(copies(build, ["x1", "x2"], ["x3", "x4"], ["y1", "y2"]))
    page.click("#everyone summary")
    for _ in range(2):
        page.locator("#students th button").first.press("Enter")
    page.select_option("#filter", "mark:")
    page.fill("#search", "x")
    page.get_by_role("link", name="x1 and x2").click()
    page.get_by_label("No concern").check()
    page.go_back()
    expect(page.locator(".case:visible h2")).to_have_text(["x3 and x4"])
    expect(page.locator("#students a").first).to_have_text("y2")
    expect(page.locator("#progress")).to_have_text("2 still to decide.")


def test_keys_move_between_passages_and_leave_the_mark_alone(pair, build):
    marks = pair.locator('#side-a mark[data-passages="1-1"]')
    assert "".join(marks.all_text_contents()) == build.bees_reworded  # after an astral character
    expect(pair.locator("#side-a .swapped")).to_have_text(["purchased", "grower", "in"])
    expect(pair.locator("#passages li").first).to_contain_text("right p. 2")
    pair.get_by_label("Referred").check()
    expect(pair.locator("#a2")).not_to_be_in_viewport()
    pair.keyboard.press("n")
    expect(pair.locator("#a2")).to_be_in_viewport()
    expect(pair.get_by_label("Referred")).to_be_checked()


def test_why_it_matched_is_in_everyday_words_with_the_frames_one_click_further(pair):
    pair.keyboard.press("w")
    why = pair.locator(".why:visible")
    expect(why.locator(".gist")).to_contain_text("The town purchased forty hives from a grower")
    assert why.locator(".pieces p:last-child").all_inner_texts() == [
        "who\nThe town",
        "key word\nbought",
        "what\nforty hives",
        "who\nfrom a farmer",
    ]
    assert not re.search("Commerce|Buyer|Calendric", why.inner_text())
    why.get_by_text("The linguistic detail").click()
    expect(why.locator("td .shared")).to_have_text(["Commerce_buy", "Buyer", "Goods", "Seller"] * 2)
    expect(why.get_by_text("Only here: Calendric_unit summers")).to_be_visible()


def test_a_click_deep_in_a_passage_brings_that_very_place_and_a_reload_keeps_it(show, build):
    long = "\n\n".join(f"Step {n} is taken with care." for n in range(120))
    a, b = (
        build.text("a.txt", f"{build.bees}\n\n{long}"),
        build.text("b.txt", f"{long} {build.bees}"),
    )
    page = show(build.comparison(a, b, build.match(a, build.bees, b), build.match(a, long, b)))
    page.locator("#side-a").get_by_text("Step 90 ").click()
    for _ in range(2):
        expect(page.locator("#position")).to_have_text("Passage 2 of 2")
        for side in "ab":
            expect(page.locator(f"#side-{side}").get_by_text("Step 90 ")).to_be_in_viewport()
        page.reload()


def test_decisions_reach_every_page_survive_a_reload_and_apply_to_a_rescan(pair, result, tmp_path):
    expect(pair.locator("#side-a .share")).to_have_text("9%")
    pair.keyboard.press("d")
    pair.get_by_label("Follow up").check()
    pair.locator("#note").press_sequentially("Ask and wait")  # has the keys n, d and w
    pair.reload()
    expect(pair.locator("#side-a .share")).to_have_text("5%")
    expect(pair.locator("#note")).to_have_value("Ask and wait")
    expect(pair.locator('mark.counts[data-passages="1-1"]')).to_have_count(0)

    pair.get_by_role("link", name="Ada Quill").click()
    expect(pair.locator("#total .share")).to_have_text("6%")
    expect(pair.locator("#sources .decision").first).to_have_text("follow up, 1 dismissed, note")
    expect(pair.locator("mark.colour-1")).to_have_text("the orchards doubled.")
    pair.get_by_role("link", name="All cases").click()

    elsewhere = tmp_path / "rescan"
    elsewhere.mkdir()
    shutil.copy(saved(pair), elsewhere / "decisions.json")
    decided = write_report(result, elsewhere).pairs[1]
    assert (decided.mark, decided.note) == ("follow up", "Ask and wait")
    assert ",dismissed," in (elsewhere / "passages.csv").read_text()
    pair.goto((elsewhere / "index.html").as_uri())
    pair.locator("#set-aside .names a").click()
    expect(pair.locator("#side-a .share")).to_have_text("5%")
    pair.get_by_label("Dismiss passage 1").uncheck()
    pair.reload()
    expect(pair.locator("#side-a .share")).to_have_text("9%")


def test_on_paper_a_pair_has_its_passages_and_both_whole_texts(pair):
    import pypdfium2

    pair.fill("#private", "For my eyes")
    pages = pypdfium2.PdfDocument(pair.pdf())
    printed = " ".join(page.get_textpage().get_text_range() for page in pages)
    assert printed.count("Paragraph 39") == 2
    assert "Passage 2: verbatim" in printed
    assert "Save decisions" not in printed and "For my eyes" not in printed


def test_a_narrow_window_cuts_nothing_off_and_shows_both_texts(overview, tmp_path):
    overview.set_viewport_size({"width": 380, "height": 760})
    folder = tmp_path / "report"
    for path in (
        next(folder.glob(f"{kind}.html")) for kind in ("index", "cases/*", "students/*", "pairs/*")
    ):
        overview.goto(path.as_uri())
        overview.evaluate("document.querySelectorAll('details').forEach(one => one.open = true)")
        assert overview.evaluate("document.documentElement.scrollWidth") <= 380, path
    expect(overview.locator("#side-a .scroll")).to_be_in_viewport()
    expect(overview.locator("#side-b .scroll")).to_be_in_viewport()


def test_markup_in_a_text_a_name_or_a_note_stays_text(page, build, export, tmp_path):
    content = f"{SCRIPT} {build.river}"
    a, b = build.text(f"{SCRIPT}.txt", content), build.text("b/CON?.txt", content)
    result = build.scan([a, b], [build.pair(a, b, build.match(a, content, b))])
    write_report(result, tmp_path)
    page.goto((tmp_path / "index.html").as_uri())
    page.click(".case h2 a")
    page.fill("#note", SCRIPT)
    name, content = export()
    assert "<img" not in content and not re.search(r'[<>/?"]', name)
    shutil.copy(saved(page), tmp_path / "decisions.json")
    write_report(result, tmp_path)
    for path in [tmp_path / "index.html", *tmp_path.glob("pairs/*"), *tmp_path.glob("students/*")]:
        assert re.fullmatch(r"[a-z0-9]+\.html", path.name)
        page.goto(path.as_uri())
        assert SCRIPT in page.locator("main").inner_text()
        expect(page.locator("img")).to_have_count(0)


def test_the_letters_of_a_disguise_are_marked(show, build):
    content = "The wаter in the rivеr was cоlder than the snow."
    a = build.text("a.txt", content)
    a = replace(a, document=replace(a.document, disguises=find_disguises(content)))
    page = show(build.comparison(a, build.text("b.txt", build.river)))
    expect(page.locator(".scroll .disguised")).to_have_text(["а", "е", "о"])


def test_a_comparison_is_one_page_even_with_no_match(page, build, export, tmp_path):
    a = build.text("a.txt", "PDF هو نوع من الملفات\nIt is a kind of file.", language="ar")
    write_report(build.comparison(a, build.text("b.txt", build.river)), tmp_path / "report")
    shutil.copy(tmp_path / "report" / "index.html", tmp_path)
    page.goto((tmp_path / "index.html").as_uri())
    expect(page.locator("h1")).to_have_text("No matching passages")
    expect(page.locator("#similarities dd")).to_have_text(["0.211", "0.537"])
    expect(page.locator("#evidence")).to_contain_text("words, frames")
    expect(page.locator("#side-a .text p").first).to_have_css("direction", "rtl")
    expect(page.locator("#side-a .text p").last).to_have_css("direction", "ltr")
    assert "No passages match" in export()[1]
