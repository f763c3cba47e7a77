from html.parser import HTMLParser

from hypothesis import given, settings
from hypothesis import strategies as st

from corpora.spans import Span
from reports.painting import Stroke, paint, paragraphs


class Letters(HTMLParser):
    """Each character of some HTML, with the classes that it has."""

    def __init__(self, html):
        super().__init__()
        self.letters, self.styles = [], set()
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.styles = set(dict(attributes)["class"].split())

    def handle_endtag(self, tag):
        self.styles = set()

    def handle_data(self, data):
        self.letters += [(letter, self.styles) for letter in data]


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.text('a <>&;"🐝ب', max_size=20), st.lists(st.tuples(*[st.integers(0, 22)] * 2), max_size=5)
)
def test_every_character_stays_itself_and_has_the_strokes_that_cover_it(text, ends):
    strokes = [Stroke(Span(*sorted(two)), f"s{number}") for number, two in enumerate(ends)]
    expected = [
        (letter, {stroke.style for stroke in strokes if stroke.span.start <= at < stroke.span.end})
        for at, letter in enumerate(text)
    ]
    assert Letters(paint(text, Span(0, len(text)), strokes)).letters == expected


def test_a_hard_wrapped_line_does_not_end_its_paragraph():
    wrapped = "Nobody had measured the river since the mill closed, so\nwe waded in.\n"
    assert paragraphs(f"Title\n{wrapped}Next", []) == f"<p>Title\n</p><p>{wrapped}</p><p>Next</p>"


def test_chinese_lines_of_twenty_characters_are_hard_wraps_too():
    wrapped = "河" * 20 + "\n" + "水" * 24 + "。\n"
    assert paragraphs(f"题目\n{wrapped}完", []) == f"<p>题目\n</p><p>{wrapped}</p><p>完</p>"


def test_each_paragraph_runs_the_way_of_most_of_its_letters():
    html = paragraphs("PDF هو نوع من الملفات.\nThe word كتاب means a book.", [])
    assert html.startswith('<p dir="rtl">PDF') and "<p>The word" in html
