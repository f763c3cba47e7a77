import errno
from pathlib import Path

import pytest

from corpora.errors import InputError
from reports.folder import check, replacing

OLD = {"index.html": "old", "pairs.csv": "old", "pairs/1.html": "old", "pairs/2.html": "old"}
NEW = {"index.html": "new", "pairs.csv": "new", "pairs/2.html": "new", "students/1.html": "new"}


def put(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(content)


def publish(folder, files):
    with replacing(folder) as draft:
        put(draft, files)


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    found = {path.relative_to(folder).as_posix(): path.read_text() for path in files}
    return {name: content for name, content in found.items() if name != ".plagscan-report"}


def test_a_second_report_leaves_nothing_of_the_first(tmp_path):
    publish(tmp_path, OLD)
    publish(tmp_path, NEW)
    assert contents(tmp_path) == NEW
    assert (tmp_path / ".plagscan-report").read_text().split() == sorted(NEW)


def test_the_instructors_own_files_survive(tmp_path):
    own = {"marks.xlsx": "mine", "pairs/notes.txt": "mine", "letters/ada.txt": "mine"}
    publish(tmp_path, OLD)
    put(tmp_path, own)
    publish(tmp_path, NEW)
    assert contents(tmp_path) == NEW | own


@pytest.mark.parametrize(
    "name", ["index.html", "INDEX.html", "pairs", "pairs/2.html", "pairs.csv/x"]
)
def test_a_file_that_is_not_ours_is_never_overwritten(tmp_path, name):
    put(tmp_path, {name: "mine"})
    for attempt in (lambda: check(tmp_path, NEW), lambda: publish(tmp_path, NEW)):
        with pytest.raises(InputError, match="will not overwrite"):
            attempt()
    assert [path.name for path in tmp_path.iterdir()] == [name.split("/")[0]]
    assert contents(tmp_path) == {name: "mine"}


def test_a_marker_cannot_claim_files_outside_its_folder(tmp_path):
    put(tmp_path, {"thesis.txt": "mine", "out/.plagscan-report": "../thesis.txt\n..\n"})
    publish(tmp_path / "out", NEW)
    assert (tmp_path / "thesis.txt").read_text() == "mine"


def test_a_full_disk_gives_one_line_and_leaves_the_old_report_whole(tmp_path):
    publish(tmp_path, OLD)
    with pytest.raises(InputError, match=r"^[^\n]*No space left$"), replacing(tmp_path) as draft:
        put(draft, {"index.html": "half"})
        raise OSError(errno.ENOSPC, "No space left")
    assert contents(tmp_path) == OLD


@pytest.mark.parametrize("step", range(7))
def test_an_interruption_at_any_step_of_the_swap_restores_the_old_report(
    tmp_path, monkeypatch, step
):
    publish(tmp_path, OLD)
    rename, calls = Path.rename, iter(range(100))

    def interrupted(source, target):
        rename(source, target)
        if next(calls) == step:
            raise KeyboardInterrupt

    monkeypatch.setattr(Path, "rename", interrupted)
    with pytest.raises(KeyboardInterrupt):
        publish(tmp_path, NEW)
    assert contents(tmp_path) == OLD


def test_what_a_killed_run_left_is_cleared_away(tmp_path):
    put(tmp_path, {".plagscan-writing-0/index.html": "half"})
    publish(tmp_path, NEW)
    assert contents(tmp_path) == NEW


def test_the_check_leaves_no_trace_and_refuses_a_file_as_the_folder(tmp_path):
    check(tmp_path / "new" / "report", NEW)
    assert not list(tmp_path.iterdir())
    put(tmp_path, {"essay.txt": "mine"})
    for folder in (tmp_path / "essay.txt", tmp_path / "essay.txt" / "report"):
        with pytest.raises(InputError, match="cannot write the report"):
            check(folder, NEW)
