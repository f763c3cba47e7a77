"""Word 97-2003, through LibreOffice or, failing that, antiword."""

import shutil
import struct
import subprocess
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from corpora.documents import Document
from corpora.errors import UnreadableError
from corpora.formats import docx
from corpora.formats.draft import Look, Paragraph, assemble

# LibreOffice's installers for macOS and Windows leave it off the PATH.
_LIBREOFFICE = (
    "soffice",
    "/Applications/LibreOffice.app/Contents/MacOS/soffice",
    r"C:\Program Files\LibreOffice\program\soffice.exe",
)
_SECTOR, _WORD_MAGIC, _ENCRYPTED = 512, b"\xec\xa5", 0x100


def read(data: bytes) -> Document:
    if _is_encrypted(data):
        raise UnreadableError("password-protected")
    libreoffice = next(filter(None, map(shutil.which, _LIBREOFFICE)), None)
    antiword = shutil.which("antiword")
    with TemporaryDirectory() as folder:
        file = Path(folder, "essay.doc")
        file.write_bytes(data)
        if libreoffice:  # which alone keeps headings, quotations and white text apart
            return _through_libreoffice(libreoffice, file)
        if antiword:
            return _through_antiword(antiword, file)
    raise UnreadableError("an old Word file: install LibreOffice or antiword, or save it as docx")


def _is_encrypted(data: bytes) -> bool:
    """The flag is in the header of the document's stream, which starts a sector."""
    for start in range(_SECTOR, len(data) - 12, _SECTOR):
        if data.startswith(_WORD_MAGIC, start):
            return bool(struct.unpack_from("<H", data, start + 10)[0] & _ENCRYPTED)
    return False


@cache
def _profile() -> TemporaryDirectory[str]:
    """Settings of our own keep LibreOffice clear of the user's open one, and of other workers."""
    return TemporaryDirectory(ignore_cleanup_errors=True)


def _through_libreoffice(program: str, file: Path) -> Document:
    profile = f"-env:UserInstallation={Path(_profile().name).as_uri()}"
    options = ["--headless", "--infilter=MS Word 97", "--convert-to", "docx:MS Word 2007 XML"]
    _run([program, profile, *options, "--outdir", str(file.parent), str(file)])
    converted = file.with_suffix(".docx")
    if not converted.exists():
        raise UnreadableError("corrupt: LibreOffice cannot open it")
    return docx.read(converted.read_bytes())


def _through_antiword(program: str, file: Path) -> Document:
    result = _run([program, "-m", "UTF-8.txt", "-w", "0", str(file)])
    if result.returncode:
        raise UnreadableError("antiword cannot open it: install LibreOffice, or save it as docx")
    text = result.stdout.decode(errors="replace").replace("[pic]", "")
    return assemble(Paragraph(runs=[(line, Look())]) for line in text.splitlines())


def _run(command: list[str]) -> subprocess.CompletedProcess[bytes]:
    return subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, check=False)
