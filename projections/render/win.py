"""Lays out the chance of winning through a game."""

from projections.game.win import Chances, Swing, percent, points
from projections.render.document import Cell, Document, Heading, Item, Items, Paragraph, Reference, Table


def turning_points(chances: Chances, *, lettered: bool = False) -> Document:
    """List the plays that moved the game most. Under the chart they are `lettered`, as its marks are."""
    turning = [swing for swing in chances.plays if swing.play in chances.turning_points]
    items = [
        Item(
            f"{f'({letter}) ' if lettered else ''}{swing.half}: {swing.text}",
            swing.play,
            [_gain(chances, swing)],
        )
        for letter, swing in zip("ABCDE", turning, strict=False)
    ]
    return [Heading("Turning points", 2), Items(items)] if items else []


def _gain(chances: Chances, swing: Swing) -> str:
    team, before, after = chances.home, swing.before, swing.after
    if after < before:
        team, before, after = chances.away, 1 - before, 1 - after
    return f"{team} from {percent(before)} to {percent(after)} (+{points(swing.size)})."


def chances_document(chances: Chances) -> Document:
    if not chances.plays:
        return [Heading(chances.title), Paragraph(["No play has been made yet."])]
    rows = [
        [
            Cell(own.play, Reference.PLAY, own.play),
            own.half,
            percent(own.after, 1),
            f"{100 * (own.after - own.before):+.1f}",
        ]
        for own in chances.plays
    ]
    table = Table(["Play", "Inning", "Chance", "Change"], rows, 2)
    return [
        Heading(chances.title),
        *turning_points(chances),
        Heading(f"{chances.home}, after each play", 2),
        table,
    ]


def chances_table(chances: Chances) -> Table:
    rows = [[own.play, own.half, own.text, own.before, own.after] for own in chances.plays]
    return Table(["play", "inning", "text", "before", "after"], rows, 3)
