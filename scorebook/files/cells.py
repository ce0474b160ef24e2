"""A table's cells as text, and the limits on how many it has."""

import re
from datetime import datetime

from scorebook.files.file import File
from scorebook.refusals import Refusal
from scorebook.support.words import tidy

MAX_ROWS = 20_000
MAX_COLUMNS = 500

Grid = list[list[str]]  # with its empty rows, so that a row's number is the one that a spreadsheet shows


class Merged(str):
    """The text of a cell that is merged with the one above it."""


class NoValue(str):
    """A formula that was never worked out, as it was typed, or an error such as #REF!."""


def check_size(file: File | str, *, rows: int = 0, columns: int = 0, most_rows: int = MAX_ROWS) -> None:
    if rows > most_rows or columns > MAX_COLUMNS:
        limit = f"{most_rows:,} rows and {MAX_COLUMNS} columns"
        raise Refusal(f"{file} is past the limit of {limit}. Empty ones count too.")


def trimmed(row: list[str]) -> list[str]:
    """Takes the empty cells off the end of a row."""
    while row and not row[-1]:
        row.pop()
    return row


def cell_text(value: object) -> str:
    """Returns a cell as text, without the marks that stop a spreadsheet from reading a number or formula."""
    if value is None or value == "":
        return ""
    if isinstance(value, datetime):
        return value.date().isoformat()
    text = tidy(re.sub("[\u200b-\u200f\u2060]", "", str(value)))
    return re.sub(r"""^="(.*)"$|^'([-=+@0-9].*)$""", r"\1\2", text)
