"""The reader of each format. The imports are spelt out, so that a bundler can follow them."""

from collections.abc import Callable
from types import ModuleType
from typing import Any

from corpora.documents import Document
from corpora.formats.detection import Format


def reader_of(kind: Format) -> Callable[[Any], Document]:
    reader: ModuleType
    match kind:
        case "doc":
            from corpora.formats import doc as reader
        case "docx":
            from corpora.formats import docx as reader
        case "html":
            from corpora.formats import html as reader
        case "image":
            from corpora.formats import image as reader
        case "mhtml":
            from corpora.formats import mhtml as reader
        case "notebook":
            from corpora.formats import notebook as reader
        case "odt":
            from corpora.formats import odt as reader
        case "pdf":
            from corpora.formats import pdf as reader
        case "pptx":
            from corpora.formats import pptx as reader
        case "rtf":
            from corpora.formats import rtf as reader
        case "tex":
            from corpora.formats import tex as reader
    read: Callable[[Any], Document] = reader.read
    return read
