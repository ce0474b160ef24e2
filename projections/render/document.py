"""A report laid out as headings, tables and paragraphs, with no format of its own."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import NamedTuple, Self


class Reference(Enum):
    PLAYER = auto()
    TEAM = auto()
    GAME = auto()
    PLAY = auto()
    VERSION = auto()  # of a game, such as v56
    PAGE = auto()  # of the same site


class Cell(str):
    """Text that refers to a player, a team or a game by its id, so that a renderer can link it."""

    refers_to: tuple[Reference, str]

    def __new__(cls, text: str, reference: Reference, id: str) -> Self:
        cell = super().__new__(cls, text)
        cell.refers_to = reference, id
        return cell


class Heading(NamedTuple):
    text: str
    level: int = 1


class Item(NamedTuple):
    """One entry in a list. `label` identifies its play or change, and `under` holds lines of detail."""

    text: str
    label: str = ""
    under: Sequence[str] = ()


class Items(NamedTuple):
    items: Sequence[Item]


class Paragraph(NamedTuple):
    lines: Sequence[str]


class Table(NamedTuple):
    """A table whose first `labels` columns are left-aligned text, and whose others are figures.

    A web page shows the `whole` one, where this was cut to fit a terminal, and a phone hides the `minor`
    columns.
    """

    headings: Sequence[str]
    rows: Sequence[Sequence[object]]
    labels: int = 1
    whole: "Callable[[], Table] | None" = None
    minor: frozenset[int] = frozenset()


Document = list[Heading | Paragraph | Items | Table]


def widened(document: Document) -> Document:
    return [block.whole() if isinstance(block, Table) and block.whole else block for block in document]
