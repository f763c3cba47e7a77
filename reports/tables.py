"""Rows, as a CSV file that is safe in a spreadsheet, and as a pandas table."""

import csv
import io
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pandas as pd

Cell = str | int | float | bool | None

# Where a spreadsheet would start a formula. In much of Europe it splits cells at semicolons.
FORMULA_START = re.compile(r"(?:^|(?<=;))(?=[\s\"]*[=+\-@＝＋－＠])|^(?=[\t\r])")


@dataclass(frozen=True)
class Table:
    columns: Mapping[str, type]
    rows: Sequence[Sequence[Cell]]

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

        return pd.DataFrame(self.rows, columns=list(self.columns)).astype(self.columns)


def columns(names: str) -> dict[str, type]:
    """From names between spaces. One that is not text has its type, as in "share:float"."""
    types = {"": str, "int": int, "float": float, "bool": bool}
    return {name: types[kind] for name, _, kind in (one.partition(":") for one in names.split())}


def as_text(cell: Cell) -> str:
    if cell is None or isinstance(cell, str):
        return FORMULA_START.sub("'", cell or "")
    return f"{cell:.6f}" if isinstance(cell, float) else str(cell).lower()
