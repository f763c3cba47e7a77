"""Plain text and Markdown, which are kept exactly as they are."""

import re

from corpora.documents import Document, Footnote
from corpora.spans import Span

_HEADING = re.compile(r"^#{1,6} +\S[^\n]{0,200}$|^\S[^\n]{0,100}(?=\n(?:={3,}|-{3,}) *$)", re.M)
_QUOTE = re.compile(r"^ {0,3}>[^\n]*(?:\n {0,3}>[^\n]*)*", re.M)
_NOTE = re.compile(r"^\[\^([^\]\s]{1,40})\]: *(\S[^\n]*(?:\n+(?: {4}|\t)[^\n]+)*)", re.M)
_NOTE_MARK = re.compile(r"\[\^([^\]\s]{1,40})\](?!:)")


def read(text: str, name: str) -> Document:
    is_markdown = name.lower().endswith((".md", ".markdown")) or text.startswith(("# ", "## "))
    if not is_markdown:
        return Document(name, text, name)
    headings, quotes = (
        tuple(Span(*match.span()) for match in pattern.finditer(text))
        for pattern in (_HEADING, _QUOTE)
    )
    notes = {note[1]: Span(*note.span(2)) for note in _NOTE.finditer(text)}
    marks = (mark for mark in _NOTE_MARK.finditer(text) if mark[1] in notes)
    footnotes = tuple(Footnote(notes[mark[1]], mark.start()) for mark in marks)
    return Document(name, text, name, headings=headings, block_quotes=quotes, footnotes=footnotes)
