"""Whose each file is. The names are invented."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpora.collection import collect, collect_class
from corpora.documents import are_compared, why_shared
from corpora.owners.enrolment import enrolled
from corpora.owners.guessing import owners_of
from corpora.owners.namesakes import with_namesakes_joined
from corpora.owners.roster import read_roster
from corpora.owners.titles import Titles

ESSAY = "The printing press spread what Luther wrote, and Luther knew it, as Luther said of bees."
STAMP = "2025-03-04-10-11-12"


@pytest.fixture
def read(make, write):
    """The documents of a zip of these files, by name. A file's text is its own unless given."""

    def read(files):
        given = files if isinstance(files, dict) else {}
        texts = {name: given.get(name) or f"{ESSAY} ({at})" for at, name in enumerate(files)}
        return {one.name: one for one in collect(write("class.zip", make.zip(texts)))[0]}

    return read


def submissions(documents):
    found = {}
    for one in documents.values():
        found.setdefault(one.submission, []).append(one.name)
    return found


def each(*patterns, of):
    return [pattern.format(one) for pattern in patterns for one in of]


PEOPLE = ("Ann Lee", "Bo Diaz", "Cy Ito")

APART = {
    "sections": each("Section A/{}.txt", "Section B/{}.txt", of="12"),
    "sections by weekday": ["Tuesday/ann.txt", "Tuesday/bo.txt", "Thu 10am/cy.txt"],
    "sections by tutor": ["Jo Ray/ann.txt", "Jo Ray/bo.txt", "Al Day/cy.txt", "Al Day/di.txt"],
    "one first name in two sections": ["Ray/ann.txt", "Ray/bo.txt", "Day/ann.txt", "Day/di.txt"],
    "sections by letter": [
        "A/Ann Lee essay.txt",
        "A/Bo Diaz essay.txt",
        "B/Cy Ito essay.txt",
        "B/di.txt",
    ],
    "sections with ids": [
        "Ray/20231234.txt",
        "Ray/20235678.txt",
        "Day/20230001.txt",
        "Day/20230002.txt",
    ],
    "sections that number students afresh": each("Ray/student{}.txt", "Day/student{}.txt", of="12"),
    "sections that number on": [
        *each("Ray/essay{}.txt", of="12"),
        *each("Day/essay{}.txt", of="34"),
    ],
    "groups that are sections": each("Group A/{}.txt", "Group B/{}.txt", of="123"),
    "sections in Chinese": ["一班/张三.txt", "一班/李四.txt", "二班/王五.txt", "二班/赵六.txt"],
    "zipped sections": [
        "ray.zip/work/ann.txt",
        "ray.zip/work/bo.txt",
        "day.zip/cy.txt",
        "day.zip/di.txt",
    ],
    "a late folder": [
        *each("{}.txt", of="12345"),
        "Late submissions/1.txt",
        "Late submissions/2.txt",
    ],
    "a late folder by any name": [*each("{}.txt", of=PEOPLE), "extra/di.txt", "extra/ed.txt"],
    "numbers in an odd folder": [*each("{}.txt", of="12345"), "extra/6.txt", "extra/7.txt"],
    "titles that anybody has": ["essay.txt", "essay (1).txt", "essay draft.txt", "Essay final.txt"],
    "titles on one topic": [
        "Printing Press.txt",
        "Printing Press (1).txt",
        "Luther draft.txt",
        "Luther final.txt",
    ],
    "one title among many": [
        "Persuasive.txt",
        "Persuasive final.txt",
        "essay.txt",
        "bees.txt",
        "1.txt",
    ],
    "a course and a stage before each number": [*each("his_final_{}.txt", of="1234"), "ann.txt"],
    "more numbers than folders": each("Ray/essay{}.txt", "Day/essay{}.txt", of="123"),
    "a copy of a classmate's": [
        "Ann Lee.txt",
        "Copy of Ann Lee.txt",
        "ann.txt",
        "ann_copy.txt",
        "bo.txt",
    ],
    "numbered essays of two tutors": each("Jo Ray essay {}.txt", "Al Day essay {}.txt", of="123"),
    "namesakes in two sections": [
        "Section 1/Li Wei.txt",
        "Section 2/Li Wei.txt",
        "Section 2/Bo Diaz.txt",
    ],
    "a course before each name": [
        *each("eng_101_1_{}.txt", of=("ann", "bo")),
        "lee_20231234_1_essay.txt",
    ],
    "a course and a year": [*each("eng_101_2025_{}.txt", of=("ann", "bo")), "his_102_2025_cy.txt"],
    "a course and an id": [*each("eng_101_500{0}_x{0}.txt", of="1234"), "lee_2023_101_essay.txt"],
    "a time in each name": each(f"essay_{{}}_{STAMP}.txt", of=("ann", "bo")),
    "a folder named as Teams's": [*each("Submitted files/Ray/essays/{}.txt", of=("ann", "bo"))],
}


@pytest.mark.parametrize("layout", APART)
def test_different_people_stay_apart(read, layout):
    documents = read(APART[layout])
    assert len(submissions(documents)) == len(APART[layout])
    assert not any(one.handin.team for one in documents.values())


TOGETHER = {
    "drafts and finals": each("{} - Essay 1 draft.txt", "{} - Essay 1 final.txt", of=PEOPLE),
    "versions": each("{}_v1.txt", "{} 2nd draft.txt", "{}_FINAL (2).txt", of=PEOPLE),
    "in two formats": each("{}.txt", "{}.md", of=PEOPLE),
    "in Spanish": each("Ensayo {} borrador.txt", "Ensayo {} versión final.txt", of=PEOPLE),
    "folders of drafts": each("drafts/{}.txt", "Final versions/{}.txt", of=PEOPLE),
    "stages by any name": each("before/{}.txt", "after/{}.txt", of=PEOPLE),
    "handed in again late": [*each("{}.txt", of=PEOPLE), *each("late/{}.txt", of=PEOPLE)],
    "Google Classroom": each(
        "Essay 1/{} - Luther.txt", "Essay 1/{} - Reading log(1).txt", of=PEOPLE
    ),
    "Google Classroom, one each": each("{} - Cold War.txt", of=PEOPLE),
    "Google Forms uploads": each("Cold War - {}.txt", "my sources - {}.txt", of=PEOPLE),
    "a folder each": each("{}/Entwurf.txt", "{}/Schlusstext.txt", "{}/Quellenliste.txt", of=PEOPLE),
    "titles in a folder": [
        "Ann Lee/Luther.txt",
        "Ann Lee/bees.txt",
        "Bo Diaz/press.txt",
        "Cy Ito/1.txt",
    ],
    "odd titles among students": [
        "Ann Lee/Kritik.txt",
        "Ann Lee/Zeug.txt",
        "Bo Diaz/a.txt",
        "Cy Ito/a.txt",
    ],
    "photographed pages": [
        f"{name}/IMG_{at}{n}.txt" for at, name in enumerate(PEOPLE) for n in "1234"
    ],
    "an id in each title": each("{}/s70001 essay.txt", "{}/s70001 essay 2.txt", of=PEOPLE),
    "own name in each title": each("{0}/{0} part 1.txt", "{0}/{0} part 2.txt", of=PEOPLE),
    "folders in sections": ["Ray/Ann Lee/a.txt", "Ray/Bo Diaz/a.txt", "Seminar 2/Cy Ito/a.txt"],
    "a late student's folder": [
        "Ann Lee/a.txt",
        "Bo Diaz/a.txt",
        "late/Cy Ito/a.txt",
        "late/Ann Lee/a.txt",
    ],
    "Teams": each("Submitted files/{}/E/Version 1/a.txt", "Working files/{}/E/a.txt", of=PEOPLE),
    "Teams, submitted only": each(
        "{}/Essay 1/Version 1/a.txt", "{}/Essay 1/Version 2/a.txt", of=PEOPLE
    ),
    "Teams in Dutch": each(
        "Ingediende bestanden/{}/E/Versie 1/a.txt", "Werkbestanden/{}/E/a.txt", of=PEOPLE
    ),
    "two Moodle exports": [
        f"{export}/{name}_{number}{at}_assignsubmission_file/a.txt"
        for number, export in enumerate(("HIS-Outline-7.zip", "HIS-Essay-8.zip"), 1)
        for at, name in enumerate(PEOPLE)
    ],
    "e-mailed beside an export": [
        *(f"{name}_{at}_assignsubmission_file/a.txt" for at, name in enumerate(PEOPLE)),
        "late/Lee, Ann.txt",
    ],
}


@pytest.mark.parametrize("layout", TOGETHER)
def test_one_students_files_come_together(read, layout):
    found = submissions(read(TOGETHER[layout]))
    assert sorted(found) == list(PEOPLE)
    assert all(name.split()[1] in file for name, files in found.items() for file in files)


@pytest.mark.parametrize(
    "students", [("ann", "bo"), ("s1", "s2"), ("07", "08"), ("a", "b"), ("张三", "李四")]
)
def test_a_draft_joins_its_final_by_a_short_name_or_a_number(read, students):
    found = submissions(read(each("{}_draft.txt", "{}_final.txt", of=students)))
    assert found == {one: [f"{one}_draft.txt", f"{one}_final.txt"] for one in students}


def test_many_small_folders_are_students_however_their_files_are_titled(read):
    files = each("user{0}/kritik{0}.txt", "user{0}/zeug{0}.txt", of="bcdefghj")
    assert len(submissions(read(files))) == 8


def test_a_group_with_one_piece_of_work_is_one_submission(read):
    found = submissions(read(each("Group {}/draft 1.txt", "Group {}/final.txt", of="12")))
    assert list(found) == ["Group 1", "Group 2"]


def test_only_a_guess_is_compared_with_itself(read):
    names = ["Ann Lee_1_assignsubmission_file/a.txt", "Ann Lee_1_assignsubmission_file/b.txt"]
    found = read([*names, "Bo/draft.txt", "Bo/final.txt", "Cy/a.txt"])
    assert not are_compared(*(found[name] for name in names))
    guessed = found["Bo/draft.txt"], found["Bo/final.txt"]
    assert (are_compared(*guessed), why_shared(*guessed)) == (True, "same submission")


def test_canvas_under_anonymous_grading_and_its_quiz_uploads(read):
    names = ["anon_aB3xZ_901_a.txt", "anon_aB3xZ_902_b.txt", "LATE_anon_12345_903_c.txt"]
    assert list(submissions(read(names))) == ["anon_12345", "anon_aB3xZ"]
    wrapped = each(
        "his_101_2025_essays/{}", of=["lee_7_901_a.txt", "lee_7_902_b.txt", "josé_8_903_a.txt"]
    )
    assert list(submissions(read(wrapped))) == ["josé", "lee"]


def teams(documents):
    found = {}
    for one in documents.values():
        found.setdefault(one.handin.team or one.name, set()).add(one.submission)
    return sorted(sorted(members) for members in found.values() if len(members) > 1)


def test_one_canvas_upload_under_several_names_is_a_teams(read):
    files = {"lee_1_901_a.txt": "One text.", "diaz_2_901_a.txt": "One text."}
    found = read(files | {"ito_3_902_a.txt": "One text."})
    assert teams(found) == [["diaz", "lee"]]
    assert why_shared(*(found[name] for name in files)) == "same team"


@pytest.mark.parametrize(
    ("work", "expected"),
    [
        (
            {"Red-Ann Lee-Ray": 1, "Red-Bo": 1, "Blue-Cy": 1, "Blue-Di": 1},
            [["Blue-Cy", "Blue-Di"], ["Red-Ann Lee-Ray", "Red-Bo"]],
        ),
        (
            {"T-1-Ann": 1, "T-1-Bo": 1, "T-2-Cy": 1, "T-2-Di": 1},
            [["T-1-Ann", "T-1-Bo"], ["T-2-Cy", "T-2-Di"]],
        ),
        ({"A-Jean-Luc": 1, "A-Jean-Paul": 1, "A-Bo": 1}, [["A-Bo", "A-Jean-Luc", "A-Jean-Paul"]]),
        ({"Anne-Marie Roy": 1, "Anne-Sophie Roy": 1, "Bo Diaz": 2}, []),
        ({"Team 1-Ann": 1, "Team 1-Bo": 2, "Cy": 1}, [["Team 1-Ann", "Team 1-Bo"]]),
        ({"Tue-Ann": 1, "Tue-Bo": 1, "Tue-Cy": 2}, []),
    ],
)
def test_moodle_members_with_one_prefix_and_the_same_files_are_a_team(read, work, expected):
    files = {
        f"{name}_{at}_assignsubmission_file/a.txt": f"Report number {text}."
        for at, (name, text) in enumerate(work.items())
    }
    assert teams(read(files)) == expected


def test_two_copies_with_one_number_in_their_names_are_not_a_canvas_team(read):
    files = dict.fromkeys(["ann_7001_2025_essay.txt", "bo_7002_2025_essay.txt"], "One text.")
    assert teams(read(files | {"cy.txt": "Another."})) == []


def test_folders_called_teams_hold_teams(read):
    found = read(["Team 1/ann.txt", "Team 1/bo.txt", "Team 2/cy.txt", "Team 2/di.txt"])
    assert [len(members) for members in teams(found)] == [2, 2]
    assert all(one.handin.team_guessed for one in found.values())


RECEIPTS = {
    "tentative": "Nom : {} ({})\nDevoir : E\nDate de remise : 4 mars 2025 10 h 11\nNote : -\n\n"
    "Champ de soumission :\n{}\n\nCommentaires :\nDésolé du retard.\n\nFichiers :\nAucun.\n",
    "尝试": "名称：{}（{}）\n作业：E\n提交日期：2025年3月4日\n当前成绩：需要评分\n\n"
    "提交字段：\n{}\n\n备注：\n没有备注。\n\n文件：\n\t原始文件名：a.txt\n",
}


@pytest.mark.parametrize("word", RECEIPTS)
def test_a_blackboard_receipt_in_any_language_gives_the_name_time_and_answer(read, word):
    typed = "<p>Typed here.</p>\n\nConclusion:\n<p>And here.</p>"
    found = read(
        {
            f"E_al_{word}_{STAMP}.txt": RECEIPTS[word].format("Ann Lee", "al", "Aucun texte."),
            f"E_al_{word}_{STAMP}_a.txt": "Attached.",
            f"E_bd_{word}_{STAMP}.txt": RECEIPTS[word].format("Bo Diaz", "bd", typed),
        }
    )
    assert {one.submission: " ".join(one.text.split()) for one in found.values()} == {
        "Ann Lee": "Attached.",
        "Bo Diaz": "Typed here. Conclusion: And here.",
    }
    assert {one.handin.time for one in found.values()} == {"2025-03-04 10:11:12"}


def test_an_essay_with_the_layout_of_a_receipt_is_read_whole(read):
    text = RECEIPTS["tentative"].format("Ann Lee", "al", ESSAY)
    assert read({"a.txt": text, "b.txt": ESSAY})["a.txt"].text == text


def test_brightspace_gives_the_time(read):
    names = ["7-5 - Ann - Mar 4, 2025 911 PM/a.txt", "8-5 - Bo - 14 March 2025 1011 - b.txt"]
    times = [one.handin.time for one in read(names).values()]
    assert times == ["2025-03-04 21:11:00", "2025-03-14 10:11:00"]


def test_notes_say_how_files_were_grouped_and_name_people_only_after_the_first_line(
    write, tmp_path
):
    for name in ("Ann Lee draft.txt", "Ann Lee final.txt", "Bo Diaz.txt", "late/Cy Ito.txt"):
        write(name, ESSAY)
    assert collect_class(tmp_path).notes == [
        "Files were grouped by the names in their titles, which is a guess. Files: 2; students: 1."
        "\nAnn Lee: Ann Lee draft.txt, Ann Lee final.txt",
        "Each file was taken for one student's. Files: 2; students: 2.",
        "Folders taken to hold several students' work: 1\nlate",
    ]


PIECES = "Ann Lee|bo|draft|Final 2|late|Team 1|Group|-| - |_|(1)|7|2023123|张三|É|.|.txt|.zip| |/|/"
PIECES += f"|_1_901_|anon_abcde|_assignsubmission_file|_attempt_{STAMP}|7-5 - |Submitted files/"
paths = st.lists(st.sampled_from(PIECES.split("|")), min_size=1, max_size=7).map("".join)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    st.lists(paths.map(lambda path: "/".join(filter(None, path.split("/"))) or "a"), unique=True)
)
def test_any_names_give_each_file_one_named_student(files):
    titles = Titles(dict.fromkeys(files, ESSAY))
    owners = with_namesakes_joined(owners_of(files, titles, {}, are_readings=False), titles)
    roster = read_roster([{"name": "Ann Lee", "id": "2023123"}, {"name": "bo"}])
    for found in (owners, enrolled(owners, roster).owners):
        assert sorted(found) == sorted(files)
        assert all(owner.student.name for owner in found.values())
