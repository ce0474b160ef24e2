"""A report, which can be written in any format."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, TypeVar

from projections.render.data import as_json
from projections.render.document import Document, Table
from projections.render.markup import as_bbcode, as_html, as_markdown
from projections.render.ordering import ordered
from projections.render.spreadsheet import as_csv
from projections.render.text import as_text
from scorebook.refusals import WrongCall, one_of

T = TypeVar("T")


def page_of(items: list[T], page: int | None, size: int = 100) -> tuple[list[T], int]:
    """Return one page of a list, or the last if there is no such page, and how many it has."""
    if page is None:
        return items, 1
    pages = max(-(-len(items) // size), 1)
    first = (min(page, pages) - 1) * size
    return items[first : first + size], pages


class ReportFormat(StrEnum):
    TEXT = "text"
    MARKDOWN = "markdown"
    MD = "md"
    BBCODE = "bbcode"
    HTML = "html"
    CSV = "csv"
    JSON = "json"
    XLSX = "xlsx"


_WRITERS = {
    ReportFormat.TEXT: as_text,
    ReportFormat.MARKDOWN: as_markdown,
    ReportFormat.MD: as_markdown,
    ReportFormat.BBCODE: as_bbcode,
    ReportFormat.HTML: as_html,
    ReportFormat.CSV: as_csv,
}


@dataclass(frozen=True)
class Report:
    """Each form is made only if it is wanted. With no `table`, a spreadsheet has the document's tables."""

    document: Callable[[], Document] = field(repr=False)
    model: Callable[[], object] = field(repr=False)
    table: Callable[[], Table] | None = field(default=None, repr=False)
    notices: list[str] = field(default_factory=list)
    pages: int = 1  # how many there are, if this is one page of a long list

    def sorted_by(self, heading: str, *, reverse: bool = False) -> "Report":
        """The report with each table that has this heading in that column's order. Its JSON is unchanged."""
        document, places = ordered(self.document(), heading, reverse=reverse)
        sheet = self.table() if self.table and places else None
        if sheet is None or len(sheet.rows) != len(places):  # its rows are not those of the tables
            return replace(self, document=lambda: document, table=None if places else self.table)
        in_order = sheet._replace(rows=[sheet.rows[at] for at in places])
        return replace(self, document=lambda: document, table=lambda: in_order)

    def one_page(self, page: int) -> "Report":
        """The report with only one page of its first table, for reading on a screen."""
        document = list(self.document())
        for at, block in enumerate(document):
            if isinstance(block, Table):
                rows, pages = page_of(list(block.rows), page)
                document[at] = block._replace(rows=rows)
                return replace(self, document=lambda: document, pages=pages)
        return self

    def data(self) -> Any:
        """The report's JSON, as lists and dictionaries."""
        return json.loads(as_json(self.model()))

    def written(self, format: str = ReportFormat.TEXT) -> str:
        """The report as text, in any format but xlsx."""
        format = one_of(ReportFormat, format)
        if format is ReportFormat.XLSX:
            raise WrongCall("An xlsx workbook is not text. Get it with as_bytes.")
        if format is ReportFormat.JSON:
            return as_json(self.model())
        return _WRITERS[format](self._sheet() if format is ReportFormat.CSV else self.document())

    def as_bytes(self, format: str = ReportFormat.TEXT) -> bytes:
        """The report as a file in any format. Text is UTF-8, and ends with a newline."""
        if one_of(ReportFormat, format) is ReportFormat.XLSX:
            from projections.render.workbook import as_xlsx  # openpyxl is slow to load

            return as_xlsx(self._sheet())
        return f"{self.written(format)}\n".encode()

    def _sheet(self) -> Document:
        return [self.table()] if self.table else self.document()
