"""Jupyter, R Markdown and Quarto notebooks: their prose, without code, output and metadata."""

import json
import re
from collections.abc import Iterator
from typing import Any

from markdown_it import MarkdownIt

from corpora.documents import Document
from corpora.errors import UnreadableError
from corpora.formats import html
from corpora.formats.draft import assemble

_FRONT_MATTER = re.compile(r"\A\s*--- *\n\w[\w-]*:.*?\n(?:---|\.\.\.) *(?:\n|\Z)", re.S)
_EQUATION = re.compile(
    r"\$\$[^$]{1,5000}\$\$|(?<![\\$\w])\$(?!\s)[^$\n]{1,300}(?<![\s\\])\$(?!\d)"
    r"|\\begin\{(\w+\*?)\}.{0,5000}?\\end\{\1\}",
    re.S,
)


def read(text: str) -> Document:
    cells = list(_cells(text)) if text.lstrip().startswith("{") else [("markdown", text)]
    code = sum(len(source) for kind, source in cells if kind == "code")
    markdown, paragraphs = MarkdownIt("commonmark").enable("table"), []
    for source in (source for kind, source in cells if kind != "code"):
        tokens = markdown.parse(_EQUATION.sub(" ", _FRONT_MATTER.sub("", source)))
        code += sum(len(token.content) for token in tokens if token.type == "fence")
        prose = [token for token in tokens if token.type != "fence"]
        paragraphs += html.paragraphs(markdown.renderer.render(prose, markdown.options, {}))
    is_mostly_code = code > sum(len(text) for one in paragraphs for text, _ in one.runs)
    return assemble(paragraphs, ["mostly code, which is not compared"] * is_mostly_code)


def _cells(text: str) -> Iterator[tuple[str, str]]:
    """Before version 4 of the format, cells lay in worksheets, and code was their "input"."""
    try:
        notebook: dict[str, Any] = json.loads(text, strict=False)
    except ValueError:
        raise UnreadableError("corrupt: damaged or cut short") from None
    for sheet in notebook.get("worksheets", [notebook]):
        for cell in sheet["cells"]:
            yield cell["cell_type"], "".join(cell.get("source") or cell.get("input") or "")
