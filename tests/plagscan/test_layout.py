"""Quotations, references and headings, as one text shows them. All texts are model-written."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpora.documents import Document, Footnote
from corpora.spans import Span
from plagscan.analysis.analysis import Analyser
from plagscan.analysis.credits import Credits
from plagscan.analysis.exclusions import Reason
from plagscan.arrays import runs

PROSE = (
    "The ferry ran twice a day in those years, and whoever missed the second crossing had to "
    "sleep in the boatman's shed among the nets and the tins of paint."
)
SAID = "the river keeps no timetable"


def analysed(text, **markup):
    return Analyser()(Document("essay.txt", text, "essay.txt", **markup))


def set_aside(text, *reasons, **markup):
    found = analysed(text, **markup)
    words, mask = found.whole, sum(found.reasons == reason for reason in reasons) > 0
    return [text[words.starts[start] : words.ends[end - 1]] for start, end in runs(mask)]


def quoted(sentence):
    return set_aside(f"{PROSE}\n\n{sentence}\n\n{PROSE}", Reason.QUOTED, Reason.QUOTED_AND_CITED)


MARKS = "\"_\" “_” ‘_’ '_' „_“ „_” ‚_‘ «_» »_« »_» ”_” ”_“ ’_’ ‹_› ›_‹ 「_」 『_』 〝_〟 ＂_＂"
MARKS += " ``_'' `_' <<_>> ״_״ ¨_¨ “_\" ''_''"


@pytest.mark.parametrize("marks", [*MARKS.split(), "« _ »", "«\u202f_\u202f»", '" _ "'])
def test_quote_marks_of_any_language(marks):
    assert quoted(f"My aunt held that {marks.replace('_', SAID)} and went by the moon.") == [SAID]


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("He wrote ‘the boys’ boats all sank.’ It was so.", ["the boys’ boats all sank"]),
        ("He wrote 'it's the boys' own boats' and left.", ["it's the boys' own boats"]),
        ("These ‘long dark winters’ of the boys’ youth ended.", ["long dark winters"]),
        ("In the '90s all of the boys' boats were sold.", []),
        ("The girls' oars and the boys' boats were sold.", []),
        ('A plank of 12" by about 4" would do for that.', []),
        (f'She said," {SAID}." Then she left us all. "It is so late."', [SAID, "It is so late"]),
        (f'One "mark is astray here, and she said "{SAID}" today.', [SAID]),
        (
            "“He told me “never go out” at the door,” she said.",
            ["He told me “never go out” at the door"],
        ),
        ("她说：“河水从来不看时间表。”然后就走了。", ["河水从来不看时间表"]),
    ],
)
def test_where_a_quotation_ends(sentence, expected):
    assert quoted(sentence) == expected


@pytest.mark.parametrize("marks", ["“_\n\n“_”", '"_\n\n"_"', "‘_\n\n‘_’", "«_\n\n»_»", "“_\n\n_”"])
def test_a_quotation_over_paragraphs(marks):
    (found,) = quoted("She wrote: " + marks.replace("_", f"Remember that {SAID}."))
    assert found.count(SAID) == 2


def test_a_mark_left_open_does_not_swallow_the_next_paragraph():
    assert quoted(f'She said "and so on.\n\nMuch later she said "{SAID}" to me.') == [SAID]


def test_an_indented_block_in_plain_text_is_a_quotation_but_a_list_or_a_program_is_not():
    assert quoted(f"She wrote:\n\n    Remember that\n    {SAID}.") == [f"Remember that\n    {SAID}"]
    assert quoted("She took:\n\n    * a lamp for the bow\n    * a rope for the stern.") == []
    assert quoted("She typed:\n\n    for boat in boats:\n        total = add(boat)") == []
    assert quoted(f"\t{PROSE}\n\t{PROSE}") == []


ENTRIES = {
    "APA": "Lowell, T., & Pike, S. (2012). Small ferries and the villages that need them. Tern.",
    "Harvard": "Lowell, T. (2012) Small Ferries. Hull: Tern Books.",
    "MLA": "Lowell, Tessa. Small Ferries of the North. Tern Books, 2012.",
    "Chicago": "Lowell, Tessa. 2012. “Small Ferries.” Estuary Review 4 (2): 11–30.",
    "Vancouver": "1. Lowell T, Pike S. Small ferries and tides. Estuary Rev. 2012;4(2):11-30.",
    "IEEE": "[1] T. Lowell, “Small ferries,” Estuary Rev., vol. 4, no. 2, pp. 11–30, 2012.",
    "web": "“Why the Ferry Stopped.” Harbour News, 4 May 2012, www.example.org/ferry.",
    "body": "Harbour Safety Board. (2012). Report on the state of the small ferries. Author.",
    "law": "Lowell v Estuary Ferries Ltd [2012] UKSC 14, [2012] 2 AC 301.",
    "German": "Lauterbach, Tilde (2012): Kleine Fähren im Norden. Kiel: Möwe Verlag, S. 11–30.",
    "Spanish": "Lozano, T. (2012). Las barcas del norte y sus pueblos. Vigo: Editorial Gaviota.",
    "Russian": "Лаврова Т. С. Малые паромы севера. М.: Чайка, 2012. С. 11–30.",
    "Arabic": "اللواتي، تيسير. العبارات الصغيرة في الشمال. بيروت: دار النورس، 2012.",
    "Chinese": "[1] 罗婷. 北方的小渡船[M]. 青岛: 海燕出版社, 2012.",
}


@pytest.mark.parametrize("heading", ["", "Kaynakça\n\n", "What I read\n\n"])
@pytest.mark.parametrize("style", ENTRIES)
def test_a_bibliography_is_known_by_its_entries(style, heading):
    listed = f"{heading}{ENTRIES[style]}\n\n{ENTRIES[style]}"
    (found,) = set_aside(f"{PROSE}\n\n{listed}\n\n{PROSE}", Reason.BIBLIOGRAPHY)
    assert found in listed and len(found) >= len(listed) - 3


@pytest.mark.parametrize(
    "paragraph",
    [
        "Lowell (2012), Pike (2014, p. 3) and Reed (2015) all say that the ferry was too slow.",
        "In 1912, Hull, Goole and Grimsby each had a ferry; by 1950, only Hull had one.",
        "However, I think that the ferry, which sank in 1912, was never safe (Lowell, 2012).",
        "1912: the first ferry\n\n1950: the bridge opens\n\n1981: the last crossing",
        "Dear Mr. Lowell, thank you for your letter of May 4, 2012.",
    ],
)
def test_prose_with_names_and_years_is_no_bibliography(paragraph):
    assert set_aside(f"{PROSE}\n\n{paragraph}", Reason.BIBLIOGRAPHY) == []


@pytest.mark.parametrize(
    ("note", "is_bare"),
    [
        ("Ibid., 14.", True),
        ("Lowell, Small Ferries, 14–16.", True),
        ("See Lowell (n 3) 14; Ferries Act 1998, s 4(2).", True),
        ("Vgl. Lauterbach 2012, S. 14 f.", True),
        ("https://example.org/ferries/history", True),
        (ENTRIES["APA"], True),
        ("The boatman's son, whom I met in 2012, remembers all of this quite differently.", False),
        ("Lowell disagrees, but she never made the crossing herself in winter (2012, 14).", False),
    ],
)
def test_a_footnote_is_left_out_only_if_it_says_nothing_of_its_own(note, is_bare):
    text = f"{PROSE}\n\n{note}"
    footnote = Footnote(Span(len(PROSE) + 2, len(text)), len(PROSE))
    assert bool(set_aside(text, Reason.BIBLIOGRAPHY, footnotes=(footnote,))) == is_bare


POEM = (
    "The water lay as flat as tin\nAnd no one called the cattle in\nWe waited for the light to go"
)
LISTS = [
    "- a lamp for the bow\n- a rope for the stern\n- bread and some cheese",
    "1. Check the tide table\n2. Untie the rope\n3. Push off from the bank",
    "A lamp for the bow\nA long rope for the stern\nBread with some hard cheese",
    "Old pond in the rain\nOne frog sits and will not jump\nThe ferry is late",
    "The water lay as flat as tin,\nAnd no one called the cattle in.\nWe saw the last light go",
]


@pytest.mark.parametrize("above", ["", f"{PROSE}\n\n"])
@pytest.mark.parametrize("lines", [POEM, *LISTS])
def test_a_poem_or_a_list_is_no_heading(lines, above):
    assert set_aside(f"{above}{lines}\n\n{PROSE}", Reason.HEADING, Reason.NAME_BLOCK) == []


def test_a_name_block_and_headings_are_found_around_a_poem():
    block = "Ann Example\nTutor: Mr Reed\n4 May 2024\nThe Last Crossing"
    text = f"{block}\n\n{POEM}\n\nMy Commentary\n\n{PROSE}\n\nWhat came of it all\n\n{PROSE}"
    found = set_aside(text, Reason.HEADING, Reason.NAME_BLOCK)
    assert found == [block, "My Commentary", "What came of it all"]


def test_a_poem_in_the_style_of_a_heading_is_no_heading():
    text = f"{PROSE}\n\n{PROSE}\n\n{PROSE}\n\n{POEM}\nAnd then we took the boat below\n\n{PROSE}"
    lines = [line for line in text.split("\n") if line not in ("", PROSE)]
    marked = tuple(Span(text.index(line), text.index(line) + len(line)) for line in lines)
    assert set_aside(text, Reason.HEADING, headings=marked) == []


SCRAPS = [
    *"\"'“”‘’«»()[].,:¹ \n",
    "\n\n",
    "\n    ",
    "Lowell",
    " says ",
    "2012",
    "1",
    "the text",
    "s",
]


@settings(max_examples=80, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from([*SCRAPS, "(p. 3)", "[1]", PROSE]), max_size=30).map("".join))
def test_any_jumble_of_marks_gives_each_word_one_credit(text):
    found = analysed(text)
    if len(found.whole):
        source = Credits(Analyser()(Document("a.txt", text, "a.txt", "source")))
        places = found.whole.starts.argsort()
        credits, numbers = Credits(found).of(
            places, source, found.whole.words_in(Span(0, len(text)))
        )
        assert sorted(set(numbers.tolist())) == list(range(len(credits)))
        assert len(numbers) == len(found.whole)
