import csv
import json
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from corpora.errors import InputError
from reports import view
from reports.json_files import load_result, result_json
from reports.scan import write_report


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_the_csv_files_start_with_the_agreed_columns(result, tmp_path):
    write_report(result, tmp_path)
    first_lines = {path.name: path.read_text().split("\n")[0] for path in tmp_path.glob("*.csv")}
    assert first_lines["pairs.csv"].startswith("a,b,a_share,b_share,flagged,")
    assert first_lines["passages.csv"].startswith("a,a_start,a_end,b,b_start,b_end,kind,score,exc")
    assert first_lines["files.csv"].startswith("file,submission,status,reason,")
    flagged = [row["flagged"] for row in rows(tmp_path / "pairs.csv")]
    assert flagged == ["true", "true", "false", "false"]
    assert [row["status"] for row in rows(tmp_path / "files.csv")] == ["unread"] + ["read"] * 4


def test_the_pandas_tables_have_the_rows_of_the_csv_files(result, tmp_path):
    import pandas as pd

    write_report(result, tmp_path)
    for name in ("pairs", "passages", "files"):
        written = pd.read_csv(tmp_path / f"{name}.csv", keep_default_na=False)
        pd.testing.assert_frame_equal(getattr(result, f"{name}_table"), written, atol=1e-6)


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "\t=1", "x;=1"])
def test_no_cell_can_run_as_a_formula(build, tmp_path, name):
    a, b = build.text(name, build.river), build.text("Zoë.txt", build.river)
    write_report(build.comparison(a, b, build.match(a, build.river, b)), tmp_path)
    [row] = rows(tmp_path / "passages.csv")
    assert row["a"].split(";")[-1].startswith("'")
    assert row["a"].replace("'", "") == name
    assert row["b"] == "Zoë.txt"


def test_a_result_is_loaded_back_whole(result, tmp_path):
    write_report(result, tmp_path)
    loaded = load_result(tmp_path / "result.json")
    assert loaded == result
    assert loaded.pairs[0].matches[0].passage.a_span.length > 0


def test_numpy_numbers_are_written_as_numbers(result):
    pair = replace(result.pairs[0], strength=np.float32(2.5), flagged=np.True_)
    written = json.loads(result_json(replace(result, pairs=(pair,))))
    assert (written["format"], written["pairs"][0]["strength"]) == (1, 2.5)


@pytest.mark.parametrize(
    ("content", "cause"),
    [('{"format": 2, "new": 1}', "newer plagscan"), ("[1", "not a plagscan result")],
)
def test_a_newer_or_broken_result_is_refused(tmp_path, content, cause):
    (tmp_path / "result.json").write_text(content)
    with pytest.raises(InputError, match=cause):
        load_result(tmp_path / "result.json")


def test_writing_a_report_does_not_import_pandas(result, tmp_path):
    (tmp_path / "in.json").write_bytes(result_json(result))
    script = (
        "import sys, pathlib; from reports import json_files, scan\n"
        "folder = pathlib.Path(sys.argv[1])\n"
        "scan.write_report(json_files.load_result(folder / 'in.json'), folder / 'out')\n"
        "print('pandas' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script, tmp_path]).strip() == b"False"


def test_in_a_large_group_every_student_keeps_a_pair_page(build, tmp_path, monkeypatch):
    monkeypatch.setitem(view.MOST_PAGES, "flagged", 3)
    texts = [build.text(f"{number}.txt", build.river) for number in range(8)]
    pairs = [
        build.pair(a, b, build.match(a, build.river, b))
        for at, a in enumerate(texts)
        for b in texts[at + 1 :]
    ]
    write_report(build.scan(texts, pairs), tmp_path)
    assert len(list((tmp_path / "pairs").iterdir())) == 7
    assert len(rows(tmp_path / "pairs.csv")) == 28
    assert "The other 21 pairs" in next(tmp_path.glob("cases/*")).read_text(encoding="utf-8")


def test_an_archived_essay_with_a_students_name_is_not_that_student(build, tmp_path):
    new = build.text("essay.txt", build.river)
    old = build.text("2024/essay.txt", build.river, "essay.txt", origin="archive", label="2024")
    pair = build.pair(new, old, build.match(new, build.river, old))
    write_report(build.scan([new, old], [pair], archived_documents=9), tmp_path)
    [row] = rows(tmp_path / "pairs.csv")
    assert (row["b"], row["b_origin"], row["b_label"]) == ("essay.txt", "archive", "2024")
    assert len(list((tmp_path / "students").iterdir())) == 1
