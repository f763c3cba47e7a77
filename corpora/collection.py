"""Reads everything in a file, a folder or a zip, and says whose each file is."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath

from corpora.decoding import decode, normalise
from corpora.documents import Document, Origin, Unread
from corpora.errors import InputError, UnreadableError, input_error
from corpora.reading import read_entries
from corpora.receipts import Receipt, read_receipt
from corpora.students import RECEIPT_NAME, is_course_site_index, submissions
from corpora.walking import Entry, walk


def collect(
    path: str | os.PathLike[str],
    origin: Origin = "submission",
    jobs: int | None = None,
    on_file: Callable[[int], None] = lambda count: None,
) -> tuple[list[Document], list[Unread]]:
    """The documents and the files that could not be read, each in order of name.

    Raises InputError only if `path` itself is missing, or is a zip that cannot be used.
    """
    names: list[str] = []
    receipts: dict[str, Receipt] = {}

    def noting(entries: Iterable[Entry]) -> Iterator[Entry]:
        for entry in entries:
            names.append(entry.name)
            on_file(len(names))
            if receipt := _receipt(entry):
                receipts[entry.name] = receipt
            yield entry

    try:
        read = read_entries(noting(_distinct(walk(Path(path)))), jobs)
    except UnreadableError as reason:
        raise input_error(path, reason) from None
    outcomes = {
        name: outcome
        for name, outcome in zip(names, read, strict=True)
        if not is_course_site_index(name, names)
    }
    readable = {name for name, outcome in outcomes.items() if isinstance(outcome, Document)}
    # Folders of readings are topics, not authors.
    owners = submissions(list(outcomes), readable, receipts, by_folder=origin != "source")
    with_files = {owner for name, owner in owners.items() if name not in receipts}

    documents, unread = [], []
    for name, outcome in outcomes.items():
        if isinstance(outcome, Document):
            documents.append(replace(outcome, submission=owners[name], origin=origin))
        elif name not in receipts or receipts[name].answer or owners[name] not in with_files:
            unread.append(Unread(name, owners[name], str(outcome), origin))
    return documents, unread


def nothing_readable(path: Path, unread: Sequence[Unread]) -> InputError:
    cause = f"; {unread[0].name}: {unread[0].reason}" if unread else ""
    return input_error(path, f"holds no readable document{cause}")


def _distinct(entries: Iterable[Entry]) -> Iterator[Entry]:
    """A zip can hold one name twice, and two undecodable names can come out the same."""
    taken: set[str] = set()
    copies: Counter[str] = Counter()
    for wanted, content in entries:
        name = wanted
        while name in taken:
            copies[wanted] += 1
            suffix = PurePosixPath(wanted).suffix
            name = f"{wanted.removesuffix(suffix)} ({copies[wanted] + 1}){suffix}"
        taken.add(name)
        yield Entry(name, content)


def _receipt(entry: Entry) -> Receipt | None:
    if isinstance(entry.content, bytes) and RECEIPT_NAME.search(entry.name):
        return read_receipt(normalise(decode(entry.content)))
    return None
