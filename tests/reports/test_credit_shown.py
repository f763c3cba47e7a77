"""Each passage's credit, on the pair page and in its exports."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from reports.scan import write_report

CITATION = "(Quill <b>& Reed</b>, 2019)"


@pytest.fixture
def show(page, build, tmp_path):
    def open_pair(credit, origin, excluded=""):
        ada = build.text("Ada Quill", f"{build.river}\n\nSo I read {CITATION}.")
        other = build.text("Bram Oakes", build.river, origin=origin)
        match = build.match(ada, build.river, other, excluded=excluded)
        match = replace(match, passage=replace(match.passage, credit=credit))
        cited = replace(match, citations=(build.span(ada.document.text, CITATION), None))
        write_report(build.scan([ada, other], [build.pair(ada, other, cited)]), tmp_path / "report")
        page.goto(next((tmp_path / "report" / "pairs").iterdir()).as_uri())
        return page

    return open_pair


@pytest.mark.parametrize(
    ("credit", "excluded", "words"),
    [
        ("cited", "", ["quotation marks missing", f"Citation: {CITATION}"]),
        ("quoted", "", ["citation missing", f"Cites something else: {CITATION}"]),
        ("cited", "reworded, cited", ["Does not count: reworded, cited", CITATION]),
    ],
)
def test_credit_against_a_source_is_put_in_plain_words(show, export, credit, excluded, words):
    page = show(credit, "source", excluded)
    for phrase in words:
        expect(page.locator("#passages")).to_contain_text(phrase)
    assert words[0] in export()[1]


def test_a_student_is_shown_no_citation_from_the_other_essay(show, export):
    page = show("quoted and cited", "submission")
    expect(page.locator("#passages")).to_contain_text("another student’s own words")
    assert 'class="citation"' in export("The student: Ada Quill")[1]
    for_bram = export("The student: Bram Oakes")[1]
    assert "Quoted and cited" in for_bram and "Reed" not in for_bram
