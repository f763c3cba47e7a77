"""The key of an anonymised scan: a CSV file that says who is who."""

import csv
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from corpora.decoding import decode, normalise
from corpora.errors import input_error
from corpora.paths import is_within, write_whole
from reports.tables import Table


class KeyRow(NamedTuple):
    alias: str
    submission: str
    file_alias: str
    file: str
    origin: str
    label: str
    added: tuple[tuple[str, str], ...] = ()  # the instructor's own columns, which are kept


Key = list[KeyRow]
COLUMNS = KeyRow._fields[:-1]


def read_key(path: Path) -> Key:
    """Also as a spreadsheet saves it again. A file that is missing or empty is an empty key."""
    try:
        lines = normalise(decode(path.read_bytes())).splitlines(True) if path.exists() else []
    except OSError as error:
        raise input_error(path, error.strerror) from error
    lines = [line for line in lines if line.strip(",;\t\n ")]
    if not lines:
        return []
    table = csv.DictReader(lines, delimiter=max(",;\t", key=lines[0].count), restval="")
    try:
        if missing := [column for column in COLUMNS if column not in (table.fieldnames or ())]:
            raise csv.Error(f"it has no column '{missing[0]}'")
        return [_row(cells) for cells in table]
    except csv.Error as error:
        cause = f"not a plagscan key, so it will not be overwritten: {error}"
        raise input_error(path, cause) from error


def respelled(key: Key, names: Iterable[str]) -> Key:
    """A spreadsheet that saves in a code page can turn Zoë into Zoė, or Łukasz into ?ukasz."""

    def outline(name: str) -> bytes:
        return name.encode("ascii", "replace")

    current = set(names)
    missing = current - {name for row in key for name in (row.file, row.submission)}
    counts = Counter(map(outline, missing))
    spellings = {
        outline(name): name
        for name in missing
        if counts[outline(name)] == 1 and b"??" not in outline(name)  # not another script
    }

    def spelled(name: str) -> str:
        return name if name in current else spellings.get(outline(name), name)

    return [r._replace(file=spelled(r.file), submission=spelled(r.submission)) for r in key]


def _row(cells: dict[str, str]) -> KeyRow:
    alias, submission, file_alias, file, origin, label = (cells.pop(name) for name in COLUMNS)
    if None in cells or not (alias and file):
        raise csv.Error(f"the row of '{alias or file}' does not fit the header")
    return KeyRow(alias, submission, file_alias, file, origin, label, tuple(cells.items()))


def check_key_file(path: Path, report_folder: Path) -> None:
    """Refuse, before a long scan, a key that could not be written or would go with the report."""
    if is_within(path, report_folder):
        raise input_error(path, "the key has the names, so keep it outside the report folder")
    if not path.absolute().parent.is_dir():
        raise input_error(path, "there is no such folder for the key")
    read_key(path)


def write_key(key: Key, path: Path) -> None:
    """Nothing but an earlier key is overwritten."""
    read_key(path)
    added = list(dict.fromkeys(name for row in key for name, _ in row.added))
    rows = [(*row[:-1], *map(dict(row.added).get, added)) for row in key]
    write_whole(path, Table(dict.fromkeys([*COLUMNS, *added], str), rows).csv())
