import io
import socket

import pypdfium2
import pytest

from corpora import limits
from corpora.errors import InputError, UnreadableError
from corpora.formats import docx, image, ocr, odt, pdf
from corpora.reading import read_document

LINES = ["The boats went out at dawn and stayed", "on the water until the light had gone."]
TEXT = " ".join(LINES)
TYPED = [f"This is line {word} of the page that was typed," for word in ("one", "two", "three")]
PICTURE = "q 612 0 0 500 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q "
DRAWING = (
    '<w:r><w:drawing><w:inline><w:extent cx="5000000" cy="5000000"/>'
    '<w:blip r:embed="a.png"/></w:inline></w:drawing></w:r>'
)
needs_ocr = pytest.mark.skipif(not ocr.is_installed(), reason="the ocr extra is not installed")


@pytest.fixture
def scan(make, monkeypatch):
    """A picture of two lines of print. Small pictures keep the tests quick."""
    monkeypatch.setattr("corpora.formats.recognition._SEARCHED_SIDE", 480)
    monkeypatch.setattr(socket, "socket", None)
    page = pypdfium2.PdfDocument(make.pdf(make.lines(*LINES)))[0]
    return page.render(2, crop=(50, 560, 240, 20)).to_pil()


def saved(picture, kind, **options):
    file = io.BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


def test_without_ocr_scanned_pages_are_listed(make, without_ocr):
    stamped = PICTURE + make.lines(*TYPED[:2], y=100)
    figure = PICTURE.replace("612 0 0 500", "300 0 0 200") + make.lines(*TYPED * 4)
    document = pdf.read(make.pdf(make.lines(*TYPED), PICTURE, PICTURE, figure, "", stamped))
    assert document.text.startswith(TYPED[0])
    assert "pages 2-3, 6: not read (install OCR" in document.unread_part


def test_without_ocr_a_scanning_apps_stamps_are_no_text(make, without_ocr):
    document = pdf.read(make.pdf(*[PICTURE + make.lines("Scanned with my phone", y=20)] * 3))
    assert (document.text, document.unread_part[:7]) == ("", "scanned")


def test_without_ocr_a_picture_counts_if_it_outweighs_the_text(make, without_ocr):
    def unread(text):
        return docx.read(make.docx(make.p(text) + make.p(DRAWING), {"a.png": b"?"})).unread_part

    assert "picture 1: not read" in unread(TEXT)
    assert unread(TEXT * 30) == ""
    frame = '<frame width="15cm" height="15cm"><image href="a.png"/></frame>'
    content = f"<content><body><text><p>{TEXT}{frame}</p></text></body></content>"
    assert "picture 1: not read" in odt.read(make.zip({"content.xml": content})).unread_part


def test_without_ocr_an_image_gets_the_advice(write, without_ocr):
    with pytest.raises(InputError, match=r"an image, not text \(install OCR"):
        read_document(write("essay.jpg", b"\xff\xd8\xff\xe0"))


@needs_ocr
@pytest.mark.parametrize(("kind", "angle"), [("JPEG", 2), ("HEIF", 90), ("PNG", 180)])
def test_a_photograph_is_read_any_way_up(scan, kind, angle):
    pytest.importorskip("pillow_heif").register_heif_opener()
    data = saved(scan.rotate(angle, resample=2, expand=True, fillcolor="white"), kind)
    document = image.read(data)
    assert (document.text, document.unread_part) == (TEXT, "")


@needs_ocr
def test_scanned_pages_take_their_place_among_typed_ones_up_to_the_limit(make, scan, monkeypatch):
    monkeypatch.setattr(limits, "PICTURES", 1)
    whole = pypdfium2.PdfDocument(make.pdf(make.lines("Typed first.")))
    whole.import_pages(
        pypdfium2.PdfDocument(saved(scan, "PDF", save_all=True, append_images=[scan]))
    )
    whole.save(file := io.BytesIO())
    document = pdf.read(file.getvalue())
    assert document.text.startswith("Typed first.")
    assert document.text[document.page_starts[1] :] == TEXT
    assert document.unread_part.endswith("page 3: not read, as the limit is 1")


@needs_ocr
def test_a_picture_of_text_is_read_where_it_stands(make, scan):
    body = make.p("Before.") + make.p(DRAWING) + make.p("After.")
    document = docx.read(make.docx(body, {"a.png": saved(scan, "PNG")}))
    assert (document.text, document.page_starts) == (f"Before.\n\n{TEXT}\n\nAfter.", ())

    whole = pypdfium2.PdfDocument(make.pdf(make.lines(*TYPED)))
    page, picture = whole[0], pypdfium2.PdfImage.new(whole)
    picture.load_jpeg(io.BytesIO(saved(scan, "JPEG")))
    picture.set_matrix(pypdfium2.PdfMatrix().scale(600, 400))
    page.insert_obj(picture)
    page.gen_content()
    whole.save(file := io.BytesIO())
    assert pdf.read(file.getvalue()).text.split() == " ".join([*TYPED, TEXT]).split()


@needs_ocr
def test_writing_that_cannot_be_recognised_is_said_to_be_so(scan):
    mirrored = scan.transpose(0)
    with pytest.raises(UnreadableError, match="illegible"):
        image.read(saved(mirrored, "PNG"))
    with pytest.raises(UnreadableError, match="no printed text"):
        image.read(saved(scan.crop((0, 0, 30, 30)), "PNG"))
