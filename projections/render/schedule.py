"""Lays out a schedule, with its results and who owes games."""

from projections.render.document import Cell, Document, Heading, Paragraph, Reference, Table
from projections.render.text import clipped
from projections.season.schedule import Date, Schedule, games_by_team
from scorebook.support.words import counted

_NAME_WIDTH = 24


def schedule_document(title: str, schedule: Schedule, shown: list[Date]) -> Document:
    """Who owes games is counted over the whole schedule, whatever part of it is `shown`."""
    if not schedule.games:
        return [Heading(title), Paragraph(["It has no schedule and no games."])]
    games = dates_table(shown) if shown else Paragraph(["There are no such games."])
    return [Heading(title), games, *owed_document(schedule)]


def owed_document(schedule: Schedule) -> Document:
    if all(game.status in ("final", "on paper") for game in schedule.games):
        return [Paragraph(["Every game has been played."])]
    rows = [
        [Cell(str(name), Reference.TEAM, str(team)), *counts]
        for team, name, *counts in (line.values() for line in games_by_team(schedule.games))
    ]
    owed = sum(game.status == "owed" for game in schedule.games)
    note = (
        f"{counted(owed, 'game')} through {schedule.due} {'is' if owed == 1 else 'are'} owed."
        if owed
        else "No game is owed."
    )
    table = Table(["Team", "Played", "Left", "Owes at home", "Owes away"], rows)
    return [Heading("Who owes games", 2), table, Paragraph([note])]


def dates_table(games: list[Date]) -> Table:
    rows = []
    for game in games:
        sides = (game.away_team, game.away, game.away_runs), (game.home_team, game.home, game.home_runs)
        teams = (
            Cell(clipped(name, _NAME_WIDTH) + ("" if runs is None else f" {runs}"), Reference.TEAM, team)
            for team, name, runs in sides
        )
        notes = [
            "playoffs" if game.postseason else "" if game.scheduled else "not scheduled",
            "" if game.status in ("final", "to play") else game.status,
            *(f"{own} is held" for own in game.held),
        ]
        played = (
            Cell(game.game, Reference.GAME, game.game) if game.game and "/" not in game.game else game.game
        )
        rows.append([game.date, *teams, played or "", "; ".join(filter(None, notes))])
    columns = 5 if any(row[-1] for row in rows) else 4
    return Table(["Date", "Away", "Home", "Game", "Note"][:columns], [row[:columns] for row in rows], columns)
