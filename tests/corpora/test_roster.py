"""A roster against a class's files. The names are invented."""

import pytest

from corpora.collection import collect_class
from corpora.errors import InputError
from corpora.owners.roster import read_roster


@pytest.fixture
def enrol(write, tmp_path):
    def enrol(files, roster):
        for at, name in enumerate(files):
            write(f"class/{name}", f"Some words, number {at}.")
        source = write("roster.csv", roster) if isinstance(roster, str | bytes) else roster
        return collect_class(tmp_path / "class", roster=read_roster(source))

    return enrol


def owners(found):
    return {one.name: one.submission for one in found.documents}


def test_stated_files_beat_every_guess(enrol):
    files = ["Ray/1.txt", "Ray/2.txt", "Day/old/a, b.txt", "Day/old/3.txt", "Zoë.txt", "x.txt"]
    roster = (
        "Student;Files\nAnn;C:\\class\\ray\\1.TXT\nBo;2.txt, x\nCy;Day\nDi;a, b.txt\n"
        "Ed;gone.txt\nAnn;Zoe\u0308.txt\n"
    )
    found = enrol(files, roster)
    assert owners(found) == dict(zip(files, ["Ann", "Bo", "Di", "Cy", "Ann", "Bo"], strict=True))
    assert not any(one.handin.guessed for one in found.documents)
    assert [one.submission for one in found.absent] == ["Ed"]
    assert "Files on the roster that were not found: 1\ngone.txt" in found.notes


ROSTER = (
    "Class list\n\nSurname,First name,Student ID,E-mail\nLee,Ann,70001,al@uni.example\n"
    "Lee-Ray,Ann,70002,alr@uni.example\nNúñez,José Luis,70003,jnunez3@uni.example\n"
    "Wei,Li,70004,\nWei,Li,70005,\nIto,Cy,12,\n"
)


@pytest.mark.parametrize(
    ("file", "student"),
    [
        ("essay by LEE, Ann.txt", "Ann Lee"),
        ("AnnLeeRay_final.txt", "Ann Lee-Ray"),
        ("s70002.txt", "Ann Lee-Ray"),
        ("jnunez3 essay.txt", "José Luis Núñez"),
        ("Jose Nunez.txt", "José Luis Núñez"),
        ("nunezjoseluis_5_901_a.txt", "José Luis Núñez"),
        ("E_al_attempt_2025-03-04-10-11-12_a.txt", "Ann Lee"),
        ("Red-Ann Lee_12_assignsubmission_file/Cy Ito.txt", "Ann Lee"),
        ("Li Wei 70005.txt", "Li Wei (70005)"),
        ("12.txt", "Cy Ito"),
        ("Li Wei.txt", "Li Wei.txt"),
        ("ann.txt", "ann.txt"),
        ("week 12.txt", "week 12.txt"),
    ],
)
def test_a_file_goes_to_the_one_student_whom_it_names(enrol, file, student):
    other = "E_x_attempt_2025-03-04-10-11-12_a.txt"
    found = enrol([file, other], ROSTER)
    assert owners(found)[file] == student
    assert len(found.absent) == 6 - (student != file)


def test_two_whom_the_course_site_tells_apart_are_not_made_one(enrol):
    files = [f"Li Wei_{number}_assignsubmission_file/a.txt" for number in (1, 2)]
    assert len(set(owners(enrol(files, "name\nLi Wei\n")).values())) == 2


def test_a_first_name_does_not_join_two_people(enrol):
    found = enrol(["Ann Lee.txt", "Ann Ray.txt", "Bo Diaz.txt"], "name\nAnn\nBo\n")
    assert list(owners(found).values()) == ["Ann Lee.txt", "Ann Ray.txt", "Bo"]


def test_ids_and_times_that_were_saved_as_numbers_are_read(enrol):
    (one,) = enrol(["70001.txt"], "name;id;time\nAnn;70001,0;45720,375\n").documents
    assert (one.submission, one.handin.time) == ("Ann", "2025-03-04 09:00:00")


def test_files_that_are_joined_by_a_name_are_still_a_guess(enrol):
    found = enrol(["Ann Lee on bees.txt", "x 70001.txt", "Cy Ito.txt"], ROSTER)
    assert [(one.submission, one.handin.guessed) for one in found.documents] == [
        ("Ann Lee", True),
        ("Cy Ito", False),
        ("Ann Lee", True),
    ]


def test_a_gradebook_serves_as_a_roster(enrol):
    roster = 'Student,ID,SIS Login ID,Section\n  Points Possible,,,\n"Lee, Ann",101,al,A\n'
    roster += '"Diaz, Bo",102,bd,A\n"Student, Test",9,,A\n'
    found = enrol(["leeann_101_901_a.txt", "red_103_902_a.txt"], roster)
    assert list(owners(found).values()) == ["Lee, Ann", "red"]
    assert [one.submission for one in found.absent] == ["Diaz, Bo"]
    assert "Submissions that fit nobody on the roster: 1\nred" in found.notes


@pytest.mark.parametrize(
    ("heading", "size", "team", "is_guess"),
    [("Team", 12, "Red", False), ("Group", 3, "Red", True), ("Groups", 12, "", False)],
)
def test_a_large_group_is_a_section_and_excuses_nothing(enrol, heading, size, team, is_guess):
    rows = [{"name": f"s{n}", heading: "red " if n else "Red"} for n in range(size)]
    rows += [{"name": name, heading: "n/a"} for name in ("ann", "bo")]
    ann, _, s1 = enrol(["ann.txt", "bo.txt", "s1.txt"], rows).documents
    assert (ann.handin.team, s1.handin.team, s1.handin.team_guessed) == ("", team, is_guess)


@pytest.mark.parametrize(
    ("roster", "cause"),
    [
        ("a,b\n1,2\n", "no column has a heading such as student"),
        ("", "no column has a heading"),
        ("name\n", "it lists no student"),
        (b"\x89PNG\0\0\0", "binary data|no column"),
        ("name,file\nCy,essay.txt\n", "'essay.txt' fits 2 files"),
        ("name,file\nCy,x.txt\nDi,x.txt\n", "given to Cy and to Di, who are not one team"),
        ("name,team\nCy,1\nCy,2\n", "row 3: Cy is in two teams"),
        (["Ann"], "each row must be a dictionary"),
    ],
)
def test_a_roster_that_cannot_be_followed_is_refused(enrol, roster, cause):
    with pytest.raises(InputError, match=cause):
        enrol(["Ann/essay.txt", "Bo/essay.txt", "x.txt"], roster)
