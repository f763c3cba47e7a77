"""A CSV file or a workbook, as rows of text."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

from corpora import limits, zips
from corpora.decoding import decode, normalise
from corpora.errors import UnreadableError
from corpora.workers import ReaderPool

SUFFIXES = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods")
MOST_CELLS = 5_000_000

_WORKBOOKS = (*zips.SIGNATURES, b"\xd0\xcf\x11\xe0")
_EXCELS_HINT = re.compile(r'\A"?sep=."?(?=\n)')
_SAMPLE = 200_000  # characters, by which the separator is chosen

Rows = list[list[str]]


class Sheet(NamedTuple):
    name: str  # empty in a CSV file
    rows: Rows  # all of them, so that they can be numbered as a spreadsheet shows them


def read_sheets(data: bytes) -> list[Sheet]:
    """The visible sheets. A workbook is read in a worker, where it may crash or hang."""
    if not data.startswith(_WORKBOOKS):
        return [Sheet("", _separated(_EXCELS_HINT.sub("", normalise(decode(data)))))]
    with ReaderPool[list[Sheet]](1, limits.SECONDS_PER_FILE) as worker:
        worker.submit(0, partial(_workbook, data))
        sheets = worker.results()[0]
    if isinstance(sheets, UnreadableError):
        raise sheets
    return sheets


def cell_text(value: object) -> str:
    """A spreadsheet holds the id 1001 as 1001.0."""
    if value is None or value != value:  # pandas has NaN for an empty cell
        return ""
    is_whole = isinstance(value, float) and value.is_integer()
    return normalise(f"{value:.0f}" if is_whole else str(value)).strip()


def _workbook(data: bytes) -> list[Sheet]:
    from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetVisibleEnum

    if data.startswith(zips.SIGNATURES):
        with zips.open_zip(io.BytesIO(data)) as package:
            if sum(part.file_size for part in package.infolist()) > zips.expansion_limit(len(data)):
                raise UnreadableError(zips.EXPANDS_TOO_FAR)
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        shown = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        sheets = [book.get_sheet_by_name(name) for name in shown]
    except PasswordError:
        raise UnreadableError("password-protected") from None
    except CalamineError:
        raise UnreadableError("corrupt, or not a spreadsheet") from None
    _check_cells(sum((sheet.total_height + 1) * (sheet.total_width + 1) for sheet in sheets))
    return [
        Sheet(s.name, [list(map(cell_text, row)) for row in s.to_python(skip_empty_area=False)])
        for s in sheets
    ]


def _separated(text: str) -> Rows:
    if text.count("\0") > len(text) / 20:
        raise UnreadableError("binary data, not a table")
    csv.field_size_limit(limits.FILE_BYTES)
    separator = max("\t;,|", key=partial(_evenness, text[:_SAMPLE]))
    _check_cells(text.count(separator) // 10)  # most of them may lie within answers
    # Tab-separated files are often written with no quoting, and an answer may open with a quote.
    for quoting in (csv.QUOTE_MINIMAL, csv.QUOTE_NONE)[: 1 + (separator == "\t")]:
        rows: Rows = []
        try:
            rows.extend(_rows(text, separator, quoting=quoting, strict=True))
            return [[cell.replace("\0", " ").strip() for cell in row] for row in rows]
        except csv.Error:
            continue
    raise UnreadableError(f"row {len(rows) + 1} has a quotation mark that is not closed or doubled")


def _rows(text: str, separator: str, **dialect: Any) -> Iterator[list[str]]:
    spaced = separator != "\t"
    return csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=spaced, **dialect)


def _evenness(text: str, separator: str) -> float:
    """The share of the rows that it cuts into the same number of cells."""
    widths = Counter(len(row) for row in _rows(text, separator) if row)
    return max((n / widths.total() for width, n in widths.items() if width > 1), default=0)


def _check_cells(count: int) -> None:
    if count > MOST_CELLS:
        raise UnreadableError(f"too large: a table of over {MOST_CELLS:,} cells")
