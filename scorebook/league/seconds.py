"""Whether a game has a place on its season's schedule, and whether another has that place too."""

from typing import NamedTuple

from scorebook.league.league import League
from scorebook.league.places import Scheduled, meeting, placed, schedule_for
from scorebook.league.playoffs import bracket_in
from scorebook.league.results import GameResult, results_in

NO_SERIES = (
    "These teams do not meet in the playoffs as they now stand. It counts in the figures until it is void."
)


class Place(NamedTuple):
    """`rivals` are the other games that have it. `fault` says how the game does not fit the schedule."""

    rivals: list[GameResult]
    fault: str = ""


def place_of(league: League, season: str | None, game: GameResult) -> Place:
    """Find the place of a game that the league does not yet count."""
    if season is None:
        return Place([])
    if game.postseason and (bracket := bracket_in(league, season)):
        series = next((own for own in bracket if own.has(game)), None)
        if series is None:
            return Place([], f"{game.away.name} and {game.home.name} do not meet in the playoffs.")
        is_decided, numbers = series.winner is not None, {series.place(n): n for n in series.games}
        if game.stands_for in numbers:
            return Place(series.games[numbers[game.stands_for]])
        series.take([game])
        number = next((n for n, own in series.games.items() if game in own), None)
        if is_decided:
            return Place([], "Its series was decided already.")
        return Place([], _misfit(game, series.fixture(number), dated=False) if number else "")
    schedule, played = schedule_for(league, season), results_in(league, season)
    places = placed(schedule, [*played, game])
    for scheduled in (own for own in schedule if game in places[own.id]):
        return Place([own for own in places[scheduled.id] if own is not game], _misfit(game, scheduled))
    rivals = [own for own in played if game.stands_for and own.stands_for == game.stands_for]
    teams = f"{game.away.name} at {game.home.name}{_stage(game)}"
    return Place(rivals, f"The schedule does not have {teams} on {game.date}." if schedule else "")


def _stage(game: GameResult | Scheduled) -> str:
    return " in the postseason" if game.postseason else ""


def _misfit(game: GameResult, scheduled: Scheduled, *, dated: bool = True) -> str:
    compared = slice(0 if dated else 1, None)
    if meeting(game)[compared] == meeting(scheduled)[compared]:
        return ""
    has, wanted = (
        f"{own.away.name} at {own.home.name}{_stage(own)} on {own.date}" for own in (game, scheduled)
    )
    return f"It is {has}, and stands for {wanted}."


def played_twice(league: League, season: str) -> list[list[GameResult]]:
    """Return each set of games that count and have one place between them."""
    places = list(placed(schedule_for(league, season), results_in(league, season)).values())
    places += [games for series in bracket_in(league, season) for games in series.games.values()]
    return [games for games in places if len(games) > 1]


def outside_the_playoffs(league: League, season: str) -> list[GameResult]:
    """Return the postseason games of teams that do not meet, as after a ruling has changed a series."""
    bracket = bracket_in(league, season)
    games = (game for game in results_in(league, season) if game.postseason) if bracket else ()
    return [game for game in games if not any(series.has(game) for series in bracket)]
