import os
import sys

import pytest

from corpora import limits
from corpora.collection import collect
from corpora.errors import InputError

ATTEMPT = "attempt_2025-03-04-10-11-12"


def receipt(student, user, answer="There is no student submission text data for this assignment."):
    return (
        f"Name: {student} ({user})\r\nAssignment: Essay_1\r\nDate Submitted: Tuesday\r\n"
        f"Current Grade: Needs Grading\r\n\r\nSubmission Field:\r\n{answer}\r\n\r\n"
        "Comments:\r\nSorry it is late.\r\n\r\nFiles:\r\nNo files were attached.\r\n"
    )


def owners(path, **options):
    return {document.name: document.submission for document in collect(path, **options)[0]}


def reasons(path):
    return {file.name: file.reason for file in collect(path)[1]}


LAYOUTS = {
    "flat": {"a.txt": "a.txt", "b.txt": "b.txt"},
    "wrapped": {"term/class/a.txt": "term/class/a.txt", "term/class/b.txt": "term/class/b.txt"},
    "beside a note": {name: name for name in ("note.txt", "all/a.txt", "all/b.txt", "all/c.txt")},
    "folder each": {"c/Ann/1.txt": "Ann", "c/Ann/old/2.txt": "Ann", "c/Bo/1.txt": "Bo"},
    "one folder": {"Ann/1.txt": "Ann", "Ann/2.txt": "Ann", "bo.txt": "bo.txt"},
    "sections": {f"{s}/{n}.txt": f"{s}/{n}.txt" for s in ("am", "pm") for n in range(12)},
    "Moodle": {
        "Zoë O'Neil_11_assignsubmission_file/a.txt": "Zoë O'Neil",
        "Zoë O'Neil_11_assignsubmission_onlinetext/onlinetext.html": "Zoë O'Neil",
        "Li Wei_12_assignsubmission_file_a.txt": "Li Wei (12)",
        "Li Wei_13_assignsubmission_file/a.txt": "Li Wei (13)",
    },
    "Canvas": {
        "leeann_101_9001_part_1_2_a.txt": "leeann",
        "leeann_LATE_101_9002_b.txt": "leeann",
        "diazbo_102_text.html": "diazbo",
    },
    "not Canvas": {name: name for name in ("essay_2025_03_ann.txt", "essay_2025_04_bo.txt")},
    "Blackboard": {
        f"Essay_1_a_lee_{ATTEMPT}_a.txt": "a_lee",
        f"Essay_1_a_lee_{ATTEMPT}_b.txt": "a_lee",
        f"Essay_1_b_lee_{ATTEMPT}_a.txt": "b_lee",
    },
    "Brightspace": {
        "71-500 - Ann Lee-Ray - Mar 4, 2025 1011 AM/a.txt": "Ann Lee-Ray",
        "71-500 - Ann Lee-Ray - Mar 5, 2025 900 AM - b.txt": "Ann Lee-Ray",
        "72-500 - Bo Diaz - 4 March 2025 1011/a.txt": "Bo Diaz",
    },
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_files_are_grouped_by_student_in_a_folder_and_in_its_zip(make, write, tmp_path, layout):
    expected = LAYOUTS[layout]
    for name in expected:
        write(f"folder/{name}", "Some words.")
    archive = write("class.zip", make.zip(dict.fromkeys(reversed(expected), "Some words.")))
    assert owners(tmp_path / "folder") == expected
    assert collect(archive) == collect(tmp_path / "folder")


def test_sources_in_folders_stand_alone(write, tmp_path):
    names = ["week1/a.txt", "week1/b.txt", "week2/c.txt"]
    for name in names:
        write(name, "A reading.")
    documents, _ = collect(tmp_path, origin="source")
    assert [(d.submission, d.origin) for d in documents] == [(name, "source") for name in names]


def test_a_blackboard_receipt_gives_the_name_and_any_typed_answer(write, tmp_path):
    write(f"Essay_1_al_{ATTEMPT}.txt", receipt("Ann Lee", "al"))
    write(f"Essay_1_al_{ATTEMPT}_essay.txt", "Attached.")
    write(f"Essay_1_bd_{ATTEMPT}.txt", receipt("Bo Diaz", "bd", "<p>Typed &amp; sent.</p>"))
    write(f"Essay_1_cy_{ATTEMPT}.txt", receipt("Cy Ito", "cy"))
    documents, unread = collect(tmp_path)
    texts = {document.submission: document.text for document in documents}
    assert texts == {"Ann Lee": "Attached.", "Bo Diaz": "Typed & sent."}
    assert [file.submission for file in unread] == ["Cy Ito"]


def test_litter_and_our_own_reports_are_skipped(make, write, tmp_path):
    names = [".DS_Store", "__MACOSX/._a.txt", "Thumbs.db", "~$a.docx", ".~lock.a.odt#", "a.txt"]
    names += ["report/.plagscan-report", "report/index.html"]
    for name in names:
        write(f"class/{name}", "index.html")
    zipped = write("c.zip", make.zip(dict.fromkeys(names, "index.html")))
    for path in (tmp_path / "class", zipped):
        assert (owners(path), reasons(path)) == ({"a.txt": "a.txt"}, {})


def test_a_report_that_was_written_among_essays_hides_none_of_them(write, tmp_path):
    write(".plagscan-report", "index.html\npairs/1.html\n")
    for name in ("index.html", "pairs/1.html", "decisions.json", "a.txt"):
        write(name, "Words.")
    assert owners(tmp_path) == {"a.txt": "a.txt"}


def test_a_bad_file_is_listed_and_the_rest_are_read(make, write, tmp_path):
    write("ann/essay.txt", "Words.")
    write("bo/empty.txt", "")
    write("cy/cut.docx", make.docx(make.p("Words."))[:-40])
    write("di/broken.docx", make.docx("<w:p>"))
    write("ed/slides.pptx", make.zip({"[Content_Types].xml": "<Types/>"}))
    documents, unread = collect(tmp_path)
    assert [document.submission for document in documents] == ["ann"]
    causes = {file.submission: file.reason.split()[0] for file in unread}
    assert causes == {"bo": "empty:", "cy": "corrupt:", "di": "corrupt:", "ed": "a"}


def test_a_missing_path_or_a_broken_zip_is_an_error(write, tmp_path):
    with pytest.raises(InputError, match="gone: no such file"):
        collect(tmp_path / "gone")
    with pytest.raises(InputError, match=r"class\.zip: corrupt"):
        collect(write("class.zip", b"PK\x03\x04 cut short"))


def test_a_students_zip_within_the_export_is_one_submission(make, write):
    ann = make.zip({"1.txt": "One.", "2.docx": make.docx(make.p("Two."))})
    path = write("class.zip", make.zip({"ann.zip": ann, "bo.zip": make.zip({"1.txt": "Three."})}))
    assert owners(path) == {"ann.zip/1.txt": "ann", "ann.zip/2.docx": "ann", "bo.zip/1.txt": "bo"}


def test_zips_nested_too_deep_are_refused(make, write):
    data = make.zip({"a.txt": "Words."})
    for _ in range(limits.ZIP_DEPTH):
        data = make.zip({"z.zip": data})
    assert list(reasons(write("class.zip", data)).values()) == ["zips are nested more than 4 deep"]


def test_a_zip_bomb_costs_only_itself(make, write):
    many = make.zip({f"{number}.txt": b"a " * 2_000_000 for number in range(15)})
    members = {"a.zip": many, "b.txt": b"a" * 9_000_000, "c.txt": "Words."}
    path = write("class.zip", make.zip(members))
    assert list(owners(path)) == ["c.txt"]
    assert reasons(path) == dict.fromkeys(
        ["a.zip", "b.txt"], "too large: unpacks to over 100 times its packed size"
    )


def test_an_encrypted_member_is_said_to_be_so(make, write):
    data = bytearray(make.zip({"a.txt": "Words."}))
    data[data.index(b"PK\x01\x02") + 8] |= 1
    assert reasons(write("class.zip", bytes(data))) == {"a.txt": "password-protected"}


@pytest.mark.filterwarnings("ignore:Duplicate name")
def test_names_in_a_zip_stay_inside_it_and_distinct(make, write, tmp_path):
    names = ["../../a.txt", "/a.txt", "a.txt", "a.txt", "..\\b.txt", "<b>\n=1.txt"]
    path = write("in/class.zip", make.zip([(name, "Words.") for name in names]))
    expected = ["<b>\n=1.txt", "a.txt", "a (2).txt", "a (3).txt", "a (4).txt", "b.txt"]
    assert list(owners(path)) == expected
    assert [file for file in tmp_path.rglob("*") if file.is_file()] == [path]


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Zoë 李.txt", "utf-8"),
        ("José Müller.txt", "cp437"),
        ("Иванова сочинение.txt", "cp866"),
        ("山田さんのレポート.txt", "cp932"),
    ],
)
def test_a_zip_that_does_not_declare_its_encoding_gives_readable_names(make, write, name, encoding):
    raw = name.encode(encoding)
    data = make.zip({"#" * len(raw): "Words."}).replace(b"#" * len(raw), raw)
    assert list(owners(write("class.zip", data))) == [name]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems forbid such names")
def test_undecodable_names_links_and_pipes_do_not_stop_a_scan(write, tmp_path):
    write(os.fsdecode(b"\xe9.txt"), "Words.")
    write(os.fsdecode(b"\xe8.txt"), "Words.")
    (tmp_path / "loop").symlink_to(tmp_path)
    (tmp_path / "dangling").symlink_to(tmp_path / "gone")
    os.mkfifo(tmp_path / "pipe")
    assert list(owners(tmp_path)) == ["\ufffd.txt", "\ufffd (2).txt"]
    assert list(reasons(tmp_path)) == ["dangling", "loop", "pipe"]
