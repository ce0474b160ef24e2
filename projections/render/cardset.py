"""Lays out cards: as they are printed, as a line for each man, and as a sheet that can be imported."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import Any, NamedTuple

from projections.live.cardset import COUNTS, UNKNOWN, Card
from projections.render.document import Cell, Document, Heading, Paragraph, Reference, Table
from projections.render.spreadsheet import Verbatim
from projections.scoring.printed import printed
from scorebook.baseball.team import Rating
from scorebook.support.words import capitalized
from scorebook.systems.cards.addresses import HANDS, Range, range_in
from scorebook.systems.cards.coverage import headings

_WIDEST = 400  # columns of cells in a sheet
_AVERAGES = ("AVG", "OBP", "SLG")


class Owned(NamedTuple):
    """A card, and what a sheet says of its owner."""

    card: Card
    id: str
    name: str
    facts: Mapping[str, Rating]  # by heading
    unknown: str  # the mark for a cell that is not known


def known_text(known: int, size: int | None) -> str:
    return str(known) if size is None else f"{known}/{size}"


def card_document(card: Card) -> Document:
    """Returns a card as a grid, or as a list of ranges if it has one column."""
    table, axes = card.table, headings(card.table, card.addresses)
    if not axes and not table.by_hand:
        return [Paragraph([f"{capitalized(table.title)}: {card.says('') or '?'}"])]
    share = f"{card.known} of {card.size} cells known" if card.size else f"{card.known} ranges known"
    document: Document = [Heading(f"{capitalized(table.title)}: {share}", 2)]
    hands = HANDS if table.by_hand else ("",)
    columns = list(product(hands, axes[0] if axes[1:] else [""]))
    is_long = card.size is None or (bool(axes) and len(axes[-1]) > 12)  # so like rows are joined
    rows: list[tuple[str, list[str]]] = []
    for row in axes[-1] if axes else [""]:
        cells = [card.says(" ".join(filter(None, (*column, row)))) or "?" for column in columns]
        if rows and rows[-1][1] == cells and is_long and (both := _joined(rows[-1][0], row)):
            rows[-1] = both, cells
        else:
            rows.append((row, cells))
    labels = [" ".join(filter(None, (hand, axis_label(column)))) for hand, column in columns]
    lines = [[axis_label(row), *cells] for row, cells in rows]
    return [*document, Table(["Row" if table.row else "Column", *labels], lines, len(labels) + 1)]


def _joined(part: str, following: str) -> str:
    first, second = range_in(part), range_in(following)
    return Range(first.low, second.high).key if first and second else ""


def axis_label(part: str) -> str:
    return str(range_in(part) or part) if ".." in part else part


def lines_table(title: str, lines: Sequence[Mapping[str, Any]]) -> Table:
    """Returns each man's results for 600 plate appearances. `Other` is left out if nobody has any."""
    counts = [name for name in COUNTS if name != "other" or any(line["per_600"][name] for line in lines)]
    rows = [
        [
            Cell(line["name"], Reference.PLAYER, line["id"]),
            known_text(line["known"], line["cells"]),
            *(f"{line['per_600'][name]:.0f}" for name in counts),
            *(printed(name, line[name]) for name in _AVERAGES),
        ]
        for line in lines
    ]
    labels = ("?" if name == UNKNOWN else capitalized(name) for name in counts)
    return Table([title, "Cells", *labels, *_AVERAGES], rows)


def sheet_table(cards: Sequence[Owned]) -> Table:
    """Returns the cards as rows that can be imported, with a heading row for each table."""
    rows: list[list[object]] = []
    for name in dict.fromkeys(own.card.table.name for own in cards):
        rows += _sheet_rows([own for own in cards if own.card.table.name == name])
    return Table(list(map(str, rows[0])), rows[1:]) if rows else Table(["id", "name", "table"], [])


def _sheet_rows(cards: list[Owned]) -> Iterator[list[object]]:
    table = cards[0].card.table
    axes = headings(table, [address for own in cards for address in own.card.addresses])
    is_small = len(axes) == 2 and all(len(part) == 1 and part.isdigit() for axis in axes for part in axis)
    # A word as a heading could be taken for a rating, so rows that are words go down the sheet.
    is_long = not axes or not all(map(range_in, axes[-1]))
    down = {"vs": list(HANDS)} if table.by_hand else {}
    if table.column and (is_long or (table.row and not is_small)):
        down["column"] = axes[0]
    if is_long:
        across = {"result": ""}
        down |= {"row": axes[-1]} if table.row else {}
    elif is_small:
        across = {column + row: f"{column} {row}" for column, row in product(*axes)}
    else:
        across = {part: part for part in axes[-1]}
    facts = sorted({key for own in cards for key in own.facts}, key=lambda key: (key[0].isupper(), key))
    for start in range(0, len(across), _WIDEST):
        some = list(across)[start : start + _WIDEST]
        yield ["id", "name", "table", *facts, *down, *map(Verbatim, some)]
        for own, parts in product(cards, product(*down.values())):
            cells = (own.card.given(" ".join(filter(None, (*parts, across[key])))) for key in some)
            values = (
                *(own.facts.get(key, "") for key in facts),
                *parts,
                *(says or own.unknown for says in cells),
            )
            yield [own.id, own.name, table.name, *(Verbatim(v) if isinstance(v, str) else v for v in values)]
