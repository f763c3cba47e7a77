"""Tables of answers. The names are invented, and the answers model-written."""

import csv
import io
from datetime import datetime

import pytest

from corpora.collection import collect_class
from corpora.documents import are_compared
from corpora.times import read_times

WHY = [
    "Bees dance to tell the hive where the flowers are. The angle gives the way.",
    "A forager shows the distance by how long she waggles; others follow her, and learn it.",
    'The dance is a "map" drawn against gravity.\nIt stands in for the sun.',
]
HOW = [
    "They fan their wings at the door until the nectar has thickened.",
    "Water leaves the nectar as it is passed from mouth to mouth.",
    "An enzyme splits the sugar, and then the cell is capped with wax.",
]
OPTION = "Because the queen lays all of the eggs in the colony"
PEOPLE = ["Ann Lee", "Bo Diaz", "Zoë Ito"]
EMAILS = ["al@uni.example", "bd@uni.example", "zi@uni.example"]
TIMES = ["2025-03-04 10:11:00", "2025-03-05 09:00:00", "2025-03-14 21:30:00"]


def as_csv(columns, separator=",", above=()):
    output = io.StringIO()
    cells = zip(*([v] * 3 if isinstance(v, str) else v for _, v in columns), strict=True)
    csv.writer(output, delimiter=separator).writerows([*above, [h for h, _ in columns], *cells])
    return output.getvalue()


def as_xlsx(*sheets):
    from openpyxl import Workbook

    book, output = Workbook(), io.BytesIO()
    book.remove(book.active)
    for columns in sheets:
        sheet = book.create_sheet()
        sheet.append([heading for heading, _ in columns])
        for row in zip(*([v] * 3 if isinstance(v, str) else v for _, v in columns), strict=True):
            sheet.append(row)
    book.save(output)
    return output.getvalue()


GOOGLE = [
    (
        "Timestamp",
        [
            "2025/03/04 10:11:00 AM GMT+1",
            "2025/03/05 9:00:00 AM GMT+1",
            "2025/03/14 9:30:00 PM GMT+1",
        ],
    ),
    ("Username", EMAILS),
    ("What is your full name?", PEOPLE),
    ("Why?", WHY),
    ("Why? [Score]", "1.00 / 1"),
    ("Why? [Feedback]", f"Good. {OPTION}."),
    ("Pick one", OPTION),
    ("How?", HOW),
    ("Upload", "https://drive.example/open?id=1"),
]
MICROSOFT = [
    ("ID", [1, 2, 3]),
    ("Start time", [datetime(2025, 3, 1, 8)] * 3),
    ("Completion time", [*map(datetime.fromisoformat, TIMES)]),
    ("Email", "anonymous"),
    ("Name", ""),
    ("Your name", PEOPLE),
    ("Why?", WHY),
    ("Feedback - Why?", f"Good. {OPTION}."),
    ("How?", HOW),
]
MOODLE = [
    ("Nachname", ["Lee", "Diaz", "Ito"]),
    ("Vorname", ["Ann", "Bo", "Zoë"]),
    ("E-Mail-Adresse", EMAILS),
    ("Begonnen", "01.03.2025 08:00"),
    ("Beendet", ["04.03.2025 10:11", "05.03.2025 09:00", "14.03.2025 21:30"]),
    ("Frage 1", "Say why bees dance. Give two reasons for it, in your own words."),
    ("Antwort 1", WHY),
    ("Richtige Antwort 1", f"See the book. {OPTION}."),
    ("Frage 2", "How is honey made?"),
    ("Antwort 2", HOW),
]
CANVAS = [
    ("name", PEOPLE),
    ("id", ["1101", "1102", "1103"]),
    ("section", "Biology 1"),
    ("section_id", "7"),
    ("submitted", [f"{time} UTC" for time in TIMES]),
    ("901: Why?", WHY),
    ("1.0", "0.0"),
    ("902: How?", HOW),
    ("1.0", "1.0"),
    ("n correct", "1"),
    ("score", "1.0"),
]
EXPORTS = {
    "google.csv": lambda: as_csv(GOOGLE),
    "microsoft.xlsx": lambda: as_xlsx(MICROSOFT),
    "moodle.csv": lambda: as_csv(MOODLE, ";").encode("cp1252"),
    "canvas.csv": lambda: as_csv(CANVAS, above=[["Bee quiz"], []]),
    "canvas.tsv": lambda: as_csv(CANVAS, "\t").encode("utf-16"),
}


@pytest.mark.parametrize("name", EXPORTS)
def test_an_export_gives_each_students_answers_and_time(write, name):
    documents, unread, _, _ = collect_class(write(name, EXPORTS[name]()))
    assert not unread
    assert [(one.submission, one.handin.time, one.text) for one in documents] == [
        (person, time, answer)
        for person, time, *answers in zip(PEOPLE, TIMES, WHY, HOW, strict=True)
        for answer in answers
    ]
    ann_why, _, bo_why, bo_how, *_ = documents
    assert are_compared(ann_why, bo_why)
    assert not are_compared(ann_why, bo_how)


def test_a_question_that_is_drawn_at_random_is_compared_wherever_it_stands(write):
    why, how = "Why do bees dance?", "How is honey made?"
    columns = [
        ("Name", PEOPLE),
        ("Question 1", [why, how, why]),
        ("Response 1", [WHY[0], HOW[1], WHY[2]]),
        ("Question 2", [how, why, how]),
        ("Response 2", [HOW[0], WHY[1], "-"]),
    ]
    documents = collect_class(write("quiz.csv", as_csv(columns))).documents
    assert {one.text for one in documents if one.handin.question == why} == set(WHY)
    assert len(documents) == 5


@pytest.mark.parametrize(
    ("who", "students"),
    [
        ([("Timestamp", TIMES)], ["a.csv/row 2", "a.csv/row 3", "a.csv/row 4"]),
        ([("Hallgató", PEOPLE)], PEOPLE),
        (
            [("Name", ["Li Wei"] * 2 + ["Bo"]), ("Mail", EMAILS)],
            [f"Li Wei ({e})" for e in EMAILS[:2]] + ["Bo"],
        ),
        ([("Mail", [EMAILS[0], EMAILS[1], EMAILS[0].upper()])], [EMAILS[0], EMAILS[1], EMAILS[0]]),
        (
            [("Tutor", "t@uni.example"), ("Student number", ["70001", "70002", "70003"])],
            ["70001", "70002", "70003"],
        ),
    ],
)
def test_a_row_is_named_by_what_tells_its_student_from_the_others(write, who, students):
    documents = collect_class(write("a.csv", as_csv([*who, ("Why?", WHY)]))).documents
    assert [one.submission for one in documents] == students
    assert len({one.name for one in documents}) == 3


def test_an_answer_that_everyone_copied_is_not_taken_for_a_choice(write):
    table = as_csv([("Name", PEOPLE), ("Why?", WHY[0]), ("Pick one", OPTION)])
    documents, _, _, notes = collect_class(write("a.csv", table))
    assert [one.text for one in documents] == [WHY[0]] * 3
    assert notes[-1].endswith("choices or feedback: 1\nPick one")


def test_a_brief_answer_is_read_and_a_link_is_not(write):
    table = as_csv([("Name", PEOPLE), ("Who?", [WHY[0], "Karl Frisch", "https://docs.example/1"])])
    documents, unread, _, _ = collect_class(write("a.csv", table))
    assert ([d.submission for d in documents], unread[0].submission) == (PEOPLE[:2], PEOPLE[2])


def test_a_table_without_headings_loses_no_student(write):
    table = as_csv([("Mail", EMAILS), ("Why?", WHY)]).partition("\n")[2]
    assert [one.submission for one in collect_class(write("a.csv", table)).documents] == EMAILS


def test_a_student_who_wrote_nothing_is_absent(write):
    table = as_csv([("Name", PEOPLE), ("Why?", [*WHY[:2], "-"])]) + "Overall average,\n"
    assert [one.submission for one in collect_class(write("a.csv", table)).absent] == ["Zoë Ito"]


def test_the_tables_of_two_sections_are_compared_whatever_their_headings(write, tmp_path):
    write("Ray/a.xlsx", as_xlsx([("Name", PEOPLE), ("Why?", WHY)]))
    write("Day/a.csv", as_csv([("Mail", EMAILS), ("Explain why.", WHY)]))
    documents = collect_class(tmp_path).documents
    assert len({one.submission for one in documents}) == 6
    assert are_compared(documents[0], documents[-1])


def test_a_roster_a_gradebook_and_a_key_are_nobodys(write, tmp_path):
    write("ann.txt", WHY[0])
    write(
        "roster.xlsx",
        as_xlsx([("Name", PEOPLE), ("File", "my essay on the dance of the honey bee.txt")]),
    )
    write("grades.csv", as_csv([("Student", PEOPLE), ("Mark", "7"), ("Feedback comments", WHY)]))
    write(
        "key.csv",
        as_csv([("alias", "x"), ("submission", PEOPLE), ("file_alias", "x"), ("mine", WHY)]),
    )
    documents, unread, _, _ = collect_class(tmp_path)
    assert [one.name for one in documents] == ["ann.txt"]
    assert [(one.handin.basis, one.reason[:18]) for one in unread] == [
        ("nobody", "a list of students")
    ] * 3


@pytest.mark.parametrize("folder", ["{}", "{}_1_assignsubmission_file"])
def test_a_students_own_survey_is_not_a_class(write, tmp_path, folder):
    write(f"{folder.format('Di')}/survey.csv", as_csv(GOOGLE))
    write(f"{folder.format('Ed')}/essay.txt", WHY[0])
    documents, unread, _, _ = collect_class(tmp_path)
    assert {one.submission for one in [*documents, *unread]} == {"Di", "Ed"}


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("a.csv", f'Name,Why\nAnn,"{WHY[0]}\nBo,"{WHY[1]}"\n', "row 2 has a quotation mark"),
        ("a.csv", f"Name,Why\nAnn,{WHY[0]}\nBo,{WHY[1]}\nCy,No\n", "row 3 has more cells"),
        ("a.xlsx", b"PK\x03\x04 cut short", "corrupt"),
    ],
)
def test_a_broken_table_is_listed_with_the_cause(write, tmp_path, name, content, reason):
    write(name, content)
    (unread,) = collect_class(tmp_path).unread
    assert unread.reason.startswith(reason)


@pytest.mark.parametrize(
    ("texts", "first", "is_noted"),
    [
        (["3/4/2025 9:00", "13/4/2025 9:00"], "2025-04-03 09:00:00", False),
        (["3/4/25 9:00 PM", "3/14/25 9:00 AM"], "2025-03-04 21:00:00", False),
        (["3/4/2025 9:00", "4/4/2025 9:00"], "2025-04-03 09:00:00", True),
        (["3/4/2025 9:00", "3/5/2025 9:00"], "2025-03-04 09:00:00", True),
        (["3.4.2025 9:00"], "2025-04-03 09:00:00", False),
        (["2025/03/04 9:00:00 p. m. CET"], "2025-03-04 21:00:00", False),
        (["Tuesday, 4 March 2025,  9:00 AM", "-"], "2025-03-04 09:00:00", False),
        (["4. März 2025 09:00"], "", True),
    ],
)
def test_the_order_of_day_and_month_is_never_guessed_in_silence(texts, first, is_noted):
    times, notes = read_times(texts)
    assert (times[0], bool(notes)) == (first, is_noted)
