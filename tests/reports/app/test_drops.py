"""What becomes of dropped files, and of corrections to whose they are."""

import io
import sqlite3
from contextlib import closing
from zipfile import ZipFile

import pytest

from corpora import limits
from plagscan.app.tasks import Task, corrected

ESSAY = "We waded into the river with a marked pole, and it was deeper than we had thought."


def zipped(files):
    content = io.BytesIO()
    with ZipFile(content, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


@pytest.fixture
def one(client, library):
    client.drop("/classes", {"Essay 2.zip": zipped({"ann.txt": ESSAY, "bo.txt": f"Bo. {ESSAY}"})})
    [made] = library.classes.values()
    return made


def names(one):
    return [file.name for file in one.store.files("work")]


def listed(one, tmp_path):
    Task(one.store, tmp_path / "none", tmp_path, lambda _: None).list_files()
    return {row.file: row for row in corrected(one.store)}


def test_a_second_download_adds_only_what_is_new_and_overwrites_nothing(client, one):
    assert (one.store.facts.assignment, names(one)) == ("Essay 2", ["ann.txt", "bo.txt"])
    again = {"ann.txt": ESSAY, "bo.txt": f"Bo. {ESSAY}", "cy.txt": "Late."}
    answer = client.drop(f"/classes/{one.id}/files/work", {"Essay 2 (1).zip": zipped(again)})
    assert answer.json["next"].endswith("added=1&known=2")
    client.drop(f"/classes/{one.id}/files/work", {"ann.txt": "Another Ann's."})
    client.drop(f"/classes/{one.id}/files/work", {"Dot Ray/ann.txt": ESSAY})
    assert names(one) == ["Dot Ray/ann.txt", "ann (2).txt", "ann.txt", "bo.txt", "cy.txt"]


def test_no_name_reaches_the_disk_and_litter_is_left_out(client, one, tmp_path):
    odd = {"../../up.txt": "a", "C:\\x\\CON?.txt": "b", "d/.DS_Store": "c", "e/~$essay.docx": "d"}
    client.drop(f"/classes/{one.id}/files/work", odd | {"r/.plagscan-report": "", "r/a.html": "e"})
    assert names(one) == ["C:/x/CON?.txt", "ann.txt", "bo.txt", "up.txt"]
    assert not list(tmp_path.rglob("*.txt"))


def test_a_file_past_the_limit_stays_listed_with_the_reason(client, one, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 5000)
    client.drop(f"/classes/{one.id}/files/work", {"cy.txt": "word " * 2000})
    assert "too large" in listed(one, tmp_path)["cy.txt"].reason


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("/classes", b"no list\n", "list of files"),
        ("/classes", b'[["a.txt", 99]]\nshort', "did not arrive whole"),
        ("/classes", b"[]\n", "no file"),
        ("/classes", b'[["a.zip", 8]]\nPK\x03\x04bad!', "a.zip"),
        ("/comparisons", b'[["a.txt", 1]]\na', "two files"),
    ],
)
def test_a_bad_drop_gets_its_cause_and_leaves_nothing(client, library, path, body, cause):
    answer = client.post(path, data=body)
    assert answer.status_code == 400 and cause in answer.text
    assert not list(library.folder.iterdir())


def test_a_corrected_file_joins_its_students_team(client, one, tmp_path):
    client.drop(f"/classes/{one.id}/files/roster", {"list.csv": "name,team\nAnn,Red\nBo,\nCy,\n"})
    form = {"file": "bo.txt", "student": "Ann", "team": "", "changed": "student"}
    client.post(f"/classes/{one.id}/owner", data=form)
    rows = listed(one, tmp_path)
    assert [(row.student, row.team) for row in rows.values()] == [("Ann", "Red")] * 2 + [("Cy", "")]
    client.post(f"/classes/{one.id}/owner", data=form | {"student": ""})
    assert listed(one, tmp_path)["bo.txt"].student == "Bo"


def test_a_class_from_a_newer_plagscan_is_named_as_such_and_left_alone(client, one):
    with closing(sqlite3.connect(one.store.folder / "class.db")) as database:
        database.execute("PRAGMA user_version = 2")
    assert "newer plagscan" in client.get("/").text
    assert client.drop(f"/classes/{one.id}/files/work", {"cy.txt": ESSAY}).status_code == 400
