import csv
import random
import shutil

import pytest

from corpora import limits
from corpora.collection import collect
from corpora.errors import InputError
from corpora.reading import read_document

ESSAY = "“The café was shut,” she said – and it’s true.\n\n  We walked on,\tsaying nothing.\n"


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_every_encoding_and_line_end_gives_the_same_text(write, encoding, line_end):
    path = write("essay.txt", ESSAY.replace("\n", line_end).encode(encoding))
    assert read_document(path).text == ESSAY


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script> is how an attack starts, and <b>this</b> is bold.",
        "Pages start with <html> and paragraphs with <p>.\n<p>Like this.</p>",
        "Save it in C:\\essays\\new, and start with\n\\begin{document}\nas usual.",
        "%d and %s are formats. A PDF starts with %PDF-1.4 and RTF with {\\rtf1.",
        "PK is a pair of initials.\x0c\x00 A stray control character changes nothing here.",
    ],
)
def test_an_essay_that_mentions_markup_stays_as_it_is(write, text):
    assert read_document(write("essay.txt", text)).text == text


def test_markdown_is_kept_as_it_is_with_its_structure_marked(write):
    text = "# Tides\n\nThe sea *rises*.\n\n> It falls\n> again.\n"
    document = read_document(write("essay.md", text))
    assert document.text == text
    marked = [span.of(text) for span in document.headings + document.block_quotes]
    assert marked == ["# Tides", "> It falls\n> again."]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n", "empty"),
        (bytes(3000), "binary"),
        (random.Random(0).randbytes(3000), "binary"),
        (b"\x89PNG\r\n\x1a\n", "an image"),
        (b"PK\x03\x04 and no more", "corrupt"),
        (b"%PDF-1.7\nand no more", "corrupt"),
        (b"{\\rtf1 and no more", "corrupt"),
        (b"word " * (limits.TEXT_CHARACTERS // 5 + 1), "too large"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unusable_file_gets_its_name_and_the_cause(write, content, cause):
    with pytest.raises(InputError, match=rf"essay\.txt: {cause}"):
        read_document(write("essay.txt", content))


def test_an_oversized_file_is_refused(tmp_path):
    with (tmp_path / "film.txt").open("wb") as file:
        file.truncate(limits.FILE_BYTES + 1)
    with pytest.raises(InputError, match="too large: over 100 MB"):
        read_document(tmp_path / "film.txt")


def test_the_error_for_a_missing_file_is_one_line_whatever_its_name(tmp_path):
    with pytest.raises(InputError, match=r"two\\nlines: "):
        read_document(tmp_path / "two\nlines")


def test_the_format_comes_from_the_content(make, write, tmp_path):
    write("a.pdf", make.docx(make.p("The same words.")))
    write("b.docx", make.pdf(make.lines("The same words.")))
    write("c.doc", "{\\rtf1 The same words.}")
    write("d.txt", "<!DOCTYPE html><p>The same words.")
    write("e", "\\documentclass{article}\\begin{document}The same words.\\end{document}")
    write("f.docx", "The same words.")
    documents, _ = collect(tmp_path)
    assert [document.text for document in documents] == ["The same words."] * 6


def test_real_files_give_the_expected_results(shared_data, tmp_path):
    # The one scan would be recognised, at some seconds a page.
    shutil.copytree(
        shared_data / "formats", tmp_path / "all", ignore=shutil.ignore_patterns("*scan*")
    )
    documents, unread = collect(tmp_path / "all")
    texts = {document.name: " ".join(document.text.split()) for document in documents}
    reasons = {file.name: file.reason for file in unread}
    with (shared_data / "formats/expected.tsv").open(encoding="utf-8") as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    assert rows
    for row in rows:
        name = row["file"]
        if row["outcome"] == "refuse":
            assert "scan" in name or reasons[name].startswith("password")
        elif not name.endswith(".doc") or "install" not in reasons.get(name, ""):
            assert row["must_contain"] in texts[name]
            assert not row["must_not_contain"] or row["must_not_contain"] not in texts[name]


def test_a_lone_windows_accent_is_not_taken_for_a_dos_one(write):
    text = "Thé students walked to school in the morning and came home after their classes. "
    text += "They said that the day had been long, and that they were glad of the weekend. " * 9
    assert read_document(write("essay.txt", text.encode("cp1252"))).text == text
