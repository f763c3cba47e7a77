"""Nothing leaks, is lost or varies when a user takes the defaults."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

import plagscan
from plagscan.cli import plagscan as command
from reports.folder import replacing

CLASS = Path(__file__).parents[1] / "baseline" / "class"
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX modes and devices")


def run(*arguments):
    return CliRunner().invoke(command, [str(argument) for argument in arguments])


@pytest.fixture
def essays(files, writing):
    return files("class", {"Zoë.txt": writing.source, "Yan.txt": writing.suspicious})


def test_results_are_the_same_for_any_number_of_threads_and_either_entry_point(tmp_path):
    def written(name, threads, *call):
        settings = {"OPENBLAS_NUM_THREADS": threads, "PLAGSCAN_CACHE": str(tmp_path / name)}
        subprocess.run([sys.executable, *call, tmp_path / name], env=os.environ | settings)
        return (tmp_path / name / "result.json").read_bytes()

    script = "import sys, plagscan as p; p.write_report(p.scan(sys.argv[1], jobs=1), sys.argv[2])"
    from_python = written("python", "4", "-c", script, CLASS)
    assert from_python == written("command", "1", "-m", "plagscan", "scan", CLASS, "--out")


@posix_only
@pytest.mark.parametrize("exists", [False, True])
def test_only_its_owner_can_read_a_report(essays, tmp_path, exists):
    out, usual = tmp_path / "out", os.umask(0)
    try:
        out.mkdir() if exists else None
        run("scan", essays, "--method", "words", "--out", out)
    finally:
        os.umask(usual)
    assert {path.stat().st_mode & 0o077 for path in out.iterdir()} == {0}
    assert out.stat().st_mode & 0o077 == 0o077 * exists


def test_neither_a_report_nor_a_key_is_put_among_the_essays(essays, tmp_path):
    among = run("scan", essays, "--out", essays)
    key = run("scan", essays, "--anonymise", "--key", essays / "key.csv", "--out", tmp_path / "out")
    assert (among.exit_code, key.exit_code) == (1, 1)
    assert "another --out" in among.stderr and "would read the key" in key.stderr
    assert len(list(essays.iterdir())) == 2


def test_a_second_run_into_one_folder_is_told_of_the_first(essays, tmp_path):
    with replacing(tmp_path / "out") as draft:
        (draft / "index.html").write_text("the first")
        second = run("scan", essays, "--method", "words", "--out", tmp_path / "out")
    assert "another run is writing" in second.stderr
    assert (tmp_path / "out" / "index.html").read_text() == "the first"


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace(",", ";").encode("cp1252"),
        lambda text: f"{text},,,,,\n\n".encode(),
        lambda text: text.replace("label\n", "label,mark\n").replace(",\n", ",,B+\n").encode(),
    ],
    ids=["semicolons and cp1252", "blank last lines", "an extra column"],
)
def test_a_key_that_a_spreadsheet_saved_again_keeps_its_numbers(essays, tmp_path, save):
    result, key = plagscan.scan(str(essays), method="words"), tmp_path / "key.csv"
    plagscan.write_report(result, str(tmp_path / "out"), key_file=str(key))
    edited = save(key.read_text("utf-8-sig").replace("Student 00", "Student 70"))
    key.write_bytes(edited)
    again = plagscan.write_report(result, tmp_path / "out", key_file=key)
    assert {student.submission for student in again.students} == {"Student 701", "Student 702"}
    assert key.read_bytes().count(b"B+") == edited.count(b"B+")


def test_a_key_that_cannot_be_used_is_refused_with_the_cause(essays, tmp_path):
    (tmp_path / "key.csv").write_text("alias,student\nStudent 001,Yan.txt\n")
    refused = run("scan", essays, "--anonymise", "--key", tmp_path / "key.csv")
    assert "no column 'submission'" in refused.stderr


def test_similarity_replaces_only_a_table_of_pairs_and_only_when_all_is_written(files, monkeypatch):
    table = "text_a\ttext_b\nA dog ran.\tA dog ran.\n"
    folder = files("work", {"pairs.tsv": table, "thesis.txt": "Three years of work."})
    call = "similarity", "--method", "words", "--pairs", folder / "pairs.tsv", "--out"
    assert "will not be overwritten" in run(*call, folder / "thesis.txt").stderr

    def fill_the_disk(path, content):
        path.write_text("cut")
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", fill_the_disk)
        assert "No space left" in run(*call, folder / "pairs.tsv").stderr
    assert sorted(file.read_text() for file in folder.iterdir()) == ["Three years of work.", table]
    assert run(*call, folder / "pairs.tsv").exit_code == 0


@posix_only
def test_a_full_standard_output_gives_one_line(essays):
    if not Path("/dev/full").exists():
        pytest.skip("no device that is always full")
    with Path("/dev/full").open("w") as full:
        call = [sys.executable, "-m", "plagscan", "text", essays / "Yan.txt"]
        done = subprocess.run(call, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)


def test_frames_are_evidence_only_where_they_were_used(essays):
    assert "frames" not in plagscan.scan(essays).pairs[0].evidence
    assert plagscan.scan(essays, method="frames").pairs[0].evidence == ("frames",)


def test_a_listener_hears_each_step_and_can_cancel(essays):
    heard = []
    plagscan.scan(essays, progress=heard.append)
    assert plagscan.Progress("Aligning", 1, 1) in heard

    def cancel(progress):
        if progress.message == "Aligning":
            raise InterruptedError

    with pytest.raises(InterruptedError):
        plagscan.scan(essays, progress=cancel)
