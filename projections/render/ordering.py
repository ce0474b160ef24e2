"""Sorts a document's tables by a column, as a reader does by tapping its heading."""

import re

from projections.render.document import Document, Table, widened
from scorebook.support.words import folded

_LOWEST_FIRST = ("ERA", "WHIP", "GB")


def is_ascending(heading: str, *, is_text: bool, reverse: bool) -> bool:
    """Text begins with A, and figures with the best."""
    return (is_text or heading in _LOWEST_FIRST) != reverse


def ordered(document: Document, heading: str, *, reverse: bool) -> tuple[Document, list[int]]:
    """Sort each table that has this heading. Also return where each of their rows came from."""
    blocks: Document = []
    places: list[int] = []
    for block in widened(document):
        if isinstance(block, Table) and heading in block.headings:
            column = list(block.headings).index(heading)
            order = _order(block, column, reverse=reverse)
            places += [len(places) + at for at in order]
            blocks.append(block._replace(rows=[block.rows[at] for at in order], minor=block.minor - {column}))
        else:
            blocks.append(block)
    return blocks, places


def _order(table: Table, column: int, *, reverse: bool) -> list[int]:
    """Blanks go last either way."""
    cells, is_text = [str(row[column]).strip() for row in table.rows], column < table.labels
    is_level = table.headings[column] == "GB"  # the leader's dash is no games behind
    known = [at for at, cell in enumerate(cells) if cell.strip("-") or is_level]
    rising = is_ascending(table.headings[column], is_text=is_text, reverse=reverse)
    known.sort(
        key=lambda at: (0, folded(cells[at])) if is_text else (_figure(cells[at]), ""), reverse=not rising
    )
    return known + sorted(set(range(len(cells))) - set(known))


def _figure(cell: str) -> float:
    """Read a number, a record such as `7-3`, or a streak such as `L2`."""
    if record := re.fullmatch(r"(\d+)-(\d+)", cell):
        return int(record[1]) - int(record[2])
    if cell.lower() == "inf":
        return float("inf")
    number = re.search(r"-?\d*\.?\d+", cell.replace("L", "-"))
    return float(number[0]) if number else 0
