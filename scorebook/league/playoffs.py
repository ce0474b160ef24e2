"""A season's playoffs, read from its games."""

from scorebook.league.bracket import Series, bracket_of
from scorebook.league.events import Fixture
from scorebook.league.league import League
from scorebook.league.results import results_in


def bracket_in(league: League, season: str | None) -> list[Series]:
    """Return every series. Empty if the season has no playoffs."""
    playoffs = league.season(season).playoffs if season else None
    return bracket_of(playoffs, results_in(league, season)) if playoffs else []


def games_due(bracket: list[Series]) -> list[Fixture]:
    """Return the next game of each series that can go on, the earliest first."""
    return sorted(filter(None, (series.next_game for series in bracket)), key=lambda game: game.date)
