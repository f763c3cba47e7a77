import shutil
import sqlite3
from contextlib import closing

import pytest
from click.testing import CliRunner

import plagscan
from plagscan import InputError, archive
from plagscan.cache import home
from plagscan.cli import plagscan as command

# Essays whose numbers are close share a topic, so these are spread out.
PAST, PRESENT = (0, 8, 16, 24), (32, 40, 48, 64)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "department.db"


@pytest.fixture
def past(files, writing, path):
    """An archived class, in which 0.txt holds the original passage."""
    texts = {f"{at}.txt": writing.essay(number) for at, number in enumerate(PAST)}
    folder = files("past", texts | {"0.txt": writing.essay(0, writing.original)})
    archive.add(path, folder, label="2025")
    return folder


@pytest.fixture
def present(files, writing):
    """Writes a new class with last year's file names, and with these texts besides."""
    texts = {f"{at}.txt": writing.essay(number) for at, number in enumerate(PRESENT)}
    return lambda changes: files("present", texts | changes)


def flagged(folder, path, **options):
    result = plagscan.scan(folder, archive=path, **options)
    return {(pair.a, pair.b) for pair in result.pairs if pair.flagged}


def run(*arguments):
    return CliRunner().invoke(command, list(map(str, arguments)))


def test_a_paraphrase_of_last_years_essay_is_found_and_labelled(past, present, path, writing):
    result = plagscan.scan(present({"2.txt": writing.essay(48, writing.paraphrase)}), archive=path)
    rows = result.pairs_table.query("flagged")[["a", "b", "b_origin", "b_label"]]
    assert rows.to_numpy().tolist() == [["2.txt", "2025/0.txt", "archive", "2025"]]
    passage = result.pairs[0].matches[0].passage
    assert writing.original[40:-40] in passage.b_span.of((past / "0.txt").read_text("utf-8"))
    assert result.archived_documents == 4


def test_a_paraphrase_is_retrieved_by_its_meaning_alone(past, files, path, writing, monkeypatch):
    monkeypatch.setattr("plagscan.retrieval.past.LEAST_WORDING", 1e9)
    monkeypatch.setattr("plagscan.retrieval.archive_index._MOST_EXACT_QUERIES", 20)
    monkeypatch.setattr("plagscan.archive.store.BLOCK_BYTES", 1)
    texts = {f"s{n}.txt": writing.essay(n) for n in range(27, 66, 3)}
    folder = files("present", texts | {"s27.txt": writing.essay(27, writing.paraphrase)})
    assert ("s27.txt", "0.txt") in flagged(folder, path)


@pytest.mark.parametrize("method", ["auto", "words"])
def test_a_lone_copy_under_another_name_matches(past, files, path, method):
    folder = files("late", {"zoe.txt": (past / "3.txt").read_bytes()})
    assert flagged(folder, path, method=method) == {("zoe.txt", "3.txt")}


def test_a_copy_in_another_language_matches(files, path):
    text = " ".join(f"El río número {n} cruza despacio la ciudad antigua." for n in range(20, 40))
    archive.add(path, files("past", {"ana.txt": text}))
    assert flagged(files("present", {"eva.txt": text}), path) == {("eva.txt", "ana.txt")}


def test_the_same_name_and_text_in_another_class_matches_and_is_kept(past, present, path):
    folder = present({"1.txt": (past / "1.txt").read_bytes()})
    assert flagged(folder, path) == {("1.txt", "2025/1.txt")}
    assert archive.add(path, folder, label="2026").new == 4
    assert flagged(folder, path) == {("1.txt", "2025/1.txt")}


def test_adding_a_class_again_changes_nothing_however_it_is_packed(past, path):
    before = path.read_bytes()
    zipped = shutil.make_archive(str(past), "zip", past.parent, past.name)
    assert archive.add(path, zipped, label="2025").known == 4
    assert archive.add(path, past / "1.txt", label="2025").known == 1
    assert archive.add(path, past.rename(past.with_name("renamed"))).known == 4
    assert path.read_bytes() == before


def test_an_archived_class_does_not_match_itself_even_when_revised(past, path, writing):
    folder = past.rename(past.with_name("renamed"))
    assert flagged(folder, path) == set()
    for essay in list(folder.iterdir()):
        essay.with_suffix(".md").write_text(essay.read_text("utf-8") + "\nThe end.", "utf-8")
        essay.unlink()
    (folder / "late.txt").write_text(writing.essay(60, writing.original), "utf-8")
    assert flagged(folder, path) == {("0.md", "late.txt")}
    assert archive.add(path, folder, label="2025").total == 9
    assert flagged(folder, path) == {("0.md", "late.txt")}


def test_namesakes_in_years_that_were_added_together_are_other_people(files, path, writing):
    old = {f"2024/{n}.txt": writing.essay(n) for n in range(11)} | {"2024/3.txt": writing.source}
    new = {f"2025/{n}.txt": writing.essay(n + 20) for n in range(11)}
    years = files("years", old | new | {"2025/7.txt": writing.source})
    archive.add(path, years)
    assert flagged(years / "2025", path, method="words") == {("7.txt", "2024/3.txt")}


def test_a_shared_form_does_not_make_two_classes_the_same(files, path, writing):
    form = "\n\n".join(writing.essay(number) for number in (50, 55, 60))
    template = files("given", {"form.txt": form})
    last = {"a.txt": form + writing.original, "b.txt": form + writing.essay(8)}
    archive.add(path, files("past", last), label="2025")
    folder = files("present", {"a.txt": form + writing.essay(16), "b.txt": last["a.txt"]})
    assert flagged(folder, path, templates=template) == {("b.txt", "2025/a.txt")}


@pytest.mark.parametrize(("copies", "flags"), [("prompt", 0), ("source", 6)])
def test_what_many_wrote_last_year_is_common_unless_it_is_an_essay(
    files, path, writing, copies, flags
):
    def text(number):
        return writing.essay(number, writing.prompt) if copies == "prompt" else writing.source

    archive.add(path, files("past", {f"p{n}.txt": text(8 * n) for n in range(6)}))
    assert len(flagged(files("present", {"new.txt": text(60)}), path, method="words")) == flags


def test_removing_erases_the_text_its_index_its_name_and_the_cache(files, path, writing):
    texts = {f"{n}.txt": writing.essay(n) for n in range(5)} | {"zebedee.txt": writing.source}
    archive.add(path, files("past", texts), label="2025")
    with closing(sqlite3.connect(path)) as db:
        query = "SELECT content FROM {} JOIN documents USING (id) WHERE name = 'zebedee.txt'"
        stored = [db.execute(query.format(t)).fetchone()[0] for t in ("fingerprints", "vectors")]
    traces = [b"zebedee", writing.original[:40].encode(), *(blob[:60] for blob in stored)]
    assert all(trace in path.read_bytes() for trace in traces)
    assert list(home().rglob("*.vectors"))

    assert [record.name for record in archive.remove(path, "zebedee.txt")] == ["zebedee.txt"]
    assert not any(trace in path.read_bytes() for trace in traces)
    assert [file for file in home().rglob("*") if file.is_file()] == []
    assert list(path.parent.glob("department*")) == [path]
    assert flagged(files("present", {"new.txt": writing.source}), path, method="words") == set()
    assert len(archive.contents(path)) == 5


def test_the_commands_refuse_to_remove_what_is_ambiguous_or_absent(past, present, path):
    assert run("archive", "add", path, present({}), "--label", "2026").exit_code == 0
    assert run("archive", "remove", path).exit_code == 2
    for wrong in (["1.txt"], ["nobody"], ["%"], ["--label", "1999"]):
        assert run("archive", "remove", path, *wrong).exit_code == 1
    assert len(run("archive", "list", path).stdout.splitlines()) == 8
    run("archive", "remove", path, "1.txt", "--everywhere")
    run("archive", "remove", path, "2.txt", "--label", "2026")
    run("archive", "remove", path, "--label", "2025")
    listed = [line.split("\t")[:2] for line in run("archive", "list", path).stdout.splitlines()]
    assert listed == [["2026", "0.txt"], ["2026", "3.txt"]]


def test_an_anonymised_report_names_no_archived_student(files, path, writing, tmp_path):
    archive.add(path, files("past", {"Zebedee Quill.txt": writing.source}), label="2025")
    folder, out = files("present", {"new.txt": writing.source}), tmp_path / "report"
    options = ("--method", "words", "--anonymise", "--key", tmp_path / "key.csv", "--out", out)
    assert "Pairs flagged: 1" in run("scan", folder, "--archive", path, *options).stdout
    assert not any(b"Zebedee" in file.read_bytes() for file in out.rglob("*.*"))


def test_a_change_of_model_indexes_the_stored_texts_again(past, present, path, writing):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE documents SET version = 'older'")
        db.execute("UPDATE vectors SET content = x'01'")
        db.execute("UPDATE fingerprints SET content = x'01'")
    shutil.rmtree(past)
    folder = present({"2.txt": writing.essay(48, writing.paraphrase)})
    assert flagged(folder, path) == {("2.txt", "2025/0.txt")}


def test_a_newer_format_is_refused_and_left_alone(past, path):
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 2")
    before = path.read_bytes()
    for call in (lambda: archive.add(path, past), lambda: plagscan.scan(past, archive=path)):
        with pytest.raises(InputError, match="newer plagscan"):
            call()
    assert path.read_bytes() == before


def test_a_file_that_is_no_archive_is_refused_and_left_alone(files, path, writing):
    folder = files("class", {"a.txt": writing.source})
    with pytest.raises(InputError, match="No such file|cannot find|not found"):  # noqa: RUF043
        plagscan.scan(folder, archive=path)
    assert not path.exists()
    with closing(sqlite3.connect(path)) as db:
        db.execute("CREATE TABLE marks (student, mark)")
    for other in (path, folder / "a.txt"):
        before = other.read_bytes()
        with pytest.raises(InputError, match="not a plagscan archive"):
            archive.add(other, folder)
        assert other.read_bytes() == before


@pytest.mark.parametrize("table", ["fingerprints", "vectors", "texts"])
def test_a_damaged_archive_is_reported(past, files, path, table):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(f"UPDATE {table} SET {'layout' if table == 'texts' else 'content'} = x'01'")
    with pytest.raises(InputError, match="damaged"):
        flagged(files("late", {"zoe.txt": (past / "3.txt").read_bytes()}), path)


@pytest.mark.parametrize("names", [["essay.txt"], ["Ann Lee.txt"], ["1.txt", "2.txt"]])
def test_a_few_archived_files_do_not_hide_their_copies_of_the_same_name(
    files, present, path, writing, names
):
    texts = {name: writing.essay(8 * at) for at, name in enumerate(names)}
    archive.add(path, files("past", texts), label="2025")
    folder = present(texts)
    expected = {(name, f"2025/{name}") for name in names}
    assert flagged(folder, path, method="words") == expected
    archive.add(path, folder)
    assert flagged(folder, path, method="words") == expected


def test_a_roster_does_not_make_a_namesake_the_students_own(files, present, path, writing):
    archive.add(path, files("past", {"essay.txt": writing.source}))
    folder, roster = present({"essay.txt": writing.source}), [{"name": "Bo", "file": "essay.txt"}]
    assert flagged(folder, path, method="words", roster=roster) == {("Bo", "archive/essay.txt")}


def test_a_course_sites_student_is_known_though_only_they_were_archived(files, path, writing):
    texts = {
        f"Name{c} Lee_{n}_assignsubmission_file/a.txt": writing.essay(8 * n)
        for n, c in enumerate("abc")
    }
    archive.add(path, files("early", dict(list(texts.items())[:1])))
    assert flagged(files("all", texts), path, method="words") == set()


@pytest.mark.parametrize(("name", "matches"), [("essay2.txt", True), ("Ann Lee.txt", False)])
def test_a_lone_file_is_the_archived_one_only_if_it_names_somebody(
    files, path, writing, name, matches
):
    folder = files("past", {name: writing.source})
    archive.add(path, folder)
    assert bool(flagged(folder, path, method="words")) == matches


def test_early_hand_ins_that_were_archived_are_left_out_by_name(past, files, path, writing):
    files("past", {f"late{n}.txt": writing.essay(n) for n in range(30, 60, 5)})
    result = plagscan.scan(past, archive=path, method="words")
    assert not any(pair.flagged for pair in result.pairs)
    assert result.notes[-1].splitlines() == [
        "Archived files left out as this class's own: 4",
        *(f"{n}.txt (2025)" for n in range(4)),
    ]


def test_a_class_is_recognised_though_it_was_grouped_otherwise(files, path, writing):
    texts = {f"Section {'AB'[n % 2]}/s{n}.txt": writing.essay(8 * n) for n in range(4)}
    folder = files("class", texts)
    archive.add(path, folder)
    with closing(sqlite3.connect(path)) as db, db:  # as the first release had small sections
        db.execute("UPDATE documents SET submission = substr(name, 1, 9)")
        db.execute("UPDATE documents SET student = lower(submission)")
    zipped = shutil.make_archive(str(folder), "zip", folder.parent, folder.name)
    roster = [{"student": f"Name {n}", "file": f"s{n}.txt"} for n in range(4)]
    for given in (folder, zipped):
        assert flagged(given, path, method="words", roster=roster) == set()


def test_a_table_is_recognised_by_its_answers_or_as_one_text(files, path, writing):
    rows = "".join(f'Name{n},"{" ".join(writing.essay(8 * n).split())}"\n' for n in range(3))
    table = f"Name,Answer\n{rows}"
    archive.add(path, files("whole", {"form.txt": table}), label="as one text")
    folder = files("class", {"form.csv": table})
    assert archive.add(path, folder).new == 3
    assert flagged(folder, path, method="words") == set()
