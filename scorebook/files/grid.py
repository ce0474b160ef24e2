"""Reads a CSV, TSV or xlsx file as rows of text."""

import csv
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from scorebook.files.cells import MAX_ROWS, Grid, cell_text, check_size, trimmed
from scorebook.files.file import File
from scorebook.refusals import Refusal, Remedy
from scorebook.support.words import folded, listed

MAX_FILE = 20_000_000
MAX_ROW_LENGTH = 200_000  # characters

IsHeading = Callable[[list[str]], bool]

_SEPARATORS = ",\t;|"
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"


class WantedRows(NamedTuple):
    """Which rows are wanted from a file that may be very long. The others are left empty."""

    keeps: Callable[[list[str]], bool] = lambda row: True
    most_rows: int = MAX_ROWS


EVERY_ROW = WantedRows()


def read_grid(
    file: File, is_heading: IsHeading, sheet: str | None, *, named: str = "", wanted: WantedRows = EVERY_ROW
) -> Grid:
    """Returns a file's rows. A workbook gives `sheet`, its only sheet with headings, or the one `named`."""
    data = file.read(MAX_FILE)
    if data.startswith(_OLD_EXCEL):
        raise Refusal(f"{file} is an old Excel file, or has a password. Save it as xlsx or CSV.")
    if not data.startswith(b"PK\x03\x04"):
        return csv_grid(file.decoded(data), is_heading, file, wanted)
    from scorebook.files.workbook import read_sheets  # openpyxl is slow to load

    sheets = read_sheets(data, file)
    headed = [title for title, grid in sheets.items() if any(map(is_heading, grid))]
    asked = [title for title in sheets if folded(title) == folded(sheet or named)]
    if sheet and not asked:
        raise Refusal(f"{file} has no sheet {sheet}. It has {listed(sheets)}.")
    if len(headed) > 1 and not asked:
        raise Refusal(f"{file} has the sheets {listed(headed)}. Choose one.", remedy=Remedy.NAME_SHEET)
    grid = sheets[(asked if sheet or len(headed) > 1 else headed or [*sheets])[0]]
    return [row if wanted.keeps(row) else [] for row in grid]


def _separator(text: str, is_heading: IsHeading) -> str:
    """Sniffs the widest heading row alone, since titles, short rows and decimal commas would mislead."""

    def candidates(line: str) -> str:
        return "".join(mark for mark in _SEPARATORS if is_heading(line.split(mark)))

    lines = [line[:10_000] for line in text.split("\n", 200)[:200]]
    heading = max(filter(candidates, lines), key=lambda line: len(split_loosely(line)), default="")
    try:  # without the candidates, a comma inside a heading would win
        return csv.Sniffer().sniff(heading, candidates(heading)).delimiter
    except csv.Error:  # there is one column, or no heading row
        return ","


def split_loosely(line: str) -> list[str]:
    """Splits a line at every mark that could be its separator."""
    return re.split(f"[{_SEPARATORS}]", line)


def csv_grid(text: str, is_heading: IsHeading, file: File | str, wanted: WantedRows = EVERY_ROW) -> Grid:
    """Returns the rows of text whose cells are separated by commas, tabs, semicolons or bars."""
    separator = _separator(text, is_heading)
    length = 0

    def lines() -> Iterator[str]:
        """Yields the lines, and stops a long row before the reader has made cells of it."""
        nonlocal length
        for line in re.finditer(r".*\n|.+", text):
            length += line.end() - line.start()
            if length > MAX_ROW_LENGTH:
                check_size(file, columns=text.count(separator, *line.span()))
                raise csv.Error(f"it is past the limit of {MAX_ROW_LENGTH:,} characters")
            yield line[0]

    grid: Grid = []
    try:
        for row in csv.reader(lines(), delimiter=separator, skipinitialspace=True):
            length = 0
            check_size(file, rows=len(grid) + 1, columns=len(row), most_rows=wanted.most_rows)
            if not wanted.keeps(row):
                grid.append([])
                continue
            if any(cell.count("\n") > 1 and separator in cell for cell in filter(None, row)):
                raise csv.Error("a quotation mark is never closed")
            grid.append(trimmed([cell and cell_text(cell) for cell in row]))
    except csv.Error as error:
        raise Refusal(f"{file}, row {len(grid) + 1} cannot be read: {error}.") from None
    return grid
