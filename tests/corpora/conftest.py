import io
import shutil
import subprocess
import zipfile
from types import SimpleNamespace

import pytest

WORD = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
PACKAGE = "http://schemas.openxmlformats.org/package/2006"
COURIER = "/Subtype/Type1/BaseFont/Courier"
CONTENT = "application/vnd.openxmlformats-officedocument.wordprocessingml"


def zip_of(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items() if isinstance(members, dict) else members:
            archive.writestr(name, content)
    return buffer.getvalue()


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(runs, properties=""):
    return f"<w:p><w:pPr>{properties}</w:pPr>{runs if '<w:' in runs else run(runs)}</w:p>"


def docx(body, files=None, **parts):
    """A Word file. The parts are styles, footnotes, header and footer. A file's name is its id."""
    files = files or {}
    roots = {"header": "hdr", "footer": "ftr"}

    def relations(targets):
        rows = "".join(
            f'<Relationship Id="{kind}" Type="{OFFICE}/{kind}" Target="{target}"/>'
            for kind, target in targets.items()
        )
        return f'<Relationships xmlns="{PACKAGE}/relationships">{rows}</Relationships>'

    types = "".join(
        f'<Override PartName="/word/{name}.xml" ContentType="{CONTENT}.{kind}+xml"/>'
        for name, kind in [("document", "document.main"), *zip(parts, parts, strict=True)]
    )
    members = {
        "[Content_Types].xml": f'<Types xmlns="{PACKAGE}/content-types"><Default Extension="rels" '
        f'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>{types}</Types>',
        "_rels/.rels": relations({"officeDocument": "word/document.xml"}),
        "word/_rels/document.xml.rels": relations(
            {name: f"{name}.xml" for name in parts} | {name: name for name in files}
        ),
        **{f"word/{name}": content for name, content in files.items()},
        "word/document.xml": f'<w:document {WORD} xmlns:r="{OFFICE}"><w:body>{body}</w:body>'
        "</w:document>",
    }
    for name, xml in parts.items():
        root = roots.get(name, name)
        members[f"word/{name}.xml"] = f"<w:{root} {WORD}>{xml}</w:{root}>"
    return zip_of(members)


def pdf(*pages, entries="", extra=(), catalog="", font=COURIER):
    """A PDF from the drawing instructions of each page, whose font is /F.

    Each page gets the `entries`. The `extra` objects are numbered on from 3 + 2 * len(pages).
    """
    font = f"<</Font<</F<</Type/Font{font}>>>>>>"
    kids = " ".join(f"{3 + 2 * number} 0 R" for number in range(len(pages)))
    objects = [f"<</Type/Catalog/Pages 2 0 R{catalog}>>"]
    objects += [f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    for drawing in pages:
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources{font}{entries}"
            f"/Contents {len(objects) + 2} 0 R>>",
            f"<</Length {len(drawing)}>>stream\n{drawing}\nendstream",
        ]
    objects += extra
    text, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, content in enumerate(objects, start=1):
        table += f"{len(text):010} 00000 n \n"
        text += f"{number} 0 obj\n{content}\nendobj\n"
    trailer = f"trailer<</Size {len(objects) + 1}/Root 1 0 R>>\nstartxref\n{len(text)}\n%%EOF"
    return (text + table + trailer).encode("latin-1")


def lines(*texts, x=72, y=700):
    return "".join(
        f"BT /F 12 Tf {x} {y - 14 * n} Td ({text}) Tj ET " for n, text in enumerate(texts)
    )


@pytest.fixture(scope="session")
def make():
    """Builders of small files."""
    return SimpleNamespace(zip=zip_of, docx=docx, p=paragraph, run=run, pdf=pdf, lines=lines)


@pytest.fixture(scope="session")
def convert(tmp_path_factory):
    """Has LibreOffice save a file in another format."""
    profile = f"-env:UserInstallation={tmp_path_factory.mktemp('profile').as_uri()}"

    def convert(path, kind):
        if not shutil.which("soffice"):
            pytest.skip("LibreOffice is not installed")
        command = ["soffice", profile, "--headless", "--convert-to", kind, path.name]
        subprocess.run(command, cwd=path.parent, capture_output=True, check=True)
        return path.with_suffix("." + kind.partition(":")[0])

    return convert


@pytest.fixture
def without_ocr(monkeypatch):
    monkeypatch.setattr("corpora.formats.ocr.is_installed", lambda: False)


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write
