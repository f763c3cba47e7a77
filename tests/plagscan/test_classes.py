"""Scans whose result hangs on whose each file is. The names are invented."""

import csv
from dataclasses import replace

import pytest
from click.testing import CliRunner

import plagscan
from plagscan.cli import plagscan as command


def scan(folder, **options):
    return plagscan.scan(folder, method="words", jobs=1, **options)


def printed(*arguments):
    done = CliRunner().invoke(command, ["scan", *map(str, arguments), "--method", "words"])
    assert done.exit_code == 0, done.output
    return done.stdout


def flagged(result):
    return {(pair.a, pair.b) for pair in result.pairs if pair.flagged}


@pytest.fixture
def misleading(files, writing):
    """Two students' copies of one essay, in a folder that looks like one student's."""
    texts = {"Ray/1.txt": writing.essay(0), "Ray/2.txt": writing.essay(0)}
    return files("class", texts | {"Day/1.txt": writing.essay(9)})


def test_a_copy_within_a_guessed_submission_is_never_passed_over(misleading, tmp_path):
    out = tmp_path / "report"
    said = printed(misleading, "--out", out)
    assert "Each folder was taken for one student's, which is a guess" in said
    assert "Ray/1.txt and Ray/2.txt, taken for one student's" in said.partition("Check these")[2]
    assert "1 grouping to check</h1>" in (out / "index.html").read_text("utf-8")
    result = plagscan.load_result(out / "result.json")
    (pair,) = result.pairs
    assert (pair.a, pair.b, pair.flagged, pair.a_share, pair.doubtful) == (
        "Ray",
        "Ray",
        False,
        0,
        True,
    )
    assert {student.share for student in result.students} == {0}


def test_the_list_of_files_can_be_corrected_and_given_back(misleading):
    rows = plagscan.list_files(misleading)
    assert [(r.file, r.student, r.basis, r.guessed) for r in rows[1:]] == [
        ("Ray/1.txt", "Ray", "folder", True),
        ("Ray/2.txt", "Ray", "folder", True),
    ]
    assert scan(misleading, roster=rows).doubts
    assert not scan(misleading, roster=[replace(row, guessed=False) for row in rows]).pairs
    assert flagged(scan(misleading, roster=[replace(rows[2], student="Bo")])) == {("Bo", "Ray")}


def test_a_sentence_is_not_evidence_twice_for_being_in_a_draft_and_its_final(files, writing):
    sentence = " ".join(writing.original.split()[:22]) + "."
    texts = {
        f"{name} {stage}.txt": writing.essay(number, sentence) + stage
        for name, number in (("Ann Lee", 0), ("Bo Diaz", 9))
        for stage in ("draft", "final")
    }
    lead = scan(files("class", texts)).pairs[0]
    assert (lead.a, lead.b, len(lead.matches), lead.flagged) == ("Ann Lee", "Bo Diaz", 4, False)


ROSTER = """Name,Student number,E-mail,Team,File,Submitted
Annika Quill,ab70001,aq77@uni.example,Otters,one.txt,2031-03-14 10:11
Bram Oakes,ab70002,,Otters,two.txt,2031-03-14 08:00
Cyrus Vane,ab70003,,Herons,three.txt,2031-03-13 09:00
Dorit Marsh,ab70004,,Herons,three.txt,
Elio Frost,ab70005,,,,
"""


@pytest.fixture
def teamwork(files, writing):
    signed = "By aq77@uni.example (ab70001), with thanks to Elio Frost and to Dorit for the advice."
    texts = {"one.txt": writing.essay(0, writing.original, signed), "two.txt": writing.essay(0)}
    texts |= {"three.txt": writing.essay(9, writing.original), "roster.csv": ROSTER}
    return files("class", texts)


def test_a_roster_gives_teams_times_and_those_who_handed_in_nothing(teamwork, tmp_path):
    said = printed(teamwork, "--roster", teamwork / "roster.csv", "--out", tmp_path / "report")
    assert "Handed in nothing: 1\n  Elio Frost\n" in said
    assert "Cyrus Vane handed in first" in said
    assert "Check these" not in said
    result = plagscan.load_result(tmp_path / "report" / "result.json")
    assert [(p.a, p.b, p.flagged, p.expected) for p in result.pairs] == [
        ("Annika Quill", "Cyrus Vane", True, ""),
        ("Annika Quill", "Bram Oakes", False, "same team"),
    ]
    with (tmp_path / "report" / "students.csv").open(encoding="utf-8-sig") as file:
        rows = [(r["submission"], r["share"], r["status"], r["id"]) for r in csv.DictReader(file)]
    assert rows[2:] == [
        ("Bram Oakes", "0.000000", "read", "ab70002"),
        ("Dorit Marsh", "", "handed in by team", "ab70004"),
        ("Elio Frost", "", "nothing handed in", "ab70005"),
    ]


def test_nothing_from_a_roster_or_a_note_is_in_an_anonymised_report(teamwork, files, tmp_path):
    files("class", {"late/Fenna Gale.txt": "Late words.", "Gus Hale draft.txt": "Early words."})
    plagscan.archive.add(tmp_path / "a.db", teamwork, label="Otters")
    out, key = tmp_path / "report", tmp_path / "key.csv"
    options = ["--roster", teamwork / "roster.csv", "--archive", tmp_path / "a.db"]
    said = printed(teamwork, *options, "--anonymise", "--key", key, "--out", out)
    assert "left out as this class's own: 5" in said
    written = said + "".join(file.read_text("utf-8") for file in out.rglob("*.*"))
    secrets = "Annika Oakes Dorit Elio Frost Fenna Hale Otters Herons ab7000 aq77 2031-03 one.txt"
    assert [secret for secret in secrets.split() if secret in written] == []
    result = plagscan.load_result(out / "result.json")
    assert (len(result.students), [pair.expected for pair in result.pairs]) == (
        7,
        ["", "same team"],
    )
    assert "Elio Frost" in key.read_text("utf-8")


def test_a_form_is_compared_question_by_question(files, writing):
    copied, moved = writing.original, writing.essay(30)
    answers = {
        "ann@uni.example": (copied, moved),
        "bo@uni.example": (copied, writing.essay(9)),
        "cy@uni.example": (moved, writing.essay(18)),
    }
    path = files("class", {"form.csv": ""}) / "form.csv"
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(
            [("Email", "Why?", "How?"), *((w, *a) for w, a in answers.items())]
        )
    assert flagged(scan(path)) == {("ann@uni.example", "bo@uni.example")}
