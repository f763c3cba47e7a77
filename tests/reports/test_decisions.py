"""A decision follows its passage from scan to scan, or is listed."""

import json
import shutil

import pytest
from playwright.sync_api import expect

from corpora.errors import InputError
from reports.decisions import Decision, decisions_json
from reports.placing import place
from reports.review import review
from reports.scan import check_folder, write_report
from reports.subjects import Subjects

S = [" ".join(f"w{sentence}x{word}" for word in range(20)) + "." for sentence in range(16)]
TEXT = " ".join(S)


def part(first, last):
    return " ".join(S[first : last + 1])


@pytest.fixture
def scan(build):
    def result(*parts, a="a.txt", b="b.txt", text=TEXT, owners=(None, None), others=()):
        one, other = build.text(a, text, owners[0]), build.text(b, f"Mine. {text}", owners[1])
        pair = build.pair(one, other, *(build.match(one, words, other) for words in parts))
        return build.scan([one, other, *others], [pair])

    return result


def deciding(result, *numbers, time=1, dismissed=True, **about_the_pair):
    """As the pages do it."""
    pair = result.pairs[0]
    subject = Subjects(result).of(pair)
    changes = {subject.passage_keys[number]: {"dismissed": dismissed} for number in numbers}
    changes |= {subject.key: about_the_pair} if about_the_pair else {}
    return {
        key: Decision(pair.a, pair.b, time, anchor=subject.anchor_of(key), **change)
        for key, change in changes.items()
    }


def dismissals(result, decisions=None):
    pairs = (review(result, decisions) if decisions else result).pairs
    return [bool(match.passage.excluded) for pair in pairs for match in pair.matches]


def test_a_share_counts_overlaps_once_and_each_of_a_students_files_apart(build):
    content = f"{build.river} {build.bees}"
    one, two = (build.text(f"ada/{n}.txt", content, "ada") for n in (1, 2))
    other = build.text("bram.txt", content)
    parts = [(one, build.bees), (one, build.river), (one, "the river"), (two, build.river)]
    pair = build.pair(one, other, *(build.match(text, words, other) for text, words in parts))
    result = build.scan([one, two, other], [pair])
    [decided] = review(result, deciding(result, 0)).pairs
    assert decided.a_share == decided.b_share == 17 / 32


@pytest.mark.parametrize(
    ("now", "dismissed"),
    [
        ([(2, 5), (8, 9)], [True, False]),  # it grew by a sentence
        ([(4, 5), (8, 9)], [True, False]),  # it shrank
        ([(3, 3), (4, 5), (8, 9)], [True, True, False]),  # it was split
        ([(3, 9)], [False]),  # it was joined to one that still counts
        ([(0, 5)], [False]),  # it grew by enough to flag a pair
        ([(5, 7)], [False]),  # another, that only touches it
    ],
)
def test_a_dismissal_follows_by_overlap_and_excuses_nothing_new(scan, now, dismissed):
    decisions = deciding(scan(part(3, 5), part(8, 9)), 0)
    after = scan(*(part(*ends) for ends in now))
    assert dismissals(after, decisions) == dismissed
    assert bool(place(Subjects(after), decisions).lapsed) != any(dismissed)


def test_a_short_neighbour_is_not_dismissed_by_joining_but_two_dismissals_are(scan):
    before, joined = scan(part(3, 6), part(7, 8)), scan(part(3, 8))
    assert dismissals(joined, deciding(before, 0)) == [False]
    assert dismissals(joined, deciding(before, 0, 1)) == [True]


def test_restoring_one_piece_of_a_split_passage_outlasts_the_next_scan(scan):
    decisions = deciding(scan(part(3, 8)), 0)
    decisions |= deciding(scan(part(3, 5), part(6, 8)), 1, time=2, dismissed=False)
    assert dismissals(scan(part(2, 5), part(6, 9)), decisions) == [True, False]


@pytest.mark.parametrize(
    "change",
    [
        {"a": "week 2/a.txt", "b": "week 2/b.txt"},
        {"a": "b.txt", "b": "a.txt"},
        {"a": "a.pdf"},
        {"owners": ("Ann Lee", "Bo Diaz")},
        {"text": f"One {TEXT}".replace("w4x3", "w4x3 indeed").replace(" ", "\n", 9)},
    ],
    ids=["a folder", "sides", "a format", "owners", "added words"],
)
def test_decisions_outlast_new_names_and_small_edits(scan, change):
    decisions = deciding(scan(part(3, 5)), 0, mark="referred", note="Ask.")
    words = part(3, 5).replace("w4x3", "w4x3 indeed") if "text" in change else part(3, 5)
    after = review(scan(words, **change), decisions)
    assert (dismissals(after), after.pairs[0].mark, after.pairs[0].note) == (
        [True],
        "referred",
        "Ask.",
    )


def test_a_copy_does_not_inherit_the_mark_of_an_essay_that_was_withdrawn(scan):
    decisions = deciding(scan(part(3, 5)), mark="no concern")
    assert review(scan(part(3, 5), a="c.txt"), decisions).pairs[0].mark == ""


def test_the_same_words_in_two_places_stay_two_decisions(build):
    def result(opening):
        a = build.text("a.txt", f"{opening} {S[0]} Then again. {S[0]}")
        b = build.text("b.txt", S[0])
        second = build.match(a, f"again. {S[0]}", b, S[0])
        return build.scan([a, b], [build.pair(a, b, build.match(a, S[0], b), second)])

    assert dismissals(result(part(5, 7)), deciding(result(S[5]), 0)) == [True, False]
    assert dismissals(result(part(5, 7)), deciding(result(S[5]), 1)) == [False, True]


def test_a_mark_does_not_pass_to_the_next_assignment_and_is_listed(scan, page, tmp_path):
    first = scan(part(3, 5))
    saved = decisions_json(deciding(first, mark="no concern", note="They are twins."))
    (tmp_path / "decisions (1).json").write_bytes(saved)
    assert write_report(first, tmp_path).decisions_applied == 1
    other = TEXT.replace("w", "another")
    second = write_report(scan(other[:300], text=other), tmp_path)
    assert second.pairs[0].mark == ""
    assert second.decisions_lapsed == ("a.txt and b.txt: no concern; They are twins.",)
    page.goto((tmp_path / "index.html").as_uri())
    expect(page.locator("#lapsed")).to_contain_text("They are twins.")
    page.get_by_role("button", name="Forget it").click()
    page.reload()
    expect(page.locator("#lapsed")).to_be_hidden()


def test_a_file_of_format_1_keeps_its_meaning_after_its_result_is_replaced(scan, tmp_path):
    before = write_report(scan(part(3, 5)), tmp_path / "old")
    [key] = deciding(before, 0)
    about = {"a": "a.txt", "b": "b.txt", "time": 1, "dismissed": True}
    saved = tmp_path / "old" / "decisions.json"
    saved.write_text(own := json.dumps({"format": 1, "decisions": {key: about}}))
    assert dismissals(write_report(scan(part(3, 6)), tmp_path / "new", saved)) == [True]
    for parts, dismissed in (((2, 5), True), ((9, 11), False), ((4, 6), True)):
        after = scan(part(*parts), owners=("Ann", "Bo"))
        assert dismissals(write_report(after, tmp_path / "old")) == [dismissed]
    assert saved.read_text() == own


def test_decisions_that_only_the_browser_has_follow_a_rescan_too(scan, page, tmp_path):
    def open_pair(result):
        write_report(result, tmp_path)
        page.goto(next(tmp_path.glob("pairs/*")).as_uri())

    open_pair(scan(part(3, 5), part(8, 9)))
    page.get_by_label("Dismiss passage 1").check()
    page.fill("#private", "Only for me")
    write_report(scan(part(2, 5), part(8, 9), text=f"New {TEXT}"), tmp_path)
    open_pair(last := scan(part(4, 5), part(8, 9), a="x/a.txt"))
    expect(page.get_by_label("Dismiss passage 1")).to_be_checked()
    expect(page.get_by_label("Dismiss passage 2")).not_to_be_checked()
    expect(page.locator("#private")).to_have_value("Only for me")
    page.fill("#private", "Changed")
    with page.expect_download() as saving:
        page.click("#save")
    shutil.copy(saving.value.path(), tmp_path / "decisions.json")
    written = write_report(last, tmp_path)
    assert (written.decisions_applied, written.decisions_lapsed) == (2, ())
    tables = [*tmp_path.glob("*.csv"), tmp_path / "result.json"]
    assert not any(b"Changed" in path.read_bytes() for path in tables)


def test_when_two_pairs_become_one_neither_note_is_lost(scan, build):
    decisions = deciding(scan(part(3, 5)), note="First") | deciding(
        scan(part(3, 5), a="draft.txt"), time=2, note="Second"
    )
    draft = build.text("draft.txt", TEXT, "Ann")
    placed, lapsed = place(
        Subjects(scan(part(3, 5), owners=("Ann", None), others=[draft])), decisions
    )
    assert [one.note for one in (*placed.values(), *lapsed.values())] == ["Second", "First"]


def test_a_missing_or_broken_decisions_file_is_refused_before_the_scan(tmp_path):
    with pytest.raises(InputError, match=r"typo\.json"):
        check_folder(tmp_path, tmp_path / "typo.json")
    (tmp_path / "decisions.json").write_text('{"format": 1, "decisions": 3}')
    with pytest.raises(InputError, match="not a plagscan decisions file"):
        check_folder(tmp_path)
