"""Plain text and Markdown, which are kept exactly as they are."""

import re

from corpora.documents import Document
from corpora.spans import Span

_HEADING = re.compile(r"^#{1,6} +\S[^\n]{0,200}$|^\S[^\n]{0,100}(?=\n(?:={3,}|-{3,}) *$)", re.M)
_QUOTE = re.compile(r"^ {0,3}>[^\n]*(?:\n {0,3}>[^\n]*)*", re.M)


def read(text: str, name: str) -> Document:
    is_markdown = name.lower().endswith((".md", ".markdown")) or text.startswith(("# ", "## "))
    if not is_markdown:
        return Document(name, text, name)
    headings, quotes = (
        tuple(Span(*match.span()) for match in pattern.finditer(text))
        for pattern in (_HEADING, _QUOTE)
    )
    return Document(name, text, name, headings=headings, block_quotes=quotes)
