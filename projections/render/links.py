"""Turns the names of players, teams and games into links, wherever a document has them."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property

from projections.render.document import Cell, Reference

Addresses = Mapping[Reference, Callable[[str], str | None]]  # for each kind of reference, from id to URL
Named = Mapping[str, tuple[Reference, str]]  # what each name in running text stands for


class Links:
    def __init__(self, addresses: Addresses | None = None, names: Named | None = None) -> None:
        self.addresses, self.names = addresses or {}, names or {}

    def __bool__(self) -> bool:
        return bool(self.addresses)

    def address(self, reference: Reference, id: str) -> str | None:
        return self.addresses[reference](id) if reference in self.addresses else None

    def of_cell(self, cell: object) -> str | None:
        return self.address(*cell.refers_to) if isinstance(cell, Cell) else None

    def parts(self, text: object) -> list[tuple[str, str | None]]:
        """Split text into pieces, each with the address that it links to, if any."""
        if isinstance(text, Cell) or not (self.names and self.addresses):
            return [(str(text), self.of_cell(text))]
        pieces = self._any_name.split(str(text))
        return [
            (own, self.address(*self.names[own]) if at % 2 else None) for at, own in enumerate(pieces) if own
        ]

    @cached_property
    def _any_name(self) -> re.Pattern[str]:
        """Matches a whole name, the longest first, so that `g1` is not found in `g12` or `g1~3fa9c2`."""
        names = "|".join(map(re.escape, sorted(self.names, key=len, reverse=True)))
        return re.compile(rf"(?<![\w~#-])({names})(?![\w~]|-\w)")


NO_LINKS = Links()


def told_apart(names: Iterable[tuple[str, Reference, str]]) -> Named:
    """Keep the names that stand for one thing only.

    One with no letter could be any figure, so is left out.
    """
    meanings: dict[str, set[tuple[Reference, str]]] = {}
    for name, reference, id in names:
        if len(name) > 1 and any(map(str.isalpha, name)):
            meanings.setdefault(name, set()).add((reference, id))
    return {name: own.pop() for name, own in meanings.items() if len(own) == 1}
