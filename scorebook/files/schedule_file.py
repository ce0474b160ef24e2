"""Reads a schedule, or a list of scores: a table with `date`, `away` and `home` columns."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from datetime import date
from functools import partial
from typing import NamedTuple

from scorebook.baseball.field import Side
from scorebook.baseball.team import Team, checked_name
from scorebook.files.file import File
from scorebook.files.grid import read_grid
from scorebook.files.retrosheet import schedules
from scorebook.files.retrosheet.records import team_names_beside
from scorebook.files.rows import Row, rows_of, squeezed
from scorebook.league.events import Fixture, ScoreEntered
from scorebook.refusals import Refusal
from scorebook.support.days import is_day_first, read_day, serial_day
from scorebook.support.words import folded

TeamCalled = Callable[[str], Team]

_AWAY = ("AWAY", "VISITOR", "VISITORS", "VISITING", "VIS", "ROAD")
_HEADINGS = {
    "DATE": "date",
    "FORFEIT": "forfeit",
    "FORFEITEDBY": "forfeit",
    "POSTPONED": "postponed",
    "MAKEUP": "makeup",
    "POSTSEASON": "postseason",
    "AWAYLEAGUE": "away_league",
    "HOMELEAGUE": "home_league",
    **{f"{word}{end}": "away" for word in _AWAY for end in ("", "TEAM")},
    **{f"HOME{end}": "home" for end in ("", "TEAM")},
    **{f"{word}{end}": "away_runs" for word in _AWAY for end in ("RUNS", "SCORE", "R")},
    **{f"HOME{end}": "home_runs" for end in ("RUNS", "SCORE", "R")},
}
_YES, _NO = ("y", "yes", "true", "1", "x"), ("", "n", "no", "false", "0")


class _Listed(NamedTuple):
    row: Row
    day: date
    away: Team
    home: Team


def read_schedule(
    file: File,
    team_called: TeamCalled,
    sheet: str | None = None,
    notices: list[str] | None = None,
    leagues: dict[tuple[int, str], str] | None = None,
) -> list[Fixture]:
    """Returns the games of a table or a Retrosheet schedule, each postponed one on its make-up date.

    Retrosheet's fills in `leagues`, by year and team.
    """
    notices = [] if notices is None else notices
    listed = _as_played(_listed(file, team_called, sheet, notices), notices)
    if not listed:
        raise Refusal(f"Every game in {file} is postponed, with no make-up date.")
    if schedules.is_schedule_heading(listed[0].row.heading_row):
        if leagues is not None:
            leagues |= {
                (game.day.year, game.row.text(side)): game.row.text(f"{side}_league")
                for game in listed
                for side in Side
            }
        names = team_names_beside(file, str(listed[0].day.year))
        listed = [
            game._replace(away=_named(game.away, names), home=_named(game.home, names)) for game in listed
        ]
    return [fixture for _, fixture in _numbered(listed)]


def read_scores(
    file: File, team_called: TeamCalled, sheet: str | None = None, notices: list[str] | None = None
) -> list[ScoreEntered]:
    """Returns the scores and forfeits. A row with neither has not been played, and is left out."""
    scores = []
    for row, game in _numbered(_listed(file, team_called, sheet, [] if notices is None else notices)):
        runs, loser = [row.text(f"{side}_runs") for side in Side], folded(row.text("forfeit"))
        sides = {folded(name): side for side in Side for name in (side, row.text(side))}
        if loser not in (*sides, *_NO):
            why = f"{row.text('forfeit')} is not the team that forfeited, or away, or home."
            raise row.refusal("forfeit", why)
        if any(runs) and not all(runs):
            empty = "home_runs" if runs[0] else "away_runs"
            raise row.refusal(empty, "One team has its runs, and the other has none.")
        if all(runs) or loser in sides:
            score = ScoreEntered(
                date=game.date,
                away=game.away,
                home=game.home,
                away_runs=row.count("away_runs"),
                home_runs=row.count("home_runs"),
                forfeited_by=sides.get(loser),
                postseason=game.postseason,
            )
            scores.append(score)
    if not scores:
        raise Refusal(f"{file} has no scores. They go in the columns `away runs` and `home runs`.")
    return scores


def _is_heading(row: list[str]) -> bool:
    return {"date", "away", "home"} <= {_HEADINGS.get(squeezed(cell)) for cell in row}


def _rows(file: File, sheet: str | None) -> list[Row]:
    grid, first = read_grid(file, lambda row: _is_heading(row) or schedules.is_schedule_line(row), sheet), 1
    if not any(map(_is_heading, grid)):
        start = next((at for at, row in enumerate(grid) if schedules.is_schedule_line(row)), None)
        if start is not None:
            while start and len(grid[start - 1]) > 5:  # a damaged line is no title, and must be refused
                start -= 1
            grid, first = [schedules.schedule_heading(grid), *grid[start:]], start
    # Retrosheet heads both teams' leagues alike.
    grid = [
        [*row[:4], "Away league", *row[5:7], "Home league", *row[8:]]
        if schedules.is_schedule_heading(row) and row[4:8:3] == ["League"] * 2
        else row
        for row in grid
    ]
    rows = rows_of(grid, file, lambda heading: _HEADINGS.get(squeezed(heading)), _is_heading, [], first=first)
    if rows := [row for row in rows if row.text("away") or row.text("home")]:
        return rows
    raise Refusal(f"{file} has no games under a heading row with `date`, `away` and `home`.")


def _listed(file: File, team_called: TeamCalled, sheet: str | None, notices: list[str]) -> list[_Listed]:
    rows = _rows(file, sheet)
    days = [row.text("date") for row in rows]
    if serial := next(filter(serial_day, days), None):
        notices.append(
            f"Dates were read as a spreadsheet's serial numbers: {serial} is {serial_day(serial)}."
        )
    read_date = partial(read_day, day_first=is_day_first(days))
    return [
        _Listed(
            row,
            serial_day(row.text("date")) or row.read("date", read_date),
            team_called(row.name("away")),
            team_called(row.name("home")),
        )
        for row in rows
    ]


def _as_played(listed: list[_Listed], notices: list[str]) -> list[_Listed]:
    """Moves each postponed game to its make-up date, after that day's own games, or leaves it out."""
    day_first = is_day_first(game.row.text(key) for game in listed for key in ("date", "makeup"))
    kept, made_up, never = [], [], []
    for game in listed:
        if not schedules.is_postponed(game.row):
            kept.append(game)
        elif day := schedules.makeup_day(game.row, day_first):
            away, home = (
                (game.home, game.away) if schedules.changed_site(game.row) else (game.away, game.home)
            )
            made_up.append(_Listed(game.row, day, away, home))
        else:
            never.append(game.row)
    notices += schedules.postponement_notices([game.row for game in made_up], never)
    return sorted(kept + made_up, key=lambda game: game.day) if made_up else kept


def _named(team: Team, names: dict[str, str]) -> Team:
    """Gives a team that has only its code the name from a TEAM file."""
    return (
        replace(team, name=checked_name(names[team.id]))
        if team.name == team.id and names.get(team.id)
        else team
    )


def _numbered(listed: list[_Listed]) -> list[tuple[Row, Fixture]]:
    """Makes the fixtures. A team's only home game of a day is number 0, and a doubleheader is 1 and 2."""
    that_day, so_far = Counter((day, home.id) for _, day, _, home in listed), Counter[object]()
    games = []
    for row, day, away, home in listed:
        so_far[day, home.id] += 1
        number = so_far[day, home.id] if that_day[day, home.id] > 1 else 0
        if folded(away.id) == folded(home.id):
            raise row.refusal("home", f"{home.name} cannot play themselves.")
        if number > 9:
            raise row.refusal("home", f"{home.name} would have more than nine home games on {day}.")
        if (postseason := folded(row.text("postseason"))) not in (*_YES, *_NO):
            raise row.refusal("postseason", f"{row.text('postseason')} is not yes or no.")
        fixture = Fixture(f"{home.id}{day:%Y%m%d}{number}", day, away, home, number, postseason in _YES)
        games.append((row, fixture))
    return games
