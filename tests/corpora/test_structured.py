"""Files whose prose lies among markup, and files that hold no prose."""

import io
import json
import re
import zipfile

import pytest

from corpora.collection import collect
from corpora.formats import docx, mhtml, notebook, odt, pptx
from corpora.reading import read_document, read_entries
from corpora.walking import Entry

PROSE = "The boats went out at dawn, and the café stayed shut until they came home."
WORD_2003 = f"""<?xml version="1.0"?><?mso-application progid="Word.Document"?>
<w:wordDocument xmlns:w="http://schemas.microsoft.com/office/word/2003/wordml" xmlns:o="o">
<o:DocumentProperties><o:Author>Ann</o:Author></o:DocumentProperties>
<w:styles><w:style w:styleId="G"><w:rPr><w:color w:val="FFFFFF"/></w:rPr></w:style></w:styles>
<w:body><o:sect><w:p><w:r><w:t>{PROSE}</w:t></w:r>
<w:r><w:footnote><w:p><w:r><w:t>A note.</w:t></w:r></w:p></w:footnote></w:r>
<w:r><w:rPr><w:rStyle w:val="G"/></w:rPr><w:t>white</w:t></w:r>
<o:annotation w:type="Word.Comment"><w:p><w:r><w:t>A comment.</w:t></w:r></w:p></o:annotation></w:p>
<w:sectPr><w:hdr><w:p><w:r><w:t>A header.</w:t></w:r></w:p></w:hdr></w:sectPr></o:sect></w:body>
</w:wordDocument>"""
ARCHIVE = b"""From: <Saved by Blink>
Subject: Essay
MIME-Version: 1.0
Content-Type: multipart/related;
\ttype="text/html"; boundary="cut"

--cut
Content-Type: text/html; charset="windows-1252"
Content-Transfer-Encoding: quoted-printable

<link rel=3D"stylesheet" href=3D"cid:1"><p>The boats went out at dawn, and the caf=E9 st=
ayed shut until they came home.<i class=3Dw>white</i>
--cut
Content-Type: text/css
Content-Location: cid:1

.w { color: white }
--cut--
""".replace(b"\n", b"\r\n")


def jupyter(*cells):
    rows = [
        {"cell_type": kind, "source": source.splitlines(True), "outputs": [{"text": "Printed."}]}
        for kind, source in cells
    ]
    return json.dumps({"cells": rows, "metadata": {"kernelspec": {"name": "py"}}, "nbformat": 4})


def flattened(package):
    """As Word and PowerPoint save a package in one XML file."""
    with zipfile.ZipFile(io.BytesIO(package)) as archive:
        names = [name for name in archive.namelist() if name.endswith(("xml", "rels"))]
        parts = {name: re.sub(r"<\?.*?\?>", "", archive.read(name).decode()) for name in names}
    rows = "".join(
        f'<pkg:part pkg:name="/{name}"><pkg:xmlData>{xml}</pkg:xmlData></pkg:part>'
        for name, xml in parts.items()
    )
    namespace = "http://schemas.microsoft.com/office/2006/xmlPackage"
    return f'<?xml version="1.0"?><pkg:package xmlns:pkg="{namespace}">{rows}</pkg:package>'


def test_prose_is_found_in_every_wrapping_whatever_the_name(make, write, tmp_path):
    write("a", jupyter(("markdown", PROSE), ("code", "x = 1")))
    write("b", flattened(make.docx(make.p(PROSE))).encode("utf-16"))
    write("c.doc", ARCHIVE)
    write("d.txt", f"---\ntitle: Boats\n---\n```{{r}}\nplot(x)\n```\n\n{PROSE}\n")
    write("e", WORD_2003)
    write("f", ARCHIVE.decode().replace("\r\n", " \r").encode("utf-16"))
    documents, _ = collect(tmp_path, jobs=1)
    assert [document.text.partition("\n")[0] for document in documents] == [PROSE] * 6


def test_word_2003_xml_keeps_notes_but_not_comments_headers_or_white_text():
    document = docx.read(WORD_2003)
    assert document.text == f"{PROSE}\n\nA note."
    assert [note.anchor for note in document.footnotes] == [len(PROSE)]
    assert document.disguises[0].example == "white"


def test_a_web_archive_is_styled_by_the_sheets_that_it_holds():
    document = mhtml.read(ARCHIVE)
    assert (document.text, document.disguises[0].example) == (PROSE, "white")


def test_a_notebook_gives_its_prose_as_it_is_shown():
    text = "# Boats\n\nIt cost $5, or $6 *with* $x^2$ [tax](http://a.org).\n![](attachment:a.png)"
    document = notebook.read(jupyter(("markdown", text), ("code", "x = 1")))
    assert document.text == "Boats\n\nIt cost $5, or $6 with tax."
    assert (len(document.headings), document.unread_part) == (1, "")
    mostly_code = notebook.read(jupyter(("markdown", PROSE), ("code", "x = 1\n" * 50)))
    assert (mostly_code.text, mostly_code.unread_part[:11]) == (PROSE, "mostly code")


def test_slides_give_their_text_and_notes_in_order(write, convert):
    def box(kind, text):
        style = 'presentation:style-name="P"' if kind == "title" else 'draw:style-name="G"'
        return (
            f'<draw:frame {style} presentation:class="{kind}" svg:width="20cm">'
            f"<draw:text-box><text:p>{text}</text:p></draw:text-box></draw:frame>"
        )

    spaces = {"draw": "drawing", "svg": "svg-compatible", "fo": "xsl-fo-compatible"}
    spaces |= {name: name for name in ("office", "text", "style", "presentation")}
    declared = " ".join(
        f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for prefix, name in spaces.items()
    )
    white = '<text:span text:style-name="W">white</text:span>'
    source = (
        f'<?xml version="1.0"?><office:document {declared} '
        'office:mimetype="application/vnd.oasis.opendocument.presentation">'
        '<office:automatic-styles><style:style style:name="W" style:family="text">'
        '<style:text-properties fo:color="#ffffff"/></style:style>'
        '<style:style style:name="G" style:family="graphic">'
        '<style:graphic-properties draw:fill="none"/></style:style></office:automatic-styles>'
        f"<office:body><office:presentation><draw:page>{box('title', 'Boats')}"
        f"<presentation:notes>{box('notes', 'Say it slowly.')}</presentation:notes></draw:page>"
        f"<draw:page>{box('outline', PROSE + white)}</draw:page>"
        "</office:presentation></office:body></office:document>"
    )
    saved = convert(write("talk.fodp", source), "pptx")
    if not saved.exists():
        pytest.skip("LibreOffice Impress is not installed")
    text = f"Boats\n\nSay it slowly.\n\n{PROSE}"
    assert odt.read(source).text.removesuffix("white") == text
    for document in (read_document(saved), pptx.read(flattened(saved.read_bytes()))):
        assert (document.text, document.page_starts) == (text, (0, text.index(PROSE)))
        assert [span.of(text) for span in document.headings] == ["Boats"]
        assert document.disguises[0].example == "white"


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("a.gdoc", '{"":"Do not edit","doc_id":"1aB","email":"a@b.org"}', "only a link"),
        ("a", '{"url": "https://docs.google.com/open?id=1aB"}', "only a link"),
        ("a", "[InternetShortcut]\r\nURL=https://example.org/a\r\n", "only a link"),
        ("a", "<plist><dict><key>URL</key><string>a</string></dict></plist>", "only a link"),
        (
            "a_1_link.html",
            '<html><meta http-equiv="Refresh" content="0; url=https://example.org">'
            "<h1>Ensayo: Ana</h1><p>Esta entrega era una URL y te llevamos a ella ahora.",
            "only a link",
        ),
        ("a.html", '<p>My essay</p><iframe src="https://example.org"></iframe>', "another page"),
        ("a.txt", "Hello, here is my essay: docs.google.com/document/d/1aB. Thanks!", "a link"),
        ("a.txt", "ann lee", "only a name"),
        ("a.txt", "Ann Lee, Jr.\nENG 101\nProf. van Dyk\n4 March 2025\nThe Tides", "only a name"),
        ("a.txt", "姓名：李伟\n学号：2025001", "only a name"),
        ("a.ipynb", jupyter(("code", "x = 1")), "mostly code"),
        ("a.ipynb", jupyter(("markdown", PROSE))[:-30], "corrupt"),
        ("a.txt", json.dumps([{"answer": PROSE}]), "structured data"),
        ("a.txt", f'<?xml version="1.0"?><answers><a>{PROSE}</a></answers>', "XML data"),
        ("a", '<svg xmlns="http://www.w3.org/2000/svg"><text>A chart</text></svg>', "XML data"),
        ("a.csv", f"name,answer\nAnn,{PROSE}\n", "a table"),
        ("a.txt", "@book{lee2019,\n  title = {Tides}}", "references"),
        ("a.cls", "\\NeedsTeXFormat{LaTeX2e}", "LaTeX"),
        ("a", f"To: a@b.org\nContent-Type: text/plain\n\n{PROSE}", "e-mail"),
    ],
    ids=lambda value: value[:12],
)
def test_a_file_without_prose_is_listed_with_the_reason(name, content, reason):
    (outcome,) = read_entries([Entry(name, content.encode())], jobs=1)
    assert isinstance(outcome, Exception)
    assert reason in str(outcome)


@pytest.mark.parametrize(
    "text",
    [
        "Mitochondria make energy.",
        "an old pond\na frog jumps in\nthe sound of water",
        "THE BOATS WENT OUT AT DAWN AND THE CAFE STAYED SHUT UNTIL THEY CAME HOME",
        "船在黎明时出海，咖啡馆一直关到他们回来",
        f"Name: Ann Lee\nDate: 4 March\n\n{PROSE}",
        f"{PROSE} {PROSE} See https://example.org/boats.",
        f'{{"a": 1}} is an object. {PROSE}',
        f"[1] {PROSE} [2]",
    ],
)
def test_a_short_answer_is_still_read(text):
    (document,) = read_entries([Entry("essay.txt", text.encode())], jobs=1)
    assert (document.text, document.unread_part) == (text, "")


def test_a_name_that_is_asked_for_alone_is_shown_as_not_checked(write):
    document = read_document(write("essay.txt", "Ann Lee"))
    assert (document.text, document.unread_part[:11]) == ("Ann Lee", "not checked")
