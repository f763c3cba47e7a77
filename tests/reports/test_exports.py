"""What an export holds, and whom it names. The essays are model-written."""

import re
from datetime import date
from html import unescape

import pytest
from playwright.sync_api import expect

from corpora.documents import Handin
from reports.scan import write_report

SHARED = (
    "When Abraham Lincoln spoke at the graves, Washington was still a muddy town, and nobody "
    "believed that the war could be won before another winter had come and gone. Lincoln knew it."
)
READING = (
    "The river rose by a foot in every one of the nine years for which the miller kept a book."
)
THANKS = "I talked this over one evening with Ann Diaz and Cy Lee, and later on with Bo as well."


def words(html):
    return unescape(re.sub(r"<style>.*?</style>|<[^>]+>", "", html, flags=re.S))


@pytest.fixture
def report(page, build, tmp_path):
    def essay(name, content, time=""):
        handin = Handin("Moodle", time=time)
        return build.text(f"{name}/essay.txt", f"{name}\n\n{content}", name, handin=handin)

    ann = essay("Ann Lee", f"{SHARED}\n\n{READING}\n\n{THANKS}", "2031-03-04 10:11:12")
    bo = essay("Bo Diaz", f"bd77@uni.example\n\nI fear wasps.\n\n{SHARED}", "2031-03-05 23:59:01")
    others = ["Ann Diaz", "Cy Lee", "Ada Lincoln", "Dot Washington", "Eli Rivers"]
    reading = build.text("Rivers of Lincoln County.pdf", READING, origin="source")
    pairs = [
        build.pair(ann, bo, build.match(ann, SHARED, bo)),
        build.pair(ann, reading, build.match(ann, READING, reading)),
    ]
    texts = [ann, bo, reading, *(essay(name, "Something else.") for name in others)]
    write_report(build.scan(texts, pairs), tmp_path)
    page.goto((tmp_path / "index.html").as_uri())
    page.click(".case h2 a")
    return page


def test_a_third_student_is_masked_whole_and_history_is_left_alone(report, export):
    report.get_by_role("link", name="Ann Lee and Bo Diaz").click()
    report.fill("#note", "Ann Diaz says that Ann Lee wrote it. Ask cy lee, at cl9@uni.example.")
    report.fill("#private", "I never trusted them")
    committee = words(export()[1])
    assert "with [name] and [name], and later on with Bo as well" in committee
    assert "[name] says that Ann Lee wrote it. Ask [name], at [name]." in committee
    assert committee.count(SHARED) == 4 and "I fear wasps" in committee
    assert "trusted" not in committee
    assert "with Ann Diaz and [name]" in words(export("A committee", "Ann Diaz")[1])


def test_a_student_gets_nothing_of_the_other_but_the_excerpts(report, export):
    report.get_by_role("link", name="Ann Lee and Bo Diaz").click()
    report.fill("#note", "Bo handed in later.")
    name, student = export("The student: Ann Lee")
    assert not re.search(
        r"\bBo\b|Diaz|wasps|bd77|<script|href=|src=|data-(?!label)", name + student
    )
    assert words(student).count(SHARED) == 3
    assert "AI authorship was not checked" in student


def test_each_export_is_shown_first_and_has_its_own_name_its_course_and_its_times(report, export):
    report.click("#export")
    report.fill("#course", "History 101")
    expect(report.locator("#preview")).to_contain_text("History 101")
    report.keyboard.press("Escape")
    made = [export()]
    report.get_by_role("link", name="Ann Lee and Bo Diaz").click()
    report.get_by_label("Dismiss passage 1").check()
    made += [export(reader) for reader in ("The student: Ann Lee", "The student: Bo Diaz")]
    assert len({name for name, _ in made}) == 3
    for name, content in made:
        assert name.startswith("History 101 towns") and date.today().isoformat() in name
        assert all(part in content for part in ("History 101", "10:11:12", "23:59:01"))
    assert "dismissed by the instructor" in made[1][1] and "Not shown" in made[1][1]


def test_a_students_own_page_exports_all_their_sources_and_keeps_a_readings_title(report, export):
    report.locator(".members").get_by_role("link", name="Ann Lee").click()
    total = report.inner_text("#total .share")
    student = words(export("The student: Ann Lee")[1])
    assert "Rivers of Lincoln County.pdf" in student and "Another student" in student
    assert total in student and "Diaz" not in student
