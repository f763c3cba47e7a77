"""A result as rows, for CSV files and for pandas."""

import csv
import io
import re
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pandas as pd

    from reports.result import Result

Cell = str | int | float | bool

# Where a spreadsheet would start a formula. In much of Europe it splits cells at semicolons.
FORMULA_START = re.compile(r"(?:^|(?<=;))(?=[\s\"]*[=+\-@＝＋－＠])|^(?=[\t\r])")


@dataclass(frozen=True)
class Table:
    columns: list[str]
    rows: list[tuple[Cell, ...]]

    def csv(self) -> bytes:
        output = io.StringIO()
        writer = csv.writer(output)
        writer.writerow(self.columns)
        writer.writerows(map(as_text, row) for row in self.rows)
        text = output.getvalue()
        # Excel reads UTF-8 only after a byte order mark.
        return text.encode("utf-8" if text.isascii() else "utf-8-sig")

    def frame(self) -> "pd.DataFrame":
        import pandas as pd

        return pd.DataFrame(self.rows, columns=self.columns)


def as_text(cell: Cell) -> str:
    if isinstance(cell, str):
        return FORMULA_START.sub("'", cell)
    return f"{cell:.6f}" if isinstance(cell, float) else str(cell).lower()


def pairs(result: "Result") -> Table:
    documents = {text.document.name: text.document for text in result.texts}
    rows: list[tuple[Cell, ...]] = []
    for pair in result.pairs:
        b = documents[pair.matches[0].passage.b] if pair.matches else result.texts[-1].document
        counted = sum(not match.passage.excluded for match in pair.matches)
        rows.append((
            pair.a, pair.b, float(pair.a_share), float(pair.b_share), bool(pair.flagged),
            float(pair.strength), counted, b.origin, b.label, ", ".join(pair.evidence),
            pair.mark, pair.note,
        ))  # fmt: skip
    columns = "a,b,a_share,b_share,flagged,strength,passages,b_origin,b_label,evidence,mark,note"
    return Table(columns.split(","), rows)


def passages(result: "Result") -> Table:
    documents = {text.document.name: text.document for text in result.texts}
    rows: list[tuple[Cell, ...]] = []
    for pair in result.pairs:
        for passage in (match.passage for match in pair.matches):
            b = documents[passage.b]
            rows.append((
                passage.a, *passage.a_span, passage.b, *passage.b_span, passage.kind,
                float(passage.score), passage.excluded, bool(pair.flagged), b.origin, b.label,
            ))  # fmt: skip
    columns = "a,a_start,a_end,b,b_start,b_end,kind,score,excluded,flagged,b_origin,b_label"
    return Table(columns.split(","), rows)


def files(result: "Result") -> Table:
    rows: list[tuple[Cell, ...]] = [
        (unread.name, unread.submission, "unread", unread.reason, unread.origin, "", "", 0, "")
        for unread in result.unread
    ]
    for text in result.texts:
        file = text.document
        disguises = ", ".join(disguise.kind for disguise in file.disguises)
        rows.append((
            file.name, file.submission, "read", "", file.origin, file.label, text.language,
            text.words, disguises,
        ))  # fmt: skip
    columns = "file,submission,status,reason,origin,label,language,words,disguises"
    return Table(columns.split(","), rows)
