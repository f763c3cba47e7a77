"""Real processes that are killed, interrupted, run at once, or denied their disk."""

import os
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import psutil
import pytest

import plagscan
from plagscan import InputError, archive
from plagscan.progress import Progress, Terminal

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX limits and signals")

KILL_ON_CALL = """
import itertools, psutil
def killing(function, call, count=itertools.count(1)):
    return lambda *given: psutil.Process().kill() if next(count) == call else function(*given)
"""


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("PLAGSCAN_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("PYTHONPATH", str(Path(plagscan.__file__).parents[1]))
    return tmp_path / "cache"


@pytest.fixture
def essays(files, writing):
    return files("class", {f"{n}.txt": writing.essay(8 * n) for n in range(6)})


@pytest.fixture
def path(tmp_path):
    return tmp_path / "department.db"


def start(*arguments, before="", **options):
    """The command line, in a process that first runs the code in `before`."""
    script = f"{before}\nfrom plagscan.cli import main\nmain()"
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return psutil.Popen([sys.executable, "-c", script, *arguments], **pipes, **options)


def ending(process):
    return process.communicate(timeout=90)[1], process.returncode


def entries(home):
    return {entry.name: entry.stat().st_ino for entry in home.rglob("*.vectors")}


def test_a_kill_in_mid_commit_loses_nothing_and_the_next_add_goes_on(essays, path, home):
    before = f"""{KILL_ON_CALL}
from plagscan.archive import indexing, store
indexing.CHARACTERS_PER_COMMIT = 1
store.Archive._set_index = killing(store.Archive._set_index, 4)"""
    assert ending(start("archive", "add", path, essays, "--jobs", "1", before=before))[1] != 0
    assert path.with_name(f"{path.name}-journal").exists()
    assert len(archive.contents(path)) == 3
    cached = entries(home)
    added = archive.add(path, essays)
    assert (added.known, added.new, len(cached)) == (3, 3, 4)
    assert cached.items() < entries(home).items()
    assert plagscan.scan(essays, archive=path, method="words").archived_documents == 0


def test_a_killed_scan_leaves_its_work_for_the_next(essays, home, tmp_path):
    before = (
        f"{KILL_ON_CALL}\nfrom plagscan.cache import Cache\nCache.save = killing(Cache.save, 4)"
    )
    assert ending(start("scan", essays, "--out", tmp_path / "out", before=before))[1] != 0
    cached = entries(home)
    plagscan.scan(essays)
    assert (len(cached), len(entries(home))) == (3, 6)
    assert cached.items() < entries(home).items()


def test_commands_share_one_archive(essays, files, path, writing):
    other = files("other", {f"x{n}.txt": writing.essay(8 * n + 4) for n in range(6)})
    before = "from plagscan.archive import indexing\nindexing.CHARACTERS_PER_COMMIT = 1"
    adding = [start("archive", "add", path, one, before=before) for one in (essays, essays, other)]
    while any(process.poll() is None for process in adding):
        if path.exists() and path.stat().st_size:
            plagscan.scan(essays, archive=path, method="words")
        time.sleep(0.3)
    assert [ending(process)[1] for process in adding] == [0, 0, 0]
    assert len(archive.contents(path)) == 12


def test_an_archive_that_stays_locked_is_reported(essays, path, monkeypatch):
    archive.add(path, essays / "0.txt")
    monkeypatch.setattr("plagscan.archive.store.SECONDS_TO_WAIT", 0.1)
    with closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN EXCLUSIVE")
        with pytest.raises(InputError, match="another command"):
            archive.contents(path)


@posix_only
def test_a_full_disk_is_reported_and_loses_nothing(essays, files, path, writing):
    archive.add(path, essays)
    more = files("more", {f"x{n}.txt": writing.essay(n) * 3 for n in range(12)})
    size = path.stat().st_size
    before = f"import resource\nresource.setrlimit(resource.RLIMIT_FSIZE, ({size}, {size}))"
    errors, code = ending(start("archive", "add", path, more, before=before))
    assert (code, errors.splitlines()[-1].split(": ")[-1][:16]) == (1, "the disk is full")
    assert "Traceback" not in errors
    assert len(archive.contents(path)) == 6
    assert archive.add(path, more).total == 18


@pytest.fixture
def bound_by_permissions():
    """What starts a command so that it cannot write to read-only files, as root always can."""
    if os.geteuid():
        return []
    if not Path("/usr/bin/setpriv").exists():
        pytest.skip("root ignores permissions")
    return ["/usr/bin/setpriv", "--bounding-set=-dac_override"]


@posix_only
def test_a_read_only_archive_can_be_scanned_but_not_changed(essays, tmp_path, bound_by_permissions):
    path = tmp_path / "shelf" / "department.db"
    archive.add(path, essays / "0.txt")
    path.parent.chmod(0o500)

    def run(*arguments):
        command = [*bound_by_permissions, sys.executable, "-m", "plagscan", *arguments]
        done = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path)
        return done.returncode, done.stderr.splitlines()[-1:]

    assert run("scan", essays, "--archive", path, "--method", "words")[0] == 0
    cause = "the archive must be changed, but it or its folder is read-only"
    assert run("archive", "add", path, essays) == (1, [f"Error: {path}: {cause}"])
    new = path.with_name("new.db")
    assert run("archive", "add", new, essays) == (1, [f"Error: {new}: Permission denied"])


@posix_only
def test_archive_and_cache_are_the_owners_alone(essays, path, home):
    usual = os.umask(0)
    try:
        archive.add(path, essays)
        archive.remove(path, "0.txt")
        archive.add(path, essays)
    finally:
        os.umask(usual)
    assert {file.stat().st_mode & 0o077 for file in (path, home, *home.rglob("*"))} == {0}


def ctrl_c(process):
    os.killpg(process.pid, signal.SIGINT)  # as a terminal does


@pytest.mark.parametrize(
    ("busy", "stop"),
    [
        ("align", psutil.Process.kill),
        pytest.param("align", ctrl_c, marks=posix_only),
        pytest.param("encode", ctrl_c, marks=posix_only),
    ],
)
def test_no_worker_outlives_ctrl_c_or_a_kill(essays, tmp_path, busy, stop):
    before = """
import os, time
from plagscan import pipeline
from plagscan.analysis import encoding
def endless(*_):
    os.write(1, b"busy\\n")
    time.sleep(3600)
pipeline._SECONDS_PER_WORD_ALIGNED = 1
""" + (
        "pipeline.aligner_for = lambda *_: endless"
        if busy == "align"
        else "encoding.word_vectors = endless"
    )
    arguments = ("scan", essays, "--jobs", "2", "--method", "auto" if busy == "encode" else "words")
    process = start(*arguments, before=before, cwd=tmp_path, start_new_session=True)
    assert [process.stdout.readline() for _ in range(2)] == ["busy\n"] * 2
    workers = process.children()
    try:
        assert len(workers) >= (2 if busy == "align" else 0)
        stop(process)
        errors, code = ending(process)  # the pipes close only when every worker has gone
    finally:
        for survivor in filter(psutil.Process.is_running, [process, *workers]):
            survivor.kill()
    assert (errors.strip(), code) == ("Stopped.", 130) or stop != ctrl_c


def test_progress_in_a_log_is_plain_lines(capsys, monkeypatch):
    show = Terminal()
    for done in range(4):
        show(Progress("Quick", done, 3))
    monkeypatch.setattr("plagscan.progress.SECONDS_BETWEEN_LINES", 0)
    for done in (1, 2):
        show(Progress("Slow", done, 2))
    assert capsys.readouterr().err == "Slow: 1 of 2\nSlow: 2 of 2\n"
