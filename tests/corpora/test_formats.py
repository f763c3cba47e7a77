import shutil

import pytest

from corpora.errors import UnreadableError
from corpora.formats import doc, docx, html, odt, pdf, plain, rtf, tex
from corpora.formats.readers import reader_of

TITLE = "Life on the Estuary"
QUOTATION = (
    "The river does not hurry, and it does not rest, and those who live beside it learn in the "
    "end to do neither, but to go out when the water allows and to come home before it turns "
    "against them, as their parents did."
)
NOTE = "The tables are printed by the harbour office."
BODY = [
    f"In year {year} the first officers of the little port found that a well-kept channel was "
    "difficult to afford, and the fishing families, who had always trusted the tide more than the "
    "council, went on mending their nets on the shingle while the café stayed shut. "
    * 2
    + f"So ended year {year}."
    for year in range(1, 15)
]
WHITE = '<w:color w:val="FFFFFF"/>'
EXPECTED = [
    TITLE,
    "Tides rule the working day.",
    NOTE,
    QUOTATION,
    "White letters stand between these words.",
    "Light on dark can be read.",
    *BODY,
]


def marked(document, spans):
    return [span.of(document.text) for span in spans]


def notes(document):
    """Each footnote, after the word that its mark follows."""
    text = document.text
    return [(text[: note.anchor].split()[-1], note.span.of(text)) for note in document.footnotes]


@pytest.fixture(scope="module")
def essay(make):
    p, run = make.p, make.run
    spaced = '<w:spacing w:after="160"/>'
    mark = '<w:r><w:rPr><w:vertAlign w:val="superscript"/></w:rPr>{}</w:r>'
    body = [
        p(TITLE, '<w:pStyle w:val="H1"/>'),
        p(
            run("Tides rule the working day.")
            + mark.format('<w:footnoteReference w:id="2"/>')
            + run(" Padding in white.", WHITE)
            + run(" Tiny padding.", '<w:sz w:val="4"/>'),
            spaced,
        ),
        p(QUOTATION, spaced + '<w:ind w:left="720" w:right="720"/>'),
        p(run("x", WHITE).join(map(run, EXPECTED[4].split())), spaced),
        p(run(EXPECTED[5], WHITE), '<w:shd w:val="clear" w:fill="203060"/>' + spaced),
        *(p(text, spaced) for text in BODY),
        '<w:sectPr><w:headerReference w:type="default" r:id="header"/></w:sectPr>',
    ]
    note = p(mark.format("<w:footnoteRef/>") + run(NOTE, '<w:sz w:val="20"/>'))
    return make.docx(
        "".join(body),
        styles='<w:docDefaults><w:rPrDefault><w:rPr><w:sz w:val="24"/></w:rPr></w:rPrDefault>'
        '</w:docDefaults><w:style w:type="paragraph" w:styleId="H1"><w:name w:val="heading 1"/>'
        '<w:pPr><w:outlineLvl w:val="0"/></w:pPr><w:rPr><w:sz w:val="32"/></w:rPr></w:style>',
        footnotes=f'<w:footnote w:id="2">{note}</w:footnote>',
        header=p(run("Estuary ") + f'<w:fldSimple w:instr="PAGE">{run("1")}</w:fldSimple>'),
    )


@pytest.fixture(scope="module")
def saved_as(essay, convert, tmp_path_factory):
    folder = tmp_path_factory.mktemp("saved")
    (folder / "essay.docx").write_bytes(essay)

    def saved_as(suffix):
        path = folder / f"essay.{suffix}"
        if not path.exists():
            convert(folder / "essay.docx", suffix)
        return path.read_bytes()

    return saved_as


@pytest.mark.parametrize("suffix", ["docx", "odt", "fodt", "rtf", "pdf", "doc"])
def test_one_essay_reads_the_same_in_every_format(saved_as, suffix):
    data = saved_as(suffix)
    document = odt.read(data.decode()) if suffix == "fodt" else reader_of(suffix)(data)
    assert document.text.split("\n\n") == EXPECTED
    assert marked(document, document.headings) == [TITLE]
    assert marked(document, document.block_quotes) == [QUOTATION]
    assert notes(document) == [("day.", NOTE)]
    (hidden,) = document.disguises
    assert hidden.kind == "hidden text"
    assert hidden.example == "Padding in white. Tiny padding. x x x x x"


def test_the_essay_as_a_web_page_has_its_footnote_last(saved_as):
    document = html.read(saved_as("html").decode())
    assert document.text.split("\n\n") == [text for text in EXPECTED if text != NOTE] + [NOTE]
    assert notes(document) == [("day.", NOTE)]


@pytest.mark.parametrize(
    "page",
    [
        '<p>Tides<a href="#_ftn1" name="_ftnref1"><span>[1]</span></a> turn.</p><div><hr>'
        '<div id=ftn1><p><a href="#_ftnref1" name="_ftn1">[1]</a> Lee.</p><p>Also Ng.</p></div>',
        '<p>Tides<a href="#fn1" id="ref1"><sup>1</sup></a> turn.</p><h2 id=c>C</h2>'
        '<ol><li id="fn1"><p>Lee.</p><p>Also Ng.</p></li></ol>',
    ],
)
def test_a_web_pages_footnote_is_what_a_mark_links_to(page):
    document = html.read(f'<p>Contents <a href="#c">2</a></p>{page}<p>The end.')
    assert notes(document) == [("Tides", "Lee.\n\nAlso Ng.")]


def test_marks_are_placed_whatever_is_tidied_before_them(make):
    mark = '<w:r><w:footnoteReference w:id="{}"/></w:r>'.format
    runs = make.run("  The ﬁrst  ") + mark(1) + make.run("x", WHITE) + make.run(" next") + mark(2)
    footnotes = (
        f'<w:footnote w:id="1">{make.p("One.")}{make.p("More.")}</w:footnote>'
        f'<w:footnote w:id="2">{make.p("Two.")}</w:footnote>'
    )
    document = docx.read(make.docx(make.p(runs), footnotes=footnotes))
    assert notes(document) == [("first", "One.\n\nMore."), ("next", "Two.")]


def test_markdown_footnotes_are_marked():
    document = plain.read("Tides[^a] turn.[^none]\n\n[^a]: Lee, p. 4.\n", "essay.md")
    assert notes(document) == [("Tides", "Lee, p. 4.")]


def test_an_old_word_file_falls_back_on_antiword_and_then_on_advice(saved_as, monkeypatch):
    data = saved_as("doc")
    monkeypatch.setattr(doc, "_LIBREOFFICE", ())
    if shutil.which("antiword"):
        assert BODY[0] in doc.read(data).text
    monkeypatch.setenv("PATH", "")
    with pytest.raises(UnreadableError, match="install LibreOffice or antiword"):
        doc.read(data)


def test_docx_keeps_insertions_and_text_boxes_but_not_deletions_or_field_codes(make):
    run = make.run
    box = f"<w:txbxContent>{make.p('In a box.')}</w:txbxContent>"
    runs = (
        f"{run('Kept')}<w:ins>{run(' and added')}</w:ins><w:moveFrom>{run(' moved')}</w:moveFrom>"
        "<w:del><w:r><w:delText>cut</w:delText></w:r></w:del>"
        "<w:r><w:instrText>ADDIN ZOTERO</w:instrText></w:r>"
        f"{run(' to')}{run('z', '<w:vanish/>')}{run('gether.')}"
        f"<w:r><w:Choice>{box}</w:Choice><w:Fallback>{box}</w:Fallback></w:r>"
    )
    assert docx.read(make.docx(make.p(runs))).text == "Kept and added together.\n\nIn a box."


def test_docx_text_hidden_by_a_style_is_left_out(make):
    styles = (
        f'<w:style w:styleId="Base"><w:rPr>{WHITE}</w:rPr></w:style>'
        '<w:style w:styleId="Ghost"><w:basedOn w:val="Base"/></w:style>'
    )
    body = make.p(make.run("Seen.") + make.run("Unseen.", '<w:rStyle w:val="Ghost"/>'))
    document = docx.read(make.docx(body, styles=styles))
    assert (document.text, document.disguises[0].example) == ("Seen.", "Unseen.")


def test_an_essay_that_is_indented_or_styled_as_a_heading_throughout_is_still_body(make):
    styles = '<w:style w:styleId="H"><w:name w:val="heading 1"/></w:style>'
    body = "".join(make.p(text, '<w:pStyle w:val="H"/><w:ind w:left="900"/>') for text in BODY)
    document = docx.read(make.docx(body, styles=styles))
    assert document.headings == document.block_quotes == ()


def test_docx_shows_the_files_that_are_set_into_it(make):
    files = {
        "a.html": "<p>From a page.<span hidden>Unseen.</span>",
        "b.mht": "MIME-Version: 1.0\nContent-Type: text/html; charset=utf-8\n"
        "Content-Transfer-Encoding: quoted-printable\n\n<p>From an arch=\nive, caf=C3=A9.",
        "c.rtf": r"{\rtf1 From rich text.}",
        "d.txt": "From plain text.".encode("utf-16"),
        "e.docx": make.docx(make.p("From Word.")),
        "f.bin": make.pdf(make.lines("Not shown in place.")),
    }
    chunks = "".join(f'<w:altChunk r:id="{name}"/>' for name in [*files, "a.html"])
    document = docx.read(make.docx(make.p("First.") + chunks + make.p("Last."), files))
    assert document.text.split("\n\n") == [
        *("First.", "From a page.", "From an archive, café.", "From rich text."),
        *("From plain text.", "From Word.", "Last."),
    ]
    assert document.disguises[0].example == "Unseen."
    assert document.unread_part == "a file that is embedded in it could not be read"


def test_the_marks_that_word_leaves_for_a_web_form_are_no_disguise(make):
    run, hidden = make.run, "<w:vanish/>"
    body = make.p(run("Pasted.") + run("Top of Form", hidden))
    body += make.p(run("Início do formulário", hidden + '<w:sz w:val="16"/>'))
    document = docx.read(make.docx(body))
    assert (document.text, document.disguises) == ("Pasted.", ())
    assert docx.read(make.docx(body + make.p(run("Top of Form padding", hidden)))).disguises


def test_an_encrypted_odt_is_refused(make):
    manifest = "<manifest><file-entry><encryption-data/></file-entry></manifest>"
    with pytest.raises(UnreadableError, match="password-protected"):
        odt.read(make.zip({"META-INF/manifest.xml": manifest, "content.xml": b"\x93\x01"}))


def test_rtf_decodes_by_font_and_skips_what_is_not_text():
    data = (
        rb"{\rtf1\ansi{\fonttbl{\f0\fcharset0 A;}{\f1\fcharset204 B;}}{\header Head}"
        rb"caf\'e9 {\f1 \'e4\'e0} \u8364?5 \u-10179?\u-8704? {\deleted cut }{\v unseen }"
        rb"{\field{\*\fldinst HYPERLINK x}{\fldrslt link}}{\pict\bin2 }}} \{end\}\par Next}"
    )
    assert rtf.read(data).text == "café да €5 😀 link {end}\n\nNext"


def test_an_rtf_star_drops_a_group_only_when_it_opens_it():
    data = rb"{\rtf1 One {\i\*\cs16 two} {\*\cs16\b three} {\b\*\new four}{\*\new no}.}"
    assert rtf.read(data).text == "One two three four."


@pytest.mark.parametrize(
    ("style", "is_seen"),
    [
        ("color: #000; background-color: rgba(0, 0, 0, 0)", True),
        ("color: #000; background: #00000000 none repeat scroll 0% 0%", True),
        ("color: rgb(13, 13, 13); background: rgba(0, 0, 0, 0.05)", True),
        ("color: #fff; background: rgba(0, 0, 0, 0.8)", True),
        ("color: #fff; background-image: url(night.png); background-color: #fff", True),
        ("color: transparent; background: linear-gradient(red, blue); background-clip: text", True),
        ("color: #fff; background-color: rgba(0, 0, 0, 0)", False),
        ("color: #fff; background: transparent", False),
        ("color: rgba(0, 0, 0, 0)", False),
    ],
)
def test_html_colours_are_laid_over_what_is_behind_them(style, is_seen):
    document = html.read(f'<p>One <span style="{style}">two</span></p>')
    assert (document.text, bool(document.disguises)) == ("One" + " two" * is_seen, not is_seen)


@pytest.mark.parametrize(
    ("source", "text"),
    [
        (r"At \url{http://a.org/b%20c#d~e} now.", "At http://a.org/b%20c#d~e now."),
        (r"At \href{http://a.org/%20$}{the 5\% page} now. % \url{", "At the 5% page now."),
        (r"Type \verb|50%| or \lstinline{a%b} now.", "Type 50% or a%b now."),
        ("A\\begin{lstlisting}\nprintf('%d {$');\n\\end{lstlisting}B", "A B"),
        ("It cost $5 then.\n\nNow $x$ more.", "It cost $5 then.\n\nNow more."),
        ("One\n% \\end{document}\ntwo \\iffalse no \\fi three.", "One two three."),
    ],
)
def test_latex_special_characters_swallow_no_prose(source, text):
    assert tex.read(source).text == text


def test_html_gives_what_a_browser_shows():
    document = html.read(
        "<title>Tab</title><style>.a{color:#fff} .b{background:navy}</style><h1>Tides</h1>"
        "<p>Fish &amp;\n chips<span class=a>x</span>today<script>code()</script>"
        '<p>On<i style="display:none">z</i>ce<br><br><span class="a b">light on dark</span>'
        "<blockquote><p>Said before.</blockquote><p hidden>Unseen."
    )
    assert document.text == "Tides\n\nFish & chips today\n\nOnce\n\nlight on dark\n\nSaid before."
    assert marked(document, document.headings + document.block_quotes) == ["Tides", "Said before."]
    assert document.disguises[0].example == "x z Unseen."


def test_latex_gives_its_prose():
    document = tex.read(
        "\\documentclass{article}\n\\usepackage{x}\n\\begin{document}\n\\section*{Tides}\n"
        "The caf\\'e is \\emph{shut}\\footnote{On Mondays.} 50\\% of % a comment\n"
        "the time $x^2$ \\cite{lee}.\n\\begin{quote}\n``Never,'' he said.\n\\end{quote}\n"
        "See \\href{a}{the page}.\n\\end{document}\nnotes to self"
    )
    assert document.text.split("\n\n") == [
        "Tides",
        "The café is shut 50% of the time [lee].",
        "On Mondays.",
        "“Never,” he said.",
        "See the page.",
    ]
    assert marked(document, document.headings) == ["Tides"]
    assert marked(document, document.block_quotes) == ["“Never,” he said."]
    assert notes(document) == [("shut", "On Mondays.")]


def test_pdf_mends_the_typesetters_hyphens_and_keeps_the_writers(make):
    page = make.lines("The office gave infor-", "mation about the long-", "term plan for boats.")
    assert pdf.read(make.pdf(page)).text == (
        "The office gave information about the long-term plan for boats."
    )


def test_a_pdf_paragraph_runs_across_pages_without_their_heads_and_numbers(make):
    def page(number, *body):
        head, foot = make.lines("Harbour Notes", y=730), make.lines(f"- {number} -", y=40)
        return head + make.lines(*body, y=690) + foot

    first = page(1, "The boats went out at dawn", "and they stayed out on the")
    document = pdf.read(make.pdf(first, "", page(3, "water until it was night.")))
    assert document.text == (
        "The boats went out at dawn and they stayed out on the water until it was night."
    )
    assert document.page_starts == (0, *[document.text.index("water")] * 2)


def test_pdf_columns_are_read_one_after_the_other(make):
    left = ["The boats went out at", "dawn and stayed out a", "long while, until the"]
    right = ["light had gone and so", "had the wind, and the", "crews had to row back."]
    document = pdf.read(make.pdf(make.lines(*left) + make.lines(*right, x=250)))
    assert document.text == " ".join(left + right)


def test_unpainted_pdf_text_is_hidden_unless_it_is_the_text_of_a_scan(make, without_ocr):
    picture = "q 612 0 0 792 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q "
    words = "The boats went out at dawn and stayed out until the light had gone."
    unpainted = "3 Tr " + make.lines(words, y=600)
    assert pdf.read(make.pdf(make.lines("Seen.") + unpainted)).text == "Seen."
    assert pdf.read(make.pdf(picture + unpainted)).text == words
    assert pdf.read(make.pdf(picture + unpainted)).unread_part == ""
    assert "scanned" in pdf.read(make.pdf(picture + make.lines("By phone", y=20))).unread_part


def test_a_pdf_whose_letters_cannot_be_told_says_on_which_pages(make, without_ocr):
    garbled, gappy = r"\003\004\005\006 \016\017\020\021", r"b\001ats g\001 h\001me s\001on"
    document = pdf.read(make.pdf(*map(make.lines, ["Seen.", garbled, gappy])))
    assert document.text == "Seen.\n\nbats g hme son"
    assert document.unread_part == "fonts do not say which letters they draw on pages 2-3"
