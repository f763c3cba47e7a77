import csv
import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from plagscan.cli import plagscan


def run(*arguments):
    return CliRunner().invoke(plagscan, [str(argument) for argument in arguments])


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture
def pair(files, writing):
    folder = files("pair", {"source.txt": writing.source, "essay.txt": writing.suspicious})
    return folder / "source.txt", folder / "essay.txt"


@pytest.fixture
def corpus(files, writing):
    essay = writing.essay(0, writing.original)
    case = (
        f'<feature name="plagiarism" this_offset="{essay.index(writing.original)}"'
        f' this_length="{len(writing.original)}" source_reference="trees.txt"'
        f' source_offset="{writing.source.index(writing.original)}"'
        f' source_length="{len(writing.original)}"/>'
    )
    truth = f'<document reference="a.txt">{case}</document>'

    def write(suspicious, sources, truth_file, **others):
        texts = {f"{suspicious}/a.txt": essay, f"{suspicious}/b.txt": writing.essay(7)}
        texts |= {f"{sources}/trees.txt": writing.source, f"{sources}/c.txt": writing.essay(20)}
        return files("corpus", texts | {truth_file: truth} | others)

    return write


def test_compare_writes_offsets_into_the_text_that_text_prints(pair, writing, monkeypatch):
    monkeypatch.chdir(pair[0].parent)
    assert run("compare", *pair).exit_code == 0
    passage = rows(pair[0].parent / "essay-report" / "passages.csv")[1]
    printed = run("text", pair[1]).stdout
    assert passage["a"] == "essay.txt"
    assert printed[int(passage["a_start"]) : int(passage["a_end"])] == writing.copied


def test_an_anonymised_scan_names_nobody(files, writing, tmp_path):
    essays = {"Zofia Quill.txt": writing.source, "Yusuf Pell.txt": writing.suspicious}
    out, key = tmp_path / "out", tmp_path / "key.csv"
    result = run("scan", files("class", essays), "--anonymise", "--key", key, "--out", out)
    assert "Pairs flagged: 1" in result.stdout
    written = b"".join(path.read_bytes() for path in out.rglob("*") if path.is_file())
    assert b"Zofia" not in written + result.stdout_bytes
    assert b"Zofia" in key.read_bytes()


def test_evaluate_scores_a_corpus_of_pairs(corpus, tmp_path):
    folder = corpus("susp", "src", "copied/a-trees.xml", pairs="a.txt trees.txt\nb.txt c.txt\n")
    result = run("evaluate", folder, "--roles", "--out", tmp_path / "out")
    assert float(rows(tmp_path / "out" / "scores.csv")[-1]["plagdet"]) == 1
    assert "precision 1.0000, recall 1.0000" in result.stdout


def test_evaluate_finds_the_sources_in_the_older_layout(corpus, tmp_path):
    folder = corpus("suspicious-documents", "source-documents", "suspicious-documents/a.xml")
    assert run("evaluate", folder, "--out", tmp_path / "out").exit_code == 0
    assert float(rows(tmp_path / "out" / "scores.csv")[-1]["plagdet"]) == 1
    assert "feature" not in (tmp_path / "out" / "detections" / "b.xml").read_text()


def test_frames_prints_roles_with_offsets():
    text = "It was a very wet spring. The farmer sold two horses to a neighbour."
    frames = json.loads(run("frames", text, "--json").stdout)[1]["frames"]
    sale = next(frame for frame in frames if frame["name"] == "Commerce_sell")
    roles = {role["name"]: text[role["start"] : role["end"]] for role in sale["roles"]}
    assert (roles["Seller"], roles["Goods"]) == ("The farmer", "two horses")


@pytest.mark.parametrize("content", [None, b"", b"\0\1\2\3" * 100])
def test_a_bad_file_gets_one_line_that_names_it(pair, tmp_path, content):
    if content is not None:
        (tmp_path / "bad.txt").write_bytes(content)
    result = run("compare", pair[0], tmp_path / "bad.txt", "--out", tmp_path / "out")
    assert result.exit_code == 1
    assert len(result.stderr.splitlines()) == 1 and "bad.txt" in result.stderr


@pytest.mark.parametrize(
    "option", [["--anonymise"], ["--variant", "rm"], ["--language", "English"]]
)
def test_a_wrong_call_exits_with_2(tmp_path, option):
    assert run("scan", tmp_path, *option).exit_code == 2


def test_help_loads_no_heavy_library():
    code = "import sys, plagscan.cli; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
