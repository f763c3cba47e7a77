"""What the first release stored still opens, and means what it did."""

import json
import shutil

import pytest

import plagscan


@pytest.fixture
def released(shared_data, tmp_path):
    copy = shutil.copytree(
        shared_data / "released" / "9d75d53", tmp_path / "released", copy_function=shutil.copyfile
    )
    copy.chmod(0o700)
    return copy


def test_a_result_keeps_its_flags_shares_and_groups_when_it_is_written_again(released, tmp_path):
    stored = json.loads((released / "result.json").read_bytes())
    loaded = plagscan.load_result(released / "result.json")
    for result in (loaded, plagscan.write_report(loaded, tmp_path / "again")):
        assert [list(group) for group in result.groups] == stored["groups"]
        assert {(p.a, p.b): (p.flagged, p.a_share, p.b_share, p.mark) for p in result.pairs} == {
            (p["a"], p["b"]): (p["flagged"], p["a_share"], p["b_share"], p["mark"])
            for p in stored["pairs"]
        }
        assert len(result.students) == 14


def test_decisions_and_the_key_apply_to_a_new_scan(released):
    key = (released / "key.csv").read_text()
    result = plagscan.scan(released / "class")
    result = plagscan.write_report(result, released / "out", released / "decisions.json")
    assert [(p.a, p.b) for p in result.pairs if p.mark] == [("student031.txt", "student048.txt")]
    plagscan.write_report(result, released / "out", key_file=released / "key.csv")
    assert (released / "key.csv").read_text() == key


def test_an_archive_lists_the_same_files_and_finds_next_years_copy(released):
    result = plagscan.scan(released / "next-year", archive=released / "archive.db")
    assert {pair.a for pair in result.pairs if pair.flagged} == {"copier.txt"}
    listed = [
        (r.label, r.submission, r.name) for r in plagscan.archive.contents(released / "archive.db")
    ]
    lines = (released / "archive-list.tsv").read_text().splitlines()
    assert listed == [tuple(line.split("\t")[:3]) for line in lines]
