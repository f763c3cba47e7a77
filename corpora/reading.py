"""Files in, documents out. Plain text is read on the spot, every other format in a worker."""

import os
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path

from corpora import limits
from corpora.decoding import check_length, decode, normalise
from corpora.disguises import find_disguises
from corpora.documents import Document
from corpora.errors import UnreadableError, input_error
from corpora.formats import ocr, plain
from corpora.formats.detection import Format, binary_format, markup_format
from corpora.formats.readers import reader_of
from corpora.formats.stubs import why_stub
from corpora.receipts import read_receipt
from corpora.walking import Entry, disk_name, read_bytes
from corpora.workers import ReaderPool

Outcome = Document | UnreadableError


def read_document(path: str | os.PathLike[str]) -> Document:
    file = Path(path)
    try:
        (outcome,) = _read_all([Entry(disk_name(file), read_bytes(file))], jobs=1)
    except UnreadableError as reason:
        outcome = reason
    if isinstance(outcome, UnreadableError):
        raise input_error(file, outcome)
    return replace(outcome, unread_part=outcome.unread_part or why_stub(outcome.text))


def read_entries(entries: Iterable[Entry], jobs: int | None) -> list[Outcome]:
    """For each entry, in order, its document or the reason why it has none."""
    return [_unless_stub(outcome) for outcome in _read_all(entries, jobs)]


def _unless_stub(outcome: Outcome) -> Outcome:
    """A share of 0% would clear work that was never seen."""
    if isinstance(outcome, Document) and (reason := why_stub(outcome.text)):
        return UnreadableError(outcome.unread_part or reason)
    return outcome


def _read_all(entries: Iterable[Entry], jobs: int | None) -> list[Outcome]:
    outcomes: dict[int, Outcome] = {}
    with ReaderPool[Document](jobs, limits.SECONDS_PER_FILE) as workers:
        for index, (name, content) in enumerate(entries):
            try:
                step = _start(name, content) if isinstance(content, bytes) else content
            except UnreadableError as reason:
                step = UnreadableError(*reason.args)  # the traceback would keep the bytes alive
            if callable(step):
                workers.submit(index, step)
            else:
                outcomes[index] = step
        outcomes |= workers.results()
    return [outcomes[index] for index in range(len(outcomes))]


def _start(name: str, data: bytes) -> Document | Callable[[], Document]:
    """The document, or the call that a worker is to make for it."""
    if kind := binary_format(data):
        if kind == "image" and not ocr.is_installed():
            raise UnreadableError(f"an image, not text ({ocr.ADVICE})")
        return partial(_read_format, kind, data, name)
    text = normalise(decode(data))
    if sum(map(text.count, "\0\ufffd")) > len(text) / 20:
        raise UnreadableError("binary data, not a document")
    if receipt := read_receipt(text, name):
        text = receipt.answer
        if not text:
            raise UnreadableError("empty: a Blackboard receipt with no typed answer")
    if kind := markup_format(text, "answer.html" if receipt else name):
        return partial(_read_format, kind, text, name)
    check_length(len(text))
    return _finish(plain.read(text, name))


def _read_format(kind: Format, content: bytes | str, name: str) -> Document:
    document = reader_of(kind)(content)
    return _finish(replace(document, name=name, submission=name))


def _finish(document: Document) -> Document:
    if not any(map(str.isalnum, document.text)):
        if document.unread_part:
            raise UnreadableError(document.unread_part)
        cause = "all its text is hidden" if document.disguises else "it holds no text"
        raise UnreadableError(f"empty: {cause}")
    if found := find_disguises(document.text):
        return replace(document, disguises=document.disguises + found)
    return document
