"""The scorecard for a small screen: the same cells, in a table whose names stay in view as it scrolls."""

from typing import NamedTuple

from projections.drawing.canvas import Canvas, svg
from projections.drawing.cell import TALLEST, CellDrawing, Place
from projections.drawing.dice import ROW
from projections.drawing.grid import CHANGE, rows_for_dice
from projections.drawing.legend import Key, legend
from projections.game.scorecard import Column, TeamCard

_WIDTH = 54


class SmallCard(NamedTuple):
    """One team's card. `cells` holds SVG by column and slot, and `notes` what did not fit in them."""

    team: TeamCard
    cells: list[dict[int, str]]
    notes: list[str]
    legend: list[tuple[str, str]]  # each mark as SVG, and its meaning


def small_card(team: TeamCard) -> SmallCard:
    overflow: dict[str, str] = {}
    places = [Place(0, 0, _WIDTH, TALLEST + rows * ROW, rows) for rows in rows_for_dice(team.columns, _WIDTH)]

    def footnote(text: str) -> str:
        return overflow.setdefault(text, f"*{len(overflow) + 1}")

    def drawn(column: Column, slot: int) -> str:
        canvas, cell, place = Canvas(), column.cells[slot], places[slot - 1]
        CellDrawing(canvas, cell, place, footnote).draw(dice=True, ends_inning=slot == column.ends_at)
        if cell.new_batter:
            canvas.box(0, 0, CHANGE / 2, place.height, "#000")
        if cell.new_pitcher:
            canvas.box(0, 0, place.width, CHANGE / 2, "#000")
        return svg([canvas], (place.width, place.height), f"{cell.batter}: {cell.result}", links=True)

    cells = [{slot: drawn(column, slot) for slot in column.cells} for column in team.columns]
    keys = [(_drawn_key(key), key.meaning) for key in legend(team.columns, dice=True)]
    notes = [f"†{number} {text}" for number, text in team.footnotes.items()]
    return SmallCard(team, cells, [*notes, *(f"{mark} {text}" for text, mark in overflow.items())], keys)


def _drawn_key(key: Key) -> str:
    key.draw(canvas := Canvas(), 1, 8.5)
    return svg([canvas], (key.width + 2, 12), key.meaning)
