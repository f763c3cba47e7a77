"""Tables of text pairs: a .csv is quoted as usual; any other file is tab-separated and unquoted."""

import csv
import io
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from corpora.decoding import decode, normalise
from corpora.errors import InputError, UnreadableError, input_error

TEXTS = ("text_a", "text_b")
LAST_HEADER_LINE = 20


class Pairs(NamedTuple):
    table: pd.DataFrame
    a: list[str]
    b: list[str]


def pairs_of(table: pd.DataFrame) -> Pairs:
    if any(list(table.columns).count(name) != 1 for name in TEXTS):
        raise InputError("The table needs one column text_a and one column text_b.")
    a, b = (["" if pd.isna(text) else str(text) for text in table[name]] for name in TEXTS)
    return Pairs(table, a, b)


def read_pairs(path: Path) -> Pairs:
    """Every cell stays the text that it was, so that it can be written back."""
    try:
        text = normalise(decode(path.read_bytes()))
        header, lines = _header_and_lines(text, is_csv(path))
        rows = [_fitted(header, cells, number) for number, cells in lines if _is_row(cells)]
    except OSError as error:
        raise input_error(path, error.strerror) from error
    except UnreadableError as error:
        raise input_error(path, error) from error
    return pairs_of(pd.DataFrame(rows, columns=header, dtype=object))


def is_csv(path: Path) -> bool:
    return path.suffix.lower() == ".csv"


def _lines(text: str, separator: str, quoted: bool) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(
        io.StringIO(text),
        delimiter=separator,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        strict=True,
    )
    try:
        for cells in reader:
            yield reader.line_num, cells
    except csv.Error as error:
        raise UnreadableError(f"line {reader.line_num}: {error}") from error


def _header_and_lines(text: str, quoted: bool) -> tuple[list[str], Iterator[tuple[int, list[str]]]]:
    # The header shows how a spreadsheet or R saved the table, whatever the file is called.
    for separator, quotes in [("\t", quoted), (",", True), (";", True), ("\t", True)]:
        lines = _lines(text, separator, quotes)
        with suppress(UnreadableError):  # quotes make no sense around the wrong separator
            for _, cells in islice(lines, LAST_HEADER_LINE):
                header = list(map(_column, cells))
                if all(header.count(name) == 1 for name in TEXTS):
                    return header, lines
    raise UnreadableError("no header with one column text_a and one column text_b")


def _column(cell: str) -> str:
    name = "_".join(cell.lower().split())
    return name if name in (*TEXTS, "score") else cell


def _is_row(cells: list[str]) -> bool:
    return len(cells) > 1 or any(cell.strip() for cell in cells)


def _fitted(header: list[str], cells: list[str], line: int) -> list[str]:
    needed = max(map(header.index, TEXTS)) + 1
    if len(cells) < needed or any(cells[len(header) :]):
        raise UnreadableError(f"line {line} has {len(cells)} cells, but the header {len(header)}")
    return (cells + [""] * len(header))[: len(header)]


def table_bytes(table: pd.DataFrame, quoted: bool) -> bytes:
    rows = [list(map(_cell, row)) for row in [list(table), *table.to_numpy(object).tolist()]]
    if quoted:
        output = io.StringIO()
        csv.writer(output).writerows(rows)
        return output.getvalue().encode()
    blanks = str.maketrans("\t\n", "  ")
    return "".join("\t".join(c.translate(blanks) for c in row) + "\n" for row in rows).encode()


def _cell(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def correlations(table: pd.DataFrame) -> tuple[int, float | None, float | None]:
    """How many pairs have a number as their score, then Pearson's r and Spearman's rho, if any."""
    if list(table.columns).count("score") != 1:
        return 0, None, None
    numbers = table["score"].astype(str).str.normalize("NFKC").str.replace(",", ".")
    ratings = pd.to_numeric(numbers, errors="coerce")
    has_text = table[list(TEXTS)].fillna("").ne("").any(axis=1)  # unlike a row of totals
    both = pd.DataFrame({"theirs": ratings, "ours": table["similarity"]})
    both = both[has_text & (ratings.abs() < float("inf"))]
    if both.nunique().min() < 2:
        return len(both), None, None
    pearson, spearman = (float(v["theirs"].corr(v["ours"])) for v in (both, both.rank()))
    return len(both), pearson, spearman
