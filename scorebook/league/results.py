"""A season's games as results, whether they were scored in full or only their scores are known."""

import datetime
from typing import NamedTuple

from scorebook.baseball.field import Pair, Side
from scorebook.baseball.team import Team
from scorebook.league.events import ScoreEntered
from scorebook.league.game_index import IndexedGame
from scorebook.league.league import League

NO_GAME = "It was called too soon to count. To have it played again, make it void."


class GameResult(NamedTuple):
    """A game that has been started.

    It has no `winner` if it is unfinished or tied, or was called too soon.
    """

    id: str
    key: str
    date: datetime.date
    away: Team
    home: Team
    runs: Pair[int]
    final: bool
    winner: str | None
    postseason: bool
    stands_for: str | None = None
    is_a_score: bool = False
    no_game: bool = False  # it was called before it was a regulation game (OBR 7.01(e))


def results_in(league: League, season: str | None) -> list[GameResult]:
    """Return the games that are neither held nor void, in the order of play. Exhibitions are left out."""
    games = [result_of(game) for game in league.games(season) if game.stage != "exhibition"]
    games += [result_of_a_score(game, score) for game, score in league.scores(season).items()]
    return sorted(games, key=lambda game: game.date)


def result_of(game: IndexedGame) -> GameResult:
    runs = Pair(game.away_runs, game.home_runs)
    winner = _ahead(game.away, game.home, runs) if game.official else None
    stands_for = game.id if game.imported else game.stands_for
    about = game.id, game.key, game.date, game.away, game.home
    no_game = bool(game.final and not game.official)
    return GameResult(*about, runs, bool(game.final), winner, game.postseason, stands_for, no_game=no_game)


def result_of_a_score(game: str, score: ScoreEntered) -> GameResult:
    runs = Pair(score.away_runs, score.home_runs)
    winner = _ahead(score.away, score.home, runs)
    if score.forfeited_by:
        winner = (score.home if score.forfeited_by is Side.AWAY else score.away).id
    about = game, game, score.date, score.away, score.home
    return GameResult(*about, runs, True, winner, score.postseason, is_a_score=True)


def _ahead(away: Team, home: Team, runs: Pair[int]) -> str | None:
    return None if runs.away == runs.home else away.id if runs.away > runs.home else home.id
