import json
import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from corpora.documents import Document
from corpora.errors import InputError
from reports.anonymise import anonymise
from reports.key import check_key_file, write_key
from reports.names.finder import Names
from reports.scan import write_report
from reports.subjects import pair_key, passage_keys
from reports.submissions import Submissions

NAMES = re.compile(r"\b(ada|quill|bram|oakes|cyrus|vane|marsh|eli|frost)\b", re.IGNORECASE)


def test_no_name_is_left_in_any_file_of_the_report(result, tmp_path):
    def names_in_report():
        files = (path for path in tmp_path.rglob("*") if path.is_file())
        return {name for path in files for name in NAMES.findall(path.read_text(encoding="utf-8"))}

    result = replace(result, title="Ada Quill and others", templates=("for Bram.txt",))
    write_report(result, tmp_path)
    assert {"Ada", "Oakes", "Frost"} <= names_in_report()
    decision = '{"a": "Ada Quill", "b": "Bram Oakes", "time": 1, "note": "Ask Ada"}'
    saved = tmp_path.with_suffix(".json")
    saved.write_text(f'{{"format": 1, "decisions": {{"pair-0": {decision}}}}}')
    write_report(result, tmp_path, saved, tmp_path.with_suffix(".csv"))
    assert not names_in_report()


def test_decisions_made_with_names_carry_over_without_them(page, result, tmp_path):
    pair, submissions = result.pairs[0], Submissions(result)
    about = {"a": pair.a, "b": pair.b, "time": 1}
    decisions = {
        pair_key(pair, submissions): {**about, "note": "Ask Ada today"},
        passage_keys(pair, submissions)[0]: {**about, "dismissed": True},
    }
    (tmp_path / "saved.json").write_text(json.dumps({"format": 1, "decisions": decisions}))
    write_report(result, tmp_path / "report", tmp_path / "saved.json", tmp_path / "key.csv")
    assert "Ada Quill" in (tmp_path / "key.csv").read_text()
    page.goto((tmp_path / "report" / "index.html").as_uri())
    assert not NAMES.search(page.content())
    expect(page.locator("#lapsed")).to_be_hidden()
    page.locator("tr", has_text="dismissed").locator(".names a").click()
    expect(page.locator("#note")).to_have_value("Ask ███ today")
    expect(page.get_by_label("Dismiss passage 1")).to_be_checked()


def test_offsets_and_the_ordinary_words_of_file_names_stay(build, result):
    anonymous, key = anonymise(result)
    passage = anonymous.pairs[0].matches[0].passage
    text = Submissions(anonymous).texts[passage.a].document.text
    assert passage.a_span.of(text) == build.bees_reworded
    assert "My final essay is on bees. █████ ████ lent" in text
    assert {row.alias: row.submission for row in key}[anonymous.pairs[0].a] == "Ada Quill"


@pytest.mark.parametrize(
    ("file", "student", "text", "masked"),
    [
        ("smithjohn_12_34_a.txt", "smithjohn", "John Smith. Smith's", "████ █████. █████'s"),
        (
            "smithjohn_12_34_a.txt",
            "smithjohn",
            "I am John, by john smith",
            "I am ████, by ████ █████",
        ),
        ("obrienmary_1_2_a.txt", "obrienmary", "Mary O'Brien wrote", "████ █'█████ wrote"),
        ("A_jsmith_attempt_a.txt", "jsmith", "By John Smith.", "By ████ █████."),
        (
            "Jose Nunez/a.txt",
            "Jose Nunez",
            "JOSÉ Núñez, jnunez7@x.edu",
            "████ █████, █████████████",
        ),
        ("Will Hope/a.txt", "Will Hope", "Will: I will, we will.", "████: I will, we will."),
        ("AnnLee_final.txt", "", "Ann Lee, Final: Ann's", "███ ███, Final: ███'s"),
        ("Ann Lee/Bees.txt", "Ann Lee", "Bees are fine bees, Ann.", "Bees are fine bees, ███."),
        ("Ann Lee - Bees.txt", "", "Bees are fine bees, Ann.", "Bees are fine bees, ███."),
        ("Mark Wood.txt", "", "Mark Wood: a mark on wood", "████ ████: a mark on wood"),
        ("A_adubois_attempt_a.txt", "adubois", "By Anne-Marie Dubois\n", "By ████-█████ ██████\n"),
        ("20451234.txt", "", "No. 20451234 in 2024", "No. ████████ in 2024"),
        ("王小明.txt", "", "我是王小明。", "我是███。"),
        ("राहुल शर्मा/a.txt", "राहुल शर्मा", "मैं राहुल शर्मा हूँ", "मैं █████ █████ हूँ"),
        (
            "Łukasz Müller/a.txt",
            "Łukasz Müller",
            "ask Lukasz, or Mueller",
            "ask ██████, or ███████",
        ),
        ("Soren Mueller.txt", "", "Søren Müller wrote", "█████ ██████ wrote"),
        ("Peter Cox/a.txt", "Peter Cox", "so Pеtеr Cоx said", "so █████ ███ said"),
        ("Peter Cox/a.txt", "Peter Cox", "so Pe\u200bter said", "so ██████ said"),
        ("Tom English.txt", "", "Tom English\nI like English.", "███ ███████\nI like English."),
        ("Tom English/a.txt", "Tom English", "English 2\nMr English", "███████ 2\nMr ███████"),
        ("Li/a.txt", "Li", "Lastly, I agree with Li.", "Lastly, I agree with ██."),
        ("Wei Li/a.txt", "Wei Li", "Lastly, I agree.", "Lastly, I agree."),
        ("Robert Ash/a.txt", "Robert Ash", "Bob Ash (s1234567)", "███ ███ (████████)"),
        ("a.txt", "", "Name: Kit Zed\nID: 21-044", "Name: ███ ███\nID: ██-███"),
        ("a.txt", "", "kz12@uni.example, 2024-03-04", "████████████████, 2024-03-04"),
        ("أحمد/a.txt", "أحمد", "كتب أَحمد هذا", "كتب █████ هذا"),
    ],
)
def test_names_are_found_as_students_and_course_sites_write_them(file, student, text, masked):
    assert (
        Names([Document(file, text, student or file)], [text]).mask(text, student or file) == masked
    )


@pytest.mark.parametrize(("essays", "times"), [(6, 1), (2, 4)])
def test_a_topic_in_a_file_name_is_not_a_name(essays, times):
    text = "Venus is hot. " * times
    files = [Document(name, text, name) for name in ("Venus Ann.txt", *"12345")]
    assert Names(files, [text] * essays).mask("Ann likes Venus.") == "███ likes Venus."


def test_numbers_and_decisions_hold_after_a_late_submission(build, result, tmp_path):
    def keys(result):
        pair, submissions = result.pairs[0], Submissions(result)
        return pair.a, pair.b, pair_key(pair, submissions), passage_keys(pair, submissions)

    before, key = anonymise(result, tmp_path / "key.csv")
    write_key(key, tmp_path / "key.csv")
    late = [build.text(f"={n}.txt", result.texts[0].document.text + " x" * n) for n in range(9)]
    for _ in range(2):
        after, key = anonymise(replace(result, texts=(*late, *result.texts)), tmp_path / "key.csv")
        write_key(key, tmp_path / "key.csv")
        assert keys(after) == keys(before)
        assert len({row.alias for row in key}) == len(key) == 14


def test_the_key_neither_overwrites_another_file_nor_goes_into_the_report(result, tmp_path):
    (tmp_path / "marks.csv").write_text("name,mark\nAda,9\n")
    with pytest.raises(InputError, match="not a plagscan key"):
        write_key(anonymise(result)[1], tmp_path / "marks.csv")
    with pytest.raises(InputError, match="outside the report folder"):
        check_key_file(tmp_path / "report" / "key.csv", tmp_path / "report")


def test_a_student_number_in_prose_goes_and_an_amount_or_a_date_stays():
    prose = "In 1914-1918 it cost 2500000 pounds, or 3.14159 each, and I, number {}, paid none."
    assert Names([], []).mask(prose.format("70412398")) == prose.format("█" * 8)


def test_named_decisions_leave_an_anonymised_folder_whole_and_go_on_applying(result, tmp_path):
    pair, folder, key = result.pairs[0], tmp_path / "report", tmp_path / "key.csv"
    about = {"a": pair.a, "b": pair.b, "time": 1, "note": "Ask Ada"}
    decisions = {
        pair_key(pair, Submissions(result)): {**about, "mark": "referred"},
        "pair-0": about,
    }
    write_report(result, folder)
    (folder / "decisions.json").write_text(own := json.dumps({"format": 1, "decisions": decisions}))
    for _ in range(2):
        written = write_report(result, folder, key_file=key)
        assert (written.pairs[0].mark, len(written.decisions_lapsed)) == ("referred", 1)
        files = [path for path in folder.rglob("*") if path.is_file()]
        assert not NAMES.search("".join(path.read_text(encoding="utf-8") for path in files))
    assert (tmp_path / "key-decisions" / "decisions (1).json").read_text() == own
