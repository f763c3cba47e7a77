import csv
import re

import pandas as pd
import pytest
from click.testing import CliRunner

import plagscan
from plagscan.cli import plagscan as cli

ROWS = [
    ["id", "text_a", "text_b", "score"],
    ["007", '"A dog barks', 'A dog is barking"', "5"],
    ["NA", "A café, at noon", "Stocks fell", "0.5"],
    ["3", "", "null", ""],
    ["4", "A cat\u2028sleeps", "A kitten naps", "4"],
]
TSV = "".join("\t".join(row) + "\n" for row in ROWS)


def run(*arguments):
    return CliRunner().invoke(cli, ["similarity", "--method", "word-spaces", *map(str, arguments)])


def scored(tmp_path, content, name="in.tsv"):
    (tmp_path / name).write_bytes(content)
    return run("--pairs", tmp_path / name)


def test_two_texts_print_only_their_score():
    assert run("A dog barks", "The dogs barked").stdout == "1.0000\n"


def test_a_threshold_adds_a_verdict_and_explain_the_pairs():
    lines = run("A dog barks", "A dog sleeps", "--threshold", 0.9, "--explain").stdout.splitlines()
    assert lines[1] == "different"
    assert lines[3].split() == ["word", "dog", "dog", "1.00"]


def test_a_table_comes_back_cell_for_cell_with_its_correlation(tmp_path):
    source, out = tmp_path / "in.tsv", tmp_path / "new" / "out.tsv"
    source.write_bytes(TSV.encode())
    printed = run("--pairs", source, "--out", out).stdout
    rows = [line.split("\t") for line in out.read_bytes().decode().split("\n")[:-1]]
    assert [row[:-1] for row in rows] == ROWS
    assert [rows[0][-1], rows[1][-1], rows[3][-1]] == ["similarity", "1.0", "0.0"]
    assert re.fullmatch(r"Pearson 0\.\d{4}, Spearman 1\.0000 over 3 pairs\n", printed)


def test_without_out_the_table_alone_goes_to_standard_output(tmp_path):
    result = scored(tmp_path, TSV.encode())
    assert result.stdout.count("\n") == len(ROWS)
    assert result.stderr.startswith("Pearson")


@pytest.mark.parametrize("separator", ",;")
def test_a_csv_is_quoted_in_and_out(tmp_path, separator):
    rows = [*ROWS, ["5", "two\nlines", "one; line", "2"]]
    with (tmp_path / "in.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, delimiter=separator, quoting=csv.QUOTE_ALL).writerows(rows)
    run("--pairs", tmp_path / "in.csv", "--out", tmp_path / "out.csv")
    with (tmp_path / "out.csv").open(newline="", encoding="utf-8") as file:
        assert [row[:-1] for row in csv.reader(file)] == rows


@pytest.mark.parametrize(
    "content",
    [
        TSV.encode("utf-8-sig"),
        TSV.replace("\n", "\r\n").encode("utf-16"),
        f"My pairs\n\n{TSV}\n\n".encode(),
        TSV.replace("text_a", "Text A ").encode(),
        TSV.replace("null\t", "null").encode(),
    ],
)
def test_a_table_as_people_save_it_gives_the_same_result(tmp_path, content):
    assert scored(tmp_path, content).output == scored(tmp_path, TSV.encode()).output


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("in.tsv", b"", "no header"),
        ("in.tsv", b"text_a\tother\na\tb\n", "one column text_b"),
        ("in.tsv", b"text_a\ttext_b\na\tb\nalone\n", "line 3 has 1 cells"),
        ("in.csv", b"text_a,text_b\na,b,c\n", "line 2 has 3 cells"),
        ("in.csv", b'text_a,text_b\n"open,b\nc,d\n', "unexpected end"),
    ],
)
def test_a_bad_table_is_refused_with_its_name_and_the_cause(tmp_path, name, content, cause):
    result = scored(tmp_path, content, name)
    assert result.exit_code == 1
    assert re.fullmatch(rf"Error: .*{name}: .*{cause}.*\n", result.stderr)


def test_a_quoted_table_is_read_and_its_row_of_totals_is_no_rating(tmp_path):
    table = b'"text_a"\t"text_b"\t"score"\n"dog"\t"dogs"\t5\n"dog"\t"tax"\t0\n""\t""\t5\n'
    result = scored(tmp_path, table)
    assert result.stdout.splitlines()[1] == "dog\tdogs\t5\t1.0"
    assert result.stderr.endswith("over 2 pairs\n")


@pytest.mark.parametrize("rows", ["", "a\tb\t1\n", "a\tb\t1\nc\td\t1\n", "a\tb\thigh\n"])
def test_an_undefined_correlation_is_said_in_words(tmp_path, rows):
    result = scored(tmp_path, f"text_a\ttext_b\tscore\n{rows}".encode())
    assert (result.exit_code, result.stderr[:14]) == (0, "No correlation")


@pytest.mark.parametrize(
    "arguments",
    [
        [],
        ["one"],
        ["a", "b", "--pairs", "x"],
        ["a", "b", "--out", "x"],
        ["a", "b", "--variant", "x"],
    ],
)
def test_a_wrong_call_exits_with_2(arguments):
    assert run(*arguments).exit_code == 2


def test_python_takes_a_table_and_leaves_it_as_it_was():
    table = pd.DataFrame({"text_a": ["A dog", None], "text_b": ["the dogs", "x"]}, index=[7, 3])
    result = plagscan.similarity(pairs=table, method="word-spaces")
    assert result.table["similarity"].to_dict() == {7: 1, 3: 0}
    assert "similarity" not in table
