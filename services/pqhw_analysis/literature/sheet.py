"""A CSV file as spreadsheets save it, read into named cells."""

import csv
import difflib
import io
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass

from pqhw_catalog.choices import quote_value
from pqhw_catalog.text import decode

_DELIMITERS = ",;\t|"
_ROWS_ABOVE_HEADER = 30
_NEAR = 0.8
# NUL, and the control characters that a file in another code page than Windows-1252 leaves.
_NEVER_IN_TEXT = re.compile(r"[\x00\x81\x8d\x8f\x90\x9d]")


class SheetError(ValueError):
    """A file is refused. Rows count from 1, as in a spreadsheet."""

    def __init__(self, message: str, row: int | None = None, column: str | None = None) -> None:
        place = ", ".join([f"row {row}"] * bool(row) + [f"column {column}"] * bool(column))
        super().__init__(f"{place}: {message}" if place else message)
        self.column = column


@dataclass(frozen=True)
class Sheet:
    delimiter: str
    rows: dict[int, dict[str, str]]
    """By row number, the cells that are not empty. An unknown column keeps its heading."""


def heading_key(text: str) -> str:
    """`Latency (µs)` and `latency_us` are one heading, but `LUT (%)` and `LUT` are two."""
    plain = unicodedata.normalize("NFKC", text).casefold().replace("\N{GREEK SMALL LETTER MU}", "u")
    return re.sub(r"[\W_]+", "", plain.replace("%", "share of the part"))


def read_sheet(data: bytes, columns: Mapping[str, str]) -> Sheet:
    """`columns` maps each `heading_key` to its column's name."""
    text = _text(data)
    delimiter, header_row = _find_header(text, columns)
    records = _records(text, delimiter)
    names = _names(records[header_row], header_row, columns)
    rows = {}
    for number, cells in records.items():
        if number <= header_row or not any(cells) or cells == records[header_row]:
            continue
        if len(cells) < len(names) or any(cells[len(names) :]):
            message = f"it has {len(cells)} cells, but the header has {len(names)}"
            raise SheetError(f"{message}; quote a cell that holds {quote_value(delimiter)}", number)
        for name, cell in zip(names, cells, strict=False):
            if cell and not name:
                raise SheetError(f"{quote_value(cell)} is in a column with no heading", number)
        rows[number] = {name: cell for name, cell in zip(names, cells, strict=False) if cell}
    if not rows:
        raise SheetError("the file has a header, but no rows")
    return Sheet(delimiter, rows)


def _text(data: bytes) -> str:
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise SheetError("this is a workbook; save its sheet as CSV")
    text = decode(data)
    if _NEVER_IN_TEXT.search(text):
        raise SheetError("the file is not text; save it as CSV in UTF-8")
    return text


def _find_header(text: str, columns: Mapping[str, str]) -> tuple[str, int]:
    """The delimiter and the row that give the most known headings."""
    known = {
        (delimiter, number): sum(heading_key(cell) in columns for cell in cells)
        for delimiter in _DELIMITERS
        for number, cells in _records(text, delimiter, _ROWS_ABOVE_HEADER).items()
    }
    best = max(known, key=known.__getitem__, default=None)
    if best is None or known[best] < 2:
        raise SheetError("no header was found; it needs design, set, operation and a figure")
    return best


def _records(text: str, delimiter: str, first: int | None = None) -> dict[int, list[str]]:
    """With `first`, only a guess at so many rows, which never fails."""
    records: dict[int, list[str]] = {}
    spaced = delimiter != "\t"
    reader = csv.reader(
        io.StringIO(text), delimiter=delimiter, skipinitialspace=spaced, strict=first is None
    )
    try:
        for number, cells in enumerate(reader, 1):
            records[number] = [cell.strip() for cell in cells]
            if number == first:
                break
    except csv.Error as error:
        if first is None:
            raise SheetError(f"its quotes are broken ({error})", len(records) + 1) from None
    return records


def _names(headings: list[str], row: int, columns: Mapping[str, str]) -> list[str]:
    names: list[str] = []
    for heading in headings:
        key = heading_key(heading)
        name = columns.get(key, heading)
        if key not in columns and (near := difflib.get_close_matches(key, columns, 1, _NEAR)):
            message = f"unknown column {quote_value(heading)}; is it {columns[near[0]]}?"
            raise SheetError(f"{message} If not, give it a name less like that", row)
        if name and name in names:
            raise SheetError("it is given twice", row, name)
        names.append(name)
    while not names[-1]:
        names.pop()
    return names
