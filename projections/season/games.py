"""The list of games."""

from projections.season.scope import Line, Scope, query
from scorebook.store.derived import Database

COLUMNS = (
    *("game", "date", "season", "stage", "source", "rules", "away_team", "home_team", "away", "home"),
    *("status", "away_runs", "home_runs", "final", "disputes", "aside"),
)


def games(db: Database, scope: Scope, last: int | None = None) -> list[Line]:
    """List the games in the order of play; or only the `last` that were written to, the latest first."""
    theirs = "AND :team IN (away_team, home_team)" if scope.team else ""
    order = f"written DESC, sequence DESC LIMIT {last:d}" if last else "sequence"
    where = f"{scope.games(summed=False)} AND source != 'opening' {theirs}"
    found = query(db, f"SELECT {', '.join(COLUMNS)} FROM games WHERE {where} ORDER BY {order}", scope)
    return [game | {"final": bool(game["final"])} for game in found]
