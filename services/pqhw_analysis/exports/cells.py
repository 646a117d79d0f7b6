"""Cells of CSV files and LaTeX tables. Users' text stays text in both."""

import csv
import io
import re
from collections.abc import Iterable

from pqhw_catalog.text import figure

Cell = str | float | None

_FORMULA = re.compile(r"[\t\r\n]|\s*[=+\-@\uff1d\uff0b\uff0d\uff20]")
_LATEX_ESCAPES = str.maketrans(
    {c: f"\\{c}" for c in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"}
    | {"×": r"$\times$", "µ": r"$\mu$", "²": "$^2$"}
)


def no_formula(text: str) -> str:
    """Each part is guarded, since some spreadsheets split a cell at its semicolons."""
    return ";".join(f"'{part}" if _FORMULA.match(part) else part for part in text.split(";"))


def csv_line(cells: Iterable[Cell]) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(
        int(c) if isinstance(c, float) and c.is_integer() else c for c in cells
    )
    return line.getvalue()


def latex_text(cell: Cell) -> str:
    return "".join(c if c.isprintable() else " " for c in str(cell or "")).translate(_LATEX_ESCAPES)


def latex_number(cell: Cell) -> str:
    return "--" if cell is None else figure(float(cell)).replace(",", "{,}")
