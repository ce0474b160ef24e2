"""Turns the names of players, teams and games into links, wherever a document has them."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property, lru_cache
from operator import add

from projections.render.document import Cell, Reference, Table
from scorebook.support.words import printable

Addresses = Mapping[Reference, Callable[[str], str | None]]  # for each kind of reference, from id to URL
Named = Mapping[str, tuple[Reference, str]]  # what each name in running text stands for
# From a heading, and whether its column is text: the address that sorts by it, and the order that it has now.
Sorting = Callable[[str, bool], tuple[str, str]]
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&#34;", "'": "&#39;"})


class Links:
    def __init__(
        self, addresses: Addresses | None = None, names: Named | None = None, sorting: Sorting | None = None
    ) -> None:
        self.sorting = sorting
        self.addresses, self.names = addresses or {}, names or {}

    def address(self, reference: Reference, id: str) -> str | None:
        return self.addresses[reference](id) if reference in self.addresses else None

    def html(self, text: object) -> str:
        """Return any value as escaped HTML, with its links."""
        if isinstance(text, Cell):
            return self._link(text, *text.refers_to)
        if not (self.names and self.addresses):
            return _escaped(str(text))
        pieces = enumerate(self._any_name.split(str(text)))
        return "".join(self._link(own, *self.names[own]) if at % 2 else _escaped(own) for at, own in pieces)

    def headings(self, table: Table, number: int) -> str:
        """Return a table's first row.

        `number` tells it from the page's others, for a sort to come back to.
        """
        cells = []
        for at, text in enumerate(table.headings):
            sorts = self.sorting and text and table.rows[1:] and not isinstance(text, Cell)
            address, order = self.sorting(text, at < table.labels) if self.sorting and sorts else ("", "")
            if not text:
                cells.append("<td></td>")
            elif address:
                place, aria = f"c{number}-{at}", order and f' aria-sort="{order}"'
                link = (
                    f'<a id="{place}" href="{_escaped(address)}#{place}" rel="nofollow">{_escaped(text)}</a>'
                )
                cells.append(f"<th{_class(table, at)}{aria}>{link}</th>")
            else:
                cells.append(f"<th{_class(table, at)}>{self.html(text)}</th>")
        return "".join(("<tr>", *cells, "</tr>"))

    def rows(self, table: Table) -> str:
        """Return a table's rows as HTML. A template's loops take five times as long over a season's."""
        rows, starts = [], [f"<td{_class(table, at)}>" for at in range(len(table.headings))]
        for row in table.rows:
            cells = (
                self.html(cell) if at < table.labels or isinstance(cell, Cell) else _escaped(str(cell))
                for at, cell in enumerate(row)
            )
            rows.append(f"<tr>{'</td>'.join(map(add, starts, cells))}</td></tr>\n")
        return "".join(rows)

    def _link(self, text: str, reference: Reference, id: str) -> str:
        address = self.address(reference, id)
        return f'<a href="{_escaped(address)}">{_escaped(text)}</a>' if address else _escaped(text)

    @cached_property
    def _any_name(self) -> re.Pattern[str]:
        """Matches a whole name, the longest first, so that `g1` is not found in `g12` or `g1~3fa9c2`."""
        names = "|".join(map(re.escape, sorted(self.names, key=len, reverse=True)))
        return re.compile(rf"(?<![\w~#-])({names})(?![\w~]|-\w)")


NO_LINKS = Links()


def _class(table: Table, column: int) -> str:
    names = " ".join(filter(None, ("n" * (column >= table.labels), "m" * (column in table.minor))))
    return names and f' class="{names}"'


@lru_cache(5_000)
def _escaped(text: str) -> str:
    return printable(text).translate(_ENTITIES)


def told_apart(names: Iterable[tuple[str, Reference, str]]) -> Named:
    """Keep the names that stand for one thing only.

    One with no letter could be any figure, so is left out.
    """
    meanings: dict[str, set[tuple[Reference, str]]] = {}
    for name, reference, id in names:
        if len(name) > 1 and any(map(str.isalpha, name)):
            meanings.setdefault(name, set()).add((reference, id))
    return {name: own.pop() for name, own in meanings.items() if len(own) == 1}
