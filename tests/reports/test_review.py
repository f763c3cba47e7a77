"""Shares, flags, ranks and groups follow from the findings and the decisions, and nothing else."""

from dataclasses import replace
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from corpora.spans import WordRange
from reports import view
from reports.decisions import Decision
from reports.review import review
from reports.scan import write_report
from reports.subjects import passage_keys
from reports.submissions import Submissions
from reports.wording import percent


def words(name, count):
    return " ".join(f"{name}{number}" for number in range(count))


def dismissing(result, pair, *numbers):
    keys = passage_keys(pair, Submissions(result))
    return {keys[number]: Decision(pair.a, pair.b, 1, dismissed=True) for number in numbers}


@pytest.fixture
def sharing(build):
    """A class of these students. Each row is two of them, and the passages that they share."""

    def result(names, *rows):
        def text(name):
            shared = [part for a, b, *parts in rows if name in (a, b) for part in parts]
            return build.text(name, " ".join([*dict.fromkeys(shared), words(f"own{name}", 100)]))

        texts = {name: text(name) for name in names}
        pairs = [
            build.pair(texts[a], texts[b], *(build.match(texts[a], p, texts[b]) for p in parts))
            for a, b, *parts in rows
        ]
        return build.scan(texts.values(), pairs)

    return result


def test_a_pair_is_not_flagged_on_the_little_that_a_dismissal_leaves(sharing):
    result = sharing("abcd", ("a", "b", words("x", 76), words("y", 13)), ("c", "d", words("z", 50)))
    decided = review(result, dismissing(result, result.pairs[0], 0))
    assert [(pair.a, pair.flagged, pair.strength) for pair in decided.pairs] == [
        ("c", True, 48.5),
        ("a", False, 12.6),
    ]
    assert decided.pairs[1].a_share == 13 / 189
    assert [student.submission for student in decided.students if student.flagged] == ["c", "d"]


@pytest.mark.parametrize("flipped", [False, True])
def test_strength_counts_each_copied_word_once_whichever_text_comes_first(build, flipped):
    brief, one, other = words("x", 50), words("y", 120), words("z", 80)
    short, long = build.text("short", brief), build.text("long", f"{one} {other}")
    a, b = (long, short) if flipped else (short, long)
    parts = [(part, brief) if flipped else (brief, part) for part in (one, other)]
    pair = build.pair(a, b, *(build.match(a, in_a, b, in_b) for in_a, in_b in parts))
    assert build.scan([a, b], [pair]).pairs[0].strength == 48.5


def test_dismissing_a_link_of_a_chain_breaks_the_group(sharing):
    result = sharing("abcde", *((a, b, words(a + b, 50)) for a, b in pairwise("abcde")))
    assert result.groups == (tuple("abcde"),)
    assert review(result, dismissing(result, result.pairs[1], 0)).groups == (tuple("cde"),)


def test_a_restored_passage_is_as_it_was_found(sharing, page, tmp_path):
    result = sharing("ab", ("a", "b", words("x", 60)))
    dismissed = review(result, dismissing(result, result.pairs[0], 0))
    assert not dismissed.pairs[0].flagged
    assert review(dismissed) == result

    write_report(dismissed, tmp_path)
    page.goto(next((tmp_path / "pairs").iterdir()).as_uri())
    expect(page.locator(".standing")).to_contain_text("Weaker lead")
    page.get_by_label("Dismiss passage 1").uncheck()
    expect(page.locator(".standing")).to_contain_text("Flagged")


def test_a_sentence_from_each_of_many_flags_the_student_and_no_pair(sharing):
    result = sharing("abcde", *(("a", other, words(other, 20)) for other in "bcde"))
    assert not any(pair.flagged for pair in result.pairs)
    flagged = result.students_table.query("flagged")
    assert flagged[["submission", "share"]].to_numpy().tolist() == [["a", 80 / 180]]


def test_one_sentence_that_many_have_counts_once(sharing):
    result = sharing("abcde", *(("a", other, words("x", 20)) for other in "bcde"))
    assert not result.students_table.flagged.any()


def test_a_student_whose_file_was_not_read_has_a_row_and_no_share(result, tmp_path):
    write_report(result, tmp_path)
    assert "Eli Frost,,false,0,unread," in (tmp_path / "students.csv").read_text()


def test_an_empty_table_keeps_its_column_types(sharing, result):
    empty = sharing("ab")
    assert empty.pairs_table.dtypes.equals(result.pairs_table.dtypes)
    assert empty.passages_table.dtypes.equals(result.passages_table.dtypes)
    assert empty.pairs_table.query("flagged").empty


@pytest.mark.parametrize(
    ("language", "passage", "count", "flagged"),
    [
        ("en", "河水" * 20, 40, False),
        ("en", "河水" * 26, 52, True),
        ("zh", words("x", 35), 35, True),
    ],
    ids=["short Chinese in English", "long Chinese in English", "English in Chinese"],
)
def test_a_passage_is_weighed_by_its_own_script(build, language, passage, count, flagged):
    a, b = (build.text(n, f"{passage} {words(n, 300)}", language=language) for n in "ab")
    both = WordRange(0, count)
    match = replace(build.match(a, passage, b), a_words=both, b_words=both)
    assert build.scan([a, b], [build.pair(a, b, match)]).pairs[0].flagged == flagged


@pytest.mark.parametrize("dismissed", [(1,), (1, 2), (1, 2, 3)])
def test_the_pages_add_up_to_what_the_review_gives(sharing, page, tmp_path, monkeypatch, dismissed):
    """With overlaps, a student flagged for what adds up, and pairs that have no page."""
    monkeypatch.setitem(view.MOST_PAGES, "lead", 1)
    shared = words("x", 25), words("y", 22), words("z", 18)
    rows = ("a", "b", *shared), ("a", "c", shared[0]), ("a", "d", words("u", 20))
    result = write_report(sharing("abcd", *rows), tmp_path)
    page.goto((tmp_path / "index.html").as_uri())
    page.click(".case h2 a")
    for number in dismissed:
        page.get_by_label(f"Dismiss passage {number}").check()
    reviewed = review(result, dismissing(result, result.pairs[0], *(n - 1 for n in dismissed)))
    [pair] = (pair for pair in reviewed.pairs if pair.b == "b")
    expect(page.locator(".side .share")).to_have_text(
        [percent(pair.a_share), percent(pair.b_share)]
    )
    expect(page.locator(".standing")).to_have_text("Flagged" if pair.flagged else "Weaker lead")
    page.get_by_role("link", name="All cases").click()
    for student in reviewed.students:
        row = page.locator("#students tr").filter(
            has=page.get_by_text(student.submission, exact=True)
        )
        expect(row.locator(".share")).to_have_text(percent(student.share))
        expect(row.locator(".flagged")).to_have_count(int(student.flagged))
