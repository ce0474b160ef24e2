"""Which game has each place on a season's schedule, or in its playoffs."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import TypeVar

from scorebook.league.events import Fixture
from scorebook.league.game_index import IndexedGame
from scorebook.league.league import League
from scorebook.league.results import GameResult, results_in
from scorebook.support.words import folded

Scheduled = Fixture | IndexedGame  # in a replay, the real games are the schedule
S = TypeVar("S", bound=Scheduled)


def schedule_from(league: League, source: str) -> Sequence[Scheduled]:
    """Return a season's real games, or else its schedule, in the order of play."""
    real = [game for game in league.games(source) if game.imported and game.stage != "exhibition"]
    return real or sorted(league.schedule(source), key=lambda game: (game.date, game.number > 1))


def schedule_for(league: League, season: str) -> Sequence[Scheduled]:
    """Return a season's own schedule, or else the games of the season that it replays."""
    real = None if league.first_fixture(season) else league.settings(season).replay_of
    return schedule_from(league, real or season)


def meeting(game: Scheduled | GameResult) -> tuple[object, ...]:
    return game.date, folded(game.away.id), folded(game.home.id), game.postseason


def placed(schedule: Sequence[Scheduled], played: Sequence[GameResult]) -> dict[str, list[GameResult]]:
    """Return the games that have each place, by its id. More than one means that it was played again.

    A game that was not started from the schedule takes a free place that has its date and teams.
    """
    places: dict[str, list[GameResult]] = {game.id: [] for game in schedule}
    meetings = defaultdict(list)
    for game in schedule:
        meetings[meeting(game)].append(places[game.id])
    for result in played:
        if result.stands_for in places:
            places[result.stands_for].append(result)
    for result in played:
        if result.stands_for not in places and (same := meetings.get(meeting(result))):
            min(same, key=len).append(result)
    return places


def unplayed(league: League, season: str, games: Sequence[S]) -> Iterator[S]:
    """Yield the games whose places are free, apart from any that the opening totals cover."""
    places, through = placed(games, results_in(league, season)), league.season(season).through
    return (game for game in games if not places[game.id] and not (through and game.date <= through))
