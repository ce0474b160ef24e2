"""Lays out lines of figures as a table."""

from collections.abc import Sequence
from typing import Any

from projections.render.document import Cell, Reference, Table
from projections.render.text import WIDTH, width_of
from projections.scoring.printed import printed, rounded

_HEADINGS = {
    "player_id": "Id",
    "last10": "L10",
    "streak": "Strk",
    "thrown_out": "Out",
    "called_by": "By",
    "outs": "Outs",
}


def as_data(lines: Sequence[dict[str, Any]]) -> list[dict[str, Any]]:
    return [{column: rounded(column, value) for column, value in line.items()} for line in lines]


def data_table(lines: Sequence[dict[str, Any]], columns: Sequence[str] = ()) -> Table:
    """Return a table for a spreadsheet, with every column under its name in the data."""
    columns = list(dict.fromkeys([*(column for line in lines for column in line), *columns]))
    return Table(columns, [[line.get(column) for column in columns] for line in as_data(lines)])


def printed_table(
    lines: Sequence[dict[str, Any]],
    labels: Sequence[str],
    figures: Sequence[str],
    first: str = "",
    spare: Sequence[str] = (),
    *,
    on_a_page: Sequence[str] = (),
    on_a_phone: Sequence[str] = (),
) -> Table:
    """Return a table whose first heading is `first`. `spare` columns are dropped, if that makes it fit.

    A web page may have more figures than a terminal, and a phone fewer.
    """

    def printed_column(name: str) -> list[str]:
        return [_heading(name), *(_cell(name, line) for line in lines)]

    def whole() -> Table:
        names = [*every_label, *(on_a_page or figures)]
        headings, *rows = zip(*(cells.get(name) or printed_column(name) for name in names), strict=True)
        minor = (at for at, name in enumerate(names) if on_a_phone and at and name not in on_a_phone)
        return Table(headings, rows, len(every_label), minor=frozenset(minor))

    cells, every_label = {name: printed_column(name) for name in (*labels, *figures)}, labels
    cells[labels[0]][0] = first or _heading(labels[0])
    # More than two labels widen the gaps in a text table, and a long row of figures has no room for that.
    labels = labels[:2] if len(figures) > 8 else labels
    gap = 2 if len(labels) > 2 else 1
    widths = {column: gap + max(map(width_of, own)) for column, own in cells.items()}
    choices = ([column for column in cells if column not in spare[:n]] for n in range(len(spare) + 1))
    shown = next((own for own in choices if sum(map(widths.__getitem__, own)) - gap <= WIDTH), list(cells))
    headings, *rows = zip(*(cells[column] for column in shown), strict=True)
    return Table(headings, rows, sum(1 for column in shown if column in labels), whole)


def _cell(column: str, line: dict[str, Any]) -> str:
    """Return the printed value, as a `Cell` if it names one player, team or game."""
    if isinstance(value := line[column], Cell):
        return value
    text = printed(column, value)
    if column == "name" and "player_id" in line:
        reference, key = Reference.PLAYER, line["player_id"]
    elif column in ("name", "team") and line.get("teams", 1) == 1:  # a traded player has several
        reference, key = Reference.TEAM, line.get("team")
    elif column == "opponent":
        reference, key = Reference.TEAM, value
    elif column == "game" and "/" not in text:  # an id with a slash is a bare score, with no game to show
        reference, key = Reference.GAME, text
    else:
        return text
    return Cell(text, reference, key) if key else text


def _heading(column: str) -> str:
    if column.startswith(("real_", "expected_")):
        return "real" if column.startswith("real_") else f"due {column.removeprefix('expected_')[0].upper()}"
    return _HEADINGS.get(column, column[:1].upper() + column[1:])
